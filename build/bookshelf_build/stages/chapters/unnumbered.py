"""Find titles that have neither a number nor a heading's markup, as in a book of stories."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import median

from ...legacy import Block
from ...text.fold import words
from ...text.markup import plain
from .marks import WORD, Mark, Text, title_of
from .titles import role_of_title

_LONGEST_TITLE = 120  # characters
_SMALLEST_STORY = 400 * WORD
_LONGEST_LIST = 1000  # lines
_PAGE_NUMBER = re.compile(r"[\s.…|](?:\d+|[ivx]+)[\s|]*$")
_SERIAL = re.compile(r"^[\s|]*(?:\d+|[IVXLC]+)[.)]?[\s|]+")


def from_typed_contents(text: Text) -> list[Mark]:
    """The lines of a `Contents` list that come again later, each as a block of its own."""
    short = dict(_short_blocks(text))
    opening = (place for place in short if text.size(0, place) < text.total / 10)
    start = next((n for n in opening if role_of_title(title_of(short[n])) == "contents"), None)
    if start is None:
        return []
    listed, end = _listed_titles(text.blocks, start + 1)
    marks: dict[str, Mark] = {}
    for place, block in short.items():
        if place >= end and (key := _key(title_of(block))) in listed:
            marks.setdefault(key, Mark(place, title_of(block), 1))
    if len(marks) < max(2, 0.6 * len(listed)):
        return []
    return [Mark(start, title_of(short[start]), 1), *marks.values()]


def from_capitals(text: Text) -> list[Mark]:
    """Lines in capitals, if they are few and far apart. One that recurs names a speaker."""
    capitals = [(n, title_of(block)) for n, block in _short_blocks(text) if block.text.isupper()]
    counts = Counter(title for _, title in capitals)
    marks = [
        Mark(n, title, 1) for n, title in capitals if counts[title] < 3 and title[:1].isalpha()
    ]
    marks = [mark for mark in marks if not mark.is_numeral]
    sizes = [size for size in text.sizes(marks) if size > _SMALLEST_STORY / 10]
    return marks if len(sizes) > 2 and median(sizes) > _SMALLEST_STORY else []


def _short_blocks(text: Text) -> Iterator[tuple[int, Block]]:
    for place, block in enumerate(text.blocks):
        is_line = block.kind in ("paragraph", "heading") and len(block.text) < _LONGEST_TITLE
        if is_line and block.text[-1] not in ',;”’"':
            yield place, block


def _listed_titles(blocks: list[Block], start: int) -> tuple[set[str], int]:
    """The list ends at the first prose, or where one of its titles comes again."""
    listed: set[str] = set()
    for place in range(start, len(blocks)):
        lines = plain(blocks[place].text).splitlines()
        keys = {_key(_PAGE_NUMBER.sub("", line[-2 * _LONGEST_TITLE :])) for line in lines} - {""}
        if any(len(line) > 2 * _LONGEST_TITLE for line in lines) or len(listed) > _LONGEST_LIST:
            return listed, max(start, place - 1)
        if keys and keys <= listed:
            return listed, place
        listed |= keys
    return listed, len(blocks)


def _key(title: str) -> str:
    return " ".join(words(_SERIAL.sub("", title)))

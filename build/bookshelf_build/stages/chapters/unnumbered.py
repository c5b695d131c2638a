"""Find titles that have neither a number nor a heading's markup, as in a book of stories."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import median

from ...document import Block
from ...language.titles import role_of_title
from ...text.fold import words
from .boundaries import WORD, Boundary, Text, title_of

_LONGEST_TITLE = 120  # characters
_SMALLEST_STORY = 400 * WORD
_SMALLEST_SECTION = 40 * WORD
_LONGEST_LIST = 1000  # lines
_SHARE_BEFORE_CONTENTS = 0.1
_SHARE_OF_TITLES_FOUND = 0.6
_MOST_REPEATS = 2
_PAGE_NUMBER = re.compile(r"[\s.…|](?:\d+|[ivx]+)[\s|]*$")
_SERIAL = re.compile(r"^[\s|]*(?:\d+|[IVXLC]+)[.)]?[\s|]+")


def from_typed_contents(text: Text) -> list[Boundary]:
    """The lines of a `Contents` list that come again later, each as a block of its own."""
    short = dict(_short_blocks(text))
    opening = (
        place for place in short if text.size(0, place) < _SHARE_BEFORE_CONTENTS * text.total
    )
    start = next((n for n in opening if role_of_title(title_of(short[n])) == "contents"), None)
    if start is None:
        return []
    listed, end = _listed_titles(text.blocks, start + 1)
    lines: dict[str, Boundary] = {}
    for place, block in short.items():
        if place >= end and (key := _key(title_of(block))) in listed:
            lines.setdefault(key, Boundary(place, title_of(block), 1))
    if len(lines) < max(2, _SHARE_OF_TITLES_FOUND * len(listed)):
        return []
    return [Boundary(start, title_of(short[start]), 1), *lines.values()]


def from_bold_lines(text: Text) -> list[Boundary]:
    """Lines that are all bold, if text follows each."""
    lines = _unrepeated([(n, block) for n, block in _short_blocks(text) if is_all_bold(block)])
    sizes = [size for size in text.sizes(lines) if size]
    return lines if len(sizes) > 1 and median(sizes) > _SMALLEST_SECTION else []


def from_capitals(text: Text) -> list[Boundary]:
    """Lines in capitals, if they are few and far apart."""
    lines = _unrepeated([(n, block) for n, block in _short_blocks(text) if block.text.isupper()])
    lines = [line for line in lines if line.title[0].isalpha() and not line.is_numeral]
    sizes = [size for size in text.sizes(lines) if size > _SMALLEST_SECTION]
    return lines if len(sizes) > 2 and median(sizes) > _SMALLEST_STORY else []


def is_all_bold(block: Block) -> bool:
    return any(each == (0, len(block.text), "bold") for each in block.styles)


def _unrepeated(found: list[tuple[int, Block]]) -> list[Boundary]:
    """A line that keeps coming back is a refrain, or a label such as `Example`."""
    counts = Counter(block.text for _, block in found)
    return [
        Boundary(n, title_of(block), 1) for n, block in found if counts[block.text] <= _MOST_REPEATS
    ]


def _short_blocks(text: Text) -> Iterator[tuple[int, Block]]:
    for place, block in enumerate(text.blocks):
        is_line = block.kind in ("paragraph", "heading") and 0 < len(block.text) < _LONGEST_TITLE
        if is_line and block.text[-1] not in ',;”’"' and not block.speaker:
            yield place, block


def _listed_titles(blocks: list[Block], start: int) -> tuple[set[str], int]:
    """The list ends at the first prose, or where one of its titles comes again."""
    listed: set[str] = set()
    for place in range(start, len(blocks)):
        lines = blocks[place].text.splitlines()
        keys = {_key(_PAGE_NUMBER.sub("", line[-2 * _LONGEST_TITLE :])) for line in lines} - {""}
        if any(len(line) > 2 * _LONGEST_TITLE for line in lines) or len(listed) > _LONGEST_LIST:
            return listed, max(start, place - 1)
        if keys and keys <= listed:
            return listed, place
        listed |= keys
    return listed, len(blocks)


def _key(title: str) -> str:
    return " ".join(words(_SERIAL.sub("", title)))

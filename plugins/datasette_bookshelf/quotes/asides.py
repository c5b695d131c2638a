"""What stands in a book's text between two paragraphs, yet is no part of what a person quotes."""

import re
from collections.abc import Iterator

from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import HEADING_BLOCK, NOTE_BLOCK, blank

from .align import Range
from .wording import Wording

# Headings, the numbers of list items, and note calls that the book itself spells out as [12].
_SMALL_ASIDE = re.compile(
    rf"{HEADING_BLOCK.pattern}|^[ >]*\d{{1,4}}\. |\\\[\d{{1,4}}\\\]", re.MULTILINE
)


def views(text: str) -> Iterator[Wording]:
    """The text whole, then without its notes, then without any aside. Positions are kept."""
    yield Wording(text)
    for pattern in (NOTE_BLOCK, _SMALL_ASIDE):
        if (shorter := blank(pattern, text)) != text:
            text = shorter
            yield Wording(text)


def without_notes(text: str) -> str:
    return blank(NOTE_BLOCK, text) if "[^" in text else text


def is_aside(source: Wording, place: Range) -> bool:
    """Whether these words are nothing but whole asides."""
    start, end = source.extent(*place)
    line_start = source.text.rfind("\n", 0, start) + 1
    covered = 0
    for aside in _SMALL_ASIDE.finditer(source.text, line_start):
        if aside.start() >= end:
            break
        if aside.end() > start:
            if words(source.text[aside.start() : start]) or words(source.text[end : aside.end()]):
                return False
            covered += len(words(aside[0]))
    return covered == place[1] - place[0]

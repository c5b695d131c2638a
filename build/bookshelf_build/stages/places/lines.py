"""The lines of a poem or a play, and their numbers."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...document import Block
from ..unstyled import text_without

LONGEST_LINE = 100  # characters
LINE_KINDS = ("paragraph", "verse", "quote", "code")

_LINE = re.compile(r".+")
_WORD_CHARACTER = re.compile(r"\w")
_BESIDE_THE_TEXT = frozenset(["aside", "caption", "epigraph", "argument", "bridgehead"])
_LONGEST_STEP = 10  # between two printed numbers


class Citation(NamedTuple):
    """From this position of this block on, the book is cited so. An empty label ends that."""

    place: int
    position: int
    label: str


class Line(NamedTuple):
    place: int
    start: int
    text: str
    printed: int | None  # the number that the book prints beside it


def lines_of(blocks: list[Block], start: int, end: int) -> Iterator[Line]:
    """The lines that count, which those with only a speaker's name or a direction do not."""
    for place, block in enumerate(blocks[start:end], start):
        if block.kind not in LINE_KINDS or block.classes & _BESIDE_THE_TEXT:
            continue
        spoken = text_without(block, "speaker", "direction")
        units = [mark for mark in block.marks if mark.kind == "unit" and mark.label.isdecimal()]
        for line in _LINE.finditer(block.text):
            first, last = line.span()
            if _WORD_CHARACTER.search(spoken, first, last):
                own = [int(m.label) for m in units if first <= m.position <= last]
                yield Line(place, first, line[0].strip(), own[0] if own else None)


def by_printed_numbers(lines: list[Line]) -> list[int | None]:
    """Number the lines between two printed numbers, where there are just as many as those say."""
    numbers = [line.printed if len(line.text) <= LONGEST_LINE else None for line in lines]
    anchors = [(place, number) for place, number in enumerate(numbers) if number]
    if not anchors:
        return numbers
    is_regular = False
    for (start, first), (end, last) in pairwise([(-1, 0), *anchors]):
        if start < 0 and last > _LONGEST_STEP >= end:  # the count runs on from the last section
            first = last - end - 1
        is_regular = end - start == last - first and _are_short(lines[start + 1 : end])
        if is_regular:
            numbers[start + 1 : end] = range(first + 1, last)
    start, first = anchors[-1]
    rest = lines[start + 1 :]
    if is_regular and len(rest) < _LONGEST_STEP and _are_short(rest):
        numbers[start + 1 :] = range(first + 1, first + 1 + len(rest))
    return numbers


def cite_lines(lines: list[Line], numbers: list[int | None], prefix: str) -> Iterator[Citation]:
    """What stands between two lines, such as a note, and a line with no number have the prefix."""
    for line, number, following in zip(lines, numbers, [*lines[1:], None], strict=False):
        label = ".".join(filter(None, [prefix, str(number or "")]))
        yield Citation(line.place, line.start, label)
        if following is None or following.place > line.place + 1:
            yield Citation(line.place + 1, 0, prefix)


def without_notes(blocks: list[Block], start: int, end: int) -> int:
    """Where a section's text ends. The footnotes of the whole chapter come after its last."""
    while end > start and blocks[end - 1].kind == "note":
        end -= 1
    return end


def _are_short(lines: list[Line]) -> bool:
    return all(len(line.text) <= LONGEST_LINE for line in lines)

"""Take the line numbers that are typed beside verse out of its words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...document import Block, Mark
from ...editing import Edit, apply_edits, with_marks, without_empty
from .lines import LINE_KINDS, LONGEST_LINE

_NUMBER = r"\[?(\d{1,5})\]?"
_AT_LINE_END = re.compile(rf"(?:\A|\s+|(?<=[^\d\s])(?<!\d[.,:])){_NUMBER}$", re.MULTILINE)
_AT_LINE_START = re.compile(rf"^ *{_NUMBER} +(?=\D)", re.MULTILINE)
_DIGIT = re.compile(r"[0-9]")
_STEPS = (5, 10)
_LEAST_NUMBERS = 4
# Lines of the file for each that the book counts. Speakers' names and stage directions add some.
_FEWEST_LINES, _MOST_LINES = 0.5, 3


class _Typed(NamedTuple):
    number: int
    line: int  # of the whole book
    place: int
    found: re.Match[str]


def mark_line_numbers(blocks: list[Block]) -> list[Block]:
    """Numbers that rise by five or ten, about that many lines apart, become "unit" marks."""
    verse = list(_verse_with_digits(blocks))
    for pattern in (_AT_LINE_END, _AT_LINE_START):
        typed = [
            _Typed(int(found[1]), line + text.count("\n", 0, found.end()), place, found)
            for place, line, text in verse
            for found in pattern.finditer(text)
        ]
        counting = [
            this
            for before, this, after in zip([None, *typed], typed, [*typed[1:], None], strict=False)
            if _counts_on(before, this) or _counts_on(this, after)
        ]
        starts_low = any(each.number in _STEPS for each in counting)
        if starts_low and len(counting) >= max(_LEAST_NUMBERS, len(typed) / 2):
            return _with_units(blocks, counting)
    return blocks


def _verse_with_digits(blocks: list[Block]) -> Iterator[tuple[int, int, str]]:
    """The place of each such block, how many of the book's lines come before it, and its text."""
    line = 0
    for place, block in enumerate(blocks):
        text = block.text
        lines = text.count("\n") + 1
        if len(text) < LONGEST_LINE * lines and block.kind in LINE_KINDS and _DIGIT.search(text):
            yield place, line, text
        line += lines


def _counts_on(before: _Typed | None, after: _Typed | None) -> bool:
    if not before or not after:
        return False
    step = after.number - before.number
    return (
        step in _STEPS
        and after.number % min(_STEPS) == 0
        and _FEWEST_LINES <= (after.line - before.line) / step <= _MOST_LINES
    )


def _with_units(blocks: list[Block], numbers: list[_Typed]) -> list[Block]:
    marked = list(blocks)
    for number, _, place, found in reversed(numbers):
        marked[place] = apply_edits(marked[place], [Edit(*found.span())])
        # A number on a line of its own may belong to the line before it, or to the one after.
        if found[0].strip() != found.string and "\n" not in found[0]:
            line_start = found.string.rfind("\n", 0, found.start()) + 1
            marked[place] = with_marks(marked[place], [Mark(line_start, "unit", str(number))])
    return without_empty(marked)

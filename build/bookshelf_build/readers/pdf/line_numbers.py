"""Leave out the numbers that count a page's lines in its margin."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .glyphs import Glyphs
from .model import commonest
from .spaces import Span

_LEADING = re.compile(r"(\d{1,5})(?: +|$)")
_TRAILING = re.compile(r" +(\d{1,5})$")
_STEPS = (1, 5, 10)
_LEAST_RUN = 8  # lines, if each has a number
_LEAST_WORDS = 6  # in a line of prose
# In sizes of type:
_LEAST_GAP = 0.7
_COLUMN_WIDTH = 1.5


class _Number(NamedTuple):
    x: float
    y: float
    size: float
    value: int
    line: Span
    rest: Span  # of its line, which is empty if the number is drawn apart


def without_line_numbers(glyphs: Glyphs, spans: list[Span]) -> list[Span]:
    found = [(span, match) for span in spans for match in _at_either_end(glyphs.text, *span)]
    values = {int(match[1]) for _, match in found}
    if not any(_could_count(value, values) for value in values):
        return spans
    numbers = [number for span, match in found if (number := _set_apart(glyphs, span, match))]
    rests = {
        number.line: number.rest
        for column in _columns(numbers)
        for number in _counting(column, glyphs, spans)
    }
    return [(start, end) for start, end in (rests.get(span, span) for span in spans) if start < end]


def _at_either_end(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    if text[start].isdecimal() and (leading := _LEADING.match(text, start, end)):
        yield leading
    if text[end - 1].isdecimal() and (trailing := _TRAILING.search(text, start, end)):
        yield trailing


def _could_count(value: int, values: set[int]) -> bool:
    """A quick test that spares most pages any measuring."""
    is_round = value % 5 == 0 and (value + 5 in values or value + 10 in values)
    return is_round or values.issuperset(range(value, value + _LEAST_RUN))


def _set_apart(glyphs: Glyphs, line: Span, match: re.Match[str]) -> _Number | None:
    start, end = line
    rest = (match.end(), end) if match.start() == start else (start, match.start())
    size = glyphs.style(match.start(1)).size
    if rest[0] < rest[1]:
        before, after = (match.end(1), rest[0]) if rest[1] == end else (rest[1], match.start(1))
        if glyphs.extent(after)[0] - glyphs.extent(before - 1)[1] < _LEAST_GAP * size:
            return None
    return _Number(*glyphs.origin(match.start(1)), size, int(match[1]), line, rest)


def _columns(numbers: list[_Number]) -> Iterator[list[_Number]]:
    columns: list[list[_Number]] = []
    for number in sorted(numbers):
        if not columns or number.x - columns[-1][0].x > _COLUMN_WIDTH * number.size:
            columns.append([])
        columns[-1].append(number)
    return (sorted(column, key=lambda number: number.y) for column in columns if len(column) > 1)


def _counting(column: list[_Number], glyphs: Glyphs, spans: list[Span]) -> set[_Number]:
    """The numbers that go up as the lines beside them do. Those of a list or a table are kept."""
    step = commonest((below.value - above.value for above, below in pairwise(column)), 0)
    if step not in _STEPS:
        return set()
    rests = {number.line: number.rest for number in column}
    lines = [span for span in (rests.get(span, span) for span in spans) if span[0] < span[1]]
    rows = {round(glyphs.origin(start)[1]) for start, _ in lines}
    counting = set[_Number]()
    for above, below in pairwise(column):
        between = sum(above.y + above.size / 2 < y < below.y + below.size / 2 for y in rows)
        is_next = below.value - above.value == step and below.value % step == 0
        # A line of verse may take two rows, and a heading may go uncounted.
        if is_next and step <= between <= 1.5 * step + 1:
            counting |= {above, below}
    if len(counting) < 0.7 * len(column) or (step == 1 and not _is_prose(column, glyphs, lines)):
        return set()
    return counting


def _is_prose(column: list[_Number], glyphs: Glyphs, lines: list[Span]) -> bool:
    """Whether most of the lines beside these numbers carry a sentence on from the line above."""
    top, bottom = column[0].y - column[0].size, column[-1].y + column[-1].size
    running_on = 0
    for (_, last), (start, end) in pairwise(lines):
        words = glyphs.text[start:end].split()
        is_wordy = sum(map(str.isalpha, words)) >= max(_LEAST_WORDS, len(words) / 2)
        if is_wordy and words[0][0].islower() and glyphs.text[last - 1] not in ".;":
            running_on += top < glyphs.origin(start)[1] < bottom and not glyphs.style(start).mono
    return len(column) >= _LEAST_RUN and running_on > 0.4 * len(column)

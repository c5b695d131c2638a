"""Share out the lines of a table among its rows and cells."""

import re
from bisect import bisect
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from .model import Line, rows_of

Cells = list[list[list[Line]]]  # rows of cells of lines

_WORD = re.compile(r"\S+")
_MOST_SPANNING = 0.2  # the share of the rows that may cross between two columns
_LEAST_COLUMN_GAP = 2  # points
_LEAST_RULED_ROWS = 5  # with fewer bands, the rules only part groups of rows
MOST_HEAD_LINES = 4
_NEXT_LINE = 1.5  # ems


class _Gap(NamedTuple):
    crossings: int  # how many rows run across it
    width: float
    end: float


def column_edges(lines: list[Line]) -> list[float]:
    """Where each column after the first starts: at a gap that few rows cross."""
    allowed = int(_MOST_SPANNING * len(rows_of(lines)) + 1 / 2)
    sides = [(line.left, 1) for line in lines] + [(line.right, -1) for line in lines]
    chosen: list[_Gap] = []
    gaps: list[_Gap] = []  # since the last column
    crossings, is_after_column = 0, False
    for (x, change), (next_x, _) in pairwise(sorted(sides)):
        crossings += change
        if crossings > allowed or (crossings and _has_clear_gap(gaps)):
            if gaps:
                chosen.append(_clearest(gaps))
            gaps, is_after_column = [], crossings > allowed
        elif (is_after_column or not crossings) and next_x - x > _LEAST_COLUMN_GAP:
            gaps.append(_Gap(crossings, next_x - x, next_x))
    if _has_clear_gap(gaps):
        chosen.append(_clearest(gaps))
    return [gap.end - _LEAST_COLUMN_GAP / 2 for gap in chosen]


def _has_clear_gap(gaps: list[_Gap]) -> bool:
    return any(not gap.crossings for gap in gaps)


def _clearest(gaps: list[_Gap]) -> _Gap:
    return max(gaps, key=lambda gap: (-gap.crossings, gap.width, gap.end))


def cells_by_place(lines: list[Line], edges: list[float], rules: list[float]) -> Cells:
    """`rules` are the heights of the horizontal rules."""
    rules = sorted(rules)
    bands: dict[int, list[Line]] = {}
    for line in lines:
        bands.setdefault(bisect(rules, line.middle_y), []).append(line)
    rows = []
    for place, (_, band) in enumerate(sorted(bands.items())):
        printed = rows_of(band)
        is_head = place == 0 and len(bands) > 1 and len(printed) <= MOST_HEAD_LINES
        is_one_row = (is_head or len(bands) >= _LEAST_RULED_ROWS) and not _are_all_full(printed)
        rows += [band] if is_one_row else _without_broken_cells(_rows(band, printed, edges), edges)
    table: Cells = []
    for row in rows:
        table.append([[] for _ in range(len(edges) + 1)])
        for line in sorted(row, key=lambda line: (round(line.y / line.size), line.left)):
            for part in _cut_at(edges, line) if len(row) > 1 else [line]:
                table[-1][bisect(edges, part.left)].append(part)
    return table


def _cut_at(edges: list[float], line: Line) -> list[Line]:
    """Names and numbers in narrow columns stand no further apart than words. Prose stays whole."""
    words = list(_WORD.finditer(line.text))
    if line.marks or any(word[0][0].islower() for word in words):
        return [line]
    letter = line.width / len(line.text)
    starts = [line.left, *edges]

    def column(word: re.Match[str]) -> int:
        return bisect(edges, line.left + letter * (word.start() + word.end()) / 2)

    parts = [(n, " ".join(word[0] for word in group)) for n, group in groupby(words, column)]
    if len(parts) == 1:
        return [line]
    return [replace(line, text=text, left=starts[n]) for n, text in parts]


def cells_by_tags(lines: list[Line]) -> Cells:
    """An empty cell has no tag to be found by, so the places of the others tell their columns."""
    rows: dict[int, dict[int, list[Line]]] = {}
    for line in lines:
        if line.tag:
            rows.setdefault(line.tag.row, {}).setdefault(line.tag.cell, []).append(line)
    table = [list(cells.values()) for _, cells in sorted(rows.items())]
    widest = max(table, key=len)
    edges = [
        (max(line.right for line in one) + min(line.left for line in other)) / 2
        for one, other in pairwise(widest)
    ]
    for row in table:
        for place in range(len(widest) - 1):
            if place < len(row) < len(widest) and bisect(edges, row[place][0].left) > place:
                row.insert(place, [])
    return table


def _are_all_full(printed: list[list[Line]]) -> bool:
    """Whether each printed row fills the same cells and starts afresh, as rows of figures do."""
    is_even = len({len(row) for row in printed[1:]}) == 1 and len(printed[-1]) > 1
    return is_even and not any(line.text[0].islower() for row in printed[1:] for line in row)


def _rows(lines: list[Line], printed: list[list[Line]], edges: list[float]) -> list[list[Line]]:
    """The rows between two rules. A cell may run over several printed lines."""
    drawn = [lines[:1]]
    for above, line in pairwise(lines):
        column, before = bisect(edges, line.left), bisect(edges, above.left)
        is_far_below = line.y - above.y > _NEXT_LINE * line.size
        if column < before or (column == before == 0 and is_far_below):
            drawn.append([])
        drawn[-1].append(line)
    # A file that draws one whole cell after the other shows where each row starts.
    return drawn if len(drawn) < len(printed) and not _are_all_full(printed) else printed


def _without_broken_cells(rows: list[list[Line]], edges: list[float]) -> list[list[Line]]:
    """Join each row to the one above, if its cells go on with the words of those."""
    joined = rows[:1]
    for row in rows[1:]:
        ends = {bisect(edges, line.left): line for line in sorted(joined[-1], key=lambda x: x.y)}
        starts = {bisect(edges, line.left): line for line in sorted(row, key=lambda x: -x.y)}
        running_on = [_runs_on(ends[n], starts[n]) for n in starts.keys() & ends.keys()]
        if any(running_on) and (len(starts) < len(ends) or all(running_on)):
            joined[-1] = joined[-1] + row
        else:
            joined.append(row)
    return joined


def _runs_on(above: Line, line: Line) -> bool:
    if line.y - above.y > _NEXT_LINE * line.size or above.is_finished:
        return False
    if above.text.endswith("-"):
        return above.text[-2:-1].isalpha()  # a dash alone stands for an empty cell
    return " " in above.text and (line.text[0].islower() or above.text.endswith(","))

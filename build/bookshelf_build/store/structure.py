"""Turn the structure of a book's blocks into rows, placed by characters of its Markdown."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any, get_args

from ..document import Caution
from ..text.format import CHARACTERS_PER_BOOK
from ..text.written import Written

_KEYED_BY_PLACE = ("speeches", "asides", "citable")
_KEYED_IN_ORDER = ("sections", "cautions")
_UNSPOKEN_STYLES = ("speaker", "direction")

Row = tuple[Any, ...]
Placed = tuple[int, Written]  # a block, after how many characters of the book


@dataclass
class Structure:
    """The rows of each table, without the columns that name the book."""

    ranges: dict[str, list[Row]] = field(default_factory=dict)
    figures: list[Row] = field(default_factory=list)


def find_structure(blocks: Sequence[Placed], characters: int) -> Structure:
    ranges = {
        "sections": _sections(blocks, characters),
        "speeches": list(_speeches(blocks)),
        "asides": list(_asides(blocks)),
        "citable": list(_references(blocks, characters)),
        "cautions": list(_cautions(blocks)),
    }
    return Structure(ranges, list(_figures(blocks)))


def add_structure(
    connection: sqlite3.Connection, book_id: str, number: int, structure: Structure
) -> None:
    first_id = number * CHARACTERS_PER_BOOK
    for table, rows in structure.ranges.items():
        places = (row[0] for row in rows) if table in _KEYED_BY_PLACE else range(len(rows))
        keyed = [(first_id + place, book_id, *row) for place, row in zip(places, rows, strict=True)]
        _insert(connection, table, keyed)
    _insert(connection, "figures", [(book_id, *row) for row in structure.figures])


def remove_structure(connection: sqlite3.Connection, book_id: str, number: int) -> None:
    ids = number * CHARACTERS_PER_BOOK, (number + 1) * CHARACTERS_PER_BOOK
    for table in (*_KEYED_BY_PLACE, *_KEYED_IN_ORDER):
        connection.execute(f"delete from {table} where id >= ? and id < ?", ids)
    connection.execute("delete from figures where book_id = ?", [book_id])


def _insert(connection: sqlite3.Connection, table: str, rows: list[Row]) -> None:
    if rows:
        places = ", ".join("?" * len(rows[0]))
        connection.executemany(f"insert into {table} values ({places})", rows)


def _sections(blocks: Iterable[Placed], characters: int) -> list[Row]:
    rows: list[list[Any]] = []
    unfinished: list[tuple[int, list[Any]]] = []
    for start, written in [each for each in blocks if each[1].block.sections]:
        for title, depth, kind, author in written.block.sections:
            while unfinished and unfinished[-1][0] >= depth:
                unfinished.pop()[1][1] = start
            rows.append([start, characters, depth, title, kind, author])
            unfinished.append((depth, rows[-1]))
    return [tuple(row) for row in rows if row[0] < row[1]]


def _speeches(blocks: Sequence[Placed]) -> Iterator[Row]:
    return _runs(blocks, [written.block.speaker for _, written in blocks])


def _asides(blocks: Iterable[Placed]) -> Iterator[Row]:
    for start, written in blocks:
        if not written.block.styles:
            continue
        reached = 0
        for first, end, kind in sorted(written.block.styles):
            if kind in _UNSPOKEN_STYLES and (first := max(first, reached)) < end:
                yield start + written.after(first), start + written.before(end), kind
                reached = end


def _references(blocks: Iterable[Placed], characters: int) -> Iterator[Row]:
    """Each runs until the next. Of several at one place, the last holds."""
    labels = {
        start + written.before(mark.position): mark.label
        for start, written in blocks
        if written.block.marks
        for mark in written.block.marks
        if mark.kind == "reference"
    }
    for start, stop in pairwise([*sorted(labels), characters]):
        if labels[start]:
            yield start, stop, labels[start]


def _cautions(blocks: Sequence[Placed]) -> Iterator[Row]:
    cautions = [written.block.cautions for _, written in blocks]
    used = set().union(*set(cautions))
    for code in filter(used.__contains__, get_args(Caution)):
        yield from _runs(blocks, [code if code in own else None for own in cautions])


def _runs(blocks: Sequence[Placed], values: Sequence[str | None]) -> Iterator[Row]:
    """The range of each run of blocks that have the same value, if they have one."""
    end = 0
    for value, run in groupby(values):
        first, end = end, end + len(list(run))
        if value:
            last_start, last = blocks[end - 1]
            yield blocks[first][0], last_start + len(last.markdown), value


def _figures(blocks: Iterable[Placed]) -> Iterator[Row]:
    figures = [
        (start, written.block) for start, written in blocks if written.block.kind == "figure"
    ]
    for number, (start, figure) in enumerate(figures, 1):
        data, media_type = figure.picture or (None, None)
        yield number, start, figure.text, media_type, data

"""Turn the structure of a book's blocks into rows, placed by characters of its Markdown."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any, NamedTuple, get_args

from ..document import Caution
from ..text.format import CHARACTERS_PER_BOOK
from ..text.written import Written

_KEYED_BY_PLACE = ("speeches", "asides", "citable")
_KEYED_IN_ORDER = ("sections", "cautions")
_UNSPOKEN_STYLES = ("speaker", "direction")

Row = tuple[Any, ...]


class Placed(NamedTuple):
    """A block, and how many characters of the book come before it."""

    start: int
    written: Written

    @property
    def stop(self) -> int:
        return self.start + len(self.written.markdown)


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
    figures = [each for each in blocks if each.written.block.kind == "figure"]
    return Structure(ranges, [_figure(number, each) for number, each in enumerate(figures, 1)])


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
    for start, written in blocks:
        for title, depth, kind, author in written.block.sections:
            while unfinished and unfinished[-1][0] >= depth:
                unfinished.pop()[1][1] = start
            rows.append([start, characters, depth, title, kind, author])
            unfinished.append((depth, rows[-1]))
    return [tuple(row) for row in rows if row[0] < row[1]]


def _speeches(blocks: Iterable[Placed]) -> Iterator[Row]:
    for speaker, run in groupby(blocks, key=lambda each: each.written.block.speaker):
        if speaker:
            speech = list(run)
            yield speech[0].start, speech[-1].stop, speaker


def _asides(blocks: Iterable[Placed]) -> Iterator[Row]:
    for start, written in blocks:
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
        for mark in written.block.marks
        if mark.kind == "reference"
    }
    for start, stop in pairwise([*sorted(labels), characters]):
        if labels[start]:
            yield start, stop, labels[start]


def _cautions(blocks: Sequence[Placed]) -> Iterator[Row]:
    used = {code for each in blocks for code in each.written.block.cautions}
    for code in filter(used.__contains__, get_args(Caution)):
        for applies, run in groupby(blocks, key=lambda each: code in each.written.block.cautions):
            if applies:
                cautioned = list(run)
                yield cautioned[0].start, cautioned[-1].stop, code


def _figure(number: int, figure: Placed) -> Row:
    block = figure.written.block
    data, media_type = block.picture or (None, None)
    return number, figure.start, block.text, media_type, data

"""Keep `passages_fts` in segments of so many books, so that erasing one book rewrites only one.

FTS5 forgets deleted words only when it merges all the segments that it knows of. So for the length
of a write, its list of segments (the "structure record" of FTS5's documentation) is cut down to
those that hold the book. Every commit leaves an ordinary index with the full list.

A *sealed* segment holds exactly one group of books, and its id says which. All other segments are
the *tail*, which holds the groups that are not sealed: normally one at most, but after
another program has merged the index, all of them.

The list is checked against the stored segments before each commit, so a mistake undoes the
transaction. Where SQLite forbids editing it, as Apple's does, the whole index is the tail.
"""

import sqlite3
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ..text.format import PASSAGES_PER_BOOK

BOOKS_PER_GROUP = 128  # fewer would make erasing quicker, and each search slower
FIRST_SEALED_ID = 1000  # FTS5 gives a new segment the lowest free id
LAST_GROUP = 999  # as ids end at 2000
MOST_TAIL_SEGMENTS = 2

_STRUCTURE_ROW = 10
_COOKIE_BYTES = 4
_SEGMENT_ID_SHIFT = 37  # within the id of a row of passages_fts_data
# Merging as it goes would be wasted, as a group is merged once it is whole.
_TUNING = {"automerge": 0, "crisismerge": 64, "hashsize": 2**22}


class Segment(NamedTuple):
    id: int
    first_page: int
    last_page: int


class Level(NamedTuple):
    merging: int  # how many of its segments are partly merged into the next level
    segments: list[Segment]


class Segments:
    """Call `select` before each change to a book's rows, and `release` before the commit."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._group: int | None = None
        self._sealed: dict[int, Segment] = {}  # by group; these are out of sight
        self._is_reopened = False  # the selected group was sealed, and must be so again

    def select(self, book_number: int) -> None:
        """Show FTS5 only the segments in which this book belongs.

        The tail is never hidden, as FTS5 would give its ids to new segments. It is sealed instead.
        """
        group = book_number // BOOKS_PER_GROUP
        if group == self._group:
            return
        if not self._may_edit:
            self._group = group
            return
        self.release()
        self._select_tail(group)
        unsealed = self._unsealed_groups()
        if len(unsealed) > 1 or max(unsealed, default=0) > LAST_GROUP:
            self._unseal_all()
        elif unsealed and unsealed != [group]:
            self._seal(unsealed[0])
        if group in self._sealed:
            self._show([self._sealed.pop(group)])
            self._is_reopened = True

    def release(self) -> None:
        """Show FTS5 every segment again."""
        if self._group is None:
            return
        self._synchronise()
        if self._is_reopened:
            self._seal(self._group)
        self._show(sorted(self._sealed.values()))
        if not self._may_edit and any(each.id >= FIRST_SEALED_ID for each in self._listed()):
            self._merge()  # a change to a sealed group cannot stay in the tail
        self._group, self._is_reopened = None, False
        self._check_list()

    def merge_tail(self) -> bool:
        """Whether no segment holds a deleted word now. A sealed one is merged with each change."""
        self.release()
        if not self._may_edit:
            self._merge()
            levels = self._read()
            return not levels or bool(levels[-1].segments)
        self._select_tail(0)
        self._merge()
        self.release()
        return True

    def is_fragmented(self) -> bool:
        return sum(each.id < FIRST_SEALED_ID for each in self._listed()) > MOST_TAIL_SEGMENTS

    @cached_property
    def _may_edit(self) -> bool:
        try:
            self.connection.execute("update passages_fts_data set block = block where false")
        except sqlite3.DatabaseError:
            return False
        return True

    def _check_list(self) -> None:
        listed = sorted(each.id for each in self._listed() if each.first_page <= each.last_page)
        stored = self._ranges_with_rows("passages_fts_data", 1 << _SEGMENT_ID_SHIFT)
        if listed != [each for each in stored if each]:  # the first range holds the list itself
            raise sqlite3.DatabaseError("the search index does not list the segments that it has")

    def _select_tail(self, group: int) -> None:
        self.connection.executemany(
            "insert into passages_fts (passages_fts, rank) values (?, ?)", _TUNING.items()
        )
        self._synchronise()
        if any(level.merging for level in self._read()):  # another program's unfinished work
            self._merge()
        self._group = group
        self._sealed = {
            each.id - FIRST_SEALED_ID: each for each in self._listed() if each.id >= FIRST_SEALED_ID
        }
        levels = [
            level._replace(segments=[each for each in level.segments if each.id < FIRST_SEALED_ID])
            for level in self._read()
        ]
        self._write(levels)

    def _unsealed_groups(self) -> list[int]:
        size = BOOKS_PER_GROUP * PASSAGES_PER_BOOK
        groups = self._ranges_with_rows("passages_fts_docsize", size)
        return [group for group in groups if group not in self._sealed]

    def _ranges_with_rows(self, table: str, size: int) -> Iterator[int]:
        """The distinct values of `id / size`, without reading every row."""
        query, start = f"select min(id) / ? from {table} where id >= ?", 0
        while (found := self.connection.execute(query, [size, start]).fetchone()[0]) is not None:
            yield found
            start = (found + 1) * size

    def _seal(self, group: int) -> None:
        """Merge the segments in sight, which hold this group alone, and put the result away."""
        sealed_id = FIRST_SEALED_ID + group
        self._merge()
        for merged in self._listed():  # none, if the group has lost its last book
            start, stop, new_start = (
                each << _SEGMENT_ID_SHIFT for each in (merged.id, merged.id + 1, sealed_id)
            )
            self.connection.execute(
                "update passages_fts_data set id = id + ? where id >= ? and id < ?",
                [new_start - start, start, stop],
            )
            self.connection.execute(
                "update passages_fts_idx set segid = ? where segid = ?", [sealed_id, merged.id]
            )
            self._sealed[group] = merged._replace(id=sealed_id)
        self._write([])

    def _unseal_all(self) -> None:
        if self._sealed:
            self._show(list(self._sealed.values()))
            self._sealed = {}
            self._merge()

    def _show(self, segments: list[Segment]) -> None:
        """They go last, where the oldest segments are."""
        if segments:
            self._write([*self._read(), Level(0, segments)])

    def _merge(self) -> None:
        """FTS5 keeps deleted words unless it merges into its last level, so none may be empty."""
        self._synchronise()
        if self._may_edit:
            self._write(self._read())
        self.connection.execute("insert into passages_fts (passages_fts) values ('optimize')")

    def _synchronise(self) -> None:
        """A savepoint makes FTS5 write out what it holds, and a rollback drops its cached list."""
        for verb in ("savepoint", "rollback to", "release"):
            self.connection.execute(f"{verb} segments")

    def _listed(self) -> list[Segment]:
        return [segment for level in self._read() for segment in level.segments]

    def _record(self) -> bytes:
        query = "select block from passages_fts_data where id = ?"
        return bytes(self.connection.execute(query, [_STRUCTURE_ROW]).fetchone()[0])

    def _read(self) -> list[Level]:
        take = _decode(self._record()[_COOKIE_BYTES:]).__next__
        levels, _segments, _writes = take(), take(), take()
        return [
            Level(take(), [Segment(take(), take(), take()) for _ in range(take())])
            for _ in range(levels)
        ]

    def _write(self, levels: list[Level]) -> None:
        levels = [level for level in levels if level.segments]
        numbers = [len(levels), sum(len(level.segments) for level in levels), 0]
        for merging, segments in levels:
            numbers += [merging, len(segments), *(number for each in segments for number in each)]
        record = self._record()[:_COOKIE_BYTES] + b"".join(map(_encode, numbers))
        self.connection.execute(
            "update passages_fts_data set block = ? where id = ?", [record, _STRUCTURE_ROW]
        )
        self._synchronise()


def _decode(data: bytes) -> Iterator[int]:
    """SQLite's variable-length integers: seven bits a byte, and the eighth if more follow."""
    number = 0
    for byte in data:
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            yield number
            number = 0


def _encode(number: int) -> bytes:
    shifts = range((max(number.bit_length(), 1) - 1) // 7 * 7, -1, -7)
    return bytes(number >> shift & 0x7F | (0x80 if shift else 0) for shift in shifts)

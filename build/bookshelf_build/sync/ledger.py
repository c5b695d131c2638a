"""What must not be published: where each book came from, and which files failed.

The ledger is written after the library. An entry counts only while the library holds that id with
that hash, so a kill between the two, or a library that was replaced, costs a conversion at most.
"""

import os
import sqlite3
from pathlib import Path
from typing import NamedTuple

from ..store.catalog import Stored

LEDGER_NAME = "ledger.sqlite"

# Paths are blobs, as a file's name need not be valid text.
SCHEMA = """
begin;
create table if not exists entries (
    origin text primary key, path blob not null, book_id text not null, sha256 text,
    recipe text, record text
);
create index if not exists entries_by_book on entries (book_id);
create table if not exists failures (
    origin text primary key, path blob not null, recipe text, reason text not null
);
create table if not exists hashes (
    path blob primary key, stamp text not null, sha256 text not null
);
create table if not exists chores (name text primary key);
commit;
"""


class Entry(NamedTuple):
    """A source, and the book that it led to."""

    origin: str
    path: Path  # of the file, or of the Calibre library
    book_id: str
    sha256: str | None
    recipe: str | None  # all that went into the book; None if it must be converted again
    record: str | None  # Calibre's metadata as JSON, if the book is described by it


class Failure(NamedTuple):
    origin: str
    path: Path
    recipe: str | None  # None if another try might succeed
    reason: str


def private_folder(library: Path) -> Path:
    library = library.resolve()
    return library.with_name(f"{library.name}.private")


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def entry(self, origin: str) -> Entry | None:
        return next(iter(self._entries("origin", origin)), None)

    def entries(self, book: Stored) -> list[Entry]:
        return [entry for entry in self._entries("book_id", book.id) if entry.sha256 == book.sha256]

    def owner(self, book: Stored) -> Entry | None:
        """The Calibre record that describes a book."""
        return next((entry for entry in self.entries(book) if entry.record), None)

    def enter(self, entry: Entry) -> None:
        self.connection.execute(
            "replace into entries values (?, ?, ?, ?, ?, ?)",
            [entry.origin, os.fsencode(entry.path), *entry[2:]],
        )
        self.clear_failure(entry.origin)

    def mark_stale(self, book_id: str, origin: str) -> None:
        """Before a book is written: no file's or record's earlier recipe vouches for it now."""
        self.connection.execute(
            "update entries set recipe = null where origin = ?"
            " or (book_id = ? and (record is not null or origin like 'file:%'))",
            [origin, book_id],
        )

    def disown(self, book_id: str) -> None:
        self.connection.execute("update entries set record = null where book_id = ?", [book_id])

    def forget(self, book_id: str) -> None:
        for entry in self._entries("book_id", book_id):
            self.clear_failure(entry.origin)
        self.connection.execute("delete from entries where book_id = ?", [book_id])

    def failure(self, origin: str) -> Failure | None:
        return next(iter(self._failures("origin = ?", origin)), None)

    def failures(self) -> list[Failure]:
        """The failed files that are still there."""
        return [failure for failure in self._failures("true") if os.path.lexists(failure.path)]

    def fail(self, failure: Failure) -> None:
        self.connection.execute(
            "replace into failures values (?, ?, ?, ?)",
            [failure.origin, os.fsencode(failure.path), *failure[2:]],
        )

    def clear_failure(self, origin: str) -> None:
        self.connection.execute("delete from failures where origin = ?", [origin])

    def known_hash(self, path: Path, stamp: str) -> str | None:
        rows = self.connection.execute(
            "select sha256 from hashes where path = ? and stamp = ?", [os.fsencode(path), stamp]
        )
        return next((sha256 for (sha256,) in rows.fetchall()), None)

    def remember_hash(self, path: Path, stamp: str, sha256: str) -> None:
        self.connection.execute(
            "replace into hashes values (?, ?, ?)", [os.fsencode(path), stamp, sha256]
        )

    def owes(self, chore: str) -> bool:
        rows = self.connection.execute("select 1 from chores where name = ?", [chore])
        return bool(rows.fetchall())

    def owe(self, chore: str) -> None:
        """Note work that the next writer must finish if this one is cut short."""
        self.connection.execute("replace into chores values (?)", [chore])

    def done(self, chore: str) -> None:
        self.connection.execute("delete from chores where name = ?", [chore])

    def _entries(self, column: str, value: str) -> list[Entry]:
        rows = self.connection.execute(
            f"select * from entries where {column} = ? order by path", [value]
        )
        return [Entry(origin, Path(os.fsdecode(path)), *rest) for origin, path, *rest in rows]

    def _failures(self, condition: str, *values: str) -> list[Failure]:
        rows = self.connection.execute(
            f"select * from failures where {condition} order by path", values
        )
        return [Failure(origin, Path(os.fsdecode(path)), *rest) for origin, path, *rest in rows]

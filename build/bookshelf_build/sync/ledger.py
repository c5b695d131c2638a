"""What must not be published: where each book came from, and what its owner has decided.

It is read whole into memory, and each change is written through. An entry counts only while the
library holds that id with that hash, so a library that was replaced costs conversions at most.
"""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from ..store import journal
from ..store.catalog import Catalog, Stored, stored_books
from ..text.format import open_library

LEDGER_NAME = "ledger.sqlite"
RECORD_ORIGIN = "calibre:"  # how a Calibre record's origin starts
TITLE_KEY = "title:"  # how the key starts under which a removed book's title is noted

# The statements that lead from each version to the next. Paths are blobs, as a file's name need
# not be valid text.
_MIGRATIONS = (
    """
    create table if not exists entries (
        origin text primary key, path blob not null, book_id text not null, sha256 text,
        recipe text, record text
    );
    create table if not exists failures (
        origin text primary key, path blob not null, recipe text, reason text not null
    );
    create table if not exists hashes (
        path blob primary key, stamp text not null, sha256 text not null
    );
    create table if not exists chores (name text primary key);
    """,
    """
    alter table entries rename column recipe to fingerprint;
    alter table failures rename column recipe to fingerprint;
    alter table entries add column ocr integer not null default 0;
    alter table entries add column state text not null default 'present';
    create table unconfirmed (
        origin text primary key, path, book_id, sha256, fingerprint, record, ocr, state
    );
    create table removals (key text primary key, book_id text, stays_out integer not null);
    create table exclusions (origin text primary key, path blob, record text, hashes text);
    create table corrections (book_id text primary key, fields text not null);
    create table given_paths (path blob primary key);
    create table mount_points (path blob primary key);
    create table named_config (path blob primary key);
    -- The version before kept the books of deleted sources, and did not erase replaced text.
    update entries set state = 'unchecked';
    replace into chores select 'scrub' from entries limit 1;
    """,
    "create table wiped (state text primary key);",
    """
    alter table entries add column pictures integer not null default 1;
    alter table unconfirmed add column pictures;
    """,
)


class Entry(NamedTuple):
    """A source, and the book that it led to."""

    origin: str
    path: Path  # of the file, or of the Calibre library
    book_id: str
    sha256: str | None
    fingerprint: str | None  # None if it must be converted again
    record: str | None = None  # Calibre's record as JSON, if the book is described by it
    ocr: bool = False
    # "vanished": a build missed the source and kept the book. "overwritten": its file holds
    # another book now. "unchecked": no build of this format has looked for it yet.
    state: Literal["present", "vanished", "overwritten", "unchecked"] = "present"
    pictures: bool = True

    @property
    def is_from_calibre(self) -> bool:
        return self.origin.startswith(RECORD_ORIGIN)


class Failure(NamedTuple):
    origin: str
    path: Path
    fingerprint: str | None  # None if another try might succeed
    reason: str


class Removal(NamedTuple):
    key: str  # an origin, the hash of a file, or a title
    book_id: str | None  # if the key can only mean that book, which then gets its id back
    stays_out: bool  # the owner removed it with `rm`


class ExcludedSource(NamedTuple):
    """Remembered so that its files stay out when they turn up elsewhere."""

    origin: str
    path: Path
    record: str | None
    hashes: str  # separated by spaces


class Correction(NamedTuple):
    book_id: str
    fields: str  # JSON


class Place(NamedTuple):
    path: Path


class Chore(NamedTuple):
    """Work that the next writer must finish if this one is cut short."""

    name: str


class Wiped(NamedTuple):
    """The library's file had no leftovers in this state, and no command has written it since."""

    state: str


Row = TypeVar("Row", bound=tuple[Any, ...])


class Table(dict[Any, Row], Generic[Row]):
    """Rows by their first field. Change it only with `put` and `drop`."""

    def __init__(
        self, connection: sqlite3.Connection, name: str, row_type: Callable[..., Row]
    ) -> None:
        self._connection, self._name = connection, name
        for values in connection.execute(f"select * from {name} order by 1"):
            row = row_type(*map(_from_column, values))
            self[row[0]] = row

    def put(self, row: Row) -> None:
        if self.get(row[0]) != row:
            query = f"replace into {self._name} values ({', '.join('?' * len(row))})"
            self._connection.execute(query, list(map(_to_column, row)))
            self[row[0]] = row

    def drop(self, key: str | Path | None) -> None:
        if row := self.pop(key, None):
            query = f"delete from {self._name} where {row._fields[0]} = ?"  # type: ignore[attr-defined]
            self._connection.execute(query, [_to_column(key)])

    def drop_all(self) -> None:
        if self:
            self._connection.execute(f"delete from {self._name}")
            self.clear()


class Ledger:
    def __init__(self, connection: sqlite3.Connection, catalog: Catalog) -> None:
        _migrate(connection)
        self.connection = connection
        self.catalog = catalog
        self.entries = Table(connection, "entries", Entry)  # change with `enter` and `forget`
        self.failures = Table(connection, "failures", Failure)
        self.removals = Table(connection, "removals", Removal)
        self.exclusions = Table(connection, "exclusions", ExcludedSource)
        self.corrections = Table(connection, "corrections", Correction)
        self.given_paths = Table(connection, "given_paths", Place)
        self.mount_points = Table(connection, "mount_points", Place)
        self.excluding_configs = Table(connection, "named_config", Place)
        self.chores = Table(connection, "chores", Chore)
        self.wiped = Table(connection, "wiped", Wiped)
        self._unconfirmed = Table(connection, "unconfirmed", Entry)
        self._recover()
        self._origins_by_book: dict[str, set[str]] = defaultdict(set)
        for entry in self.entries.values():
            self._origins_by_book[entry.book_id].add(entry.origin)

    @classmethod
    def copy_of(cls, library: Path, catalog: Catalog) -> Self:
        """For commands that write nothing. It is empty if there is no ledger to read."""
        copy = sqlite3.connect(":memory:", isolation_level=None)
        path = private_folder(library) / LEDGER_NAME
        if os.access(path, os.R_OK):
            with closing(journal.connect(path, "ro")) as original:
                original.backup(copy)
        return cls(copy, catalog)

    def close(self) -> None:
        self.connection.close()

    def book_of(self, origin: str) -> Stored | None:
        """The book that a source led to, if the library still has it."""
        entry = self.entries.get(origin)
        book = self.catalog.by_id(entry.book_id) if entry else None
        return book if entry and book and book.sha256 == entry.sha256 else None

    def entries_of(self, book: Stored) -> list[Entry]:
        known = (self.entries.get(origin) for origin in sorted(self._origins_by_book[book.id]))
        return [
            each for each in known if each and (each.book_id, each.sha256) == (book.id, book.sha256)
        ]

    def live_entries(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if self.book_of(entry.origin)]

    def owner_of(self, book: Stored) -> Entry | None:
        """The Calibre record that describes a book."""
        return next((entry for entry in self.entries_of(book) if entry.record), None)

    def enter(self, entry: Entry) -> None:
        self._keep_until_confirmed(self.entries.get(entry.origin, entry))
        self.entries.put(entry)
        self._origins_by_book[entry.book_id].add(entry.origin)

    def forget(self, entry: Entry) -> None:
        self._keep_until_confirmed(entry)
        self.entries.drop(entry.origin)
        self.failures.drop(entry.origin)

    def confirm(self) -> None:
        """The library has committed what the ledger's last transaction describes."""
        self._unconfirmed.drop_all()

    def known_hash(self, path: Path, stamp: str) -> str | None:
        rows = self.connection.execute(
            "select sha256 from hashes where path = ? and stamp = ?", [os.fsencode(path), stamp]
        )
        return next((sha256 for (sha256,) in rows.fetchall()), None)

    def remember_hash(self, path: Path, stamp: str, sha256: str) -> None:
        self.connection.execute(
            "replace into hashes values (?, ?, ?)", [os.fsencode(path), stamp, sha256]
        )

    def _keep_until_confirmed(self, earlier: Entry) -> None:
        """The ledger commits just before the library, and a kill can come between the two."""
        if self.connection.in_transaction and earlier.origin not in self._unconfirmed:
            self._unconfirmed.put(earlier)

    def _recover(self) -> None:
        for origin, earlier in self._unconfirmed.items():
            entry = self.entries[origin] if self.book_of(origin) else earlier
            self.entries.put(entry._replace(fingerprint=None))
        self.confirm()


@contextmanager
def open_to_read(library: Path) -> Iterator[tuple[sqlite3.Connection, Ledger]]:
    """A library, which need not exist yet, and a copy of its ledger."""
    is_new = is_absent(library)
    with closing(sqlite3.connect(":memory:") if is_new else open_library(library)) as connection:
        catalog = Catalog(() if is_new else stored_books(connection))
        with closing(Ledger.copy_of(library, catalog)) as ledger:
            yield connection, ledger


def is_absent(library: Path) -> bool:
    return not library.exists() or (library.is_file() and library.stat().st_size == 0)


def private_folder(library: Path) -> Path:
    library = library.resolve()
    return library.with_name(f"{library.name}.private")


def _migrate(connection: sqlite3.Connection) -> None:
    (version,) = connection.execute("pragma user_version").fetchone()
    if due := "".join(_MIGRATIONS[version:]):
        connection.executescript(f"begin; {due} pragma user_version = {len(_MIGRATIONS)}; commit;")


def _to_column(value: object) -> object:
    return os.fsencode(value) if isinstance(value, Path) else value


def _from_column(value: object) -> object:
    return Path(os.fsdecode(value)) if isinstance(value, bytes) else value

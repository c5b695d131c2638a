"""Say what needs a look (doubtful books, failed files, a damaged file), and mend the index."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TypedDict

from ..listener import Listener
from ..store import index, journal
from ..store.catalog import Catalog, Stored
from ..store.integrity import Problem, find_problems
from ..text.format import open_library
from .ledger import LEDGER_NAME, Ledger, private_folder
from .store import MERGE, SCHEMA, open_store

_SHADOW_TABLES = ("data", "idx", "content", "docsize", "config")


class Caution(TypedDict):
    code: str
    message: str
    hard: bool


class Doubt(TypedDict):
    id: str
    title: str
    status: str
    score: float | None
    warnings: list[Caution]


class FailedFile(TypedDict):
    file: str
    reason: str


class Diagnosis(TypedDict):
    sound: bool
    problems: list[Problem]
    books: list[Doubt]
    failed: list[FailedFile]


def diagnose(library: Path, book_id: str | None = None) -> Diagnosis:
    """Of one book, or of the whole library. Nothing is written."""
    with closing(open_library(library)) as connection:
        connection.execute("begin")  # one moment's view, even during a build
        catalog = Catalog(connection)
        book = catalog.require(book_id) if book_id else None
        problems = find_problems(connection, book)
        try:
            books = [book] if book else catalog.where("status != 'ok'")
            doubts = [_doubt(connection, each) for each in books]
        except sqlite3.DatabaseError:
            if not problems:
                raise
            doubts = []
    ledger = private_folder(library) / LEDGER_NAME
    try:
        failed = _failed_files(ledger, book)
    except sqlite3.OperationalError:  # a copied library comes without its ledger
        failed = []
    except sqlite3.DatabaseError as error:
        failed = []
        message = f"SQLite reports: {error}. Delete {ledger}, then build again. No book is lost."
        problems.append(Problem(code="ledger_damaged", message=message))
    return Diagnosis(sound=not problems, problems=problems, books=doubts, failed=failed)


def repair(library: Path, listener: Listener) -> None:
    """Make the indexes and `words` again from the stored text, in one transaction."""
    with open_store(library, listener) as store:
        connection = store.connection
        store.ledger.owe(MERGE)
        with store.transaction() as writer:
            for table in index.FULL_TEXT_TABLES:
                _recreate(connection, table)
            connection.execute("delete from words")
            connection.execute("reindex")
            for book in store.catalog.where("true"):
                index.add_metadata(connection, book.number)
                writer.index_text(book.number, index.index_stored(connection, book.number))


def _recreate(connection: sqlite3.Connection, table: str) -> None:
    # FTS5 cannot drop a table that it cannot open, so the table is struck from the schema.
    connection.execute("pragma writable_schema = on")
    connection.execute("delete from sqlite_master where name = ?", [table])
    connection.execute("pragma writable_schema = reset")
    for shadow in _SHADOW_TABLES:
        connection.execute(f"drop table if exists {table}_{shadow}")
    schema = SCHEMA.read_text(encoding="utf-8")
    connection.execute(re.findall(rf"create virtual table {table} [^;]+", schema)[0])


def _doubt(connection: sqlite3.Connection, book: Stored) -> Doubt:
    rows = connection.execute(
        "select code, message, hard from warnings where book_id = ? order by hard desc, code",
        [book.id],
    )
    warnings = [Caution(code=code, message=text, hard=bool(hard)) for code, text, hard in rows]
    return Doubt(
        id=book.id, title=book.title, status=book.status, score=book.score, warnings=warnings
    )


def _failed_files(path: Path, book: Stored | None) -> list[FailedFile]:
    with closing(journal.connect(path, "ro")) as connection:
        ledger = Ledger(connection)
        origins = {entry.origin for entry in ledger.entries(book)} if book else None
        return [
            FailedFile(file=str(failure.path), reason=failure.reason)
            for failure in ledger.failures()
            if origins is None or failure.origin in origins
        ]

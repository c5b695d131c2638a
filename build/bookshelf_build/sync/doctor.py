"""Say what needs a look (doubtful books, failed files, a damaged file), and mend the index."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import TypedDict

from ..listener import Listener
from ..store.catalog import Catalog, Stored, stored_books, stored_warnings
from ..store.index import FULL_TEXT_TABLES
from ..store.integrity import Problem, find_problems
from ..text.format import FORMAT_VERSION, open_library
from .corrections import corrections_of
from .ledger import LEDGER_NAME, Ledger, open_to_read, private_folder
from .provenance import FailedFile, VanishedFile, failed_files, vanished_files
from .store import ERASE, open_store


class BookWarning(TypedDict):
    code: str
    message: str
    hard: bool


class Doubt(TypedDict):
    id: str
    title: str
    status: str
    score: float | None
    warnings: list[BookWarning]


class Diagnosis(TypedDict):
    sound: bool
    problems: list[Problem]
    books: list[Doubt]
    failed: list[FailedFile]
    vanished: list[VanishedFile]
    to_rebuild: list[str]  # the ids of books that an earlier version converted
    unerased: bool  # text that was removed or replaced may still be in the file


def diagnose(library: Path, book_id: str | None = None) -> Diagnosis:
    """Of one book, or of the whole library. Nothing is written."""
    found = Diagnosis(
        sound=True, problems=[], books=[], failed=[], vanished=[], to_rebuild=[], unerased=False
    )
    with closing(open_library(library)) as connection:
        connection.execute("begin")  # one moment's view, even during a build
        book = None
        if book_id:
            book = Catalog(stored_books(connection, "id = ?", book_id)).require(book_id)
        found["problems"] = find_problems(connection, book)
        catalog = Catalog()
        try:
            catalog = Catalog([book] if book else stored_books(connection))
            doubtful = (each for each in catalog if book or each.status != "ok")
            found["books"] = [_doubt(connection, each) for each in doubtful]
            outdated = stored_books(connection, "read_by_format < ? and chapters", FORMAT_VERSION)
            found["to_rebuild"] = [each.id for each in outdated if catalog.by_id(each.id)]
        except sqlite3.DatabaseError:
            if not found["problems"]:
                raise
    try:
        with closing(Ledger.copy_of(library, catalog)) as ledger:
            found["failed"] = failed_files(ledger, book)
            found["vanished"] = vanished_files(ledger, book)
            found["unerased"] = ERASE.name in ledger.chores
    except sqlite3.OperationalError:
        pass  # it is busy, or this user may not read it
    except sqlite3.DatabaseError as error:
        path = private_folder(library) / LEDGER_NAME
        message = (
            f"SQLite reports: {error}. Restore {path} from a backup, or delete it and build again. "
            "No book is lost, but which were removed or corrected is then forgotten."
        )
        found["problems"].append(Problem(code="ledger_damaged", message=message))
    found["sound"] = not found["problems"]
    return found


def explain(library: Path, book_id: str) -> dict[str, str]:
    """Which rule chose the book's chapters, title, pages and so on."""
    with open_to_read(library) as (connection, ledger):
        query = "select subject, explanation from explanations where book_id = ? order by subject"
        return dict(connection.execute(query, [book_id])) | {
            subject: f"You set this to {value!r} with `bookshelf edit`."
            for subject, value in corrections_of(ledger, book_id).items()
        }


def repair(library: Path, listener: Listener) -> None:
    """Make the indexes and `words` again from the stored text, in one transaction."""
    with open_store(library, listener) as store, store.transaction() as writer:
        store.ledger.chores.put(ERASE)
        with suppress(sqlite3.OperationalError):  # Apple's SQLite forbids it
            _strike_out_full_text_tables(store.connection)
        writer.clear_index()
        store.connection.execute("reindex")
        books = list(store.catalog)
        listener.planned(len(books))
        for book in books:
            writer.index_again(book.number)
            listener.advanced()


def _strike_out_full_text_tables(connection: sqlite3.Connection) -> None:
    """FTS5 cannot drop a table that it cannot open, so each is taken out of the schema."""
    for table in FULL_TEXT_TABLES:
        connection.execute("pragma writable_schema = on")
        connection.execute("delete from sqlite_master where name = ?", [table])
        connection.execute("pragma writable_schema = off")
        # Undoing a change of the schema makes even SQLite 3.35 read it again.
        for statement in ("savepoint s", "create table undone (x)", "rollback to s", "release s"):
            connection.execute(statement)
        for shadow in ("data", "idx", "content", "docsize", "config"):
            connection.execute(f"drop table if exists {table}_{shadow}")


def _doubt(connection: sqlite3.Connection, book: Stored) -> Doubt:
    warnings = [
        BookWarning(code=code, message=message, hard=bool(hard))
        for code, message, hard in stored_warnings(connection, book)
    ]
    return Doubt(
        id=book.id, title=book.title, status=book.status, score=book.score, warnings=warnings
    )

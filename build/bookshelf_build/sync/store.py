"""A library opened for writing: its lock, its transactions, and the work that ends them."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import BookshelfError
from ..listener import Listener
from ..store import journal
from ..store.catalog import Catalog, Stored
from ..store.index import merge_segments, put_off_merging
from ..store.lock import writer_lock
from ..text.format import APPLICATION_ID, FORMAT_VERSION, open_library
from .kept import KeptSources
from .ledger import LEDGER_NAME, Ledger, private_folder
from .ledger import SCHEMA as LEDGER_SCHEMA

if TYPE_CHECKING:
    from ..store.writer import Writer

SCHEMA = Path(__file__).parents[1] / "store" / "schema.sql"
PAGE_BYTES = 8192  # smaller pages waste more room between passages
MERGE, SCRUB = "merge", "scrub"


class Store:
    def __init__(self, connection: sqlite3.Connection, ledger: Ledger, kept: KeptSources) -> None:
        self.connection = connection
        self.catalog = Catalog(connection)
        self.ledger = ledger
        self.kept = kept

    @contextmanager
    def transaction(self) -> Iterator["Writer"]:
        self.writer.begin()
        try:
            yield self.writer
            self.writer.commit()
        except BaseException:
            self.writer.rollback()
            raise

    def remove(self, book: Stored) -> None:
        """Take a book out. Its words stay in unused parts of the file until `finish`."""
        self.ledger.owe(SCRUB)
        with self.transaction() as writer:
            writer.remove(book)
        self.kept.discard(book.sha256)
        self.ledger.forget(book.id)

    def expect(self, books: int) -> None:
        """Merging costs as much as the whole index, so only a build as large pays for it."""
        if books * 2 >= self.catalog.next_number():
            self.ledger.owe(MERGE)
            with self.transaction():
                put_off_merging(self.connection)

    def finish(self) -> None:
        if self.ledger.owes(MERGE) or self.ledger.owes(SCRUB):
            with self.transaction():
                merge_segments(self.connection)
                self._drop_free_pages()
            self.ledger.done(MERGE)
        if self.ledger.owes(SCRUB):
            self._scrub()
            self.ledger.done(SCRUB)

    def _drop_free_pages(self) -> None:
        """Before a commit, so that they are never written. `execute` drops only one a call."""
        (free,) = self.connection.execute("pragma freelist_count").fetchone()
        for _ in range(free):
            self.connection.execute("pragma incremental_vacuum(1)").fetchall()

    def _scrub(self) -> None:
        self.connection.execute("vacuum")
        if not journal.empty_wal(self.connection, journal.PATIENCE_SECONDS):
            raise BookshelfError(
                "The book is removed, but its text stays in the file while another program is "
                "reading it. Close that program, then run `bookshelf doctor --repair`."
            )

    @cached_property
    def writer(self) -> "Writer":
        """A command that writes nothing leaves the file untouched."""
        from ..store.writer import Writer

        journal.enter_wal(self.connection)
        self.connection.execute("pragma secure_delete = on")  # its default varies with the system
        self.connection.execute("pragma cache_size = -65536")  # KiB
        self.connection.execute("pragma wal_autocheckpoint = 3072")  # pages
        return Writer(self.connection)


@contextmanager
def open_store(library: Path, listener: Listener, *, create: bool = False) -> Iterator[Store]:
    if not (create and _is_absent(library)):
        open_library(library).close()  # nothing is put beside a file that is not a library
    private = private_folder(library)
    try:
        with ExitStack() as stack:
            private.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(writer_lock(private / "lock", listener))
            if _is_absent(library):
                _create(library.resolve(), private / "new")
            connection = stack.enter_context(_settled(library, "rw"))
            records = stack.enter_context(_settled(private / LEDGER_NAME, "rwc"))
            journal.enter_wal(records)
            records.executescript(LEDGER_SCHEMA)
            store = Store(connection, Ledger(records), KeptSources(private / "sources"))
            yield store
            store.finish()
    except (sqlite3.Error, OSError) as error:
        raise BookshelfError(f"{library} cannot be written: {error}. {_cure(error)}") from error


def _cure(error: Exception) -> str:
    if isinstance(error, sqlite3.Error) and journal.is_busy(error):
        return "Close the program that is using it, then run the command again."
    if isinstance(error, sqlite3.OperationalError | OSError):
        return (
            "The books stored so far are safe. "
            "Check the disk's free space and permissions, then run the command again."
        )
    return "Run `bookshelf doctor`."


@contextmanager
def _settled(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    with closing(journal.connect(path, mode)) as connection:
        try:
            yield connection
        finally:
            connection.rollback()
            journal.leave_wal(connection)


def _is_absent(library: Path) -> bool:
    return not library.exists() or (library.is_file() and library.stat().st_size == 0)


def _create(library: Path, draft: Path) -> None:
    """The file appears whole or not at all."""
    draft.unlink(missing_ok=True)
    with closing(journal.connect(draft, "rwc")) as connection:
        connection.executescript(
            f"""
            pragma page_size = {PAGE_BYTES};
            pragma auto_vacuum = incremental;
            pragma journal_mode = memory;
            begin;
            pragma application_id = {APPLICATION_ID};
            pragma user_version = {FORMAT_VERSION};
            {SCHEMA.read_text(encoding="utf-8")}
            commit;
            """
        )
    # What a deleted library left behind would be replayed into this one.
    for suffix in ("-wal", "-shm", "-journal"):
        library.with_name(library.name + suffix).unlink(missing_ok=True)
    draft.replace(library)

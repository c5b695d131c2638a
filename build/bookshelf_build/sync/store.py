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
from ..store.catalog import Catalog, Stored, stored_books
from ..store.erasing import Eraser, drop_free_pages, not_erased
from ..store.lock import writer_lock
from ..store.segments import Segments
from ..text.format import check_sqlite, open_library
from .ledger import LEDGER_NAME, TITLE_KEY, Chore, Ledger, Removal, Wiped, is_absent, private_folder
from .private_copies import PrivateCopies

if TYPE_CHECKING:
    from ..store.writer import Writer

ERASE = Chore("scrub")  # as the ledgers of format 1 name it


class Store:
    """The library, and its catalog and ledger, which change in step with it."""

    def __init__(
        self,
        library: Path,
        connection: sqlite3.Connection,
        private: sqlite3.Connection,
        listener: Listener,
    ) -> None:
        self.library, self.connection, self.listener = library, connection, listener
        self.catalog = Catalog(stored_books(connection))
        self.ledger = Ledger(private, self.catalog)
        self.copies = PrivateCopies(private_folder(library))
        self._eraser = Eraser(connection, library, self.ledger.wiped)
        self._replaced_hashes: list[str | None] = []
        self._has_written = False

    @cached_property
    def writer(self) -> "Writer":
        """A command that writes nothing leaves the file untouched."""
        from ..store.writer import Writer

        journal.enter_wal(self.connection, self.listener)
        self._has_written = True
        self.ledger.wiped.drop_all()
        return Writer(self.connection)

    def begin(self) -> None:
        """Start a transaction in both files, unless one is open. An error ends the command."""
        if not self.connection.in_transaction:
            self.writer.begin()
            self.ledger.connection.execute("begin")

    def commit(self) -> None:
        if not self.connection.in_transaction:
            return
        self.ledger.connection.commit()
        self.writer.commit()
        self._eraser.note_commit()
        self.ledger.confirm()
        while self._replaced_hashes:
            if not self.catalog.by_hash(sha256 := self._replaced_hashes.pop()):
                self.copies.discard(sha256)

    def restart_library_transaction(self) -> None:
        self.writer.rollback()
        self.writer.begin()

    @contextmanager
    def transaction(self) -> Iterator["Writer"]:
        self.begin()
        yield self.writer
        self.commit()

    def note_replaced(self, book: Stored) -> None:
        """What was deleted of it stays in unused parts of the file until `finish`."""
        self.ledger.chores.put(ERASE)
        self._replaced_hashes.append(book.sha256)

    def note_removed(self, book: Stored, *, stays_out: bool = False) -> None:
        """Call this in the transaction in which the writer removes it."""
        self.note_replaced(book)
        self.ledger.removals.put(Removal(TITLE_KEY + book.title, None, stays_out=False))
        if book.sha256:
            self.ledger.removals.put(Removal(book.sha256, book.id, stays_out))
        for entry in self.ledger.entries_of(book):
            if stays_out or entry.record:
                # Another book can be saved under a file's name, but not under a record's.
                book_id = book.id if entry.record else None
                self.ledger.removals.put(Removal(entry.origin, book_id, stays_out))
            self.ledger.forget(entry)
        self.catalog.drop(book.id)

    def remove(self, books: list[Stored], *, stays_out: bool = False) -> None:
        for book in sorted(books, key=lambda book: book.number):
            self.begin()
            self.writer.remove(book)
            self.note_removed(book, stays_out=stays_out)
            self.listener.check_stop()
        self.commit()

    def finish(self) -> None:
        if ERASE.name in self.ledger.chores:
            try:
                self._merge_indexes()
                self._note_wiped(self._eraser.erase(self.listener))
            except sqlite3.OperationalError as error:
                raise not_erased(f"SQLite reports: {error}", "Check the disk's space") from error
            self.ledger.chores.drop(ERASE.name)
            return
        if Segments(self.connection).is_fragmented():
            self._merge_indexes()
        elif self._has_written:
            with self.transaction():
                drop_free_pages(self.connection)
        else:
            return
        if journal.empty_wal(self.connection, self.listener):
            self._note_wiped(self._eraser.prepare_for_erasing())
        else:
            self.listener.note(
                f"Another program is reading {self.library}. Do not copy the file until it closes."
            )

    def _note_wiped(self, state: str | None) -> None:
        if state:
            self.ledger.wiped.put(Wiped(state))

    def _merge_indexes(self) -> None:
        with self.transaction() as writer:
            writer.merge_indexes()
            drop_free_pages(self.connection)


@contextmanager
def open_store(library: Path, listener: Listener, *, create: bool = False) -> Iterator[Store]:
    check_sqlite()
    if not (create and is_absent(library)):
        open_library(library).close()  # nothing is put beside a file that is not a library
    private = private_folder(library)
    try:
        with ExitStack() as stack:
            private.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(writer_lock(private / "lock", listener))
            if is_absent(library):
                _create(library.resolve(), private / "new")
            connection = stack.enter_context(journal.left_as_one_file(library))
            ledger = stack.enter_context(journal.left_as_one_file(private / LEDGER_NAME, "rwc"))
            journal.enter_wal(ledger, listener)
            store = Store(library, connection, ledger, listener)
            yield store
            store.finish()
    except (sqlite3.Error, OSError) as error:
        message = f"{library} cannot be written: {error}."
        raise BookshelfError(message, code="cannot-write", hint=_cure(error)) from error


def _cure(error: Exception) -> str:
    if isinstance(error, sqlite3.Error) and journal.is_busy(error):
        return "Close the program that is using it, then run the command again."
    if isinstance(error, sqlite3.OperationalError | OSError):
        return (
            "The books stored so far are safe. "
            "Check the disk's free space and permissions, then run the command again."
        )
    return "Run `bookshelf doctor`."


def _create(library: Path, draft: Path) -> None:
    """The file appears whole or not at all."""
    from ..store.schema import create_library

    draft.unlink(missing_ok=True)
    with closing(journal.connect(draft, "rwc")) as connection:
        create_library(connection)
    # What a deleted library left behind would be replayed into this one.
    for suffix in ("-wal", "-shm", "-journal"):
        library.with_name(library.name + suffix).unlink(missing_ok=True)
    draft.replace(library)

"""Convert the sources of some steps, and write each book where the planner then puts it."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..listener import Listener
from ..store.catalog import Stored, stored_books, stored_text
from ..store.names import new_id
from ..store.prepare import Prepared
from .batch import Batch
from .bookkeeping import link
from .conversion import Conversion, Job, convert_all
from .corrections import Corrections, corrections_of
from .fingerprint import fingerprint, refusal_fingerprint
from .ledger import Failure
from .plan import Planner
from .private_copies import PrivateCopies
from .report import row_for
from .sources.source import Source
from .steps import Cause, Step
from .store import Store
from .survey import Reading
from .versions import is_version
from .workers.pool import Pool

_UNSTORABLE = (sqlite3.IntegrityError, sqlite3.DataError, UnicodeError, OverflowError)


def read_sources(
    steps: Iterable[Step],
    planner: Planner,
    pool: Pool,
    connection: sqlite3.Connection,
    copies: PrivateCopies | None,
    listener: Listener,
) -> Iterator[tuple[Conversion, Prepared | None]]:
    """Convert each step's source, and tell the planner what that has shown."""
    jobs = [
        Job(step.source, planner.limits_for(step.source), _corrections_for(step, planner))
        for step in steps
        if step.source
    ]
    for conversion in convert_all(jobs, pool, copies, listener):
        source = conversion.job.source
        book = conversion.open() if conversion.spooled else None
        if book:
            earlier = planner.ledger.book_of(source.origin)
            reading = Reading(conversion.sha256, _is_same_book(source, book, earlier, connection))
            planner.survey.readings.setdefault(source.origin, reading)
        yield conversion, book


class Round:
    """The conversions that one plan asks for."""

    def __init__(self, store: Store, planner: Planner, due: list[Step]) -> None:
        self.store, self.planner = store, planner
        self.batch = Batch(store, len(due))
        self.due = sorted(due, key=_order_of_writing)
        self.done: list[Step] = []
        self._uncommitted: list[Source] = []

    def run(self, pool: Pool) -> list[Step]:
        store = self.store
        for conversion, book in read_sources(
            self.due, self.planner, pool, store.connection, store.copies, store.listener
        ):
            self._take(conversion, book)
            if self.batch.is_full():
                self._commit()
        self._commit()
        return self.done

    def _commit(self) -> None:
        self.batch.commit()
        for source in self._uncommitted:
            self.store.listener.converted(row_for(source, self.store))
        self._uncommitted.clear()

    def _take(self, conversion: Conversion, book: Prepared | None) -> None:
        source, _, corrections = conversion.job
        if book is None:
            self._fail(conversion, conversion.reason, _fingerprint_of(conversion))
        else:
            step = self.planner.for_source(source)
            # It has turned out to be a copy, or another book than the one that was corrected.
            if not step.converts or _corrections_for(step, self.planner) != corrections:
                return  # so the next plan deals with it
            try:
                self._store(step, conversion, book)
            except _UNSTORABLE as error:
                self._fail(conversion, f"The library cannot hold what was read from it: {error}.")
        self.planner.survey.converted.add(source.origin)
        self._uncommitted.append(source)

    def _store(self, step: Step, conversion: Conversion, book: Prepared) -> None:
        store, (source, limits, corrections) = self.store, conversion.job
        record = source.record
        if record and "authors" in corrections:
            record = replace(record, author_sort=None)
        writer, earlier, superseded = store.writer, step.book, step.superseded
        book_id = earlier.id if earlier else self._id_for(source, book, conversion.sha256)
        number = earlier.number if earlier else store.catalog.next_number

        def write(book: Prepared) -> None:
            if superseded:
                writer.remove(superseded)
            if not earlier:
                writer.add(book_id, number, book, conversion.sha256, record)
            elif step.cause is Cause.TEXT_KEPT:
                writer.redescribe(earlier, book.metadata, record)
            else:
                writer.replace(earlier, book, conversion.sha256, record)

        self.batch.write(write, book, conversion.open)
        if superseded:
            store.note_removed(superseded)
        if earlier:
            store.note_replaced(earlier)
        (stored,) = stored_books(store.connection, "id = ?", book_id)
        is_refused = step.cause is Cause.TEXT_KEPT and bool(source.hashes)
        recorded = None if is_refused else _fingerprint_of(conversion)
        link(store, source, stored, recorded, limits, was_converted=True)
        if is_refused:
            self._fail(conversion, conversion.reason, _fingerprint_of(conversion))
        self.done.append(step._replace(book=stored))

    def _id_for(self, source: Source, book: Prepared, sha256: str | None) -> str:
        store = self.store

        def is_taken(book_id: str) -> bool:
            is_known = store.catalog.by_id(book_id) or book_id in store.ledger.corrections
            return bool(is_known) or store.writer.was_removed(book_id)

        digest = sha256 or source.digest
        return self.planner.former_id(source) or new_id(book.metadata, digest, is_taken)

    def _fail(self, conversion: Conversion, reason: str, recorded: str | None = None) -> None:
        source = conversion.job.source
        path = source.files[0].path if source.files else source.path
        self.store.ledger.failures.put(Failure(source.origin, path, recorded, reason))


def _order_of_writing(step: Step) -> tuple[bool, int, str]:
    """Stored books go first and by number, as neighbours share a segment of the index.

    New ones go by hash, so which of two namesakes gets the plain id depends on no other book.
    """
    assert step.source
    return not step.book, step.book.number if step.book else 0, step.source.digest


def _fingerprint_of(conversion: Conversion) -> str | None:
    if conversion.is_worth_repeating:
        return None
    source, limits, _ = conversion.job
    return (refusal_fingerprint if conversion.refusals else fingerprint)(source, limits)


def _corrections_for(step: Step, planner: Planner) -> Corrections:
    assert step.source
    book_id = step.book.id if step.book else planner.former_id(step.source)
    return corrections_of(planner.ledger, book_id)


def _is_same_book(
    source: Source, book: Prepared, earlier: Stored | None, connection: sqlite3.Connection
) -> bool:
    """Only a loose file whose bytes have changed can have become another book."""
    if source.record or not earlier or earlier.sha256 == source.digest:
        return True
    text = "".join(passage.text for passage in book.passages)
    title = book.metadata.title or ""
    return is_version(earlier.title, stored_text(connection, earlier), title, text)

"""Store what came of an attempt: as a new book, in place of an old one, or not at all."""

import sqlite3
from collections.abc import Callable
from functools import partial

from ..limits import Limits
from ..store.catalog import Stored
from ..store.names import new_id
from ..store.prepare import Prepared
from .attempt import Attempt
from .batch import Addition, Batch
from .claims import Claims, recipe_of, refusal_recipe
from .ledger import Entry, Failure
from .sources.source import Source


class Shelver:
    """Calls `settled` with each source, once the library and the ledger both show its outcome."""

    def __init__(
        self, batch: Batch, claims: Claims, limits: Limits, settled: Callable[[Source], None]
    ) -> None:
        self.batch = batch
        self.store = batch.store
        self.claims = claims
        self.limits = limits
        self.settled = settled

    def shelve(self, attempt: Attempt) -> None:
        source = attempt.source
        if attempt.book and any(self._relatives(attempt)):
            self.batch.commit()  # who has which book is read from the ledger, which lags till then
        try:
            if attempt.book is None:
                self._fail(attempt)
            elif any(relatives := self._relatives(attempt)):
                self._place(attempt, attempt.book.open(), *relatives)
            else:
                self._add(attempt, attempt.book.open())
                return  # it is settled when its batch is committed
        except (sqlite3.IntegrityError, sqlite3.DataError, UnicodeError, OverflowError) as error:
            self.batch.undo_failed_add()
            reason = f"The library cannot hold what was read from it: {error}."
            self.store.ledger.fail(Failure(source.origin, source.path, None, reason))
        self.settled(source)

    def _relatives(self, attempt: Attempt) -> tuple[Stored | None, Stored | None]:
        """The book that the source led to before, and the one that has the same file."""
        source = attempt.source
        twin = self.store.catalog.by_hash(attempt.sha256)
        return self.claims.earlier_version(source) if source.record or not twin else None, twin

    def _place(
        self, attempt: Attempt, prepared: Prepared, earlier: Stored | None, twin: Stored | None
    ) -> None:
        if twin and self.claims.is_anothers(twin, attempt.source):
            if earlier and earlier.status == "no_text":
                self.store.remove(earlier)
            self._enter(attempt, twin.id, twin.sha256, describes=False)
        elif earlier and earlier.sha256 and not attempt.sha256:
            self._keep_text(attempt, prepared, earlier)
        else:
            replaced = {book.id: book for book in (earlier, twin) if book}
            self._replace(attempt, prepared, list(replaced.values()))

    def _add(self, attempt: Attempt, prepared: Prepared) -> None:
        source, catalog = attempt.source, self.store.catalog
        digest = attempt.sha256 or source.digest
        book_id = new_id(prepared.metadata, digest, lambda id_: bool(catalog.by_id(id_)))
        self.store.ledger.mark_stale(book_id, source.origin)
        self.store.ledger.disown(book_id)
        row = (book_id, catalog.next_number(), prepared, attempt.sha256, source.record)
        write = partial(self.store.writer.add, *row)
        self.batch.add(
            Addition(len(prepared.passages), write, partial(self._added, attempt, book_id))
        )

    def _added(self, attempt: Attempt, book_id: str) -> None:
        self._enter(attempt, book_id, attempt.sha256)
        self.settled(attempt.source)

    def _replace(self, attempt: Attempt, prepared: Prepared, replaced: list[Stored]) -> None:
        """One transaction, so the old book stays until the new one is whole."""
        source, sha256, place = attempt.source, attempt.sha256, replaced[0]
        self.store.ledger.mark_stale(place.id, source.origin)
        with self.store.transaction() as writer:
            for book in replaced:
                writer.remove(book)
            writer.add(place.id, place.number, prepared, sha256, source.record)
        self.store.ledger.disown(place.id)
        for book in replaced:
            if book.sha256 != sha256:
                self.store.kept.discard(book.sha256)
        self._enter(attempt, place.id, sha256)

    def _keep_text(self, attempt: Attempt, record: Prepared, book: Stored) -> None:
        """A record whose file has vanished or gone bad keeps its text, and takes the edits."""
        self.store.ledger.mark_stale(book.id, attempt.source.origin)
        with self.store.transaction() as writer:
            writer.redescribe(book, record.metadata, attempt.source.record)
        self._enter(attempt, book.id, book.sha256, refused=bool(attempt.source.hashes))

    def _enter(
        self,
        attempt: Attempt,
        book_id: str,
        sha256: str | None,
        *,
        describes: bool = True,
        refused: bool = False,
    ) -> None:
        source = attempt.source
        record = source.record.to_json() if source.record and describes else None
        recipe = None if refused else self._recipe(attempt)
        self.store.ledger.enter(Entry(source.origin, source.path, book_id, sha256, recipe, record))
        if refused:
            self._fail(attempt)

    def _fail(self, attempt: Attempt) -> None:
        source = attempt.source
        path = source.files[0].path if source.files else source.path
        self.store.ledger.fail(Failure(source.origin, path, self._recipe(attempt), attempt.reason))

    def _recipe(self, attempt: Attempt) -> str | None:
        if attempt.worth_repeating:
            return None
        return (refusal_recipe if attempt.refusals else recipe_of)(attempt.source, self.limits)

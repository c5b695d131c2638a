"""Store what came of an attempt: as a new book, in place of an old one, or not at all."""

import sqlite3

from ..limits import Limits
from ..sources.source import Source
from .attempt import Attempt
from .catalog import Stored
from .claims import Claims, recipe_of, refusal_recipe
from .ledger import Entry, Failure
from .names import new_id
from .prepare import Prepared
from .store import Store


class Shelver:
    def __init__(self, store: Store, claims: Claims, limits: Limits) -> None:
        self.store = store
        self.claims = claims
        self.limits = limits

    def shelve(self, attempt: Attempt) -> None:
        if attempt.book is None:
            self._fail(attempt)
            return
        try:
            self._place(attempt, attempt.book.open())
        except (sqlite3.IntegrityError, sqlite3.DataError, UnicodeError, OverflowError) as error:
            source = attempt.source
            reason = f"The library cannot hold what was read from it: {error}."
            self.store.ledger.fail(Failure(source.origin, source.path, None, reason))

    def _place(self, attempt: Attempt, prepared: Prepared) -> None:
        source = attempt.source
        twin = self.store.catalog.by_hash(attempt.sha256)
        earlier = self.claims.earlier_version(source) if source.record or not twin else None
        if twin and self.claims.is_anothers(twin, source):
            if earlier and earlier.status == "no_text":
                self.store.remove(earlier)
            self._enter(attempt, twin.id, twin.sha256, describes=False)
        elif earlier and earlier.sha256 and not attempt.sha256:
            self._keep_text(attempt, prepared, earlier)
        else:
            book_id = self._write(source, prepared, attempt.sha256, earlier, twin)
            self._enter(attempt, book_id, attempt.sha256)

    def _write(
        self,
        source: Source,
        prepared: Prepared,
        sha256: str | None,
        earlier: Stored | None,
        twin: Stored | None,
    ) -> str:
        """One transaction, so the old book stays until the new one is whole."""
        catalog = self.store.catalog
        replaced = list({book.id: book for book in (earlier, twin) if book}.values())
        if replaced:
            book_id, number = replaced[0].id, replaced[0].number
        else:
            digest = sha256 or source.digest
            book_id = new_id(prepared.metadata, digest, lambda id_: bool(catalog.by_id(id_)))
            number = catalog.next_number()
        self.store.ledger.mark_stale(book_id, source.origin)
        with self.store.transaction() as writer:
            for book in replaced:
                writer.remove(book)
            writer.add(book_id, number, prepared, sha256, source.record)
        self.store.ledger.disown(book_id)
        for book in replaced:
            if book.sha256 != sha256:
                self.store.kept.discard(book.sha256)
        return book_id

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

"""Which stored book a source stands for, and whether that book is up to date."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import astuple
from functools import cache, cached_property
from pathlib import Path

from ..limits import Limits
from ..store.catalog import Stored
from .sources.hashing import Hasher
from .sources.source import File, Source, digest_of
from .store import Store


def recipe_of(source: Source, limits: Limits) -> str:
    """All that goes into a source's book. Where its file lies is no part of that."""
    described = source.record and [source.record.to_json(), source.cover and source.cover.sha256]
    return digest_of(source.hashes, described, [float(limit) for limit in astuple(limits)[:3]])


def refusal_recipe(source: Source, limits: Limits) -> str:
    """A refusal stands until the file changes or gets another suffix, or Bookshelf is upgraded."""
    suffixes = [file.path.suffixes for file in source.files]
    return digest_of(recipe_of(source, limits), suffixes, _installed_at())


@cache
def _installed_at() -> int:
    return Path(__file__).stat().st_mtime_ns


class Claims:
    def __init__(
        self, store: Store, hasher: Hasher, sources: Sequence[Source], whole: Collection[Path]
    ) -> None:
        """`whole` has the Calibre libraries whose every wanted record is among the sources."""
        self.catalog = store.catalog
        self.ledger = store.ledger
        self.hasher = hasher
        self.whole = whole
        self.sources = {source.origin: source for source in sources}
        self.loose_hashes = {source.digest for source in sources if not source.record}

    def linked(self, source: Source) -> Stored | None:
        """The book that this source led to last time."""
        entry = self.ledger.entry(source.origin)
        book = entry and self.catalog.by_id(entry.book_id)
        return book if entry and book and book.sha256 == entry.sha256 else None

    def current(self, source: Source) -> Stored | None:
        """The stored book, if converting this source would change nothing."""
        limits = self.hasher.limits
        recipe = recipe_of(source, limits)
        if not source.record:
            book = self.catalog.by_hash(source.digest)
            if not book or book.calibre_id is not None:
                return book
            return (
                book if any(entry.recipe == recipe for entry in self.ledger.entries(book)) else None
            )
        entry, book = self.ledger.entry(source.origin), self.linked(source)
        if not entry or not book or not (entry.record or self.is_anothers(book, source)):
            return None
        return book if entry.recipe in (recipe, refusal_recipe(source, limits)) else None

    def is_anothers(self, book: Stored, source: Source) -> bool:
        """Whether a Calibre record other than this source has the book."""
        if not source.record:
            return book.calibre_id is not None
        owner = self.ledger.owner(book)
        if not owner or owner.origin == source.origin:
            return False
        if owner.origin in self.sources:
            return book.sha256 in self.sources[owner.origin].hashes
        return owner.path not in self.whole

    def earlier_version(self, source: Source) -> Stored | None:
        """The book that this source's new content replaces."""
        book = self.linked(source)
        if not source.record:
            replaceable = book and book.calibre_id is None and not self._has_a_copy(book)
            return book if replaceable else None
        if book and (owner := self.ledger.owner(book)) and owner.origin == source.origin:
            return book
        for book in self._unowned.get(source.record.id, ()):
            alike = book.sha256 in source.hashes or book.title == _title(source)
            if alike and self.catalog.by_id(book.id) == book and not self.ledger.owner(book):
                return book
        return None

    @cached_property
    def _unowned(self) -> dict[int | None, list[Stored]]:
        """By Calibre's number, books whose ledger is lost, or was not written before a kill."""
        books = defaultdict(list)
        for book in self.catalog.where("calibre_id is not null"):
            if not self.ledger.owner(book):
                books[book.calibre_id].append(book)
        return books

    def _has_a_copy(self, book: Stored) -> bool:
        return book.sha256 in self.loose_hashes or any(
            self.hasher.file(File("", entry.path)).sha256 == book.sha256
            for entry in self.ledger.entries(book)
        )


def _title(source: Source) -> str:
    return " ".join(((source.record and source.record.metadata.title) or "Untitled").split())

"""Find the way back from a stored book to its source, or to the copy that was kept."""

from dataclasses import replace
from pathlib import Path

from ..errors import BookshelfError
from ..limits import Limits
from ..store.catalog import Stored
from .sources.calibre import format_rank, read_calibre
from .sources.hashing import Hasher
from .sources.source import File, Record, Source, loose_source
from .store import Store


class Origins:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.store = store
        self.hasher = Hasher(store.ledger, limits, trust_stamps=True)
        self.libraries: dict[Path, dict[str, Source]] = {}

    def source_of(self, book: Stored) -> Source | None:
        return self._loose(book) if book.calibre_id is None else self._from_calibre(book)

    def _loose(self, book: Stored) -> Source | None:
        places = [loose_source(str(entry.path)) for entry in self.store.ledger.entries(book)]
        present = [self.hasher.source(place) for place in places if place.path.exists()]
        if present:
            return min(
                present,
                key=lambda source: (
                    source.digest != book.sha256,
                    format_rank(source.files[0]),
                    source.path.name,
                ),
            )
        kept = self._kept(book)
        return replace(places[0], files=kept) if places and kept else None

    def _from_calibre(self, book: Stored) -> Source | None:
        owner = self.store.ledger.owner(book)
        if not owner or not owner.record:
            return None
        source = self._records(owner.path).get(owner.origin)
        if source and (not book.sha256 or any(not file.problem for file in source.files)):
            return source
        if not source:
            record = Record.from_json(owner.record)
            record.metadata.cover = self.store.catalog.cover(book)
            source = Source(book.id, owner.origin, owner.path, record=record)
        kept = self._kept(book)
        return replace(source, files=kept) if kept else None

    def _kept(self, book: Stored) -> tuple[File, ...]:
        copy = self.store.kept.find(book.sha256)
        return (File(str(copy), copy),) if copy else ()

    def _records(self, root: Path) -> dict[str, Source]:
        if root not in self.libraries:
            try:
                records = read_calibre(str(root)) or []
            except BookshelfError:
                records = []
            self.libraries[root] = {source.origin: source for source in records}
        return self.libraries[root]

"""Find the way back from a stored book to its source, or to the copy that was kept."""

import sqlite3
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..errors import BookshelfError
from ..limits import Limits
from ..store.catalog import Stored, stored_metadata
from ..store.record import Record
from .ledger import Entry, Ledger
from .private_copies import PrivateCopies
from .sources.calibre import format_rank, read_calibre
from .sources.hashing import Hasher
from .sources.source import File, Source, loose_source


class Origins:
    def __init__(self, ledger: Ledger, limits: Limits) -> None:
        self.ledger = ledger
        self._hasher = Hasher(ledger, limits, trust_stamps=True)
        self._records_in = cache(_records_by_origin)

    def source_of(self, entry: Entry) -> Source | None:
        """The file or record as it is now, if it is still there."""
        if entry.is_from_calibre:
            return self._records_in(entry.path).get(entry.origin)
        is_there = entry.state != "overwritten" and entry.path.exists()
        return loose_source(str(entry.path)) if is_there else None

    def best_source_of(
        self, book: Stored, copies: PrivateCopies, connection: sqlite3.Connection
    ) -> Source | None:
        owner = self.ledger.owner_of(book)
        entries = [owner] if owner else [] if book.calibre_id else self.ledger.entries_of(book)
        sources = [self._hasher.source(each) for each in map(self.source_of, entries) if each]
        if readable := [each for each in sources if each.hashes or not (owner and book.sha256)]:
            best = min(readable, key=lambda source: _preference(source, book))
            return self.source_of(self.ledger.entries[best.origin])
        if not entries or not (copy := copies.find(book.sha256)):
            return None
        entry = entries[0]
        label = book.id if owner else str(entry.path)
        record = Record.from_json(entry.record) if entry.record else None
        if record:
            record.metadata.cover = stored_metadata(connection, book).cover
        source = sources[0] if sources else Source(label, entry.origin, entry.path, record=record)
        return replace(source, files=(File(str(copy), copy),), is_kept_copy=True)


def _preference(source: Source, book: Stored) -> tuple[bool, int, str]:
    rank = min(map(format_rank, source.files), default=0)
    return source.digest != book.sha256, rank, source.path.name


def _records_by_origin(root: Path) -> dict[str, Source]:
    with suppress(BookshelfError):
        return {source.origin: source for source in read_calibre(str(root)) or []}
    return {}

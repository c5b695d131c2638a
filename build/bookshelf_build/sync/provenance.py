"""For the owner's eyes only: where books came from, and which files need a look."""

import json
import os
from pathlib import Path
from typing import TypedDict

from ..store.catalog import Stored
from .ledger import TITLE_KEY, Entry, Ledger, open_to_read


class BookSource(TypedDict):
    path: str  # of the file, or of the Calibre library
    calibre_id: int | None
    state: str  # "present", "vanished" or "overwritten"


class FailedFile(TypedDict):
    file: str
    reason: str


class VanishedFile(TypedDict):
    id: str
    title: str
    file: str
    reason: str


def sources_of(library: Path, book_id: str) -> list[BookSource]:
    with open_to_read(library) as (_, ledger):
        book = ledger.catalog.require(book_id)
        return [
            BookSource(
                path=str(entry.path),
                calibre_id=json.loads(entry.record)["id"] if entry.record else None,
                state=_state(entry),
            )
            for entry in ledger.entries_of(book)
        ]


def removed_titles(library: Path) -> list[str]:
    with open_to_read(library) as (_, ledger):
        return [key.removeprefix(TITLE_KEY) for key in ledger.removals if key.startswith(TITLE_KEY)]


def failed_files(ledger: Ledger, only: Stored | None = None) -> list[FailedFile]:
    """Those that are still there."""
    return [
        FailedFile(file=str(failure.path), reason=failure.reason)
        for failure in sorted(ledger.failures.values(), key=lambda failure: failure.path)
        if os.path.lexists(failure.path) and only in (None, ledger.book_of(failure.origin))
    ]


def vanished_files(ledger: Ledger, only: Stored | None = None) -> list[VanishedFile]:
    """The books that have no source left."""
    return [
        VanishedFile(
            id=book.id, title=book.title, file=str(entries[0].path), reason=_advice(entries)
        )
        for book in ([only] if only else ledger.catalog)
        if (entries := ledger.entries_of(book))
        and all(_state(entry) != "present" for entry in entries)
    ]


def _state(entry: Entry) -> str:
    if entry.state == "overwritten" or (entry.is_from_calibre and entry.state == "vanished"):
        return entry.state
    return "present" if os.path.lexists(entry.path) else "vanished"


def _advice(entries: list[Entry]) -> str:
    if any(entry.state == "overwritten" for entry in entries):
        return "Its file holds another book now. If this one should go, run `bookshelf rm` on it."
    return (
        "Its source is no longer there. If it has moved, run `bookshelf build` on the new place. "
        "If the book should go, run `bookshelf build --prune`, or `bookshelf rm` on it."
    )

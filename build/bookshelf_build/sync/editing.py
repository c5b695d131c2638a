"""`edit`: correct a book now, and in every later conversion of it."""

import json
from pathlib import Path

from ..document import Metadata
from ..errors import BookshelfError
from ..listener import Listener
from ..settings import Settings
from ..store.catalog import Stored, stored_metadata
from ..store.record import Record
from .corrections import CHAPTERS, ROLES, Corrections, corrected, corrections_of
from .ledger import Correction
from .pipeline import convert_again
from .store import Store, open_store

_EXAMPLES = {"language": "a code such as fr", "published": "a date such as 1911 or 1911-03-04"}


def edit(
    library: Path,
    book_id: str,
    given: Corrections,
    settings: Settings,
    listener: Listener,
    *,
    reset: bool = False,
) -> Corrections:
    """Returns all of the book's corrections. `reset` first drops those made before."""
    changes = {name: _cleaned(name, value) for name, value in given.items()}
    with open_store(library, listener) as store:
        book = store.catalog.require(book_id)
        before = corrections_of(store.ledger, book.id)
        after = changes if reset else before | changes
        _save(store, book, after)
        try:
            if CHAPTERS in changes or (reset and before):
                _convert_again(store, book, settings)
            elif changes:
                _redescribe(store, book, after)
        except BookshelfError:
            _save(store, book, before)
            raise
        return after


def _cleaned(name: str, value: object) -> object:
    """In the form that the library stores. An empty value clears its field."""
    from ..stages.metadata.values import clean

    if name == CHAPTERS:
        return value
    field = "authors" if name in ROLES else name
    cleaned = getattr(clean(Metadata(**{field: value}), trusted=True), field)  # type: ignore[arg-type]
    is_blank = not any(value) if isinstance(value, list) else not value
    if cleaned in (None, []) and (name == "title" or not is_blank):
        raise BookshelfError(
            f"{value!r} cannot be stored as a book's {name}.",
            code="bad-argument",
            hint=f"Give {_EXAMPLES[name]}." if name in _EXAMPLES else None,
        )
    return cleaned


def _save(store: Store, book: Stored, corrections: Corrections) -> None:
    if corrections:
        store.ledger.corrections.put(Correction(book.id, json.dumps(corrections)))
    else:
        store.ledger.corrections.drop(book.id)


def _convert_again(store: Store, book: Stored, settings: Settings) -> None:
    entries = store.ledger.entries_of(book)
    for row in convert_again(store, [book], settings, jobs=1):
        if row["status"] == "failed":
            for entry in entries:  # the file is not at fault
                store.ledger.failures.drop(entry.origin)
                store.ledger.enter(entry)
        if row["status"] == "failed" or row["id"] != book.id:
            reason = row["reason"] if row["status"] == "failed" else "Its file holds another book."
            raise BookshelfError(f"{book.id} is not corrected. {reason}", code="not-edited")


def _redescribe(store: Store, book: Stored, corrections: Corrections) -> None:
    """This needs no source."""
    metadata = corrected(stored_metadata(store.connection, book), corrections)
    record = None
    if book.calibre_id is not None:
        owner = store.ledger.owner_of(book)
        in_calibre = owner and owner.record and Record.from_json(owner.record).author_sort
        author_sort = None if "authors" in corrections else in_calibre
        record = Record(book.calibre_id, metadata, author_sort or None)
    with store.transaction() as writer:
        writer.redescribe(book, metadata, record)
        store.note_replaced(book)

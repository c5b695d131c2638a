"""The part of a plan that says whether a book goes when its source has."""

from ..store.catalog import Stored
from .absences import Kind
from .ledger import Entry, Ledger
from .steps import Cause, Step
from .survey import Survey


def for_absent_source(book: Stored, survey: Survey, ledger: Ledger) -> Step | None:
    """Keep or remove a book whose source is gone. None if it has another, or may be moving."""
    entries = ledger.entries_of(book)
    absent = [entry for entry in entries if entry.origin in survey.absences]
    if not absent or book.sha256 in survey.other_copies:
        return None
    if any(entry.is_from_calibre and entry not in absent for entry in entries):
        return None
    for entry in entries:
        if entry.state == "overwritten":
            return Step(Cause.OVERWRITTEN, book=book, detail=str(entry.path))
    # A file that is still arriving may be this one, moved.
    if any(
        origin not in ledger.entries or ledger.book_of(origin) == book
        for origin in survey.options.unsettled
    ):
        return None
    steps = [_for_entry(book, entry, survey) for entry in absent]
    return next((step for step in steps if step.action == "keep"), steps[0])


def _for_entry(book: Stored, entry: Entry, survey: Survey) -> Step:
    kind, root = survey.absences[entry.origin]
    if kind is Kind.UNREACHABLE:
        return Step(Cause.UNREACHABLE, book=book, detail=str(root))
    # A book that was once kept without its source stays until the owner asks.
    is_fresh_deletion = kind is Kind.DELETED and entry.state == "present"
    is_followed = entry.is_from_calibre or survey.options.watching
    if survey.options.prune or (is_fresh_deletion and is_followed):
        cause = Cause.DELETED_IN_CALIBRE if entry.is_from_calibre else Cause.FILE_DELETED
        return Step(cause, book=book, detail=str(entry.path))
    if kind is Kind.EMPTIED:
        return Step(Cause.EMPTIED, book=book, detail=str(root))
    return Step(Cause.VANISHED, book=book, detail=str(entry.path))

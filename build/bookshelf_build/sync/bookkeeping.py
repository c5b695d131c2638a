"""Keep the ledger true to what a build has found and stored."""

from ..limits import Limits
from ..store.catalog import Stored
from .fingerprint import fingerprint, may_be_scanned
from .ledger import RECORD_ORIGIN, Entry, Failure, Ledger, Removal
from .plan import Planner
from .sources.hashing import stamp_of
from .sources.source import Source
from .steps import Cause, Step
from .store import Store

_OVERWRITTEN_ORIGIN = "overwritten:"


def record_survey(ledger: Ledger, planner: Planner) -> None:
    for origin in planner.exclusions.to_forget():
        ledger.exclusions.drop(origin)
    for excluded in planner.exclusions.to_remember():
        ledger.exclusions.put(excluded)
    # These files were refused while their Calibre library's database could not be read.
    libraries = {source.path for source in planner.survey.sources if source.record}
    for origin, failure in list(ledger.failures.items()):
        if not origin.startswith(RECORD_ORIGIN) and libraries.intersection(failure.path.parents):
            ledger.failures.drop(origin)


def record_step(store: Store, planner: Planner, step: Step) -> None:
    """For a step that converts nothing."""
    ledger, source, book = store.ledger, step.source, step.book
    if book and not source:
        if step.cause in (Cause.VANISHED, Cause.EMPTIED):
            for entry in ledger.entries_of(book):
                if entry.origin in planner.survey.absences:
                    ledger.enter(entry._replace(state="vanished"))
        return
    assert source
    if book and step.cause in (Cause.UNCHANGED, Cause.COPY):
        _record_stored_file(store, planner, step, source, book)
    elif step.cause is Cause.REMOVED_BEFORE and not book:
        # So that it stays out through any number of edits and moves.
        for key in (source.origin, *source.hashes):
            known = ledger.removals.get(key)
            ledger.removals.put(Removal(key, known.book_id if known else None, True))
    elif step.cause is Cause.LEFT_OUT:
        ledger.failures.drop(source.origin)
    elif step.cause is Cause.REFUSED and source.obstacle and source.path.is_file():
        ledger.failures.put(Failure(source.origin, source.path, None, source.obstacle))


def link(
    store: Store,
    source: Source,
    book: Stored,
    recorded: str | None,
    limits: Limits,
    *,
    was_converted: bool = False,
    describes: bool = True,
) -> None:
    """Note that a source leads to a book. `recorded` is its fingerprint."""
    ledger = store.ledger
    earlier = ledger.book_of(source.origin)
    if earlier and earlier.id != book.id and earlier.calibre_id is None:
        origin = _OVERWRITTEN_ORIGIN + earlier.id
        ledger.enter(ledger.entries[source.origin]._replace(origin=origin, state="overwritten"))
    if was_converted:
        store.catalog.put(book)
        for other in ledger.entries_of(book):
            ledger.enter(other._replace(fingerprint=None, record=None, pictures=limits.pictures))
    record = source.record.to_json() if source.record and describes else None
    ocr = limits.ocr and may_be_scanned(source)
    entry = Entry(source.origin, source.path, book.id, book.sha256, recorded, record, ocr)
    entry = entry._replace(pictures=limits.pictures)
    if source.is_kept_copy:
        entry = entry._replace(state=ledger.entries[source.origin].state)
    elif overwritten := ledger.entries.get(_OVERWRITTEN_ORIGIN + book.id):
        ledger.forget(overwritten)
    ledger.enter(entry)
    ledger.failures.drop(source.origin)
    for key in (source.origin, book.sha256, *(source.hashes if was_converted else ())):
        ledger.removals.drop(key)


def _record_stored_file(
    store: Store, planner: Planner, step: Step, source: Source, book: Stored
) -> None:
    """It may have moved, or be a new copy."""
    ledger, limits = store.ledger, planner.limits_for(source)
    if store.catalog.by_id(book.id) != book:
        return  # an earlier step has removed it
    if step.superseded:
        store.remove([step.superseded])
    is_unchanged = step.cause is Cause.UNCHANGED
    recorded: str | None = fingerprint(source, limits)
    if is_unchanged and (source.record or source.origin in planner.survey.converted):
        recorded = ledger.entries[source.origin].fingerprint
    link(store, source, book, recorded, limits, describes=is_unchanged)
    for entry in ledger.entries_of(book):
        if not entry.is_from_calibre and planner.survey.is_deleted(entry.origin):
            ledger.forget(entry)
    if planner.options.keep_source:
        for file in source.files:
            if file.sha256 == book.sha256 and stamp_of(file.path) == file.stamp:
                store.copies.keep(file.path, file.sha256)

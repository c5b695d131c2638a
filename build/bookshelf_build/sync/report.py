"""Say what came of a build: a row for each source, and a note for each book that went or stayed."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from ..listener import Row
from ..store.catalog import Stored, stored_warnings
from .sources.source import Source
from .steps import Action, Cause, Step
from .store import Store

MOST_LISTED = 10  # of the books of a drive or library that is missing as a whole
# These publish a text that the owner may think is gone.
_WORTH_A_NOTE = (Cause.ANOTHER_BOOK, Cause.VERSION_HAS_COPY, Cause.TEXT_KEPT, Cause.ASKED_BACK)


class PlannedRow(TypedDict):
    """A line of `build --dry-run`."""

    action: Action
    file: str | None
    id: str | None
    reason: str


def planned_row(step: Step) -> PlannedRow:
    return PlannedRow(
        action=step.action,
        file=_label(step.source, step.book) if step.source else None,
        id=step.book.id if step.book else None,
        reason=step.reason,
    )


def rows_for(
    sources: Sequence[Source], steps: Sequence[Step], store: Store
) -> Iterator[tuple[Source, Row]]:
    """In the order of the sources. One that is excluded has no row."""
    last_steps = {step.source.origin: step for step in steps if step.source}
    for source in sources:
        step = last_steps[source.origin]
        if step.cause is Cause.REMOVED_BEFORE:
            label = _label(source, None)
            yield source, Row(file=label, id=None, status="skipped", score=None, reason=step.reason)
        elif step.cause not in (Cause.LEFT_OUT, Cause.UNSETTLED):
            yield source, row_for(source, store)


def row_for(source: Source, store: Store) -> Row:
    book = store.ledger.book_of(source.origin)
    failure = store.ledger.failures.get(source.origin)
    reason = source.obstacle or (failure.reason if failure else None)
    if reason or not book:
        stays = " The earlier version stays in the library." if book else ""
        return failed_row(_label(source, None), f"{reason}{stays}", book)
    if book.status != "ok":
        messages = (message for _, message, _ in stored_warnings(store.connection, book))
        reason = " ".join(messages) or f"Its quality score is {book.score}."
    label = _label(source, book)
    return Row(file=label, id=book.id, status=book.status, score=book.score, reason=reason)


def failed_row(file: str, reason: str, stays: Stored | None = None) -> Row:
    return Row(
        file=file, id=stays.id if stays else None, status="failed", score=None, reason=reason
    )


def notes_for(steps: Sequence[Step]) -> Iterator[str]:
    if left_out := sum(step.cause is Cause.LEFT_OUT for step in steps):
        yield f"Left out by the config: {left_out}. --dry-run says which, and why."
    sourced = {step.book.title: step.book.id for step in steps if step.source and step.book}
    for step in steps:
        if step.book and step.action == "remove":
            yield f"Removed {step.book.id}. {step.reason}"
        elif step.book and step.cause in (Cause.VANISHED, Cause.OVERWRITTEN):
            yield f"Kept {step.book.id}. {step.reason}"
            if namesake := sourced.get(step.book.title):
                yield (
                    f"  {namesake} has the same title. If it is this book, edited, then what you "
                    "took out is still in the library."
                )
        elif step.source and (step.superseded or step.cause in _WORTH_A_NOTE):
            yield f"{step.source.label}: {step.reason}"
    whole_places = (step for step in steps if step.cause in (Cause.EMPTIED, Cause.UNREACHABLE))
    ids_by_reason: dict[str, list[str]] = {}
    for step in whole_places:
        ids_by_reason.setdefault(step.reason, []).append(step.book.id if step.book else "")
    for reason, ids in ids_by_reason.items():
        more = f" and {len(ids) - MOST_LISTED} more" if len(ids) > MOST_LISTED else ""
        yield f"Kept {', '.join(ids[:MOST_LISTED])}{more}. {reason}"


def _label(source: Source, book: Stored | None) -> str:
    """The file that was stored, else the best that is there, else the record's folder."""
    present = [file for file in source.files if file.sha256]
    used = [file for file in present if book and file.sha256 == book.sha256]
    return next((file.label for file in used + present), source.label)

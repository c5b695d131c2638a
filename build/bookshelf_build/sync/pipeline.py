"""What callers use: add books to a library, convert them again, or remove them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..listener import Listener, Row
from ..settings import Settings
from ..store.catalog import Stored
from . import remembered
from .converters import load_converters
from .execution import execute
from .ledger import Failure, Ledger, is_absent, open_to_read
from .origins import Origins
from .plan import Planner
from .report import PlannedRow, failed_row, notes_for, planned_row, rows_for
from .sources.discover import Given, Search
from .sources.source import Source
from .steps import Cause
from .store import Store, open_store
from .survey import Options, take_survey
from .workers.pool import Pool

_NO_SOURCE = (
    "Its source file is gone and no copy was kept, so the book stays as it is. "
    "Run `bookshelf build` on the file's new place."
)


def build(
    library: Path,
    paths: Iterable[Given] | None,
    settings: Settings | None = None,
    *,
    force: bool = False,
    prune: bool = False,
    jobs: int | None = None,
    keep_source: bool = False,
    listener: Listener | None = None,
) -> list[Row]:
    """Store the books under these paths, or for None under those given before.

    Returns a row for each, in the order given.
    """
    settings, listener = settings or Settings(), listener or Listener()
    options = Options(force, prune, keep_source)
    paths = None if paths is None else list(paths)
    if is_absent(library) and (paths is None or settings.keeps_books_out):
        with open_to_read(library) as (_, ledger):  # so that an error leaves no library behind
            _plan_paths(library, paths, ledger, settings, options, Listener())
    with Pool(jobs, load_converters, listener) as pool:
        if paths and is_absent(library):  # so every book is due
            pool.start_early(None if any(map(os.path.isdir, paths)) else len(paths))
        with open_store(library, listener, create=True) as store:
            planner, search = _plan_paths(library, paths, store.ledger, settings, options, listener)
            remembered.remember_config(store.ledger, library, settings)
            remembered.remember_search(store.ledger, paths or (), search)
            return [row for _, row in carry_out(store, planner, pool)]


def dry_run(
    library: Path,
    paths: Sequence[Given] | None,
    settings: Settings,
    options: Options,
    listener: Listener,
    jobs: int | None = None,
) -> list[PlannedRow]:
    """What `build` would do. Only files that have changed are converted, to compare their text."""
    from .storing import read_sources

    with (
        open_to_read(library) as (connection, ledger),
        Pool(jobs, load_converters, listener) as pool,
    ):
        planner, _ = _plan_paths(library, paths, ledger, settings, options, listener)
        survey = planner.survey
        changed = [step for step in planner.steps() if step.cause is Cause.FILE_CHANGED]
        for conversion, book in read_sources(changed, planner, pool, connection, None, listener):
            if not book:
                source = conversion.job.source
                ledger.failures.put(Failure(source.origin, source.path, None, conversion.reason))
                survey.converted.add(source.origin)
        order = {source.origin: number for number, source in enumerate(survey.sources)}
        steps = planner.steps()
        steps.sort(key=lambda step: order[step.source.origin] if step.source else len(order))
        return list(map(planned_row, steps))


def rebuild(
    library: Path,
    book_ids: Sequence[str] | None,
    settings: Settings | None = None,
    *,
    jobs: int | None = None,
    listener: Listener | None = None,
) -> list[Row]:
    """Convert these books again, or all of them for None, from their sources or kept copies."""
    with open_store(library, listener or Listener()) as store:
        books = list(store.catalog) if book_ids is None else _required(store, book_ids)
        return convert_again(store, books, settings or Settings(), jobs)


def remove(library: Path, book_ids: Iterable[str], listener: Listener | None = None) -> None:
    """Take books out, leave no trace of them in the file, and keep them out of later builds."""
    with open_store(library, listener or Listener()) as store:
        store.remove(_required(store, book_ids), stays_out=True)


def forget(library: Path, paths: Iterable[Given], listener: Listener) -> None:
    """Take paths off the list of those given before. Their books stay."""
    with open_store(library, listener) as store:
        remembered.forget_paths(store.ledger, paths)


def convert_again(
    store: Store, books: Sequence[Stored], settings: Settings, jobs: int | None
) -> list[Row]:
    origins = Origins(store.ledger, settings.limits)
    sources = [origins.best_source_of(book, store.copies, store.connection) for book in books]
    in_force = remembered.settings_in_force(settings, store.library, store.ledger, store.listener)
    found, options = list(filter(None, sources)), Options(force=True)
    planner = start_plan(
        found, Search(store.library), store.ledger, in_force, options, store.listener
    )
    remembered.remember_config(store.ledger, store.library, settings)
    with Pool(jobs, load_converters, store.listener) as pool:
        rows = {source.origin: row for source, row in carry_out(store, planner, pool)}
    return [
        rows[source.origin] if source else failed_row(book.id, _NO_SOURCE, book)
        for book, source in zip(books, sources, strict=True)
        if (source.origin in rows if source else store.catalog.by_id(book.id))
    ]


def start_plan(
    found: Sequence[Source],
    search: Search,
    ledger: Ledger,
    settings: Settings,
    options: Options,
    listener: Listener,
) -> Planner:
    """Raises an error, before anything is written, if a rule of the config looks misspelt."""
    survey = take_survey(found, search, ledger, settings, options, listener)
    planner = Planner(survey, ledger, settings)
    for warning in planner.exclusions.warnings():
        listener.note(f"Warning: {warning}")
    return planner


def carry_out(store: Store, planner: Planner, pool: Pool) -> list[tuple[Source, Row]]:
    steps = execute(store, planner, pool)
    for note in notes_for(steps):
        store.listener.note(note)
    return list(rows_for(planner.survey.sources, steps, store))


def _plan_paths(
    library: Path,
    paths: Sequence[Given] | None,
    ledger: Ledger,
    settings: Settings,
    options: Options,
    listener: Listener,
) -> tuple[Planner, Search]:
    settings = remembered.settings_in_force(settings, library, ledger, listener)
    search = Search(library)
    if paths is None:
        found = remembered.sources_given_before(search, ledger, settings, listener)
    else:
        found = search.sources(paths)
    if options.prune:  # to name a file that is gone is then no mistake
        found = [
            source
            for source in found
            if not (source.path in search.missing and ledger.book_of(source.origin))
        ]
    _mention_passed_over(search.passed_over, listener)
    return start_plan(found, search, ledger, settings, options, listener), search


def _required(store: Store, book_ids: Iterable[str]) -> list[Stored]:
    return [store.catalog.require(book_id) for book_id in dict.fromkeys(book_ids)]


def _mention_passed_over(labels: list[str], listener: Listener) -> None:
    if listener.verbose:
        for label in labels:
            listener.note(f"Passed over {label}, which is not in a book's format.")
    elif labels:
        listener.note(f"Files passed over as not books: {len(labels)}. --verbose lists them.")

"""The builder's front door: add books to a library, convert them again, or remove them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..listener import Listener, Row
from ..settings import Settings
from .origins import Origins
from .run import Options, Run, failed_row
from .sources.discover import Given, Search
from .sources.source import Source
from .store import open_store

_NO_SOURCE = (
    "Its source file is gone and no copy was kept, so the book stays as it is. "
    "Run `bookshelf build` on the file's new place."
)


def build(
    library: Path,
    paths: Iterable[Given],
    settings: Settings | None = None,
    *,
    force: bool = False,
    jobs: int | None = None,
    keep_source: bool = False,
    listener: Listener | None = None,
) -> list[Row]:
    """Store the books under these paths, and return a row for each, in the order given."""
    options = Options(settings or Settings(), force, jobs, keep_source, listener or Listener())
    with open_store(library, options.listener, create=True) as store:
        search = Search(library)
        found = search.sources(paths)
        _mention_passed_over(search.passed_over, options.listener)
        run = Run(store, found, options, calibre_libraries(found))
        return [row for _, row in run.execute()]


def rebuild(
    library: Path,
    book_ids: Sequence[str] | None,
    settings: Settings | None = None,
    *,
    jobs: int | None = None,
    listener: Listener | None = None,
) -> list[Row]:
    """Convert these books again, or all of them for None, from their sources or kept copies."""
    options = Options(settings or Settings(), True, jobs, False, listener or Listener())
    with open_store(library, options.listener) as store:
        if book_ids is None:
            books = store.catalog.where("true")
        else:
            books = [store.catalog.require(book_id) for book_id in dict.fromkeys(book_ids)]
        origins = Origins(store, options.settings.limits)
        sources = [origins.source_of(book) for book in books]
        run = Run(store, [source for source in sources if source], options, ())
        rows = {source.origin: row for source, row in run.execute()}
        return [
            rows[source.origin] if source else failed_row(book.id, _NO_SOURCE, book)
            for book, source in zip(books, sources, strict=True)
            if (source.origin in rows if source else store.catalog.by_id(book.id))
        ]


def remove(library: Path, book_ids: Iterable[str], listener: Listener | None = None) -> None:
    """Take books out, and leave no trace of them in the file."""
    with open_store(library, listener or Listener()) as store:
        for book in [store.catalog.require(book_id) for book_id in dict.fromkeys(book_ids)]:
            store.remove(book)


def calibre_libraries(sources: Iterable[Source]) -> set[Path]:
    return {source.path for source in sources if source.record and not source.is_picked}


def _mention_passed_over(labels: list[str], listener: Listener) -> None:
    if listener.verbose:
        for label in labels:
            listener.note(f"Passed over {label}, which is not in a book's format.")
    elif labels:
        listener.note(f"Files passed over as not books: {len(labels)}. --verbose lists them.")

"""Books that share one commit, as each commit rewrites much of the table of words."""

from collections.abc import Callable
from math import ceil

from ..store.prepare import Prepared
from .store import Store

MOST_BOOKS = 64
MOST_PASSAGES = 50_000
FEWEST_BATCHES = 3  # as the workers stand idle during the last commit

Write = Callable[[Prepared], object]
Reopen = Callable[[], Prepared]


class Batch:
    """Sizes decide when it is full, never the clock: the file's bytes depend on its commits."""

    def __init__(self, store: Store, books_due: int) -> None:
        self.store = store
        self._most_books = min(MOST_BOOKS, ceil(books_due / FEWEST_BATCHES))
        self._written: list[tuple[Write, Reopen]] = []
        self._passages = 0

    def write(self, write: Write, book: Prepared, reopen: Reopen) -> None:
        """If it fails, the others are written again, as a savepoint for each would slow FTS5.

        They are not kept in memory for that: `reopen` gives the book again.
        """
        self.store.begin()
        try:
            write(book)
        except Exception:
            self.store.restart_library_transaction()
            for write_earlier, reopen_earlier in self._written:
                write_earlier(reopen_earlier())
            raise
        self._written.append((write, reopen))
        self._passages += len(book.passages)

    def is_full(self) -> bool:
        return len(self._written) >= self._most_books or self._passages >= MOST_PASSAGES

    def commit(self) -> None:
        self.store.commit()
        self._written, self._passages = [], 0

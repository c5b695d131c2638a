"""Books that share one commit, as each commit rewrites much of the table of words."""

from collections.abc import Callable
from math import ceil

from .store import Store

MOST_BOOKS = 32
MOST_PASSAGES = 25_000
FEWEST_BATCHES = 3  # as the workers stand idle during the last commit


class Batch:
    """Sizes decide when it is full, never the clock: the file's bytes depend on its commits."""

    def __init__(self, store: Store, books_due: int) -> None:
        self.store = store
        self._most_books = min(MOST_BOOKS, ceil(books_due / FEWEST_BATCHES))
        self._writes: list[Callable[[], object]] = []
        self._passages = 0

    def write(self, write: Callable[[], object], passages: int) -> None:
        """If it fails, the others are written again, as a savepoint for each would slow FTS5."""
        self.store.begin()
        try:
            write()
        except Exception:
            self.store.restart_library_transaction()
            for earlier in self._writes:
                earlier()
            raise
        self._writes.append(write)
        self._passages += passages

    def is_full(self) -> bool:
        return len(self._writes) >= self._most_books or self._passages >= MOST_PASSAGES

    def commit(self) -> None:
        self.store.commit()
        self._writes, self._passages = [], 0

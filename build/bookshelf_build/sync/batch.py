"""New books that share one commit, as each commit rewrites much of the table of words."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from .store import Store

MOST_BOOKS = 32
MOST_PASSAGES = 25_000
BATCHES = 3  # at least, as the workers stand idle during the last commit


class Addition(NamedTuple):
    passages: int
    write: Callable[[], None]
    when_committed: Callable[[], None]


class Batch:
    """Sizes decide when it is full, never the clock: the file's bytes depend on its commits."""

    def __init__(self, store: Store, due: int) -> None:
        self.store = store
        self._most_books = min(MOST_BOOKS, ceil(due / BATCHES))
        self._additions: list[Addition] = []

    def add(self, addition: Addition) -> None:
        if not self._additions:
            self.store.writer.begin()
        addition.write()
        self._additions.append(addition)

    def undo_failed_add(self) -> None:
        """Write the others again, as a savepoint for each book would slow FTS5."""
        self.store.writer.rollback()
        additions, self._additions = self._additions, []
        for addition in additions:
            self.add(addition)

    def is_full(self) -> bool:
        passages = sum(addition.passages for addition in self._additions)
        return len(self._additions) >= self._most_books or passages >= MOST_PASSAGES

    def commit(self) -> None:
        if self._additions:
            self.store.writer.commit()
        additions, self._additions = self._additions, []
        for addition in additions:
            addition.when_committed()

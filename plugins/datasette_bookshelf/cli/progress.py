"""A build's progress on stderr: a bar in a terminal, and plain lines elsewhere."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Self

from bookshelf_build.listener import Listener, Row

from .output import echo, printable

if TYPE_CHECKING:
    import rich.progress

# Where there is no bar:
PAGES_PER_LINE = 10
BOOKS_PER_LINE = 100


class Progress(Listener):
    def __init__(self, verbose: bool = False, activity: str = "Building") -> None:
        self._activity = activity
        self.verbose = verbose
        self._bar: rich.progress.Progress | None = None
        self._done = self._total = 0
        self._slow_books: dict[str, rich.progress.TaskID] = {}

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._bar = _new_bar()
            self._task = self._bar.add_task(self._activity, total=None)
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def note(self, message: str) -> None:
        if self._bar:
            self._bar.console.out(printable(message), highlight=False)
        else:
            echo(message, err=True)

    def planned(self, count: int) -> None:
        self._total += count
        if self._bar:
            self._bar.update(self._task, total=self._total)

    def converted(self, row: Row) -> None:
        if self.verbose:
            self.note(f"{row['status']}: {row['file']}")

    def pages_read(self, file: str, done: int, total: int) -> None:
        if not self._bar:
            if done == total or done % PAGES_PER_LINE == 0:
                self.note(f"{file}: page {done} of {total}")
            return
        if file not in self._slow_books:
            self._slow_books[file] = self._bar.add_task(printable(Path(file).name))
        self._bar.update(self._slow_books[file], completed=done, total=total, visible=done < total)

    def advanced(self) -> None:
        self._done += 1
        if self._bar:
            self._bar.advance(self._task)
        elif self._done % BOOKS_PER_LINE == 0:
            self.note(f"{self._activity}: book {self._done} of {self._total}")


def _new_bar() -> "rich.progress.Progress":
    from rich import console, progress

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
        refresh_per_second=4,
    )

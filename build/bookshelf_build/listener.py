"""How a build tells its caller what is going on, and how the caller stops it."""

from typing import Literal, TypedDict

from .book import Status


class Row(TypedDict):
    """A line of a build's report."""

    file: str
    id: str | None  # with `failed`, the earlier version that stays in the library, if any
    status: Status | Literal["skipped"]
    score: float | None
    reason: str | None


class Listener:
    """Hears nothing. A subclass overrides what it wants."""

    verbose = False  # whether converters may print to stderr

    def note(self, message: str) -> None:
        """Something that the report's rows do not show."""

    def planned(self, count: int) -> None:
        """This many more books are about to be converted."""

    def pages_read(self, file: str, done: int, total: int) -> None:
        """A slow book has got this far. Called from any thread."""

    def advanced(self) -> None:
        """One of them is converted, though it may wait to be committed with others."""

    def converted(self, row: Row) -> None:
        """One of them is done: stored for good, or failed."""

    def check_stop(self) -> None:
        """Called often. Raise to end the build, which keeps the books stored so far."""

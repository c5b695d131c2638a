"""How much one book may cost, and the error for a book that is not taken."""

from dataclasses import dataclass

from .errors import BookshelfError

MEBIBYTE = 2**20
MAX_MARKUP_DEPTH = 256


@dataclass(frozen=True)
class Limits:
    max_file_mib: float = 256
    max_unpacked_mib: float = 512
    max_seconds: float = 120


class Refusal(BookshelfError):
    """This file cannot be stored. The message becomes its `reason`, and holds no local path."""


class RetryableError(Refusal):
    """The cause lies outside the file, so the next build tries it again."""

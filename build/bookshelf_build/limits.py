"""How much one book may cost, how much of it is read, and the errors that refuse a book."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .errors import BookshelfError

MEBIBYTE = 2**20
MAX_MARKUP_DEPTH = 256


def _ignore_progress(done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class Limits:
    """What a reader is given besides the file."""

    max_file_mib: float = 256
    max_unpacked_mib: float = 512
    max_seconds: float = 120
    pictures: bool = True  # whether figures keep their pictures, besides their captions
    ocr: bool = False  # whether pages without usable text are read with Tesseract
    counts_sheets: bool = False  # whether a PDF that prints no page numbers has its pages counted

    # A build sets these for each file.
    language: str | None = None  # as Calibre or the owner gives it, such as "fra" or "fr"
    # A private folder for this file's recognised pages. It may not exist yet.
    ocr_cache: Path | None = None
    # Call it with the pages done and the pages in all. Each call starts `max_seconds` afresh.
    report_pages: Callable[[int, int], None] = _ignore_progress


class Refusal(BookshelfError):
    """This file cannot be stored. The message becomes its `reason`, and holds no local path."""


class RetryableError(Refusal):
    """The cause lies outside the file, so the next build tries it again."""

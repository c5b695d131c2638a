"""One file in, one book out: reader, metadata, tidy, chapters, places, quality."""

from pathlib import Path

from .. import readers
from ..book import Book, Chapter, Quality
from ..document import ALT_TEXT, Block, Document, Metadata
from ..limits import MEBIBYTE, Limits, Refusal, RetryableError
from .chapters import find_chapters, isolate_labels
from .metadata import complete_metadata
from .places import mark_line_numbers, mark_places, mark_speeches
from .quality import assess
from .tidy import clean_characters, tidy


def convert(
    path: Path, limits: Limits, known: Metadata | None = None, chapter_level: int | None = None
) -> Book:
    """`known` is metadata from a catalogue such as Calibre's, which beats the file's own.

    `chapter_level` is the owner's choice of the headings that are chapters, from 1.
    """
    try:
        _check_size(path, limits)
        document = readers.read(path, limits)
    except OSError as error:
        raise RetryableError(
            f"The file cannot be read: {error.strerror or 'unknown cause'}."
        ) from error
    except RecursionError as error:
        raise Refusal("Its markup is nested too deeply to be read.") from error
    document.blocks = clean_characters(document.blocks)
    # Project Gutenberg's header names the title and author, so it is read before it is dropped.
    document.metadata = complete_metadata(document, path.name, known)
    document.blocks, dropped = tidy(document.blocks)
    if not any(map(_has_words, document.blocks)):
        raise Refusal("The book has no text. If its pages are pictures, it needs OCR first.")
    chapters = divide(document, chapter_level)
    quality = assess(document, chapters, dropped)
    if quality.status == "failed":
        raise Refusal(_failure(quality))
    return Book(document.format, document.metadata, chapters, quality, document.explanations)


def divide(document: Document, chapter_level: int | None = None) -> list[Chapter]:
    """The chapters of a tidy document, with their sections, speakers and references."""
    # Line numbers and speakers' names come first, as both can be taken for headings.
    document.blocks = mark_speeches(isolate_labels(mark_line_numbers(document.blocks)))
    chapters = find_chapters(document, chapter_level)
    if explanation := mark_places(chapters, document.metadata):
        document.explanations["references"] = explanation
    return chapters


def _check_size(path: Path, limits: Limits) -> None:
    if path.is_dir():
        return
    size = path.stat().st_size
    if size == 0:
        raise Refusal("The file is empty.")
    if size > limits.max_file_mib * MEBIBYTE:
        raise Refusal(
            f"The file is larger than the limit of {limits.max_file_mib:g} MiB. "
            "To take it, raise max_file_mib in the config file."
        )


def _has_words(block: Block) -> bool:
    return ALT_TEXT not in block.classes and any(map(str.isalnum, block.text))


def _failure(quality: Quality) -> str:
    notices = sorted(quality.notices, key=lambda notice: not notice.hard)
    causes = [notice.message for notice in notices[:2]]
    return " ".join([f"Its text is too damaged to store (quality {quality.score:.2f}).", *causes])

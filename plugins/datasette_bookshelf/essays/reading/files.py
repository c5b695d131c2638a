"""Read a manuscript in any format."""

import unicodedata
import zipfile
from collections.abc import Sequence
from pathlib import Path

from bookshelf_build import readers
from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers.parsing import decode_text

from ..manuscript import Manuscript
from .apparatus import read_apparatus
from .blocks import from_blocks
from .limits import (
    MAX_BIB_MIB,
    MAX_FILE_MIB,
    MAX_MARKUP_MIB,
    MAX_SECONDS_TO_READ,
    MAX_TEXT_BYTES,
    check_file_size,
    check_text,
    check_text_size,
    file_beside,
    unreadable,
)
from .text import read_text

LATEX_SUFFIXES = (".tex", ".latex", ".ltx")
# UTF-32 spends this many bytes on what UTF-8 can say in one.
MAX_TYPED_BYTES = MAX_TEXT_BYTES * 4

_LIMITS = Limits(
    max_file_mib=MAX_FILE_MIB,
    max_unpacked_mib=MAX_FILE_MIB * 2,
    max_seconds=MAX_SECONDS_TO_READ,
    pictures=False,
    counts_sheets=True,
)
_BINARY_STARTS = (
    b"PK\x03\x04",
    b"%PDF",
    b"\xd0\xcf\x11\xe0",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"\x1f\x8b",
)


def manuscript_of_text(text: str, bib_files: Sequence[Path] = ()) -> Manuscript:
    """Plain text or Markdown."""
    check_text(text)
    return _completed(read_text(text), bib_files)


def manuscript_of_file(path: Path, bib_files: Sequence[Path] = ()) -> Manuscript:
    """A .bib file that the manuscript names is read too, if it lies beside it."""
    if path.suffix.lower() in LATEX_SUFFIXES:
        from .latex import read_latex

        manuscript = read_latex(_text_of_file(path), path.parent)
    elif readers.format_of(path) in ("txt", "md", None):
        manuscript = read_text(_text_of_file(path))
    else:
        manuscript = _read_as_book(path)
    named = filter(None, (file_beside(path.parent, name) for name in manuscript.bib_files))
    return _completed(manuscript, [*named, *bib_files])


def text_of_bytes(data: bytes) -> str:
    if len(data) > MAX_TYPED_BYTES:
        check_text_size(len(data))
    if data.startswith(_BINARY_STARTS):
        raise unreadable("It is not text, and its name does not say which other format it is in.")
    text = unicodedata.normalize("NFC", decode_text(data).replace("\0", " ")) if data else ""
    check_text(text)
    return text


def _text_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return text_of_bytes(file.read(MAX_TYPED_BYTES + 1))


def _read_as_book(path: Path) -> Manuscript:
    check_file_size(path.stat().st_size, MAX_FILE_MIB)
    check_file_size(_size_of_markup(path), MAX_MARKUP_MIB, "The markup in the file")
    try:
        document = readers.read(path, _LIMITS)
    except Refusal as refusal:
        raise unreadable(refusal.message) from refusal
    except RecursionError as error:
        raise unreadable("Its markup is nested too deeply.") from error
    check_text("\n".join(block.text for block in document.blocks))
    manuscript = from_blocks(document.blocks)
    manuscript.unread = [notice.message for notice in document.notices if notice.hard]
    return manuscript


def _size_of_markup(path: Path) -> int:
    """A small archive can hold more XML than could be parsed in minutes."""
    try:
        with zipfile.ZipFile(path) as archive:
            return sum(
                each.file_size for each in archive.infolist() if each.filename.endswith("ml")
            )
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return path.stat().st_size if readers.format_of(path) == "html" else 0


def _completed(manuscript: Manuscript, bib_files: Sequence[Path]) -> Manuscript:
    for path in bib_files:
        from .bibtex import read_bibtex

        check_file_size(path.stat().st_size, MAX_BIB_MIB, path.name)
        manuscript.works += read_bibtex(decode_text(path.read_bytes() or b" "))
    read_apparatus(manuscript)
    return manuscript

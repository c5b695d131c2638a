"""The formats that Bookshelf reads. A reader is a module with `read(path, limits) -> Document`."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ..document import Document
from ..limits import Limits, Refusal


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    reader: str


_TABLE = (
    Format("epub", (".epub", ".kepub"), "epub"),
    Format("fb2", (".fb2", ".fb2.zip", ".fbz"), "fb2"),
    Format("docx", (".docx",), "docx"),
    Format("azw3", (".azw3",), "kindle"),
    Format("mobi", (".mobi", ".azw", ".prc"), "kindle"),
    Format("odt", (".odt",), "odt"),
    Format("rtf", (".rtf",), "rtf"),
    Format("html", (".html", ".htm", ".xhtml"), "html_file"),
    Format("htmlz", (".htmlz", ".zip"), "zipped_html"),
    Format("md", (".md", ".markdown"), "markdown"),
    Format("txt", (".txt",), "txt"),
    Format("pdf", (".pdf",), "pdf"),
    Format("djvu", (".djvu", ".djv"), "djvu"),
)

# By name, best first: the order in which to try the files of one book.
FORMATS = {row.name: row for row in _TABLE}


def format_of(path: Path) -> str | None:
    """The format that a file's name claims."""
    name = path.name.lower()
    return next((row.name for row in _TABLE if name.endswith(row.suffixes)), None)


def read(path: Path, limits: Limits) -> Document:
    name = format_of(path)
    if name is None:
        suffixes = ", ".join(suffix for row in _TABLE for suffix in row.suffixes)
        message = f"The file's name does not end in a format that Bookshelf reads: {suffixes}."
        raise Refusal(message, code="unknown-format")
    document: Document = import_module(f".{FORMATS[name].reader}", __name__).read(path, limits)
    return document

"""What to do about each kind of damage. It depends on the format that the book came in."""

from typing import Literal

Remedy = Literal["encoding", "reading", "compare", "chapters", "none"]

_SAVED_AS_TEXT = frozenset(["txt", "md", "html", "fb2"])
PRINTED_FORMATS = frozenset(["pdf", "djvu"])


def advice(remedy: Remedy, format_name: str) -> str:
    if remedy == "none":
        return "Quotations can still be checked; another format of the book may read better."
    if remedy == "chapters":
        return "Build from an edition with a table of contents, or mark the headings in the source."
    if remedy == "compare":
        return "Compare it with the original, and build from another format if you have one."
    if remedy == "encoding" and format_name in _SAVED_AS_TEXT:
        return "Save the source as UTF-8 from a program that shows it rightly, or use another copy."
    if format_name in PRINTED_FORMATS:
        return "Build from an EPUB of the book, or read its pages again: `ocrmypdf --force-ocr`."
    return "Build from another copy or format of the book."

"""What a PDF says of itself, and its first page as a cover."""

import io
import logging
import math
import re
from contextlib import suppress

import pypdf
import pypdfium2

from ...document import Metadata
from .rendering import render_sheet
from .source import OpenSheets

_COVER_HEIGHT, _COVER_QUALITY = 480, 85

# pypdf logs each flaw that it works around, and with no handler Python prints them.
logging.getLogger("pypdf").addHandler(logging.NullHandler())
logging.getLogger("pypdfium2").addHandler(logging.NullHandler())


def open_structure(data: bytes) -> pypdf.PdfReader | None:
    """pypdf raises errors of every kind on flaws that do not keep PDFium from the text."""
    with suppress(Exception):
        return pypdf.PdfReader(io.BytesIO(data))
    return None


def read_metadata(reader: pypdf.PdfReader | None, sheets: OpenSheets) -> Metadata:
    metadata = Metadata(cover=_cover(sheets))
    if reader:
        with suppress(Exception):
            _add_information(metadata, reader)
            _add_xmp(metadata, reader)
    return metadata


def _add_information(metadata: Metadata, reader: pypdf.PdfReader) -> None:
    if information := reader.metadata:
        metadata.title = _text(information.title)
        metadata.authors = _split(information.author, r";| & ")
        metadata.description = _text(information.subject)
        metadata.tags = _split(information.keywords, "[;,]")
    if "/Lang" in reader.root_object:
        metadata.language = _text(reader.root_object["/Lang"])


def _add_xmp(metadata: Metadata, reader: pypdf.PdfReader) -> None:
    if xmp := reader.xmp_metadata:
        metadata.title = metadata.title or _first(list((xmp.dc_title or {}).values()))
        metadata.authors = metadata.authors or xmp.dc_creator or []
        metadata.language = _first(xmp.dc_language) or metadata.language
        metadata.publisher = _first(xmp.dc_publisher)
        metadata.tags = metadata.tags or xmp.dc_subject or []
        descriptions = list((xmp.dc_description or {}).values())
        metadata.description = metadata.description or _first(descriptions)


def _text(value: object) -> str | None:
    return value.replace("\0", "").strip() or None if isinstance(value, str) else None


def _first(values: list[str] | None) -> str | None:
    return _text(values[0]) if values else None


def _split(value: object, separator: str) -> list[str]:
    return [part.strip() for part in re.split(separator, _text(value) or "") if part.strip()]


def _cover(sheets: OpenSheets) -> bytes | None:
    with suppress(pypdfium2.PdfiumError):
        saved = io.BytesIO()
        image, _ = render_sheet(sheets, 0, math.inf, _COVER_HEIGHT)
        image.save(saved, "JPEG", quality=_COVER_QUALITY)
        return saved.getvalue()
    return None

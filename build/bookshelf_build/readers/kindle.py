"""MOBI and AZW3: Calibre's ebook-convert makes an EPUB, which is read as any other."""

import struct
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..document import Document, Metadata
from ..limits import Limits, Refusal, RetryableError
from . import epub, format_of
from .programs import find_program, run_program
from .refusals import check_unpacked_size, damaged, locked_with_drm, not_of_format

_KIND = slice(60, 68)
_RECORD_COUNT_AT = 76
_RECORD_ENTRY = struct.Struct(">I4x")
_TEXT_HEADER = struct.Struct(">4xIH2xH")  # the text's length, its records, its encryption
_DRM_SCHEMES = (1, 2)
_TRUNCATED = "The Kindle file is truncated."
_OTHER_COPY = "Use another copy or format."
# Calibre is to add nothing of its own: no cover, no contents, no page breaks.
_OPTIONS = (
    "--no-default-epub-cover",
    "--no-chapters-in-toc",
    "--toc-threshold=0",
    "--chapter=/",
    "--page-breaks-before=/",
    "--dont-split-on-page-breaks",
    "--flow-size=0",
    "--disable-font-rescaling",
)


def read(path: Path, limits: Limits) -> Document:
    name, data = format_of(path) or "mobi", path.read_bytes()
    _check_headers(data, limits)
    program = find_program("ebook-convert", "calibre")
    if program is None:
        raise RetryableError(
            f"Reading {name.upper()} needs Calibre's ebook-convert, which was not found.",
            code="missing-program",
            hint="Install Calibre from calibre-ebook.com, then build again.",
        )
    with TemporaryDirectory(prefix="bookshelf-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        # Calibre falls back on the file's name for a title.
        source, result = folder / f"Unknown.{name}", folder / "result.epub"
        source.write_bytes(data)
        command = [program, source.name, result.name, *_OPTIONS]
        if not run_program(command, folder, limits, _environment(folder)) or not result.exists():
            raise Refusal(
                f"Calibre's ebook-convert cannot read this {name.upper()}: it is damaged, or of a "
                "kind that Calibre does not support.",
                code="conversion-failed",
                hint=_OTHER_COPY,
            )
        document = epub.read(result, limits)
    if sum(len(block.entries) for block in document.blocks) == 1:
        for block in document.blocks:
            block.entries = ()  # "Start", which Calibre gives a book that has no contents
    return replace(document, format=name, metadata=_as_stated(document.metadata))


def _check_headers(data: bytes, limits: Limits) -> None:
    """Refuse a file that is locked, truncated or too large, without starting Calibre."""
    if data.startswith(b"\xeaDRMION\xee"):
        raise locked_with_drm()
    if data.startswith((b"TPZ", b"CONT")):
        message = "The file is in Amazon's Topaz or KFX format, which Calibre cannot read."
        raise Refusal(message, code="wrong-format", hint=_OTHER_COPY)
    if data[_KIND].upper() not in (b"BOOKMOBI", b"TEXTREAD"):
        raise not_of_format("a MOBI or AZW3 book")
    try:
        (count,) = struct.unpack_from(">H", data, _RECORD_COUNT_AT)
        entries = (_RECORD_COUNT_AT + 2 + n * _RECORD_ENTRY.size for n in range(count))
        starts = [_RECORD_ENTRY.unpack_from(data, entry)[0] for entry in entries]
        length, text_records, encryption = _TEXT_HEADER.unpack_from(data, starts[0])
    except (struct.error, IndexError) as error:
        raise damaged(_TRUNCATED) from error
    if encryption in _DRM_SCHEMES:
        raise locked_with_drm()
    if max(starts) > len(data) or text_records >= count:
        raise damaged(_TRUNCATED)
    check_unpacked_size(length, limits)


def _environment(folder: Path) -> dict[str, str]:
    """The user's own Calibre preferences, plugins and language take no part."""
    places = {f"CALIBRE_{use}": folder / use for use in ("CONFIG_DIRECTORY", "TEMP_DIR")}
    for place in places.values():
        place.mkdir()
    settings = {"CALIBRE_OVERRIDE_LANG": "en", "PYTHONHASHSEED": "0"}
    return settings | {name: str(place) for name, place in places.items()}


def _as_stated(metadata: Metadata) -> Metadata:
    """Calibre makes up a new uuid in each run."""
    kept = {
        scheme: value
        for scheme, value in metadata.identifiers.items()
        if scheme.lower() in ("isbn", "mobi-asin")
    }
    return replace(metadata, identifiers=kept)

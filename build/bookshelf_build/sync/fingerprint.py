"""A digest of all that goes into a book, which tells whether converting it again is any use."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from ..limits import Limits
from ..readers import format_of
from .sources.source import Source, digest_of

_SCANNED_FORMATS = ("pdf", "djvu")
_COSTS_OF_FORMAT_1 = [256.0, 512.0, 120.0]  # its defaults, so that its fingerprints still match


def fingerprint(source: Source, limits: Limits) -> str:
    """Where its file lies is no part of it, nor are Calibre's unpublished columns."""
    described = source.record and [
        replace(source.record, columns=None).to_json(),
        source.cover and source.cover.sha256,
    ]
    is_paged = may_be_scanned(source)
    switches = {"no-pictures": not limits.pictures, "ocr": limits.ocr and is_paged}
    chosen = [name for name, is_on in switches.items() if is_on]
    # The time allowed decides which figures of a page are drawn. Other books fit or are refused.
    costs = _costs(limits) if is_paged else _COSTS_OF_FORMAT_1
    return digest_of(source.hashes, described, costs, *chosen)


def refusal_fingerprint(source: Source, limits: Limits) -> str:
    """A refusal stands until the file, its suffix, the limits or Bookshelf itself change."""
    suffixes = [file.path.suffixes for file in source.files]
    return digest_of(fingerprint(source, limits), _costs(limits), suffixes, _installed_at())


def may_be_scanned(source: Source) -> bool:
    return any(format_of(file.path) in _SCANNED_FORMATS for file in source.files)


def _costs(limits: Limits) -> list[float]:
    return list(map(float, (limits.max_file_mib, limits.max_unpacked_mib, limits.max_seconds)))


@cache
def _installed_at() -> int:
    return Path(__file__).stat().st_mtime_ns

"""MOBI and AZW3: Calibre's ebook-convert makes an EPUB, which is read as any other."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...document import Document, Metadata
from ...limits import Limits, Refusal, RetryableError
from .. import epub, format_of
from ..crude import crude_text
from ..programs import find_program, run_program
from .records import checked_records, stored_markup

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
    records = checked_records(data, limits)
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
                hint="Use another copy or format.",
            )
        document = epub.read(result, limits)
    if sum(len(block.entries) for block in document.blocks) == 1:
        for block in document.blocks:
            block.entries = ()  # "Start", which Calibre gives a book that has no contents
    if markup := stored_markup(records):  # so that coverage sees what Calibre loses
        document.crude_text = crude_text(markup)
    return replace(document, format=name, metadata=_as_stated(document.metadata))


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

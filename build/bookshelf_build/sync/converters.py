"""What a worker runs: convert a book, then do all the work on it that needs no database.

The main process only names these functions, so each imports what it needs when it is called.
"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..book import Quality
from ..document import Document, Metadata, Notice
from ..limits import Limits
from ..store.index import index_passages

if TYPE_CHECKING:
    from ..store.prepare import Prepared


def load_converters() -> None:
    """Pay a worker's start-up costs before its first book's time starts to run."""
    from ..stages import convert  # noqa: F401
    from ..store import prepare  # noqa: F401
    from ..text.tokens import encoding

    encoding()


def prepare_file(
    path: Path,
    limits: Limits,
    known: Metadata | None,
    cover: Path | None,
    chapter_level: int | None,
) -> "Prepared":
    from ..stages.convert import convert
    from ..store.prepare import prepare

    return prepare(convert(path, limits, known and _with_cover(known, cover), chapter_level))


def prepare_record(known: Metadata, cover: Path | None, reason: str) -> "Prepared":
    """A Calibre record that has no readable file."""
    from ..stages.metadata import complete_metadata
    from ..store.prepare import Prepared

    nothing = Document("", Metadata(), [], "")
    metadata = complete_metadata(nothing, "Untitled", _with_cover(known, cover))
    quality = Quality("no_text", 0, {}, {}, [Notice("no_text", reason, hard=True)])
    return Prepared(None, metadata, quality, [], [], index_passages([], metadata.language))


def _with_cover(known: Metadata, cover: Path | None) -> Metadata:
    return replace(known, cover=cover.read_bytes()) if cover else known

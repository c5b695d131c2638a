"""DjVu with a text layer. djvutxt gives its lines, which are then laid out as a PDF's are."""

import re
import struct
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ..document import Document, Metadata, Notice
from ..limits import Limits, Refusal, RetryableError
from ..text.markup import one_line
from .layout import lay_out
from .layout.crude import crude_text
from .layout.model import Line, Page, Transform
from .programs import find_program, run_program

MOST_PAGES_WITHOUT_TEXT = 0.25  # plates and blank leaves
LINE_HEIGHT = 10.0  # a scan's pixels are scaled so that its lines are as high as ordinary type

_CHUNK_HEADER = struct.Struct(">4sI")
_BUNDLED = 0x80
_ZONE = re.compile(rb'\((\w+) (-?\d+) (-?\d+) (-?\d+) (-?\d+)\s*(?:"((?:[^"\\]|\\.)*)")?')
_FRESH_COPY = "Get a fresh copy."
_ADD_TEXT = "Convert it to PDF with ddjvu, then add text with OCRmyPDF."
_PARTLY_SCANNED = Notice(
    "djvu-scanned-pages",
    f"Many pages have no text layer, so their words are missing. {_ADD_TEXT}",
    True,
)


def read(path: Path, limits: Limits) -> Document:
    data = path.read_bytes()
    has_text = _pages_with_text(data)
    pages = _pages(_text_layer(data, limits)) if any(has_text) else []
    if not pages:
        raise Refusal("The DjVu is a scan with no text layer.", code="scan", hint=_ADD_TEXT)
    crude = crude_text(["\r\n".join(line.text for line in page.lines) for page in pages])
    is_partial = has_text.count(False) > MOST_PAGES_WITHOUT_TEXT * len(has_text) + 2
    notices = [_PARTLY_SCANNED] if is_partial else []
    return Document("djvu", Metadata(), lay_out(pages), crude, notices)


def _pages_with_text(data: bytes) -> list[bool]:
    """For each page, whether it has a text layer."""
    if not data.startswith(b"AT&TFORM") or data[12:16] not in (b"DJVU", b"DJVM"):
        raise Refusal(
            "The file is not a DjVu document: it is damaged or misnamed.",
            code="wrong-format",
            hint=_FRESH_COPY,
        )
    _, document = next(_chunks(memoryview(data)))
    forms = [document]
    if data[12:16] == b"DJVM":
        parts = list(_chunks(document))
        if not any(name == b"DIRM" and part and part[0] & _BUNDLED for name, part in parts):
            raise Refusal(
                "The DjVu keeps its pages in other files.",
                code="unbundled",
                hint="Bundle them with `djvmcvt -b`.",
            )
        forms = [part for name, part in parts if name == b"FORM" and bytes(part[:4]) == b"DJVU"]
    return [any(name in (b"TXTa", b"TXTz") for name, _ in _chunks(form)) for form in forms]


def _chunks(form: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    """The name and content of each chunk after a four-byte signature."""
    position = 4
    while position + _CHUNK_HEADER.size <= len(form):
        name, size = _CHUNK_HEADER.unpack_from(form, position)
        position += _CHUNK_HEADER.size
        if position + size > len(form):
            raise Refusal("The DjVu is truncated.", code="truncated", hint=_FRESH_COPY)
        yield name, form[position : position + size]
        position += size + size % 2


def _text_layer(data: bytes, limits: Limits) -> bytes:
    program = find_program("djvutxt", "DjVuLibre")
    if program is None:
        raise RetryableError(
            "Reading a DjVu's text needs djvutxt, which was not found.",
            code="missing-program",
            hint="Install DjVuLibre (Debian: djvulibre-bin; Homebrew: djvulibre), and build again.",
        )
    # A page may include the files beside it, so the copy has none.
    with TemporaryDirectory(prefix="bookshelf-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        (folder / "book.djvu").write_bytes(data)
        if not run_program([program, "--detail=line", "book.djvu", "text"], folder, limits):
            raise Refusal(
                "djvutxt cannot read the DjVu's text layer: the file is damaged.",
                code="damaged-file",
                hint=_FRESH_COPY,
            )
        return (folder / "text").read_bytes()


def _pages(layer: bytes) -> list[Page]:
    """Read zones such as `(line left bottom right top "text")`, whose heights count upwards."""
    layer = layer.replace(b"\n()", b"\n(page 0 0 1 1)")  # a page without text still counts
    zones = [
        (kind, [int(length) for length in box], _lines_of(text))
        for kind, *box, text in _ZONE.findall(layer)
    ]
    heights = [(top - bottom) / len(texts) for _, (_, bottom, _, top), texts in zones if texts]
    if not heights:
        return []
    scale = LINE_HEIGHT / max(median(heights), 1)
    pages: list[Page] = []
    for kind, box, texts in zones:
        left, bottom, right, top = (scale * length for length in box)
        if kind == b"page" or not pages:
            pages.append(Page(len(pages), right, top, Transform(scale, 0, 0, 0, -scale, top), []))
        for n, text in enumerate(texts, 1):
            y = pages[-1].height - top + n * (top - bottom) / len(texts)
            # A zone with several lines does not say where each ends.
            end = left + (right - left) * len(text) / max(map(len, texts))
            pages[-1].lines.append(Line(text, left, end, y, LINE_HEIGHT))
    return pages


def _lines_of(escaped: bytes) -> list[str]:
    text = escaped.decode("unicode_escape").encode("latin-1", "replace").decode(errors="replace")
    return [one_line(line) for line in text.splitlines() if line.split()]

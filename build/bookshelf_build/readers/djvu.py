"""Read a DjVu. Its text layer or OCR gives its lines, which are then laid out as a PDF's are."""

import io
import re
import struct
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image

from ..document import Document, Metadata, Notice
from ..limits import Limits, Refusal, RetryableError
from ..text.markup import one_line
from .layout import lay_out
from .layout.crude import crude_text
from .layout.model import USUAL_SIZE, Line, Page, Transform
from .layout.ocr import OCR_HINT, OCR_SCALE, recognise_pages
from .programs import find_program, run_program

_MOST_PLATES, _COVERS = 0.25, 2  # a share and a count of the pages that need have no text
_OCR_PIXELS = 3000  # along the longer side of a page

_CHUNK_HEADER = struct.Struct(">4sI")
_BUNDLED = 0x80
_ZONE = re.compile(rb'\((\w+) (-?\d+) (-?\d+) (-?\d+) (-?\d+)\s*(?:"((?:[^"\\]|\\.)*)")?')
_FRESH_COPY = "Get a fresh copy."


def read(path: Path, limits: Limits) -> Document:
    data = path.read_bytes()
    has_text = _pages_with_text(data)
    if not (any(has_text) or limits.ocr):
        raise Refusal("The DjVu is a scan with no text layer.", code="scan", hint=OCR_HINT)
    # A page may include the files beside it, so the copy has none.
    with TemporaryDirectory(prefix="bookshelf-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        (folder / "book.djvu").write_bytes(data)
        layer = _run("djvutxt", ["--detail=line"], folder, limits) if any(has_text) else b""
        pages = {page.sheet: page for page in _pages(layer)}
        scans = [sheet for sheet, has_layer in enumerate(has_text) if not has_layer]
        if limits.ocr:
            recognised = recognise_pages(scans, partial(_draw, folder, limits), limits)
            pages.update((page.sheet, page) for page in recognised)
    with_text = sum(bool(page.lines) for page in pages.values())
    if not with_text:
        raise Refusal("No text was found on the DjVu's pages.", code="no-text", hint=_FRESH_COPY)
    in_order = [pages.get(n) or Page(n, 1, 1, Transform(), []) for n in range(len(has_text))]
    document = Document("djvu", Metadata(), [], crude_text([page.text for page in in_order]))
    lay_out(document, in_order)
    if (missing := len(has_text) - with_text) > _MOST_PLATES * len(has_text) + _COVERS:
        advice = "OCR could not read them." if limits.ocr else OCR_HINT
        message = f"{missing} of {len(has_text)} pages have no text layer. {advice}"
        document.notices.append(Notice("djvu-scanned-pages", message, hard=True))
    return document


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


def _run(name: str, options: list[str], folder: Path, limits: Limits) -> bytes:
    """What a program of DjVuLibre makes of the book in this folder."""
    program = find_program(name, "DjVuLibre")
    if program is None:
        raise RetryableError(
            f"Reading a DjVu needs {name}, which was not found.",
            code="missing-program",
            hint="Install DjVuLibre (Debian: djvulibre-bin; Homebrew: djvulibre), and build again.",
        )
    if not run_program([program, *options, "book.djvu", "output"], folder, limits):
        message = f"{name} cannot read the DjVu: the file is damaged."
        raise Refusal(message, code="damaged-file", hint=_FRESH_COPY)
    return (folder / "output").read_bytes()


def _draw(folder: Path, limits: Limits, sheet: int) -> tuple[Image.Image, float]:
    """Scans often state a wrong resolution, so every page is drawn at one size."""
    options = ["-format=pgm", f"-page={sheet + 1}", f"-size={_OCR_PIXELS}x{_OCR_PIXELS}"]
    return Image.open(io.BytesIO(_run("ddjvu", options, folder, limits))), OCR_SCALE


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
    # A scan's pixels are scaled so that its lines are as high as ordinary type.
    scale = USUAL_SIZE / max(median(heights), 1)
    pages: list[Page] = []
    for kind, box, texts in zones:
        left, bottom, right, top = (scale * length for length in box)
        if kind == b"page" or not pages:
            transform = Transform(scale, 0, 0, 0, -scale, top)
            pages.append(Page(len(pages), right, top, transform, []))
        for n, text in enumerate(texts, 1):
            pages[-1].is_recognised = True
            y = pages[-1].height - top + n * (top - bottom) / len(texts)
            # A zone with several lines does not say where each ends.
            end = left + (right - left) * len(text) / max(map(len, texts))
            pages[-1].lines.append(Line(text, left, end, y, USUAL_SIZE))
    return pages


def _lines_of(escaped: bytes) -> list[str]:
    text = escaped.decode("unicode_escape").encode("latin-1", "replace").decode(errors="replace")
    return [one_line(line) for line in text.splitlines() if line.split()]

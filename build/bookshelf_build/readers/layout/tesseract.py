"""Run Tesseract on a picture of a page, and read the lines that it reports."""

import io
import re
import subprocess
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lxml import etree
from PIL import Image

from ...language.scripts import RIGHT_TO_LEFT
from ...limits import Limits, RetryableError
from ..programs import find_program, run_program
from .model import Line, Page, Transform, least_gap

_POINTS_IN_INCH = 72
_NUMBER = r"(-?[\d.]+)"
_BOX = re.compile(rf"bbox {_NUMBER} {_NUMBER} {_NUMBER} {_NUMBER}")
_BASELINE = re.compile(rf"baseline {_NUMBER} {_NUMBER}")
_SIZE = re.compile(rf"x_size {_NUMBER}")
_CONFIDENCE = re.compile(rf"x_wconf {_NUMBER}")
_RESOLUTION = re.compile(rf"scan_res {_NUMBER}")
_LEAST_LINE_CONFIDENCE = 30  # of 100; below it, a line was read into a picture


class Reading(NamedTuple):
    page: Page
    confidence: float  # of 100


class Tesseract:
    def __init__(self, limits: Limits) -> None:
        program = find_program("tesseract", "Tesseract-OCR")
        if program is None:
            raise RetryableError(
                "OCR needs Tesseract, which was not found.",
                code="missing-program",
                hint="Install it (Debian: tesseract-ocr; Homebrew: tesseract), and build again.",
            )
        self._program, self._limits = program, limits
        listing = subprocess.run([program, "--list-langs"], capture_output=True, text=True)
        self.languages = [name for name in listing.stdout.splitlines()[1:] if name != "osd"]

    def recognise(self, picture: Image.Image, scale: float, language: str) -> bytes:
        """The page as hOCR. `scale` is the number of pixels to a point."""
        resolution = str(round(scale * _POINTS_IN_INCH))
        options = ["--dpi", resolution, "-l", language, "-c", "tessedit_create_hocr=1"]
        with TemporaryDirectory(prefix="bookshelf-", ignore_cleanup_errors=True) as temporary:
            folder = Path(temporary)
            picture.convert("L").save(folder / "page.pgm")
            # Its threads only slow each other down when several books are built at once.
            command = [self._program, "page.pgm", "page", *options]
            if not run_program(command, folder, self._limits, {"OMP_THREAD_LIMIT": "1"}):
                hint = "Check that `tesseract` works, and build again."
                raise RetryableError("Tesseract failed on a page.", code="ocr-failed", hint=hint)
            return (folder / "page.hocr").read_bytes()


def read_hocr(hocr: bytes, sheet: int) -> Reading:
    root = etree.parse(io.BytesIO(hocr), etree.XMLParser(recover=True)).getroot()
    title = next(each.get("title", "") for each in root.iter("{*}div"))
    scale = _numbers(_RESOLUTION, title, _POINTS_IN_INCH)[0] / _POINTS_IN_INCH
    _, _, width, height = (length / scale for length in _numbers(_BOX, title))
    page = Page(sheet, width, height, Transform(yy=-1, y0=height), [], is_recognised=True)
    confidences: list[float] = []
    for row in root.iterfind(".//{*}p/{*}span"):
        own = [_numbers(_CONFIDENCE, word.get("title", ""), 0)[0] for word in row]
        confidences += own
        if own and fmean(own) >= _LEAST_LINE_CONFIDENCE:
            page.lines += _parts(row, scale, width)
    return Reading(page, fmean(confidences) if confidences else 0)


def _parts(row: etree._Element, scale: float, width: float) -> list[Line]:
    """A line, cut at its wide gaps. One that runs from right to left is mirrored."""
    title = row.get("title", "")
    row_left, top, row_right, bottom = _numbers(_BOX, title)
    slope, offset = _numbers(_BASELINE, title, 0, 0)
    y = (bottom + offset + slope * (row_right - row_left) / 2) / scale
    size = _numbers(_SIZE, title, bottom - top)[0] / scale
    words = [("".join(map(str, word.itertext())).strip(), word.get("title", "")) for word in row]
    is_mirrored = sum(bool(RIGHT_TO_LEFT.search(text)) for text, _ in words) > len(words) / 2
    parts: list[Line] = []
    for text, word_title in (word for word in words if word[0]):
        left, _, right, _ = (length / scale for length in _numbers(_BOX, word_title))
        if is_mirrored:
            left, right = width - right, width - left
        if parts and left - parts[-1].right < least_gap(parts[-1].text, text) * size:
            parts[-1].text, parts[-1].right = f"{parts[-1].text} {text}", right
        else:
            parts.append(Line(text, left, right, y, size))
    return parts


def _numbers(pattern: re.Pattern[str], title: str, *default: float) -> tuple[float, ...]:
    found = pattern.search(title)
    return tuple(map(float, found.groups())) if found else default

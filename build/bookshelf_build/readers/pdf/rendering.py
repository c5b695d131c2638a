"""Draw sheets and parts of them: the cover, figures, and pages for OCR."""

import ctypes
from contextlib import suppress

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from ...document import Notice, Picture
from ..layout.doubts import list_sheets
from ..layout.model import Box, Page
from ..pictures import bounded_picture
from .drawings import Drawing, Drawings, area
from .source import OpenSheets

_FIGURE_SCALE, _FIGURE_PIXELS = 2, 1000  # pixels to a point, and along the longer side
_FIGURE_MARGIN = 2  # points

# Work is counted in pixels of an ordinary picture, of which a processor draws 100 million a second.
_WORK_PER_SECOND = 30_000_000  # of `max_seconds`; the rest is kept for the text and slow machines
_FIGURE_WORK, _DRAWING_WORK = 1_000_000, 2000
_JPEG_2000_WORK = 15  # for each pixel
_SHADING_WORK = 50  # for each square point


def render_sheet(
    sheets: OpenSheets, index: int, scale: float, most_pixels: int, grey: bool = False
) -> tuple[Image.Image, float]:
    """A picture of a sheet, and how many of its pixels make a point."""
    sheet = sheets[index]
    scale = min(scale, most_pixels / max(*sheet.get_size(), 1))
    return sheet.render(scale=scale, grayscale=grey).to_pil(), scale


def work_to_draw(drawings: Drawings) -> float:
    return _DRAWING_WORK * drawings.count + sum(map(_work_of_picture, drawings.pictures))


def _work_of_picture(picture: Drawing) -> float:
    width, height = ctypes.c_uint(), ctypes.c_uint()
    if not pdfium.FPDFImageObj_GetImagePixelSize(picture.handle, width, height):
        return _SHADING_WORK * area(picture.box)
    name = ctypes.create_string_buffer(b"JPXDecode")
    last = pdfium.FPDFImageObj_GetImageFilterCount(picture.handle) - 1
    size = pdfium.FPDFImageObj_GetImageFilter(picture.handle, last, name, len(name))
    is_jpeg_2000 = size == len(name) and name.value == b"JPXDecode"
    return width.value * height.value * (_JPEG_2000_WORK if is_jpeg_2000 else 1)


class FigurePainter:
    """Draws figures within a budget, so that slow pictures do not cost the whole book.

    It counts work and not time, so that a file gives the same book on any machine.
    """

    def __init__(self, sheets: OpenSheets, work: dict[int, float], max_seconds: float) -> None:
        self._sheets = sheets
        self._unpaid = dict(work)  # a sheet's pictures are decoded once for all its figures
        self._budget = _WORK_PER_SECOND * max_seconds
        self._skipped_sheets: set[int] = set()

    def draw(self, page: Page, box: Box) -> Picture | None:
        work = _FIGURE_WORK + self._unpaid.get(page.sheet, 0)
        if work > self._budget:
            self._skipped_sheets.add(page.sheet)
            return None
        self._budget -= work
        self._unpaid[page.sheet] = 0
        return _render_figure(self._sheets, page, box)

    def notices(self) -> list[Notice]:
        if not self._skipped_sheets:
            return []
        message = (
            "It would take too long to draw the figures of some sheets "
            f"({list_sheets(sorted(self._skipped_sheets))}), so only their captions were kept. "
            "Raise max_seconds under [limits] in the config file."
        )
        return [Notice("pdf-undrawn-figures", message)]


def _render_figure(sheets: OpenSheets, page: Page, box: Box) -> Picture | None:
    with suppress(pypdfium2.PdfiumError, ValueError):
        sheet, box = sheets[page.sheet], box.grown(_FIGURE_MARGIN)
        (x1, y1), (x2, y2) = page.transform.undo(*box[:2]), page.transform.undo(*box[2:])
        left, bottom, right, top = sheet.get_bbox()
        margins = [min(x1, x2) - left, min(y1, y2) - bottom, right - max(x1, x2), top - max(y1, y2)]
        turns = sheet.get_rotation() // 90  # each brings the next side, anticlockwise, to the left
        crop = [max(margin, 0) for margin in margins[turns:] + margins[:turns]]
        scale = min(_FIGURE_SCALE, _FIGURE_PIXELS / max(box.width, box.height))
        return bounded_picture(sheet.render(scale=scale, crop=crop).to_pil())
    return None

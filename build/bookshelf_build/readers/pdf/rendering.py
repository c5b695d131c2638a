"""Draw sheets and parts of them: the cover, figures, and pages for OCR."""

import time
from contextlib import suppress

import pypdfium2
from PIL import Image

from ...document import Notice, Picture
from ..layout.doubts import list_sheets
from ..layout.model import Box, Page
from ..pictures import bounded_picture
from .source import OpenSheets

_FIGURE_SCALE, _FIGURE_PIXELS = 2, 1000  # pixels to a point, and along the longer side
_FIGURE_MARGIN = 2  # points
_SHARE_OF_TIME = 0.75  # of the limit for a book; the rest is kept for its text


def render_sheet(
    sheets: OpenSheets, index: int, scale: float, most_pixels: int, grey: bool = False
) -> tuple[Image.Image, float]:
    """A picture of a sheet, and how many of its pixels make a point."""
    sheet = sheets[index]
    scale = min(scale, most_pixels / max(*sheet.get_size(), 1))
    return sheet.render(scale=scale, grayscale=grey).to_pil(), scale


class FigurePainter:
    """Draws figures while there is time, so that slow pictures do not cost the whole book."""

    def __init__(self, sheets: OpenSheets, started: float, max_seconds: float) -> None:
        self._sheets = sheets
        self._deadline = started + _SHARE_OF_TIME * max_seconds
        self._skipped_sheets: set[int] = set()

    def draw(self, page: Page, box: Box) -> Picture | None:
        if time.monotonic() < self._deadline:
            return _render_figure(self._sheets, page, box)
        self._skipped_sheets.add(page.sheet)
        return None

    def notices(self) -> list[Notice]:
        if not self._skipped_sheets:
            return []
        message = (
            "There was no time to draw the figures of some sheets "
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

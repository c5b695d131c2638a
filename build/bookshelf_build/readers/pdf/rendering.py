"""Draw sheets and parts of them: the cover, figures, and pages for OCR."""

from contextlib import suppress

import pypdfium2
from PIL import Image

from ...document import Picture
from ..layout.model import Box, Page
from ..pictures import bounded_picture
from .source import OpenSheets

_FIGURE_SCALE, _FIGURE_PIXELS = 2, 1000  # pixels to a point, and along the longer side
_FIGURE_MARGIN = 2  # points


def render_sheet(
    sheets: OpenSheets, index: int, scale: float, most_pixels: int, grey: bool = False
) -> tuple[Image.Image, float]:
    """A picture of a sheet, and how many of its pixels make a point."""
    sheet = sheets[index]
    scale = min(scale, most_pixels / max(*sheet.get_size(), 1))
    return sheet.render(scale=scale, grayscale=grey).to_pil(), scale


def render_figure(sheets: OpenSheets, page: Page, box: Box) -> Picture | None:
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

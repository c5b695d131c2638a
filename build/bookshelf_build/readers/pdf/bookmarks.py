"""Read the outline. PDFium does it about ten times as fast as pypdf."""

import ctypes

import pypdfium2
import pypdfium2.raw as pdfium

from ...document import Entry
from ..layout.outline import Bookmark, Point
from .strings import string_from


def read_bookmarks(pdf: pypdfium2.PdfDocument) -> list[Bookmark]:
    bookmarks = []
    for item in pdf.get_toc():
        title = string_from(pdfium.FPDFBookmark_GetTitle, item)
        destination = item.get_dest()
        if title and destination and (sheet := destination.get_index()) is not None:
            bookmarks.append(Bookmark(Entry(title, item.level + 1), sheet, _point(destination)))
    return bookmarks


def _point(destination: pypdfium2.PdfDest) -> Point:
    mode, values = destination.get_view()
    if mode == pdfium.PDFDEST_VIEW_XYZ:
        has_x, has_y, has_zoom = (ctypes.c_int() for _ in range(3))
        x, y, zoom = (ctypes.c_float() for _ in range(3))
        pdfium.FPDFDest_GetLocationInPage(destination, has_x, has_y, has_zoom, x, y, zoom)
        return x.value if has_x else None, y.value if has_y else None
    if mode in (pdfium.PDFDEST_VIEW_FITH, pdfium.PDFDEST_VIEW_FITBH) and values:
        return None, values[0] or None
    return None, None

"""Find the whole width of a letter that is drawn as several glyphs, such as one with vowel marks.

A file names such a cluster once, as marked content, and PDFium gives it the box of its first glyph.
"""

from collections import defaultdict

import pypdfium2
import pypdfium2.raw as pdfium

from .calls import address

_BEARING = 0.1  # the blank beside a letter, as a share of its ink
_MOST_GLYPHS = 4  # marked content with more is a word or a paragraph


def cluster_sides(sheet: pypdfium2.PdfPage) -> dict[int | None, tuple[float, float]]:
    """The left and right of each cluster, by the address of its first glyph's drawing."""
    clusters = defaultdict[int | None, list[pypdfium2.PdfObject]](list)
    for drawing in sheet.get_objects([pdfium.FPDF_PAGEOBJ_TEXT], max_depth=1):
        if marks := pdfium.FPDFPageObj_CountMarks(drawing):
            innermost = pdfium.FPDFPageObj_GetMark(drawing, marks - 1)
            if pdfium.FPDFPageObjMark_GetParamValueType(innermost, b"ActualText"):
                clusters[address(innermost)].append(drawing)
    return {
        address(drawings[0].raw): _sides(drawings)
        for drawings in clusters.values()
        if 1 < len(drawings) <= _MOST_GLYPHS
    }


def _sides(drawings: list[pypdfium2.PdfObject]) -> tuple[float, float]:
    """The largest glyph is the letter. Its marks may overhang it."""
    letter = max(drawings, key=_area)
    left, _, right, _ = letter.get_bounds()
    return min(left, letter.get_matrix().e), right + _BEARING * (right - left)


def _area(drawing: pypdfium2.PdfObject) -> float:
    left, bottom, right, top = drawing.get_bounds()
    return float((right - left) * (top - bottom))

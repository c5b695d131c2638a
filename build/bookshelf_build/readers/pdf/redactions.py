"""Find the text under a box or a dark highlight that was added later to black it out."""

import ctypes
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from .calls import unchecked
from .drawings import Drawings, FileBox, holds_middle
from .proof import Suspect

_DARK = 128  # of 255, in every channel

_get_annotation = unchecked(pdfium.FPDFPage_GetAnnot)
_get_subtype = unchecked(pdfium.FPDFAnnot_GetSubtype)
_close = unchecked(pdfium.FPDFPage_CloseAnnot)


def redacted_texts(sheet: pypdfium2.PdfPage, drawings: Drawings) -> list[Suspect]:
    boxes = []
    for index in range(pdfium.FPDFPage_GetAnnotCount(sheet)):
        annotation = _get_annotation(sheet.raw, index)
        if _may_cover(annotation):
            boxes.append(_box_of(annotation))
        _close(annotation)
    covered = (text for box in boxes for text in drawings.texts if holds_middle(box, text.box))
    return [Suspect(text, text.order, False) for text in covered]


def _may_cover(annotation: Any) -> bool:
    kind = _get_subtype(annotation)
    if kind != pdfium.FPDF_ANNOT_HIGHLIGHT:
        return kind in (pdfium.FPDF_ANNOT_SQUARE, pdfium.FPDF_ANNOT_REDACT)
    # A colour that cannot be had stays black, and so is proved by drawing it.
    colour = [ctypes.c_uint() for _ in range(4)]
    if not pdfium.FPDFAnnot_GetColor(annotation, pdfium.FPDFANNOT_COLORTYPE_Color, *colour):
        pdfium.FPDFPageObj_GetFillColor(pdfium.FPDFAnnot_GetObject(annotation, 0), *colour)
    return all(channel.value < _DARK for channel in colour[:3])


def _box_of(annotation: Any) -> FileBox:
    box = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, box)
    (left, right), (bottom, top) = sorted([box.left, box.right]), sorted([box.bottom, box.top])
    return left, bottom, right, top

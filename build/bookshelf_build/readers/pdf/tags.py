"""Read what a tagged PDF says of each run of its text."""

from itertools import count, repeat
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from ..layout.model import Tag
from .calls import unchecked
from .strings import string_from

_HEADING_LEVELS = {"Title": 1, "H": 1} | {f"H{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(["P", "LI", "LBody", "Caption", "TOCI", "BibEntry", *_HEADING_LEVELS])
_DEEPEST = 40

_get_role = unchecked(pdfium.FPDF_StructElement_GetType)
_count_children = unchecked(pdfium.FPDF_StructElement_CountChildren)
_get_child = unchecked(pdfium.FPDF_StructElement_GetChildAtIndex)
_get_content = unchecked(pdfium.FPDF_StructElement_GetChildMarkedContentID)


class SheetTags:
    def __init__(self, sheet: pypdfium2.PdfPage) -> None:
        self._tags: dict[int, Tag] = {}
        self._numbers = count(1)
        tree = pdfium.FPDF_StructTree_GetForPage(sheet)
        for index in range(pdfium.FPDF_StructTree_CountChildren(tree) if tree else 0):
            if element := pdfium.FPDF_StructTree_GetChildAtIndex(tree, index):
                self._walk(element, Tag(), 0)
        pdfium.FPDF_StructTree_Close(tree)

    def of(self, drawing: Any) -> Tag | None:
        return self._tags.get(pdfium.FPDFPageObj_GetMarkedContentID(drawing))

    def _walk(self, element: Any, tag: Tag, depth: int) -> None:
        tag = self._inside(element, tag)
        indexes = range(_count_children(element))
        for content in map(_get_content, repeat(element), indexes):
            if content >= 0:
                self._tags[content] = tag
        if depth < _DEEPEST:
            for child in filter(None, map(_get_child, repeat(element), indexes)):
                self._walk(child, tag, depth + 1)

    def _inside(self, element: Any, outer: Tag) -> Tag:
        role, number = string_from(_get_role, element), next(self._numbers)
        if role == "Table":
            return outer._replace(table=number)
        if role == "TR":
            return outer._replace(row=number)
        if role in ("TD", "TH"):
            return outer._replace(cell=number, paragraph=number)
        if role == "Figure":
            return outer._replace(
                alt_text=string_from(pdfium.FPDF_StructElement_GetAltText, element)
            )
        if role in _BLOCKS:
            return outer._replace(paragraph=number, heading_level=_HEADING_LEVELS.get(role, 0))
        return outer

"""List what a sheet draws: its runs of text, its shapes and its pictures."""

import ctypes
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from .calls import address, four_numbers_each, unchecked

FileBox = tuple[float, float, float, float]  # left, bottom, right, top
Colour = tuple[int, int, int, int]  # red, green, blue and opacity, up to 255

WHITE = (255, 255, 255, 255)
_DEEPEST_FORM = 8
_NO_FILL = _NOWHERE = (0, 0, 0, 0)
_RECTANGLE_POINTS = (4, 5)
_TEXT, _PATH = pdfium.FPDF_PAGEOBJ_TEXT, pdfium.FPDF_PAGEOBJ_PATH

_get_object = unchecked(pdfium.FPDFPage_GetObject)
_get_form_object = unchecked(pdfium.FPDFFormObj_GetObject)
_get_type = unchecked(pdfium.FPDFPageObj_GetType)
_get_bounds = unchecked(pdfium.FPDFPageObj_GetBounds)
_get_fill = unchecked(pdfium.FPDFPageObj_GetFillColor)
_get_draw_mode = unchecked(pdfium.FPDFPath_GetDrawMode)
_get_clip = unchecked(pdfium.FPDFPageObj_GetClipPath)
_count_clips = unchecked(pdfium.FPDFClipPath_CountPaths)
_count_clip_points = unchecked(pdfium.FPDFClipPath_CountPathSegments)
_get_clip_point = unchecked(pdfium.FPDFClipPath_GetPathSegment)
_get_point = unchecked(pdfium.FPDFPathSegment_GetPoint)


@dataclass(slots=True)
class Drawing:
    order: int  # a later one is drawn on top
    handle: Any
    box: FileBox
    fill: Colour


@dataclass
class Drawings:
    texts: list[Drawing] = field(default_factory=list)
    shapes: list[Drawing] = field(default_factory=list)
    pictures: list[Drawing] = field(default_factory=list)
    clipped_texts: list[Drawing] = field(default_factory=list)  # a clipping path may cut them off
    texts_in_forms: list[Drawing] = field(default_factory=list)
    count: int = 0


def list_drawings(sheet: pypdfium2.PdfPage) -> Drawings:
    drawings = Drawings()
    indexes = range(pdfium.FPDFPage_CountObjects(sheet))
    _add(drawings, list(map(_get_object, repeat(sheet.raw), indexes)), (), [])
    return drawings


def holds_middle(outer: FileBox, inner: FileBox) -> bool:
    left, bottom, right, top = outer
    return (
        2 * left <= inner[0] + inner[2] <= 2 * right
        and 2 * bottom <= inner[1] + inner[3] <= 2 * top
    )


def area(box: FileBox) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _add(
    drawings: Drawings,
    handles: list[Any],
    forms: tuple[pypdfium2.PdfMatrix, ...],
    windows: list[FileBox],
) -> None:
    """`forms` places the objects of nested forms on the sheet, and `windows` clip them."""
    count = len(handles)
    boxes = _in_fours(four_numbers_each(_get_bounds, ctypes.c_float, count, handles))
    fills = _in_fours(four_numbers_each(_get_fill, ctypes.c_uint, count, handles))
    clips = list(map(_get_clip, handles))
    kinds, clip_counts = map(_get_type, handles), map(_count_clips, clips)
    known: dict[int | None, FileBox] = {}
    for handle, kind, box, fill, clip, clip_count in zip(
        handles, kinds, boxes, fills, clips, clip_counts, strict=True
    ):
        drawings.count += 1
        drawing = Drawing(drawings.count, handle, _placed(box, forms) if forms else box, fill)
        if kind == _TEXT:
            drawings.texts.append(drawing)
            if forms:
                drawings.texts_in_forms.append(drawing)
            if (windows and _is_clipped(drawing.box, windows)) or (
                clip_count > 0 and _is_clipped(box, _windows_of(clip, clip_count, known))
            ):
                drawings.clipped_texts.append(drawing)
        elif kind == _PATH:
            drawing.fill = fill if _is_filled(handle) else _NO_FILL
            drawings.shapes.append(drawing)
        elif kind in (pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_SHADING):
            drawings.pictures.append(drawing)
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and len(forms) < _DEEPEST_FORM:
            matrix = pdfium.FS_MATRIX()
            pdfium.FPDFPageObj_GetMatrix(handle, matrix)
            indexes = range(pdfium.FPDFFormObj_CountObjects(handle))
            inner = list(map(_get_form_object, repeat(handle), indexes))
            own = [_placed(window, forms) for window in _windows_of(clip, clip_count, known)]
            inner_forms = (pypdfium2.PdfMatrix.from_raw(matrix), *forms)
            _add(drawings, inner, inner_forms, windows + own)


def _in_fours(numbers: memoryview) -> Iterator[Any]:
    return struct.iter_unpack(4 * numbers.format, numbers)


def _placed(box: FileBox, forms: tuple[pypdfium2.PdfMatrix, ...]) -> FileBox:
    for matrix in forms:
        box = matrix.on_rect(*box)
    return box


def _is_filled(path: Any) -> bool:
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    _get_draw_mode(path, ctypes.byref(fill), ctypes.byref(stroke))
    return bool(fill.value)


def _is_clipped(box: FileBox, windows: list[FileBox]) -> bool:
    return not all(map(holds_middle, windows, repeat(box)))


def _windows_of(clip: Any, count: int, known: dict[int | None, FileBox]) -> list[FileBox]:
    """What each path of a clip is sure to show. Drawings share paths, so `known` keeps them."""
    windows = []
    for path in range(count):
        key = address(_get_clip_point(clip, path, 0))
        if key not in known:
            known[key] = _window(clip, path)
        windows.append(known[key])
    return windows


def _window(clip: Any, path: int) -> FileBox:
    if _count_clip_points(clip, path) not in _RECTANGLE_POINTS:
        return _NOWHERE
    (x1, y1), (x2, y2) = _clip_point(clip, path, 0), _clip_point(clip, path, 2)
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)


def _clip_point(clip: Any, path: int, index: int) -> tuple[float, float]:
    x, y = ctypes.c_float(), ctypes.c_float()
    _get_point(_get_clip_point(clip, path, index), ctypes.byref(x), ctypes.byref(y))
    return x.value, y.value

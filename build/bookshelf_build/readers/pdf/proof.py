"""Prove that text cannot be seen: the sheet looks the same when it is drawn without the text."""

import math
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageChops

from .drawings import WHITE, Drawing, FileBox

_LEAST_CONTRAST = 20  # of 255, in some channel
_SCALE, _MOST_PIXELS = 1.5, 1500  # pixels to a point, and along the sheet's longer side
_MOST_SHIFT = 2  # pixels
_GROUP_GAP = 150  # pixels; texts with more between them are drawn separately


class Suspect(NamedTuple):
    text: Drawing
    setting: object  # its place, its colour and what it lies on or under
    holds_elsewhere: bool  # the same setting on another sheet would look the same


class _Area(NamedTuple):
    """Pixels of the whole sheet's picture. The right and the bottom are just outside."""

    left: int
    top: int
    right: int
    bottom: int


class Prover:
    """Proves which suspects cannot be seen. What each page repeats is proved only once."""

    def __init__(self) -> None:
        self._is_unseen: dict[object, bool] = {}

    def unseen_among(self, suspects: list[Suspect], sheet: pypdfium2.PdfPage) -> list[Drawing]:
        if new := [each for each in suspects if each.setting not in self._is_unseen]:
            seen = _orders_of_seen([each.text for each in new], sheet)
            self._is_unseen.update((each.setting, each.text.order not in seen) for each in new)
        unseen = {each.text.order: each.text for each in suspects if self._is_unseen[each.setting]}
        for each in suspects:
            if not each.holds_elsewhere:
                self._is_unseen.pop(each.setting, None)
        return list(unseen.values())


def _orders_of_seen(texts: list[Drawing], sheet: pypdfium2.PdfPage) -> set[int]:
    """Only the parts of the sheet around the texts are drawn, as its pictures can take seconds."""
    scale = min(_SCALE, _MOST_PIXELS / max(*sheet.get_size(), 1))
    width, height = (math.ceil(side * scale) for side in sheet.get_size())
    converter = pypdfium2.PdfPosConv(sheet, (0, 0, width, height, 0))
    areas = {text.order: _area_of(text.box, converter, width, height) for text in texts}
    on_sheet = {
        order: area
        for order, area in areas.items()
        if area.left < area.right and area.top < area.bottom
    }
    seen = set()
    for group in _groups(on_sheet):
        lefts, tops, rights, bottoms = zip(*group.values(), strict=True)
        part = _Area(min(lefts), min(tops), max(rights), max(bottoms))
        with_text = _render(sheet, part, width, height)
        _set_drawn(texts, False)
        without_text = _render(sheet, part, width, height)
        _set_drawn(texts, True)
        for order, (left, top, right, bottom) in group.items():
            box = (left - part.left, top - part.top, right - part.left, bottom - part.top)
            if _look_different(with_text.crop(box), without_text.crop(box)):
                seen.add(order)
    return seen


def _area_of(box: FileBox, converter: pypdfium2.PdfPosConv, width: int, height: int) -> _Area:
    (x1, y1), (x2, y2) = converter.to_bitmap(*box[:2]), converter.to_bitmap(*box[2:])
    (left, right), (top, bottom) = _pixels_between(x1, x2, width), _pixels_between(y1, y2, height)
    return _Area(left, top, right, bottom)


def _pixels_between(one: int, other: int, limit: int) -> tuple[int, int]:
    """A glyph is moved to the nearest whole pixels, so a thin one may be drawn beside its box."""
    start, end = min(one, other), max(one, other) + 1
    slack = _MOST_SHIFT if end - start <= 2 * _MOST_SHIFT else 0
    return max(start - slack, 0), min(end + slack, limit)


def _groups(areas: dict[int, _Area]) -> list[dict[int, _Area]]:
    """The areas that stand close together, from the top down."""
    groups: list[dict[int, _Area]] = []
    bottom = 0
    for order, area in sorted(areas.items(), key=lambda each: each[1].top):
        if not groups or area.top > bottom + _GROUP_GAP:
            groups.append({})
        groups[-1][order] = area
        bottom = max(bottom, area.bottom)
    return groups


def _render(sheet: pypdfium2.PdfPage, part: _Area, width: int, height: int) -> Image.Image:
    """A part of the picture of the sheet, the whole of which has this width and height."""
    size = (part.right - part.left, part.bottom - part.top)
    bitmap = pypdfium2.PdfBitmap.new_native(*size, pdfium.FPDFBitmap_BGR)
    bitmap.fill_rect(WHITE, 0, 0, *size)
    place = (-part.left, -part.top, width, height)
    pdfium.FPDF_RenderPageBitmap(bitmap, sheet, *place, 0, pdfium.FPDF_ANNOT)
    image: Image.Image = bitmap.to_pil()
    return image


def _set_drawn(texts: list[Drawing], is_drawn: bool) -> None:
    for text in texts:
        pdfium.FPDFPageObj_SetIsActive(text.handle, is_drawn)


def _look_different(one: Image.Image, other: Image.Image) -> bool:
    bands = ImageChops.difference(one, other).split()
    return any(any(band.histogram()[_LEAST_CONTRAST:]) for band in bands)

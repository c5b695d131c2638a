"""Find the text that a reader of the page cannot see.

Colours and boxes only raise suspicion. The proof is that the sheet looks the same without the text.
"""

import math
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageChops

from .calls import unchecked
from .drawings import Colour, Drawing, Drawings, FileBox, area, holds_middle
from .glyphs import Glyphs

_PAPER = (255, 255, 255, 255)
_LEAST_CONTRAST = 20  # of 255, in some channel
_CLEAR_CONTRAST = 60  # with more, text on a plain ground needs no proof
_OPAQUE = 200  # of 255
_LEAST_COVER = 3  # points; a thinner shape is a rule
_LEAST_HEIGHT = 1.2  # points; smaller letters cannot be read
_SHORTEST_TINY_RUN = 3  # times its height
_MOST_COVERS = 400  # beyond the largest so many shapes, the rest are the dots of a chart
_MOST_PLAIN_POINTS = 20  # a shape with more may not fill its box
_PROOF_SCALE, _PROOF_PIXELS = 1.5, 1500
_LEAST_SCAN_SHAPES = 300  # letters that were turned into drawings

_get_render_mode = unchecked(pdfium.FPDFTextObj_GetTextRenderMode)


class Suspect(NamedTuple):
    text: Drawing
    setting: object  # its place, its colour and what it lies on or under
    is_on_picture: bool


def inkless_texts(drawings: Drawings) -> list[Drawing]:
    modes = map(_get_render_mode, (text.handle for text in drawings.texts))
    return [
        text
        for text, mode in zip(drawings.texts, modes, strict=True)
        if mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        or (mode == pdfium.FPDF_TEXTRENDERMODE_FILL and not text.fill[3])
    ]


def small_texts(drawings: Drawings) -> list[Drawing]:
    """Those with little ink for their length. A full stop or a dash is too short to count."""
    sides = (
        (text, text.box[2] - text.box[0], text.box[3] - text.box[1]) for text in drawings.texts
    )
    return [
        text
        for text, width, height in sides
        if 0 < height < _LEAST_HEIGHT and width > _SHORTEST_TINY_RUN * height
    ]


def is_tiny(glyphs: Glyphs, start: int, end: int) -> bool:
    """Whether these are letters that are too small to read."""
    length = math.dist(glyphs.origin(start), glyphs.origin(end - 1))
    return any(map(str.isalpha, glyphs.text[start:end])) and 0 < length < _LEAST_HEIGHT * (
        end - start - 1
    )


def suspect_texts(drawings: Drawings) -> list[Suspect]:
    """Those that are clipped away, lie under something, or have the colour of their ground."""
    filled = [
        shape
        for shape in drawings.shapes
        if shape.fill[3] > _OPAQUE
        and min(shape.box[2] - shape.box[0], shape.box[3] - shape.box[1]) > _LEAST_COVER
    ]
    covers = sorted(filled + drawings.pictures, key=lambda cover: area(cover.box))[-_MOST_COVERS:]
    covers.sort(key=lambda cover: -cover.order)
    pictures = {picture.order for picture in drawings.pictures}
    faint = {fill for fill in {text.fill for text in drawings.texts} if _is_faint(fill, _PAPER)}
    suspects = [Suspect(text, (text.box, "clipped"), False) for text in drawings.clipped_texts]
    for text in drawings.texts if covers or faint else ():
        top = next((cover for cover in covers if holds_middle(cover.box, text.box)), None)
        if top is None or top.order in pictures:
            is_suspect = text.fill in faint or (top is not None and top.order > text.order)
        else:
            is_odd_ground = text.fill in faint and _is_intricate(top)
            is_suspect = top.order > text.order or _is_faint(text.fill, top.fill) or is_odd_ground
        if is_suspect:
            ground = top and (top.box, top.fill, top.order > text.order)
            is_on_picture = top is not None and top.order in pictures
            suspects.append(Suspect(text, (text.box, text.fill, ground), is_on_picture))
    return suspects


class Prover:
    """Proves which suspects cannot be seen. What each page repeats is proved only once."""

    def __init__(self) -> None:
        self._is_unseen: dict[object, bool] = {}

    def unseen_among(self, suspects: list[Suspect], sheet: pypdfium2.PdfPage) -> list[Drawing]:
        new = [each for each in suspects if each.setting not in self._is_unseen]
        unseen = {text.order for text in _unseen_among([each.text for each in new], sheet)}
        self._is_unseen.update((each.setting, each.text.order in unseen) for each in new)
        verdicts = [each.text for each in suspects if self._is_unseen[each.setting]]
        # Another picture may stand at the same place on the next sheet.
        for each in suspects:
            if each.is_on_picture:
                self._is_unseen.pop(each.setting, None)
        return verdicts


def _unseen_among(suspects: list[Drawing], sheet: pypdfium2.PdfPage) -> list[Drawing]:
    if not suspects:
        return []
    scale = min(_PROOF_SCALE, _PROOF_PIXELS / max(*sheet.get_size(), 1))
    with_text = sheet.render(scale=scale, draw_annots=False)
    for text in suspects:
        pdfium.FPDFPageObj_SetIsActive(text.handle, False)
    without_text = sheet.render(scale=scale, draw_annots=False)
    for text in suspects:
        pdfium.FPDFPageObj_SetIsActive(text.handle, True)
    difference = ImageChops.difference(with_text.to_pil(), without_text.to_pil()).convert("RGB")
    place = with_text.get_posconv(sheet)
    return [text for text in suspects if not _shows(difference, place, text.box)]


def is_text_of_scan(unseen: list[Drawing], drawings: Drawings) -> bool:
    """Whether this is what OCR read: most of the sheet's text, lying where a picture of it is."""
    if len(drawings.shapes) < _LEAST_SCAN_SHAPES:
        boxes = [picture.box for picture in drawings.pictures]
        unseen = [text for text in unseen if any(holds_middle(box, text.box) for box in boxes)]
    return len(unseen) > len(drawings.texts) / 2


def _is_faint(ink: Colour, ground: Colour) -> bool:
    contrast = max(abs(one - other) for one, other in zip(ink[:3], ground[:3], strict=True))
    return contrast * ink[3] / _PAPER[3] < _CLEAR_CONTRAST


def _is_intricate(shape: Drawing) -> bool:
    return bool(pdfium.FPDFPath_CountSegments(shape.handle) > _MOST_PLAIN_POINTS)


def _shows(difference: Image.Image, place: pypdfium2.PdfPosConv, box: FileBox) -> bool:
    (x1, y1), (x2, y2) = place.to_bitmap(*box[:2]), place.to_bitmap(*box[2:])
    left, top = max(min(x1, x2), 0), max(min(y1, y2), 0)
    right, bottom = min(max(x1, x2), difference.width), min(max(y1, y2), difference.height)
    if left > right or top > bottom:
        return False
    bands = difference.crop((left, top, right + 1, bottom + 1)).split()
    return any(any(band.histogram()[_LEAST_CONTRAST:]) for band in bands)

"""Find the text that a reader of the page cannot see, or may not. `proof` settles the latter."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

import pypdfium2.raw as pdfium

from ..layout.model import THICKEST_RULE
from .calls import unchecked
from .drawings import WHITE, Colour, Drawing, Drawings, FileBox, area, holds_middle
from .glyphs import Glyphs
from .proof import Suspect

OUTLINED_LETTERS = 300  # a sheet with so many shapes may show letters that were turned into them
_CLEAR_CONTRAST = 60  # of 255; with more, text on a plain ground needs no proof
_OPAQUE = 200  # of 255
_LEAST_HEIGHT = 1.2  # points; smaller letters cannot be read
_SHORTEST_TINY_RUN = 3  # times its height
_SHORTEST_UPRIGHT_RUN = 15  # times its width; a shorter one may be an ordinary letter l
_MOST_COVERS = 400  # beyond the largest so many shapes, the rest are the dots of a chart
_MOST_PLAIN_POINTS = 20  # a shape with more may not fill its box
_BAND_HEIGHT = 10  # points

_get_render_mode = unchecked(pdfium.FPDFTextObj_GetTextRenderMode)


def inkless_texts(drawings: Drawings) -> list[Drawing]:
    modes = map(_get_render_mode, [text.handle for text in drawings.texts])
    return [
        text
        for text, mode in zip(drawings.texts, modes, strict=True)
        if mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        or (mode == pdfium.FPDF_TEXTRENDERMODE_FILL and not text.fill[3])
    ]


def tiny_spans(glyphs: Glyphs, drawings: Drawings) -> list[tuple[int, int]]:
    """The runs of letters that are too small to read."""
    # Most flat texts are dashes. Ruling them out saves asking who drew each character of the page.
    flat = [
        text
        for text in drawings.texts
        if _is_flat(text.box) and any(map(str.isalpha, glyphs.text_of(text)))
    ]
    return [span for span in glyphs.spans_of(flat) if _is_tiny(glyphs, *span)]


def _is_flat(box: FileBox) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    if 0 < height < _LEAST_HEIGHT:
        return width > _SHORTEST_TINY_RUN * height
    return 0 < width < _LEAST_HEIGHT and height > _SHORTEST_UPRIGHT_RUN * width


def _is_tiny(glyphs: Glyphs, start: int, end: int) -> bool:
    length = math.dist(glyphs.origin(start), glyphs.origin(end - 1))
    has_letters = any(map(str.isalpha, glyphs.text[start:end]))
    return has_letters and 0 < length < _LEAST_HEIGHT * (end - start - 1)


def suspect_texts(drawings: Drawings) -> list[Suspect]:
    """Those that are clipped away, lie under something, or have the colour of their ground."""
    filled = [
        shape
        for shape in drawings.shapes
        if shape.fill[3] > _OPAQUE
        and min(shape.box[2] - shape.box[0], shape.box[3] - shape.box[1]) > THICKEST_RULE
    ]
    covers = sorted(filled + drawings.pictures, key=lambda cover: area(cover.box))[-_MOST_COVERS:]
    top_cover_of = _cover_finder(covers)
    pictures = {picture.order for picture in drawings.pictures}
    faint = {fill for fill in {text.fill for text in drawings.texts} if _is_faint(fill, WHITE)}
    suspects = [Suspect(text, (text.box, "clipped"), True) for text in drawings.clipped_texts]
    if not covers and not faint:
        return suspects
    for text in drawings.texts:
        top = top_cover_of(text.box)
        is_on_picture = top is not None and top.order in pictures
        if top is None or is_on_picture:
            is_suspect = text.fill in faint or (top is not None and top.order > text.order)
        else:
            is_odd_ground = text.fill in faint and _is_intricate(top)
            is_suspect = top.order > text.order or _is_faint(text.fill, top.fill) or is_odd_ground
        if is_suspect:
            ground = top and (top.box, top.fill, top.order > text.order)
            suspects.append(Suspect(text, (text.box, text.fill, ground), not is_on_picture))
    return suspects


def _cover_finder(covers: list[Drawing]) -> Callable[[FileBox], Drawing | None]:
    """A function that finds the last drawn of the covers at a box, among those at its height."""
    covers = sorted(covers, key=lambda cover: -cover.order)

    @cache
    def in_band(bottom: float) -> list[Drawing]:
        top = bottom + _BAND_HEIGHT
        return [cover for cover in covers if cover.box[1] <= top and bottom <= cover.box[3]]

    def top_cover_of(box: FileBox) -> Drawing | None:
        near = in_band((box[1] + box[3]) / 2 // _BAND_HEIGHT * _BAND_HEIGHT)
        return next((cover for cover in near if holds_middle(cover.box, box)), None)

    return top_cover_of


def is_text_of_scan(unseen: list[Drawing], drawings: Drawings) -> bool:
    """Whether this is what OCR read: most of the sheet's text, lying where a picture of it is."""
    if len(drawings.shapes) < OUTLINED_LETTERS:
        boxes = [picture.box for picture in drawings.pictures]
        unseen = [text for text in unseen if any(holds_middle(box, text.box) for box in boxes)]
    return len(unseen) > len(drawings.texts) / 2


@lru_cache(maxsize=256)
def _is_faint(ink: Colour, ground: Colour) -> bool:
    contrast = max(abs(one - other) for one, other in zip(ink[:3], ground[:3], strict=True))
    return contrast * ink[3] / WHITE[3] < _CLEAR_CONTRAST


def _is_intricate(shape: Drawing) -> bool:
    return bool(pdfium.FPDFPath_CountSegments(shape.handle) > _MOST_PLAIN_POINTS)

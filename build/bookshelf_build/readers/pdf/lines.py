"""Measure the lines of one sheet, in the order in which the file draws them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from .bidi import reordered
from .characters import RIGHT_TO_LEFT, readable
from .glyphs import Glyphs, Style
from .model import AFTER_INITIAL, BREAK_HYPHEN, LOWER, Line, Page, commonest
from .orientation import Box, Orientation, orientation, runs_downwards
from .spaces import GUTTER, Span, lines_span_columns, missed_spaces, split_at_gutters
from .superscripts import LEAST_RISE, NOTE_SIGN, as_raised, mark_superscripts

# PDFium ends a line with a line break, or with its mark for a hyphen.
_PDFIUM_LINE = re.compile(f"[^ \t\r\n{BREAK_HYPHEN}](?:[^\r\n{BREAK_HYPHEN}]*[^ \t\r\n])?")
_UPRIGHT = re.compile(r"[!-~](?:[ -~]*[!-~])?|\S")
_KANJI = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3041-\u30ff ]+")

# In sizes of type:
_SPACE = 0.15
INITIAL = 1.7  # a drop cap is at least this large


@dataclass(slots=True)
class _Piece:
    """Characters that stand together on one baseline."""

    start: int
    end: int
    left: float
    right: float
    y: float
    style: Style
    text: str


def measure_page(glyphs: Glyphs, sheet: int, box: Box) -> Page:
    spans = [found.span() for found in _PDFIUM_LINE.finditer(glyphs.text)]
    way = orientation(glyphs, spans)
    glyphs.turn, width, height = way.frame(box)
    page = Page(sheet, width, height, glyphs.turn, [])
    parts = _recut(glyphs, spans, way, width)
    pieces = []
    for start, end in parts:
        piece = _measure(glyphs, start, end, way)
        if _is_askew(glyphs, piece, way):
            page.asides += [line for line in [_line(piece)] if line.text]
        elif piece.right > 0 and piece.left < width and 0 < piece.y < height + piece.style.size:
            pieces.append(piece)
    bases = _without_ruby(pieces)
    page.is_reset = way.mirrored or parts is not spans or len(bases) < len(pieces)
    has_right_to_left = not glyphs.text.isascii() and RIGHT_TO_LEFT.search(glyphs.text)
    for piece in _merged(bases, way.mirrored):
        if has_right_to_left and RIGHT_TO_LEFT.search(piece.text):
            piece.text = reordered(glyphs, piece.start, piece.end, piece.style.size, way.mirrored)
        if (line := _line(piece)).text:
            is_upright_folio = way.vertical and line.text.isdecimal()
            (page.asides if is_upright_folio else page.lines).append(line)
    return page


def _recut(glyphs: Glyphs, spans: list[Span], way: Orientation, width: float) -> list[Span]:
    """Cut PDFium's lines smaller where they run together what does not belong together."""
    if way.vertical:
        return [found.span() for found in _UPRIGHT.finditer(glyphs.text)]
    if not way.mirrored and lines_span_columns(glyphs, spans, width):
        return [part for span in spans for part in split_at_gutters(glyphs, *span)]
    return spans


def _line(piece: _Piece) -> Line:
    size, bold, mono = piece.style
    return Line(readable(piece.text, mono), piece.left, piece.right, piece.y, size, bold, mono)


def _measure(glyphs: Glyphs, start: int, end: int, way: Orientation) -> _Piece:
    text = glyphs.text[start:end]
    style = first = glyphs.style(start)
    left, y = glyphs.origin(start)
    if way.vertical and end - start == 1:
        return _Piece(start, end, left, left + style.size, y, style, text)
    right = glyphs.extent(end - 1)[1]
    missed = []
    if end - start > 1 and not glyphs.is_one_run(start, end):
        style, y = _main_style(glyphs, start, end, first, y)
        missed = missed_spaces(glyphs, start, end, style.size)
    if missed:
        cuts = [start, *(index + 1 for index in missed), end]
        text = " ".join(
            mark_superscripts(glyphs, cut, glyphs.text[cut:stop], style.size, y)
            for cut, stop in pairwise(cuts)
        )
    elif not style.mono:
        text = mark_superscripts(glyphs, start, text, style.size, y)
    if first.size > INITIAL * style.size and text[0].isupper():
        text = text[0] + AFTER_INITIAL + text[1:].lstrip()
    if way.mirrored:
        extents = [glyphs.extent(index) for index in range(start, end)]
        left, right = min(extents)[0], max(extents)[1]
    return _Piece(start, end, left, right, y, style, text)


def _main_style(
    glyphs: Glyphs, start: int, end: int, first: Style, y: float
) -> tuple[Style, float]:
    """The style and baseline of most of a line, judged by its ends and its middle."""
    middle = (start + end) // 2
    while glyphs.text[middle] == " ":
        middle += 1
    second = glyphs.style(middle)
    if first == second and not (first.bold or first.mono):
        return first, y
    third = glyphs.style(end - 1)
    size, index = sorted([(first.size, start), (second.size, middle), (third.size, end - 1)])[1]
    bold = first.bold and second.bold and third.bold
    mono = first.mono and second.mono and third.mono
    return Style(size, bold, mono), glyphs.origin(index)[1]


def _is_askew(glyphs: Glyphs, piece: _Piece, way: Orientation) -> bool:
    if way.vertical:
        return len(piece.text) > 2 and runs_downwards(glyphs, piece.start, piece.end)
    return 10 < (glyphs.angle(piece.start) - way.angle) % 360 < 350


def _without_ruby(pieces: list[_Piece]) -> list[_Piece]:
    kana = [piece for piece in pieces if _KANA.fullmatch(piece.text)]
    if not kana:
        return pieces
    size = commonest((piece.style.size for piece in pieces if _KANJI.search(piece.text)), 0.0)
    readings = {piece.start for piece in kana if piece.style.size < 0.65 * size}
    return [piece for piece in pieces if piece.start not in readings]


def _merged(pieces: list[_Piece], mirrored: bool) -> list[_Piece]:
    """Rejoin the lines that PDFium broke at a superscript, a formula or a vowel mark."""
    merged = pieces[:1]
    for piece in pieces[1:]:
        last = merged[-1]
        size, other = max(last.style.size, piece.style.size), min(last.style.size, piece.style.size)
        gap = piece.left - last.right
        if mirrored:
            gap = max(gap, last.left - piece.right, 0)
        is_initial = len(last.text) < 3 and last.style.size > INITIAL * piece.style.size
        touches = abs(piece.y - last.y) < 0.6 * size and -size < gap < GUTTER * other
        if touches and not is_initial and not last.text.endswith(BREAK_HYPHEN):
            _absorb(last, piece, " " if gap > _SPACE * size else "")
        else:
            merged.append(piece)
    return merged


def _absorb(last: _Piece, piece: _Piece, space: str) -> None:
    for one, other in ((last, piece), (piece, last)):
        if NOTE_SIGN.fullmatch(one.text) and other.y - one.y > LEAST_RISE * other.style.size:
            one.text = as_raised(one.text)
    if len(piece.text) > len(last.text) or (last.text.endswith(LOWER) and len(last.text) < 6):
        last.style, last.y = piece.style, piece.y
    last.text += space + piece.text
    last.end = piece.end
    last.left, last.right = min(last.left, piece.left), max(last.right, piece.right)

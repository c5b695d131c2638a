"""Measure the lines of one sheet, in the order in which the file draws them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from .bidi import reordered
from .characters import RIGHT_TO_LEFT, readable
from .glyphs import Glyphs, Style
from .model import AFTER_INITIAL, BREAK_HYPHEN, LOWER, RAISE, Line, Page, commonest
from .orientation import Box, Orientation, orientation, runs_downwards

# PDFium ends a line with a line break, or with its mark for a hyphen.
_PDFIUM_LINE = re.compile(f"[^ \t\r\n{BREAK_HYPHEN}](?:[^\r\n{BREAK_HYPHEN}]*[^ \t\r\n])?")
_NOTE_SIGN = re.compile(r"[0-9*∗†‡§¶][0-9*∗†‡§¶]*")
_KANA = re.compile("[\u3041-\u30ff ]+")
_WORD = re.compile(r"[^ ]+")

# In sizes of type:
_GUTTER = 0.9
_SPACE = 0.15
_SUPERSCRIPT_RISE = 0.15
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
    has_right_to_left = RIGHT_TO_LEFT.search(glyphs.text)
    if not has_right_to_left and _lines_span_columns(glyphs, spans, width):
        spans = [part for span in spans for part in _split_at_gaps(glyphs, *span)]
        page.is_reset = True
    pieces = []
    for start, end in spans:
        piece = _measure(glyphs, start, end, way.mirrored)
        if _is_askew(glyphs, piece, way):
            page.asides += [line for line in [_line(piece)] if line.text]
        elif piece.right > 0 and piece.left < width and 0 < piece.y < height + piece.style.size:
            pieces.append(piece)
    bases = _without_ruby(pieces)
    page.is_reset |= way.mirrored or len(bases) < len(pieces)
    for piece in _merged(bases, way.mirrored):
        if has_right_to_left and (way.mirrored or RIGHT_TO_LEFT.search(piece.text)):
            piece.text = reordered(glyphs, piece.start, piece.end, piece.style.size, way.mirrored)
        if (line := _line(piece)).text:
            is_upright_folio = way.vertical and line.text.isdecimal()
            (page.asides if is_upright_folio else page.lines).append(line)
    return page


def _line(piece: _Piece) -> Line:
    size, bold, mono = piece.style
    return Line(readable(piece.text, mono), piece.left, piece.right, piece.y, size, bold, mono)


def _measure(glyphs: Glyphs, start: int, end: int, mirrored: bool) -> _Piece:
    text = glyphs.text[start:end]
    style = first = glyphs.style(start)
    left, y = glyphs.origin(start)
    right = glyphs.extent(end - 1)[1]
    if end - start > 1 and not glyphs.is_one_run(start, end):
        style, y = _main_style(glyphs, start, end, first, y)
        text = _mark_superscripts(glyphs, start, text, style.size, y)
        if first.size > INITIAL * style.size and text[0].isupper():
            text = text[0] + AFTER_INITIAL + text[1:].lstrip()
    if mirrored:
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


def _mark_superscripts(glyphs: Glyphs, start: int, text: str, size: float, y: float) -> str:
    def mark(sign: re.Match[str]) -> str:
        def is_raised(offset: int) -> bool:
            return y - glyphs.origin(start + offset)[1] > _SUPERSCRIPT_RISE * size

        first, last = sign.span()
        while last > first and is_raised(last - 1):
            last -= 1
        if last == sign.end():
            return sign[0]
        return text[first:last] + RAISE + text[last : sign.end()] + LOWER

    return _NOTE_SIGN.sub(mark, text)


def _is_askew(glyphs: Glyphs, piece: _Piece, way: Orientation) -> bool:
    if way.vertical:
        return len(piece.text) > 2 and runs_downwards(glyphs, piece.start, piece.end)
    return 10 < (glyphs.angle(piece.start) - way.angle) % 360 < 350


def _lines_span_columns(glyphs: Glyphs, spans: list[tuple[int, int]], width: float) -> bool:
    """Whether the file draws its columns row by row, so that PDFium ran them together."""
    if len(spans) < 4:
        return False
    longest = sorted(spans, key=lambda span: span[0] - span[1])
    starts = []
    for start, end in longest[1:3]:
        parts = [] if glyphs.is_one_run(start, end) else _split_at_gaps(glyphs, start, end)
        if not 2 <= len(parts) <= 4 or any(last - first < 15 for first, last in parts):
            return False
        starts.append(glyphs.origin(parts[1][0])[0])
    return abs(starts[0] - starts[1]) < width / 20


def _split_at_gaps(glyphs: Glyphs, start: int, end: int) -> list[tuple[int, int]]:
    least = _GUTTER * glyphs.style(start).size
    words = [word.span() for word in _WORD.finditer(glyphs.text, start, end)]
    parts = []
    for (_, before), (after, _) in pairwise(words):
        if glyphs.extent(after)[0] - glyphs.extent(before - 1)[1] > least:
            parts.append((start, before))
            start = after
    return [*parts, (start, end)]


def _without_ruby(pieces: list[_Piece]) -> list[_Piece]:
    kana = [piece for piece in pieces if _KANA.fullmatch(piece.text)]
    if not kana:
        return pieces
    size = commonest((piece.style.size for piece in pieces if len(piece.text) > 5), 0.0)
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
        touches = abs(piece.y - last.y) < 0.6 * size and -size < gap < _GUTTER * other
        if touches and not is_initial and not last.text.endswith(BREAK_HYPHEN):
            _absorb(last, piece, " " if gap > _SPACE * size else "")
        else:
            merged.append(piece)
    return merged


def _absorb(last: _Piece, piece: _Piece, space: str) -> None:
    for one, other in ((last, piece), (piece, last)):
        if (
            _NOTE_SIGN.fullmatch(one.text)
            and other.y - one.y > _SUPERSCRIPT_RISE * other.style.size
        ):
            one.text = RAISE + one.text + LOWER
    if len(piece.text) > len(last.text) or (last.text.endswith(LOWER) and len(last.text) < 6):
        last.style, last.y = piece.style, piece.y
    last.text += space + piece.text
    last.end = piece.end
    last.left, last.right = min(last.left, piece.left), max(last.right, piece.right)

"""Measure the lines of one sheet, in the order in which the file draws them."""

import re
from dataclasses import dataclass

from .bidi import reordered
from .characters import RIGHT_TO_LEFT, readable
from .glyphs import Glyphs, Style
from .line_numbers import without_line_numbers
from .model import AFTER_INITIAL, BREAK_HYPHEN, LOWER, Line, Page, commonest
from .orientation import Box, Orientation, orientation, runs_downwards
from .spaces import GUTTER, Spacing, Span, shared_gutters, split_at_gutters
from .superscripts import LEAST_RISE, NOTE_SIGN, as_raised, mark_superscripts

# PDFium ends a line with a line break, or with its mark for a hyphen.
_PDFIUM_LINE = re.compile(rf"[^\s{BREAK_HYPHEN}](?:[^\r\n{BREAK_HYPHEN}]*\S)?")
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


def measure_page(glyphs: Glyphs, sheet: int, box: Box, spacing: Spacing) -> Page:
    spans = [found.span() for found in _PDFIUM_LINE.finditer(glyphs.text)]
    way = orientation(glyphs, spans)
    glyphs.turn, width, height = way.frame(box)
    page = Page(sheet, width, height, glyphs.turn, [])
    # Invisible text is hidden, unless it is the text that OCR found in a picture of the page.
    visible = [span for span in spans if not glyphs.is_invisible(span[0])]
    page.is_recognised = len(visible) < len(spans) / 2
    parts = _recut(glyphs, spans if page.is_recognised else visible, way)
    pieces = [_measure(glyphs, start, end, way, spacing) for start, end in parts]
    bases = _without_ruby(pieces)
    page.is_reset = way.mirrored or parts != spans or len(bases) < len(pieces)
    _add_lines(page, glyphs, bases, way)
    return page


def _add_lines(page: Page, glyphs: Glyphs, pieces: list[_Piece], way: Orientation) -> None:
    level = []
    for piece in pieces:
        if _is_askew(glyphs, piece, way):
            page.asides += [line for line in [_line(piece)] if line.text]
        elif piece.right > 0 and piece.left < page.width and 0 < piece.y < page.height + 1:
            level.append(piece)
    has_right_to_left = RIGHT_TO_LEFT.search(glyphs.text)
    for piece in _merged(level, way.mirrored):
        if has_right_to_left and RIGHT_TO_LEFT.search(piece.text):
            piece.text = reordered(glyphs, piece.start, piece.end, piece.style.size, way.mirrored)
        if (line := _line(piece)).text:
            is_upright_folio = way.vertical and line.text.isdecimal()
            (page.asides if is_upright_folio else page.lines).append(line)


def _recut(glyphs: Glyphs, spans: list[Span], way: Orientation) -> list[Span]:
    """Cut PDFium's lines smaller where they run together what does not belong together."""
    if way.vertical:
        return [found.span() for span in spans for found in _UPRIGHT.finditer(glyphs.text, *span)]
    if way.mirrored:
        return spans
    spans = without_line_numbers(glyphs, spans)
    if gutters := shared_gutters(glyphs, spans):
        return [part for span in spans for part in split_at_gutters(glyphs, *span, gutters)]
    return spans


def _line(piece: _Piece) -> Line:
    size, bold, mono, _ = piece.style
    mono = mono and not _KANJI.search(piece.text)  # most fonts for them have a fixed pitch
    return Line(readable(piece.text, mono), piece.left, piece.right, piece.y, size, bold, mono)


def _measure(glyphs: Glyphs, start: int, end: int, way: Orientation, spacing: Spacing) -> _Piece:
    text = glyphs.text[start:end]
    style = first = glyphs.style(start)
    left, y = glyphs.origin(start)
    if way.vertical and end - start == 1:
        return _Piece(start, end, left, left + style.size, y, style, text)
    right = glyphs.extent(end - 1)[1]
    spans = []
    if end - start > 1 and not glyphs.is_one_run(start, end):
        style, y = _main_style(glyphs, start, end, first, y)
        spans = [] if way.mirrored else spacing.true_spans(glyphs, start, end, style.size)
    if spans:
        text = "".join(
            mark_superscripts(glyphs, *span, style.size, y) if span else " " for span in spans
        )
    elif NOTE_SIGN.search(text) and not style.mono:
        text = mark_superscripts(glyphs, start, end, style.size, y)
    if first.size > INITIAL * style.size and text[0].isupper():
        text = text[0] + AFTER_INITIAL + text[1:].lstrip()
    if way.mirrored:
        extents = [glyphs.whole_extent(index) for index in range(start, end)]
        left, right = min(extents)[0], max(extents)[1]
    return _Piece(start, end, left, right, y, style, text)


def _main_style(
    glyphs: Glyphs, start: int, end: int, first: Style, y: float
) -> tuple[Style, float]:
    """The style and baseline of most of a line, judged by a few of its characters."""

    def letter_at(share: float) -> int:
        index = start + int(share * (end - start - 1))
        while glyphs.text[index] == " ":
            index += 1
        return index

    middle = letter_at(0.5)
    styles = {start: first, middle: glyphs.style(middle)}
    if first == styles[middle] and not (first.bold or first.mono):
        return first, y
    styles.update({index: glyphs.style(index) for index in map(letter_at, (0.25, 0.75, 1))})
    usual = sorted(styles, key=styles.__getitem__)[len(styles) // 2]
    bold = all(style.bold for style in styles.values())
    mono = all(style.mono for style in styles.values())
    return Style(styles[usual].size, bold, mono, first.angle), glyphs.origin(usual)[1]


def _is_askew(glyphs: Glyphs, piece: _Piece, way: Orientation) -> bool:
    if way.vertical:
        return len(piece.text) > 2 and runs_downwards(glyphs, piece.start, piece.end)
    return 10 < (piece.style.angle - way.angle) % 360 < 350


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

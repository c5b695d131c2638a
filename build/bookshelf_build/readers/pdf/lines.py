"""Measure the lines of one sheet, in the order in which the file draws them."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ...language.scripts import HAN, RIGHT_TO_LEFT
from ..layout.model import DROP_CAP, RAISED_DIGITS, Box, Line, Page, commonest, least_gap
from .bidi import reordered
from .characters import readable
from .drawings import FileBox
from .exponents import mark_scripts
from .glyph_names import GlyphNames
from .glyphs import BREAK_HYPHEN, Font, Glyphs
from .orientation import Orientation, orientation, runs_downwards
from .repairs import repair_characters
from .spaces import SENTENCE_JOINT, Spacing, Span, split_at_gaps
from .superscripts import LEAST_RISE, NUMBER, TO_RAISED, mark_superscripts
from .tags import SheetTags

# PDFium ends a line with a line break, or with its mark for a hyphen.
_PDFIUM_LINE = re.compile(rf"[^\s{BREAK_HYPHEN}](?:[^\r\n{BREAK_HYPHEN}]*\S)?")
_UPRIGHT = re.compile(r"[!-~](?:[ -~]*[!-~])?|\S")
_KANA = re.compile("[\u3041-\u30ff ]+")
_MOST_SLANT = 10  # degrees
_LONGEST_DROP_CAP = 2  # characters, with a quotation mark
_LONGEST_UPRIGHT_NUMBER = 2  # characters
_FURTHER_SAMPLES = (0.25, 0.75, 1)  # shares of a line's length
_RUBY_SIZE = 0.65  # of the size of the text that it glosses
# In ems:
_SPACE = 0.15
_MOST_SHIFT = 0.6  # of a superscript or a subscript from its line


@dataclass(slots=True)
class _Piece:
    """Characters that stand together on one baseline."""

    start: int
    end: int
    left: float
    right: float
    y: float
    font: Font
    text: str
    has_drop_cap: bool = False


class Measured(NamedTuple):
    page: Page
    spans: dict[Line, Span]  # the characters that each level line was made of
    is_reordered: bool  # PDFium's bare text has it out of order, or with what is not read


def measure_page(
    glyphs: Glyphs,
    sheet: int,
    box: FileBox,
    spacing: Spacing,
    names: GlyphNames,
    tags: SheetTags | None,
) -> Measured:
    text, spans = glyphs.text, _spans(glyphs)
    way = orientation(glyphs, spans)
    glyphs.transform, width, height = way.frame(box)
    repair_characters(glyphs, partial(names.sign, sheet))
    if glyphs.math_spans:
        mark_scripts(glyphs)
    parts = _recut(glyphs, spans if glyphs.text == text else _spans(glyphs), way)
    pieces = [_measure(glyphs, start, end, way, spacing) for start, end in parts]
    bases = _without_ruby(pieces)
    page = Page(sheet, width, height, glyphs.transform, [])
    line_spans = _add_lines(page, glyphs, bases, way, tags)
    return Measured(page, line_spans, way.mirrored or way.vertical or len(bases) < len(pieces))


def _spans(glyphs: Glyphs) -> list[Span]:
    return [found.span() for found in _PDFIUM_LINE.finditer(glyphs.text)]


def _add_lines(
    page: Page, glyphs: Glyphs, pieces: list[_Piece], way: Orientation, tags: SheetTags | None
) -> dict[Line, Span]:
    math_starts = [start for start, _ in glyphs.math_spans]
    level, spans = [], {}
    for piece in pieces:
        if _is_askew(glyphs, piece, way):
            if _reaches_page(glyphs, piece, page) and (line := _line(piece)).text:
                page.angled_lines.append(line)
        elif piece.right > 0 and piece.left < page.width and 0 < piece.y < page.height + 1:
            level.append(piece)
    has_right_to_left = RIGHT_TO_LEFT.search(glyphs.text)
    for piece in _merged(level, way.mirrored):
        if has_right_to_left and RIGHT_TO_LEFT.search(piece.text):
            piece.text = reordered(glyphs, piece.start, piece.end, piece.font.size, way.mirrored)
        if (line := _line(piece)).text:
            math_before = bisect_left(math_starts, piece.start)
            line.has_math = math_before < bisect_left(math_starts, piece.end)
            line.tag = tags.of(glyphs.drawing_at(piece.end - 1)) if tags else None
            is_upright_folio = way.vertical and line.text.isdecimal()
            (page.angled_lines if is_upright_folio else page.lines).append(line)
            spans[line] = piece.start, piece.end
    return spans


def _reaches_page(glyphs: Glyphs, piece: _Piece, page: Page) -> bool:
    xs, ys = zip(glyphs.origin(piece.start), glyphs.origin(piece.end - 1), strict=True)
    around = Box(min(xs), min(ys), max(xs), max(ys)).grown(piece.font.size / 2)
    return around.overlaps(Box(0, 0, page.width, page.height))


def _recut(glyphs: Glyphs, spans: list[Span], way: Orientation) -> list[Span]:
    """Cut PDFium's lines smaller where they may run together what does not belong together."""
    if way.vertical:
        return [found.span() for span in spans for found in _UPRIGHT.finditer(glyphs.text, *span)]
    return spans if RIGHT_TO_LEFT.search(glyphs.text) else split_at_gaps(glyphs, spans)


def _line(piece: _Piece) -> Line:
    size, bold, mono, typeface, _ = piece.font
    mono = mono and not HAN.search(piece.text)  # most fonts for them have a fixed pitch
    text = readable(piece.text, mono)
    return Line(
        text, piece.left, piece.right, piece.y, size, bold, mono, typeface, piece.has_drop_cap
    )


def _measure(glyphs: Glyphs, start: int, end: int, way: Orientation, spacing: Spacing) -> _Piece:
    text = glyphs.text[start:end]
    font = first = glyphs.font(start)
    left, y = glyphs.origin(start)
    if way.vertical and end - start == 1:
        return _Piece(start, end, left, left + font.size, y, font, text)
    right = glyphs.extent(end - 1)[1]
    spans = []
    if end - start > 1 and (SENTENCE_JOINT.search(text) or not glyphs.is_one_run(start, end)):
        font, y = _main_font(glyphs, start, end, first, y)
        spans = [] if way.mirrored else spacing.true_spans(glyphs, start, end, font.size)
    if spans:
        text = "".join(
            mark_superscripts(glyphs, *span, font.size, y) if span else " " for span in spans
        )
    elif glyphs.insertions or (NUMBER.search(text) and not font.mono):
        text = mark_superscripts(glyphs, start, end, font.size, y)
    if has_drop_cap := first.size > DROP_CAP * font.size and text[0].isupper():
        text = text[0] + text[1:].lstrip()
    if way.mirrored:
        extents = [glyphs.whole_extent(index) for index in range(start, end)]
        left, right = min(extents)[0], max(extents)[1]
    return _Piece(start, end, left, right, y, font, text, has_drop_cap)


def _main_font(glyphs: Glyphs, start: int, end: int, first: Font, y: float) -> tuple[Font, float]:
    """The font and baseline of most of a line, judged by a few of its characters."""

    def letter_at(share: float) -> int:
        index = start + int(share * (end - start - 1))
        while glyphs.text[index] == " ":
            index += 1
        return index

    middle = letter_at(1 / 2)
    fonts = {start: first, middle: glyphs.font(middle)}
    if first == fonts[middle] and not (first.bold or first.mono):
        return first, y
    fonts.update({index: glyphs.font(index) for index in map(letter_at, _FURTHER_SAMPLES)})
    usual = sorted(fonts, key=fonts.__getitem__)[len(fonts) // 2]
    bold = all(font.bold for font in fonts.values())
    mono = all(font.mono for font in fonts.values())
    return fonts[usual]._replace(bold=bold, mono=mono, angle=first.angle), glyphs.origin(usual)[1]


def _is_askew(glyphs: Glyphs, piece: _Piece, way: Orientation) -> bool:
    if way.vertical:
        is_long = len(piece.text) > _LONGEST_UPRIGHT_NUMBER
        return is_long and runs_downwards(glyphs, piece.start, piece.end)
    return _MOST_SLANT < (piece.font.angle - way.angle) % 360 < 360 - _MOST_SLANT


def _without_ruby(pieces: list[_Piece]) -> list[_Piece]:
    kana = [piece for piece in pieces if _KANA.fullmatch(piece.text)]
    if not kana:
        return pieces
    size = commonest((piece.font.size for piece in pieces if HAN.search(piece.text)), 0.0)
    readings = {piece.start for piece in kana if piece.font.size < _RUBY_SIZE * size}
    return [piece for piece in pieces if piece.start not in readings]


def _merged(pieces: list[_Piece], mirrored: bool) -> list[_Piece]:
    """Rejoin the lines that PDFium broke at a superscript, a formula or a vowel mark."""
    merged = pieces[:1]
    for piece in pieces[1:]:
        last = merged[-1]
        size, other = max(last.font.size, piece.font.size), min(last.font.size, piece.font.size)
        gap = piece.left - last.right
        if mirrored:
            gap = max(gap, last.left - piece.right, 0)
        is_drop_cap = (
            len(last.text) <= _LONGEST_DROP_CAP and last.font.size > DROP_CAP * piece.font.size
        )
        is_close = -size < gap < least_gap(last.text, piece.text) * other
        touches = is_close and abs(piece.y - last.y) < _MOST_SHIFT * size
        if touches and not is_drop_cap and not last.text.endswith(BREAK_HYPHEN):
            _absorb(last, piece, " " if gap > _SPACE * size else "")
        else:
            merged.append(piece)
    return merged


def _absorb(last: _Piece, piece: _Piece, space: str) -> None:
    for one, other in ((last, piece), (piece, last)):
        if NUMBER.fullmatch(one.text) and other.y - one.y > LEAST_RISE * other.font.size:
            one.text = one.text.translate(TO_RAISED)
    if len(piece.text) > len(last.text) or not last.text.strip(RAISED_DIGITS):
        last.font, last.y = piece.font, piece.y
    last.text += space + piece.text
    last.end = piece.end
    last.left, last.right = min(last.left, piece.left), max(last.right, piece.right)

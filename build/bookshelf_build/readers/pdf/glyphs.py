"""Ask PDFium about single characters of a page.

Each question costs about as much as extracting two characters, so callers ask few of them.
"""

import ctypes
import math
import re
import struct
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import compress, groupby, repeat
from operator import sub
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from ..layout.model import USUAL_SIZE, Transform
from .calls import address, four_numbers_each, unchecked
from .clusters import cluster_sides
from .drawings import Drawing, Drawings
from .strings import string_from
from .symbol_fonts import is_math_font

BREAK_HYPHEN = "\ufffe"  # PDFium ends a line with this for a hyphen, and adds no line break
_BREAK_HYPHEN_CODE = 2

_BOLD = re.compile(rb"bold|black|heavy|demi|medi(?!um)|-bd|(?:cm|sf|ec)(?:ss)?bx|cmb\d", re.I)
_MONO = re.compile(
    rb"mono(?!type)|courier|consol|menlo|typewriter|nimbusmon|(?:cm|sf|tx)\w*tt", re.I
)
_TYPEFACE = re.compile(rb"[A-Za-z][a-z]{2,}|[A-Za-z]{0,4}")
# Which of left, top, right and bottom start and end a character, by the direction of its line.
_SIDES_ALONG_LINE = {(1, 0): (0, 2), (-1, 0): (2, 0), (0, 1): (3, 1), (0, -1): (1, 3)}
_VOWEL_MARK = re.compile("[\u0591-\u05c7\u064b-\u065f\u0670]")
_NAME_ROOM = ctypes.c_ulong(256)
_FIXED_PITCH = 1
_AXES = struct.Struct("4f")  # the part of a matrix that scales and turns
# Old bitmap fonts state a size that says nothing of their letters.
_LEAST_SIZE = 2


_get_code = unchecked(pdfium.FPDFText_GetUnicode)
_get_origin = unchecked(pdfium.FPDFText_GetCharOrigin)
_get_loose_box = unchecked(pdfium.FPDFText_GetLooseCharBox)
_get_ink_box = unchecked(pdfium.FPDFText_GetCharBox)
_get_font = unchecked(pdfium.FPDFText_GetFontInfo)
_get_font_size = unchecked(pdfium.FPDFText_GetFontSize)
_get_matrix = unchecked(pdfium.FPDFText_GetMatrix)
_get_owner = unchecked(pdfium.FPDFText_GetTextObject, gives_address=True)
_get_font_of = unchecked(pdfium.FPDFTextObj_GetFont, gives_address=True)
_get_font_name = unchecked(pdfium.FPDFFont_GetBaseFontName)
_has_map_error = unchecked(pdfium.FPDFText_HasUnicodeMapError)
_is_generated = unchecked(pdfium.FPDFText_IsGenerated)
_get_text = unchecked(pdfium.FPDFTextObj_GetText)
_count_runs = unchecked(pdfium.FPDFText_CountRects)


class Font(NamedTuple):
    size: float
    bold: bool
    mono: bool
    typeface: str
    angle: int  # in degrees, anticlockwise from the file's x axis


class Glyphs:
    """A page's characters. Those of `text` have the same indexes as PDFium's."""

    def __init__(self, layer: pypdfium2.PdfTextPage, drawings: Drawings) -> None:
        self._layer, self._sheet = layer.raw, layer.page
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._name, self._flags = ctypes.create_string_buffer(_NAME_ROOM.value), ctypes.c_int()
        self._to_x, self._to_y, self._to_box, self._to_matrix, self._to_flags = map(
            ctypes.byref, (self._x, self._y, self._box, self._matrix, self._flags)
        )
        self._sides = [ctypes.c_double() for _ in range(4)]
        self._to_sides = list(map(ctypes.byref, self._sides))
        self.transform = Transform()
        self._drawings = drawings
        self._replaced: set[int] = set()
        self._fonts: dict[int, Font] = {}
        self.insertions: dict[int, str] = {}  # longer texts that stand for single characters
        self.text: str = layer.get_text_range()
        if len(self.text) != (count := layer.count_chars()):
            self.text = self._spell_out(count)

    def _spell_out(self, count: int) -> str:
        """Ask for each character, as PDFium's text of the whole page leaves some out."""
        codes = map(_get_code, repeat(self._layer), range(count))
        return "".join(
            BREAK_HYPHEN
            if code == _BREAK_HYPHEN_CODE and pdfium.FPDFText_IsHyphen(self._layer, index)
            else chr(code if code <= sys.maxunicode else 0xFFFD)
            for index, code in enumerate(codes)
        )

    def replace(self, characters: Iterable[tuple[int, str]]) -> None:
        """Put other characters at these indexes."""
        if changes := dict(characters):
            text = list(self.text)
            for index, character in changes.items():
                text[index] = character
            self.text = "".join(text)
            self._replaced.update(changes)

    def spans_of(self, drawings: list[Drawing]) -> list[tuple[int, int]]:
        owners = {address(drawing.handle) for drawing in drawings}
        if not owners:
            return []
        return [(start, end) for start, end, owner in self.runs if owner in owners]

    def text_of(self, drawing: Drawing) -> str:
        return string_from(_get_text, drawing.handle, self._layer)

    def erase(self, spans: list[tuple[int, int]]) -> str:
        """Put spaces for these characters, and give what they said."""
        erased = "".join(self.text[start : end + 1] for start, end in spans)
        self.replace((index, " ") for span in spans for index in range(*span))
        return erased

    @cached_property
    def runs(self) -> list[tuple[int, int, int]]:
        """The start and end of the characters that each drawing gave, and its address."""
        runs, start = [], 0
        for owner, group in groupby(map(_get_owner, repeat(self._layer), range(len(self.text)))):
            end = start + len(list(group))
            if owner and not self.text[start:end].isspace():
                first = start + (self.text[start] == " " and self.is_guessed(start))
                runs.append((first, end, owner))
            start = end
        return runs

    @cached_property
    def math_spans(self) -> list[tuple[int, int]]:
        """The runs of characters in fonts for mathematics."""
        texts = self._drawings.texts
        fonts = [_get_font_of(text.handle) for text in texts]
        math_fonts = {font for font in set(fonts) if font and is_math_font(_name_of(font))}
        return self.spans_of(list(compress(texts, map(math_fonts.__contains__, fonts))))

    def drawing_at(self, index: int) -> Any:
        return pdfium.FPDFText_GetTextObject(self._layer, index)

    def font_name(self, index: int) -> bytes:
        named = _get_font(self._layer, index, self._name, _NAME_ROOM, self._to_flags)
        return self._name.value if named else b""

    def origin(self, index: int) -> tuple[float, float]:
        _get_origin(self._layer, index, self._to_x, self._to_y)
        return self.transform.apply(self._x.value, self._y.value)

    def extent(self, index: int) -> tuple[float, float]:
        """Where a character starts and ends along its line."""
        box, (xx, xy, x0, _, _, _) = self._box, self.transform
        _get_loose_box(self._layer, index, self._to_box)
        if xx:
            one, other = xx * box.left + x0, xx * box.right + x0
        else:
            one, other = xy * box.bottom + x0, xy * box.top + x0
        return (one, other) if one < other else (other, one)

    def gaps(self, befores: Sequence[int], afters: Sequence[int]) -> list[float]:
        """The room between each pair of characters. One loop in C asks for all their boxes."""
        count, indexes = len(befores), [*befores, *afters]
        sides = four_numbers_each(
            _get_loose_box, ctypes.c_float, 2 * count, repeat(self._layer), indexes, as_struct=True
        )
        xx, xy = self.transform[:2]
        start, end = _SIDES_ALONG_LINE[int(xx), int(xy)]
        ends, starts = sides[end : 4 * count : 4], sides[4 * count + start :: 4]
        return list(map(sub, starts, ends) if xx + xy > 0 else map(sub, ends, starts))

    def whole_extent(self, index: int) -> tuple[float, float]:
        """Slower than `extent`, but right for a letter with vowel marks too."""
        if self._clusters and (sides := self._clusters.get(_get_owner(self._layer, index))):
            one, other = sorted(self.transform.apply(x, 0)[0] for x in sides)
            return one, other
        return self.extent(index)

    @cached_property
    def _clusters(self) -> dict[int | None, tuple[float, float]]:
        return (
            cluster_sides(self._sheet)
            if self.transform.xx and _VOWEL_MARK.search(self.text)
            else {}
        )

    def ink(self, index: int) -> tuple[float, float]:
        """The y of the highest and of the lowest ink of a character."""
        left, right, bottom, top = self._sides
        _get_ink_box(self._layer, index, *self._to_sides)
        one = self.transform.apply(left.value, bottom.value)[1]
        other = self.transform.apply(right.value, top.value)[1]
        return min(one, other), max(one, other)

    def font(self, index: int) -> Font:
        font = self._fonts.get(index)
        if font is None:
            name, size = self.font_name(index), _get_font_size(self._layer, index)
            _get_matrix(self._layer, index, self._to_matrix)
            flags, axes = self._flags.value if name else 0, _AXES.unpack_from(self._matrix)
            font = self._fonts[index] = _font_from(name, flags, size, axes)
        return font

    def is_one_run(self, start: int, end: int) -> bool:
        """Whether one instruction drew these characters, and so in one font on one baseline."""
        return bool(_count_runs(self._layer, start, end - start) == 1)

    def is_guessed(self, index: int) -> bool:
        """Whether this is a space that PDFium added."""
        return bool(_is_generated(self._layer, index) == 1)

    def is_unmapped(self, index: int) -> bool:
        """Whether its font fails to say which character this is."""
        return bool(_has_map_error(self._layer, index) == 1)

    def is_left_unnamed(self, index: int) -> bool:
        return index not in self._replaced and self.is_unmapped(index)


def _name_of(font: int) -> bytes:
    name = ctypes.create_string_buffer(_NAME_ROOM.value)
    _get_font_name(ctypes.c_void_p(font), name, _NAME_ROOM)
    return name.value


@lru_cache(maxsize=1024)
def _font_from(font: bytes, flags: int, size: float, axes: tuple[float, ...]) -> Font:
    a, b, c, d = axes
    size *= math.hypot(c, d)
    name = font.rpartition(b"+")[2]
    typeface = _TYPEFACE.match(name)
    return Font(
        round(abs(size), 1) if abs(size) >= _LEAST_SIZE else USUAL_SIZE,
        bool(_BOLD.search(name)),
        bool(flags & _FIXED_PITCH or _MONO.search(name)),
        typeface[0].decode() if typeface else "",
        round(math.degrees(math.atan2(b, a))) % 360,
    )

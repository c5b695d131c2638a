"""Ask PDFium about single characters of a page.

Each question costs about as much as extracting two characters, so callers ask few of them.
"""

import ctypes
import math
import re
import sys
from collections import deque
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import repeat
from operator import sub
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from ..layout.model import USUAL_SIZE, Transform
from .clusters import address, cluster_sides
from .tex_fonts import with_codes_named

BREAK_HYPHEN = "\ufffe"  # PDFium ends a line with this for a hyphen, and adds no line break
_BREAK_HYPHEN_CODE = 2

_BOLD = re.compile(rb"bold|black|heavy|demi|medi(?!um)|-bd|(?:cm|sf|ec)(?:ss)?bx|cmb\d", re.I)
_MONO = re.compile(
    rb"mono(?!type)|courier|consol|menlo|typewriter|nimbusmon|(?:cm|sf|tx)\w*tt", re.I
)
_TYPEFACE = re.compile(rb"[A-Za-z][a-z]{2,}|[A-Za-z]{0,4}")
_SOFT_HYPHEN = re.compile("\xad(?!\r)")  # some fonts call every hyphen a soft one
_VOWEL_MARK = re.compile("[\u0591-\u05c7\u064b-\u065f\u0670]")
_NAME_ROOM = ctypes.c_ulong(256)
_FIXED_PITCH = 1
# Old bitmap fonts state a size that says nothing of their letters.
_LEAST_SIZE = 2


def _unchecked(function: Any) -> Any:
    """The same C function. Checking its arguments' types takes ctypes half of each call's time."""
    bare = type(function)(address(function))
    bare.restype = function.restype
    return bare


_get_origin = _unchecked(pdfium.FPDFText_GetCharOrigin)
_get_loose_box = _unchecked(pdfium.FPDFText_GetLooseCharBox)
_get_font = _unchecked(pdfium.FPDFText_GetFontInfo)
_get_font_size = _unchecked(pdfium.FPDFText_GetFontSize)
_get_matrix = _unchecked(pdfium.FPDFText_GetMatrix)
_count_runs = _unchecked(pdfium.FPDFText_CountRects)


class Font(NamedTuple):
    size: float
    bold: bool
    mono: bool
    typeface: str
    angle: int  # in degrees, anticlockwise from the file's x axis


class Glyphs:
    """A page's characters. Those of `text` have the same indexes as PDFium's."""

    def __init__(self, layer: pypdfium2.PdfTextPage) -> None:
        self._layer, self._sheet = layer.raw, layer.page
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._name, self._flags = ctypes.create_string_buffer(_NAME_ROOM.value), ctypes.c_int()
        self._to_x, self._to_y, self._to_box, self._to_matrix, self._to_flags = map(
            ctypes.byref, (self._x, self._y, self._box, self._matrix, self._flags)
        )
        self._sides = [ctypes.c_double() for _ in range(4)]
        self.transform = Transform()
        self.bare_text: str = layer.get_text_range()
        count = layer.count_chars()
        text = self.bare_text if len(self.bare_text) == count else self._spell_out(count)
        self.text = _SOFT_HYPHEN.sub(self._as_seen, with_codes_named(text, self.font_name))

    def _spell_out(self, count: int) -> str:
        codes = (pdfium.FPDFText_GetUnicode(self._layer, index) for index in range(count))
        return "".join(
            BREAK_HYPHEN
            if code == _BREAK_HYPHEN_CODE and pdfium.FPDFText_IsHyphen(self._layer, index)
            else chr(code if code <= sys.maxunicode else 0xFFFD)
            for index, code in enumerate(codes)
        )

    def _as_seen(self, found: re.Match[str]) -> str:
        start, end = self.extent(found.start())
        return "-" if end - start > 1 else found[0]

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
        count = len(befores)
        boxes, pointers = _room_for_boxes((2 * count).bit_length())
        deque(map(_get_loose_box, repeat(self._layer), [*befores, *afters], pointers), 0)
        # A box is four numbers: left, top, right and bottom.
        xx, xy = self.transform[:2]
        start, end = {(1, 0): (0, 2), (-1, 0): (2, 0), (0, 1): (3, 1), (0, -1): (1, 3)}[
            int(xx), int(xy)
        ]
        ends, starts = boxes[end : 4 * count : 4], boxes[4 * count + start : 8 * count : 4]
        return list(map(sub, starts, ends) if xx + xy > 0 else map(sub, ends, starts))

    def whole_extent(self, index: int) -> tuple[float, float]:
        """Slower than `extent`, but right for a letter with vowel marks too."""
        if self._clusters:
            drawing = pdfium.FPDFText_GetTextObject(self._layer, index)
            if sides := self._clusters.get(address(drawing)):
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

    def foot(self, index: int) -> float:
        """The y of the lowest ink of a character."""
        left, right, bottom, top = self._sides
        pdfium.FPDFText_GetCharBox(self._layer, index, left, right, bottom, top)
        _, _, _, yx, yy, y0 = self.transform
        return max(yx * left.value + yy * bottom.value, yx * right.value + yy * top.value) + y0

    def font(self, index: int) -> Font:
        layer, matrix, font = self._layer, self._matrix, self.font_name(index)
        _get_matrix(layer, index, self._to_matrix)
        size = _get_font_size(layer, index) * math.hypot(matrix.c, matrix.d)
        return _font_from(
            font, self._flags.value if font else 0, size, math.atan2(matrix.b, matrix.a)
        )

    def is_one_run(self, start: int, end: int) -> bool:
        """Whether one instruction drew these characters, and so in one font on one baseline."""
        return bool(_count_runs(self._layer, start, end - start) == 1)

    def is_invisible(self, index: int) -> bool:
        drawing = pdfium.FPDFText_GetTextObject(self._layer, index)
        mode = pdfium.FPDFTextObj_GetTextRenderMode(drawing)
        return bool(mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)

    def is_guessed(self, index: int) -> bool:
        """Whether this is a space that PDFium added."""
        return bool(pdfium.FPDFText_IsGenerated(self._layer, index) == 1)

    def is_unmapped(self, index: int) -> bool:
        """Whether its font fails to say which character this is."""
        return bool(pdfium.FPDFText_HasUnicodeMapError(self._layer, index) == 1)


@lru_cache(maxsize=4)
def _room_for_boxes(bits: int) -> tuple[Any, list[Any]]:
    """An array for up to 2**bits boxes, and a pointer to each."""
    boxes = (ctypes.c_float * (4 << bits))()
    size = ctypes.sizeof(pdfium.FS_RECTF)
    return boxes, [ctypes.byref(boxes, size * index) for index in range(1 << bits)]


@lru_cache(maxsize=1024)
def _font_from(font: bytes, flags: int, size: float, radians: float) -> Font:
    name = font.rpartition(b"+")[2]
    typeface = _TYPEFACE.match(name)
    return Font(
        round(abs(size), 1) if abs(size) >= _LEAST_SIZE else USUAL_SIZE,
        bool(_BOLD.search(name)),
        bool(flags & _FIXED_PITCH or _MONO.search(name)),
        typeface[0].decode() if typeface else "",
        round(math.degrees(radians)) % 360,
    )

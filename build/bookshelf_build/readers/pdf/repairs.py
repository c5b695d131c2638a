"""Correct the characters of a page by their fonts and places. Each keeps its index."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from .glyphs import Glyphs
from .symbol_fonts import NOTHING, UNKNOWN, symbol_of, tex_ligature_at

_ACCENTS = {
    "´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "˜": "\u0303", "¯": "\u0304",
    "˘": "\u0306", "˙": "\u0307", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327",
    "˛": "\u0328",
}  # fmt: skip
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_CODE = re.compile("[\x00-\x08\x0b-\x1f\ue000-\uf6d8\uf000-\uf0ff](?<!\r(?=\n))")
_SOFT_HYPHEN = re.compile("\xad(?!\r)")  # some fonts call every hyphen a soft one
_UNKNOWN_RUN = re.compile(f"{UNKNOWN}{UNKNOWN}+")
_ACCENT_REACH = 100  # characters; PDFium may put an accent at the end of its line
# In ems:
_LEAST_HYPHEN_WIDTH = 0.2
_MOST_ACCENT_SHIFT = 0.6
_LEAST_SPACE = 0.15
_LARGEST_DOT = 0.25


def repair_characters(glyphs: Glyphs, sign_of: Callable[[bytes, int], str | None]) -> None:
    """`sign_of` gives the sign that a font's encoding names for a code."""
    glyphs.replace(_symbols(glyphs, sign_of))
    if not glyphs.text.isascii() or "`" in glyphs.text:
        glyphs.replace(_hyphens_and_dots(glyphs))
        for accent in _ACCENT.finditer(glyphs.text):
            glyphs.replace(_accented(glyphs, accent.start()))


def _symbols(
    glyphs: Glyphs, sign_of: Callable[[bytes, int], str | None]
) -> Iterator[tuple[int, str]]:
    text = glyphs.text
    in_math_fonts = (index for span in glyphs.math_spans for index in range(*span))
    for index in {*in_math_fonts, *(code.start() for code in _CODE.finditer(text))}:
        is_unmapped = glyphs.is_unmapped(index)
        if is_unmapped or not "!" <= text[index] <= "~":
            font = glyphs.font_name(index)
            symbol = sign_of(font, ord(text[index])) if is_unmapped and font else None
            symbol = symbol or symbol_of(text[index], font, is_unmapped)
            if symbol := symbol or tex_ligature_at(text, index):
                yield index, symbol


def _hyphens_and_dots(glyphs: Glyphs) -> Iterator[tuple[int, str]]:
    for hyphen in _SOFT_HYPHEN.finditer(glyphs.text):
        start, end = glyphs.extent(hyphen.start())
        if end - start > _LEAST_HYPHEN_WIDTH * glyphs.font(hyphen.start()).size:
            yield hyphen.start(), "-"
    # InDesign gives no character for the dots that lead to a page number.
    for run in _UNKNOWN_RUN.finditer(glyphs.text):
        top, bottom = glyphs.ink(run.start())
        if bottom - top < _LARGEST_DOT * glyphs.font(run.start()).size:
            yield from ((index, ".") for index in range(*run.span()))


def _accented(glyphs: Glyphs, index: int) -> Iterator[tuple[int, str]]:
    """TeX draws an accent apart from its letter. One over no letter is a sign of its own."""
    text, size = glyphs.text, glyphs.font(index).size
    middle, y = sum(glyphs.extent(index)) / 2, glyphs.origin(index)[1]
    nearby = range(max(index - _ACCENT_REACH, 0), min(index + _ACCENT_REACH, len(text)))
    for other in sorted(nearby, key=lambda other: (abs(other - index), other < index)):
        if text[other].isalpha() and text[other] not in _ACCENTS:
            start, end = glyphs.extent(other)
            if (
                start < middle < end
                and abs(glyphs.origin(other)[1] - y) < _MOST_ACCENT_SHIFT * size
            ):
                break
    else:
        return
    letter, mark = text[other].replace("ı", "i"), _ACCENTS[text[index]]
    if len(composed := unicodedata.normalize("NFC", letter + mark)) == 1:
        yield other, composed
        yield from _erased(glyphs, index, size)
    elif abs(other - index) == 1:
        yield from ((min(index, other), letter), (max(index, other), mark))


def _erased(glyphs: Glyphs, index: int, size: float) -> Iterator[tuple[int, str]]:
    """Take a character out, with the spaces that PDFium saw beside it if they are not there."""
    text = glyphs.text
    start, end = len(text[:index].rstrip(" ")), len(text) - len(text[index + 1 :].lstrip(" "))
    is_inside = start and end < len(text) and not (text[start - 1].isspace() or text[end].isspace())
    is_in_word = is_inside and glyphs.gaps([start - 1], [end])[0] < _LEAST_SPACE * size
    return ((place, NOTHING if is_in_word else " ") for place in range(start, end))

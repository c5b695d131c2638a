"""Mark the raised numbers and signs of a line, which may be calls to notes."""

import re

from .glyphs import Glyphs
from .model import LOWER, RAISE

NOTE_SIGN = re.compile(r"[0-9⁰¹²³⁴-⁹*∗†‡][0-9⁰¹²³⁴-⁹*∗†‡]*")
LEAST_RISE = 0.18  # in sizes of type

_ON_THE_LINE = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹∗", "0123456789*")


def as_raised(sign: str) -> str:
    return RAISE + sign.translate(_ON_THE_LINE) + LOWER


def mark_superscripts(glyphs: Glyphs, start: int, end: int, size: float, baseline: float) -> str:
    """Go by the ink, as some fonts have raised figures that they call ordinary ones."""
    text = glyphs.text[start:end]

    def is_raised(offset: int) -> bool:
        return LEAST_RISE * size < baseline - glyphs.foot(start + offset) < size

    def mark(sign: re.Match[str]) -> str:
        first, cut = sign.span()
        while cut > first and is_raised(cut - 1):
            cut -= 1
        return sign[0] if cut == sign.end() else text[first:cut] + as_raised(text[cut : sign.end()])

    return NOTE_SIGN.sub(mark, text)

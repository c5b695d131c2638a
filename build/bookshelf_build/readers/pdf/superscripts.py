"""Write the raised numbers of a line with raised digits. They may be calls to notes."""

import re

from ..layout.model import RAISED_DIGITS
from .glyphs import Glyphs

NUMBER = re.compile("[0-9][0-9]*")  # a pattern that starts with a set is searched for faster
LEAST_RISE = 0.18  # ems
TO_RAISED = str.maketrans("0123456789", RAISED_DIGITS)


def mark_superscripts(glyphs: Glyphs, start: int, end: int, size: float, baseline: float) -> str:
    """Go by the ink, as some fonts have raised figures that they call ordinary ones."""
    text = glyphs.text[start:end]

    def is_raised(offset: int) -> bool:
        return LEAST_RISE * size < baseline - glyphs.foot(start + offset) < size

    def mark(number: re.Match[str]) -> str:
        first, cut = number.span()
        while cut > first and is_raised(cut - 1):
            cut -= 1
        return text[first:cut] + text[cut : number.end()].translate(TO_RAISED)

    return NUMBER.sub(mark, text)

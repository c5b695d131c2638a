"""Write the raised numbers of a line with raised digits. They may be calls to notes."""

import re

from ..layout.model import RAISED_DIGITS
from .glyphs import Glyphs

NUMBER = re.compile("[0-9][0-9]*")  # a pattern that starts with a set is searched for faster
LEAST_RISE = 0.18  # ems
TO_RAISED = str.maketrans("0123456789", RAISED_DIGITS)


def mark_superscripts(glyphs: Glyphs, start: int, end: int, size: float, baseline: float) -> str:
    """Go by the ink too, as some fonts have raised figures that they call ordinary ones."""
    text = glyphs.text[start:end]

    def is_raised(offset: int) -> bool:
        foot = min(glyphs.ink(start + offset)[1], glyphs.origin(start + offset)[1])
        return LEAST_RISE * size < baseline - foot < size

    def is_level_with_last(offset: int) -> bool:
        """The baseline of a line with many subscripts may have been taken from one of them."""
        before = start + len(text[:offset].rstrip()) - 1
        return (
            before >= start and glyphs.font(before).size == glyphs.font(start + offset).size > size
        )

    def mark(number: re.Match[str]) -> str:
        first, cut = number.span()
        while cut > first and is_raised(cut - 1):
            cut -= 1
        if cut == number.end() or is_level_with_last(cut):
            return number[0]
        return text[first:cut] + text[cut : number.end()].translate(TO_RAISED)

    marked = NUMBER.sub(mark, text)
    if not glyphs.insertions:
        return marked
    return "".join(glyphs.insertions.get(index, each) for index, each in enumerate(marked, start))

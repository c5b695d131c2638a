"""Find the gaps that PDFium misjudges: spaces too tight for it, and gutters between columns."""

import re
from itertools import pairwise

from .glyphs import Glyphs

Span = tuple[int, int]

# In sizes of type:
GUTTER = 0.9
_TIGHT_SPACE = 0.22
_LEAST_SPACE = 0.11

_WORD = re.compile(r"[^ ]+")
_BETWEEN_WORDS = re.compile(r"[a-z] [a-eg-ik-z]")  # f and j lean out of their own width
_BEFORE_LETTER = re.compile(r"[A-Za-zß-ÿа-я,;.](?=[A-Za-zÀ-ÿА-я])")
_LEAST_COLUMN = 15  # characters


def missed_spaces(glyphs: Glyphs, start: int, end: int, size: float) -> list[int]:
    """The indexes of the characters that a space should follow, in a tightly set line."""
    sample = _BETWEEN_WORDS.search(glyphs.text, start, end)
    if not sample or not glyphs.is_guessed(sample.start() + 1):
        return []
    space = _gap(glyphs, sample.start(), sample.end() - 1)
    if space > _TIGHT_SPACE * size:
        return []
    least = max(0.65 * space, _LEAST_SPACE * size)
    letters = (found.start() for found in _BEFORE_LETTER.finditer(glyphs.text, start, end))
    return [index for index in letters if _gap(glyphs, index, index + 1) > least]


def lines_span_columns(glyphs: Glyphs, spans: list[Span], width: float) -> bool:
    """Whether the file draws its columns row by row, so that PDFium ran them together."""
    if len(spans) < 4:
        return False
    starts = []
    for start, end in sorted(spans, key=lambda span: span[0] - span[1])[1:3]:
        parts = [] if glyphs.is_one_run(start, end) else split_at_gutters(glyphs, start, end)
        if not 2 <= len(parts) <= 4 or any(last - first < _LEAST_COLUMN for first, last in parts):
            return False
        starts.append(glyphs.origin(parts[1][0])[0])
    return abs(starts[0] - starts[1]) < width / 20


def split_at_gutters(glyphs: Glyphs, start: int, end: int) -> list[Span]:
    least = GUTTER * glyphs.style(start).size
    words = [word.span() for word in _WORD.finditer(glyphs.text, start, end)]
    parts = []
    for (_, before), (after, _) in pairwise(words):
        if _gap(glyphs, before - 1, after) > least:
            parts.append((start, before))
            start = after
    return [*parts, (start, end)]


def _gap(glyphs: Glyphs, before: int, after: int) -> float:
    return glyphs.origin(after)[0] - glyphs.extent(before)[1]

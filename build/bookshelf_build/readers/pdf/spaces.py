"""Find the gaps that PDFium misjudges: spaces too tight for it, and gutters between columns."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .glyphs import Glyphs

Span = tuple[int, int]
_Range = tuple[float, float]

# In sizes of type:
GUTTER = 0.9
_TIGHT_SPACE = 0.22
_LEAST_SPACE = 0.12
_KERN = 0.05

_WORD = re.compile(r"[^ ]+")
_BETWEEN_WORDS = re.compile(r"[a-z] [a-eg-ik-z]")  # f and j lean out of their own width
_LETTERS = re.compile(r"[A-Za-zÀ-ÿА-я]+(?:(?:[,;.]|’s)[A-Za-z]+)?")
_IN_WORD = re.compile("[A-Za-eg-zÀ-ÿА-я] [a-eg-ik-zß-ÿа-я]")
# Files made from PostScript may space words by letter spacing, and kern with spaces.
_KERNS_WITH_SPACES = re.compile("Ghostscript|Distiller", re.IGNORECASE)
_LEAST_GUTTER = 6  # points
_LEAST_COLUMN = 15  # characters


class Spacing:
    """Measures the gaps in and around a word, once for each word that proves to be right."""

    def __init__(self, producer: str) -> None:
        self._checks_every_line = bool(_KERNS_WITH_SPACES.search(producer))
        self._right_words: set[str] = set()
        self._right_tokens: set[str] = set()  # with their punctuation, which is quicker to look up

    def true_spans(self, glyphs: Glyphs, start: int, end: int, size: float) -> list[Span | None]:
        """A line as runs of characters, with None for each missed space. Empty if it is right."""
        if not (self._checks_every_line or _is_tight(glyphs, start, end, size)):
            return []
        text = glyphs.text
        tokens = text[start:end].split(" ")
        if self._right_tokens.issuperset(tokens):
            return []
        unseen = set(_LETTERS.findall(text, start, end)) - self._right_words
        missed: set[int] = set()
        false: set[int] = set()
        for word in _LETTERS.finditer(text, start, end) if unseen else ():
            if word[0] in unseen:
                inside = _gaps_in(glyphs, *word.span(), size)
                around = (word.start() - 1, word.end())
                closed = [
                    at for at in around if start < at < end - 1 and _is_false(glyphs, at, size)
                ]
                missed.update(inside)
                false.update(closed)
                if not inside and not closed:
                    self._right_words.add(word[0])
        if not missed and not false:
            self._right_tokens.update(tokens)
        spans: list[Span | None] = []
        for index in sorted(missed | false):
            spans += [(start, index), None] if index in missed else [(start, index)]
            start = index + (index in false)
        return [*spans, (start, end)] if spans else []


def _is_tight(glyphs: Glyphs, start: int, end: int, size: float) -> bool:
    sample = _BETWEEN_WORDS.search(glyphs.text, start, end)
    if not sample or not glyphs.is_guessed(sample.start() + 1):
        return False
    return _gap(glyphs, sample.start(), sample.end() - 1) < _TIGHT_SPACE * size


def _gaps_in(glyphs: Glyphs, start: int, end: int, size: float) -> list[int]:
    extents = pairwise(map(glyphs.extent, range(start, end)))
    least = _LEAST_SPACE * size
    gaps = [at for at, (one, other) in enumerate(extents, start + 1) if other[0] - one[1] > least]
    is_letter_spaced = len(gaps) > 1 and len(gaps) > (end - start) / 2
    return [] if is_letter_spaced else gaps


def _is_false(glyphs: Glyphs, index: int, size: float) -> bool:
    """Whether this is a space that only nudges one letter of a word towards the next."""
    if not _IN_WORD.match(glyphs.text, index - 1):
        return False
    return -size / 4 < _gap(glyphs, index - 1, index + 1) < _KERN * size


def shared_gutters(glyphs: Glyphs, spans: list[Span]) -> list[float]:
    """The gutters of a page that is drawn row by row, so that PDFium ran its columns together."""
    gutters: list[_Range] | None = None
    if len(spans) < 4:
        return []
    for start, end in sorted(spans, key=lambda span: span[0] - span[1])[1:4]:
        if glyphs.is_one_run(start, end):
            return []
        gaps = [
            (left, right)
            for before, after, left, right in _wide_gaps(glyphs, start, end)
            if min(before - start, end - after) >= _LEAST_COLUMN
        ]
        gutters = gaps if gutters is None else _overlaps(gutters, gaps)
        if not gutters:
            return []
    return [(left + right) / 2 for left, right in gutters or ()]


def split_at_gutters(glyphs: Glyphs, start: int, end: int, gutters: list[float]) -> list[Span]:
    parts = []
    for before, after, left, right in _wide_gaps(glyphs, start, end):
        if any(left < x < right for x in gutters):
            parts.append((start, before))
            start = after
    return [*parts, (start, end)]


def _wide_gaps(glyphs: Glyphs, start: int, end: int) -> Iterator[tuple[int, int, float, float]]:
    """The indexes between which each lies, and then its sides."""
    least = GUTTER * glyphs.style(start).size
    words = [word.span() for word in _WORD.finditer(glyphs.text, start, end)]
    for (_, before), (after, _) in pairwise(words):
        left, right = glyphs.extent(before - 1)[1], glyphs.origin(after)[0]
        if right - left > least:
            yield before, after, left, right


def _overlaps(ones: list[_Range], others: list[_Range]) -> list[_Range]:
    common = ((max(one[0], other[0]), min(one[1], other[1])) for one in ones for other in others)
    return [(left, right) for left, right in common if right - left > _LEAST_GUTTER]


def _gap(glyphs: Glyphs, before: int, after: int) -> float:
    return glyphs.origin(after)[0] - glyphs.extent(before)[1]

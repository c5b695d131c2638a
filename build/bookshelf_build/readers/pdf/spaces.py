"""Find the gaps that PDFium misjudges: spaces too tight for it, and gaps between columns."""

import re
from bisect import bisect_left
from itertools import accumulate, pairwise

from ..layout.model import NUMBER_GAP, least_gap
from .glyphs import Glyphs

Span = tuple[int, int]

# In ems:
_LEAP_BACK = _LOOSEST_SPACE = 4
_TIGHT_SPACE = 0.22
_LEAST_SPACE = 0.12
_KERN, _MOST_OVERLAP = 0.05, 0.25

_AMONG_WORDS = re.compile(r"\D [^\d ]")
_SPACES = re.compile("(  *)")
_BETWEEN_WORDS = re.compile(r"[a-z] [a-eg-ik-z]")  # f and j lean out of their own width
_LETTERS = re.compile(r"[A-Za-zÀ-ÿА-я]+(?:(?:[,;.]|’s)[A-Za-z]+)?")
SENTENCE_JOINT = re.compile(r"[.,](?=[A-Z])(?<=[a-z]{2}.)")
_IN_WORD = re.compile("[A-Za-eg-zÀ-ÿА-я] [a-eg-ik-zß-ÿа-я]")
# Files made from PostScript may space words by letter spacing, and kern with spaces.
_KERNS_WITH_SPACES = re.compile("Ghostscript|Distiller", re.IGNORECASE)
_LEAST_CUT = 4  # points
_EQUAL_SPACES = 0.1  # the share by which the spaces of one line may differ


class Spacing:
    """Measures the gaps in and around a word, once for each word that proves to be right."""

    def __init__(self, producer: str) -> None:
        self._checks_every_line = bool(_KERNS_WITH_SPACES.search(producer))
        self._right_words: set[str] = set()
        self._right_tokens: set[str] = set()  # with their punctuation, which is quicker to look up

    def true_spans(self, glyphs: Glyphs, start: int, end: int, size: float) -> list[Span | None]:
        """A line as runs of characters, with None for each missed space. Empty if it is right."""
        text = glyphs.text
        is_suspect = self._checks_every_line or SENTENCE_JOINT.search(text, start, end)
        if not (is_suspect or _is_tight(glyphs, start, end, size)):
            return []
        tokens = text[start:end].split(" ")
        if self._right_tokens.issuperset(tokens):
            return []
        unseen = set(_LETTERS.findall(text, start, end)) - self._right_words
        missed: set[int] = set()
        false: set[int] = set()
        for word in _LETTERS.finditer(text, start, end):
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
    # A space after a full stop may be kerned to almost nothing.
    stops = {stop.end() for stop in SENTENCE_JOINT.finditer(glyphs.text, start, end)}
    gaps = [
        at
        for at, (one, other) in enumerate(extents, start + 1)
        if other[0] - one[1] > (_KERN if at in stops else _LEAST_SPACE) * size
    ]
    is_letter_spaced = len(gaps) > 1 and len(gaps) > (end - start) / 2
    return [] if is_letter_spaced else gaps


def _is_false(glyphs: Glyphs, index: int, size: float) -> bool:
    """Whether this is a space that only nudges one letter of a word towards the next."""
    if not _IN_WORD.match(glyphs.text, index - 1):
        return False
    return -_MOST_OVERLAP * size < _gap(glyphs, index - 1, index + 1) < _KERN * size


def split_at_gaps(glyphs: Glyphs, spans: list[Span]) -> list[Span]:
    """Cut lines at gaps wider than a space, which may part columns, cells or a note from text."""
    text = glyphs.text
    # Splitting finds the spaces of a page much faster than matching them one by one.
    bounds = list(accumulate(map(len, _SPACES.split(text))))
    befores, afters = bounds[:-1:2], bounds[1::2]  # where each run of spaces starts and ends
    gaps = glyphs.gaps([before - 1 for before in befores], afters)
    parts = []
    for start, end in spans:
        inside = range(bisect_left(befores, start), bisect_left(befores, end))
        size = glyphs.font(start).size
        widest_space = max(_LEAST_CUT, NUMBER_GAP * size)
        for index in inside:
            gap = gaps[index]
            if -_LEAST_CUT < gap < widest_space:
                continue
            before, after, ems = befores[index], afters[index], gap / size
            if -_LEAP_BACK <= ems <= least_gap(text[start:before], text[after:end]):
                continue
            is_in_prose = ems < _LOOSEST_SPACE and _AMONG_WORDS.match(text, before - 1)
            neighbours = [
                gaps[n] for n in (index - 1, index + 1) if n in inside and befores[n] > start
            ]
            if not (is_in_prose and _is_stretched_space(gap, neighbours)):
                parts.append((start, before))
                start = after
        parts.append((start, end))
    return parts


def _is_stretched_space(gap: float, neighbours: list[float]) -> bool:
    """Justification stretches all the spaces of a line alike."""
    return bool(neighbours) and all(abs(gap - each) < _EQUAL_SPACES * gap for each in neighbours)


def _gap(glyphs: Glyphs, before: int, after: int) -> float:
    return glyphs.origin(after)[0] - glyphs.extent(before)[1]

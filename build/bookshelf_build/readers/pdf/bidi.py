"""Put a line with right-to-left text into reading order.

PDFium's own order is wrong for many such lines, so this starts again from where the glyphs are.
"""

import re
import unicodedata
from dataclasses import dataclass

from .glyphs import Glyphs

# In ems: a space where PDFium sees one, and where it does not.
_GAP, _SURE_GAP = 0.14, 0.35
_ALEFS = "اأإآ"
# Over the kinds that `_kind` gives: what runs against the direction of its line.
_NUMBER = r"[$]?[0-9](?:[,$]?[0-9])*[$]?"
_AGAINST_RIGHT_TO_LEFT = re.compile(rf"(?:{_NUMBER})?L(?:[^R]*[L0-9])?|{_NUMBER}")
_AGAINST_LEFT_TO_RIGHT = re.compile(r"R(?:[^L]*R)?")
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "0", "AN": "0", "CS": ",", "ES": ",", "ET": "$"}
# A letter with a mark can have the mark's narrow box. No word starts with a doubled letter or
# with a case ending.
_FALSE_SPACE = re.compile(" (?=.[\u064e-\u0650]?[\u064b-\u064d\u0651])|(?<=\u064b) (?=[اى]\\b)")
_OPENING, _CLOSING = "([{«", ")]}»"
_MIRRORED = str.maketrans(_OPENING + _CLOSING, _CLOSING + _OPENING)
_OPENS_A_WORD = re.compile(r"(?<!\w)[(\[{«]\w|\w[)\]}»](?!\w)")


@dataclass(slots=True)
class _Glyph:
    text: str
    start: float
    end: float
    origin: tuple[float, float]
    word: int  # as PDFium counts them

    def misfit(self, base: "_Glyph") -> tuple[bool, float]:
        """A mark belongs to the letter that it was drawn with, or else to the nearest."""
        middle = (self.start + self.end) / 2
        return self.origin != base.origin, max(base.start - middle, middle - base.end)


def reordered(glyphs: Glyphs, start: int, end: int, size: float, mirrored: bool) -> str:
    """The text of these characters, on a page that is or is not mirrored for right-to-left."""
    letters = _along_the_line(glyphs, start, end, size)
    kinds = "".join(_kind(letter[0]) for letter in letters)
    if mirrored:
        # The patterns read from the left, as left-to-right text does.
        count = len(letters)
        runs = _AGAINST_RIGHT_TO_LEFT.finditer(kinds[::-1])
        spans = [(count - run.end(), count - run.start()) for run in runs]
    else:
        spans = [run.span() for run in _AGAINST_LEFT_TO_RIGHT.finditer(kinds)]
    for first, last in spans:
        letters[first:last] = reversed(letters[first:last])
    text = _FALSE_SPACE.sub("", "".join(letters).strip())
    # Some fonts name a bracket by its shape and others by its meaning.
    return max(text, text.translate(_MIRRORED), key=lambda each: len(_OPENS_A_WORD.findall(each)))


def _along_the_line(glyphs: Glyphs, start: int, end: int, size: float) -> list[str]:
    """Each letter with its vowel marks, and the spaces between words."""
    bases, marks = _glyphs(glyphs, start, end)
    # The two halves of a lam-alef can share one box.
    bases.sort(key=lambda base: (base.start + base.end, base.text in _ALEFS))
    carriers = [base for base in bases if base.text.isalpha()]
    for mark in marks if carriers else ():
        base = min(carriers, key=mark.misfit)
        base.text += mark.text
        base.start, base.end = min(base.start, mark.start), max(base.end, mark.end)
    letters: list[str] = []
    for last, base in zip(bases[:1] + bases, bases, strict=False):
        if base.start - last.end > (_SURE_GAP if base.word == last.word else _GAP) * size:
            letters.append(" ")
        letters.append(base.text)
    return letters


def _glyphs(glyphs: Glyphs, start: int, end: int) -> tuple[list[_Glyph], list[_Glyph]]:
    """Letters, and the marks that sit on them. Spaces have no place that can be trusted."""
    bases: list[_Glyph] = []
    marks: list[_Glyph] = []
    word = 0
    for index, character in enumerate(glyphs.text[start:end], start):
        if character.isspace():
            word += 1
            continue
        glyph = _Glyph(character, *glyphs.whole_extent(index), glyphs.origin(index), word)
        (marks if unicodedata.combining(character) else bases).append(glyph)
    return bases, marks


def _kind(character: str) -> str:
    return _KINDS.get(unicodedata.bidirectional(character), " ")

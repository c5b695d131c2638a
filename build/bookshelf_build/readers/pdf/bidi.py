"""Put a line with right-to-left text into reading order.

PDFium's own order is wrong for many such lines, so this starts again from where the glyphs are.
"""

import re
import unicodedata
from typing import NamedTuple

from .glyphs import Glyphs

_WORD_GAP = 0.3  # in sizes
_ALEFS = "اأإآ"
# Over the kinds that `_kind` gives: what runs against the direction of its line.
_NUMBER = r"[$]?[0-9](?:[,$]?[0-9])*[$]?"
_AGAINST_RIGHT_TO_LEFT = re.compile(rf"(?:{_NUMBER})?L(?:[^R]*[L0-9])?|{_NUMBER}")
_AGAINST_LEFT_TO_RIGHT = re.compile(r"R(?:[^L]*R)?")
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "0", "AN": "0", "CS": ",", "ES": ",", "ET": "$"}
_OPENING, _CLOSING = "([{«", ")]}»"
_MIRRORED = str.maketrans(_OPENING + _CLOSING, _CLOSING + _OPENING)
_OPENS_A_WORD = re.compile(r"(?<!\w)[(\[{«]\w|\w[)\]}»](?!\w)")


class _Glyph(NamedTuple):
    middle: float
    follows_lam: bool  # settles the two halves of a lam-alef, which can share one box
    start: float
    end: float
    character: str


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
    text = "".join(letters).strip()
    # Some fonts name a bracket by its shape and others by its meaning.
    return max(text, text.translate(_MIRRORED), key=lambda each: len(_OPENS_A_WORD.findall(each)))


def _along_the_line(glyphs: Glyphs, start: int, end: int, size: float) -> list[str]:
    """Each letter with its vowel marks, and the spaces between words."""
    bases: list[_Glyph] = []
    marks: list[_Glyph] = []
    for index in range(start, end):
        character = glyphs.text[index]
        if not (character.isspace() and glyphs.is_guessed(index)):
            first, last = glyphs.extent(index)
            glyph = _Glyph((first + last) / 2, character in _ALEFS, first, last, character)
            (marks if unicodedata.combining(character) else bases).append(glyph)
    bases.sort()
    marked = {base: base.character for base in bases}
    carriers = [base for base in bases if base.character.isalpha()]
    for mark in marks if carriers else ():
        nearest = min(
            carriers, key=lambda base: max(base.start - mark.middle, mark.middle - base.end)
        )
        marked[nearest] += mark.character
    letters: list[str] = []
    reached = bases[0].end if bases else 0
    for base, letter in marked.items():
        if base.start - reached > _WORD_GAP * size:
            letters.append(" ")
        letters.append(letter)
        reached = max(reached, base.end)
    return letters


def _kind(character: str) -> str:
    return _KINDS.get(unicodedata.bidirectional(character), " ")

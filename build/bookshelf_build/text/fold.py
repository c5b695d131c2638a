"""Reduce text to the words that the index, queries and quotations are compared by.

Case, accents, ligatures, punctuation and markup go, and each character of a script written
without spaces becomes a word. The input is in Unicode's composed form (NFC). These rules are
part of the library's format: the index can only forget a passage by folding it again.
"""

import re
import string
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import chain, filterfalse, islice

from ..language.scripts import UNSPACED
from .markup import FIGURE_END, MARKER, blank

Span = tuple[int, int]

# Latin letters only, and not the ligatures. Elsewhere, marks are often left out by choice.
ACCENTED_LETTER = re.compile("[À-ÅÇ-ÏÑ-ÖØ-Ýà-åç-ïñ-öø-ýÿ-ıĴ-őŔ-žƠơƯưǍ-ǜȘ-țḀ-ẕẠ-ỹ]")

_DOTTED_I = "İ".lower()
_ACCENT = re.compile(
    "[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u1dc0-\u1dff"
    "\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_OWN_LETTERS = "йїў"  # composed with an accent, yet letters in their own right
_UNCOMPOSED = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_APOSTROPHE_LETTERS = "ʹʻʼʽʾʿ"
_EMPHASIS = "*`"

# Emphasis can sit inside a word, but 2*3 is not 23.
_ESCAPED_EMPHASIS = re.compile(r"\\[*`]")
_EMPHASIS_IN_NUMBER = re.compile(r"\*(?<=\d\*)\**(?=\d)")
_COMMON_MARKS = "’“”—‘"  # once these go, most English needs no look at each character
_BEYOND_ASCII = re.compile(r"([^\x00-\x7f][^\x00-\x7f]*)")  # quicker to search for than with +
_ASCII_SEPARATORS = bytes(code for code in range(128) if not chr(code).isalnum())
_ASCII_FOLDING = bytes.maketrans(
    string.ascii_uppercase.encode() + _ASCII_SEPARATORS,
    string.ascii_lowercase.encode() + b" " * len(_ASCII_SEPARATORS),
)

_LETTER, _MARK, _SILENT, _ALONE, _SEVERAL, _GAP = "lmsa+ "
_WORD_SHAPE = re.compile(r"l(?:[lms]*[lm])?|a|\+")


def fold(text: str) -> str:
    """The folded words of a text, with one or more spaces between them."""
    return _fold_masked(_mask(text))


def fold_noting_accents(text: str) -> tuple[str, dict[str, str]]:
    """`fold(text)`, and each word that lost an accent by it, with its lower-case spelling."""
    text = _mask(text)
    if text.isascii() or not ACCENTED_LETTER.search(text):
        return _fold_masked(text), {}
    pieces = filterfalse(str.isascii, text.split())
    return _fold_masked(text), dict(chain.from_iterable(map(_accented_words, pieces)))


def spelling(word: str) -> str:
    """A word in lower case, folded in every way except that it keeps its accents."""
    return word.lower().replace(_DOTTED_I, "i").translate(_SPELLINGS).strip()


def words(text: str) -> list[str]:
    return fold(text).split()


def spans(text: str, most: int | None = None) -> list[Span]:
    """Where each of `words(text)` starts and ends in the text, or at least the first so many."""
    shape = _mask(text).translate(_SHAPES)
    found = list(map(re.Match.span, islice(_WORD_SHAPE.finditer(shape), most)))
    if _SEVERAL in shape:
        return [span for span in found for _ in words(text[slice(*span)])]
    return found


def _fold_masked(text: str) -> str:
    if not text.isascii():
        pieces = _BEYOND_ASCII.split(text)
        pieces[1::2] = map(_fold_run, pieces[1::2])
        text = "".join(pieces)
    return text.encode().translate(_ASCII_FOLDING, _EMPHASIS.encode()).decode()


@lru_cache(maxsize=2**15)
def _accented_words(piece: str) -> list[tuple[str, str]]:
    spelled = filter(ACCENTED_LETTER.search, spelling(piece).split())
    return [(folded, word) for word in spelled for folded in word.translate(_FOLDINGS).split()]


def _mask(text: str) -> str:
    """Blank out what is markup only in its context, and common marks. Positions are kept."""
    for mark in _COMMON_MARKS:
        text = text.replace(mark, " ")
    if "[" in text:
        text = blank(MARKER, text)
    if "]" in text:
        text = blank(FIGURE_END, text)
    if "\\" in text:
        text = _ESCAPED_EMPHASIS.sub("**", text)
    if "*" in text:
        text = blank(_EMPHASIS_IN_NUMBER, text)
    return text


@lru_cache(maxsize=2**15)
def _fold_run(run: str) -> str:
    return run.translate(_FOLDINGS)


def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or character in _EMPHASIS:
        return ""
    if category[0] not in "LMN" or character in _APOSTROPHE_LETTERS:
        unassigned_ideograph = category == "Cn" and UNSPACED.match(character)
        return f" {character} " if unassigned_ideograph else " "
    if (lower := character.casefold()) in _OWN_LETTERS:
        return lower
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", character).casefold())
    letters = unicodedata.normalize("NFC", bare).translate(_UNCOMPOSED)
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    if UNSPACED.search(kept):
        return f" {' '.join(kept)} "
    # ² and ½ must not run into the digits before them.
    return f" {kept} " if category == "No" or " " in kept else kept


def _spell_character(character: str) -> str:
    return character if ACCENTED_LETTER.match(character) else _fold_character(character)


def _shape(character: str) -> str:
    folded = _fold_character(character)
    if not folded:
        return _MARK if _ACCENT.match(character) else _SILENT
    if " " not in folded:
        return _LETTER
    return {0: _GAP, 1: _ALONE}.get(len(folded.split()), _SEVERAL)


class _Table(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self.rule = rule

    def __missing__(self, code: int) -> str:
        self[code] = self.rule(chr(code))
        return self[code]


_FOLDINGS = _Table(_fold_character)
_SPELLINGS = _Table(_spell_character)
_SHAPES = _Table(_shape)

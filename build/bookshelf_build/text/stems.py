"""Snowball stems, which let a search for one form of a word find the others."""

import re
from collections.abc import Iterable

import Stemmer

from .fold import fold

_WORD = re.compile(r"[^\W\d_]+")
# Stemmers for these read endings by their accents, which folding removes.
_ACCENTED_ENDINGS = frozenset(
    ["ca", "cs", "da", "es", "et", "fi", "fr", "hu", "it", "lt", "no", "pl", "pt", "ro", "sv", "tr"]
)
_SNOWBALL_CODES = {"nb": "no", "nn": "no"}


def stems(words: Iterable[str], language: str) -> list[str]:
    """The folded stem of each lower-case word. A language with no stemmer keeps its words."""
    try:
        stemmer = Stemmer.Stemmer(_SNOWBALL_CODES.get(language, language), 0)
    except (KeyError, UnicodeError):
        found = list(words)
    else:
        found = stemmer.stemWords(list(words))
    return [stem if stem.isascii() else fold(stem).strip() for stem in found]


def accented_spellings(text: str, language: str) -> dict[str, str]:
    """Folded words of a text, each with the spelling that its stem should be taken from."""
    if _SNOWBALL_CODES.get(language, language) not in _ACCENTED_ENDINGS:
        return {}
    accented = {piece for piece in text.lower().split() if not piece.isascii()}
    spellings = sorted(set(_WORD.findall(" ".join(accented))))
    return {fold(word): word for word in spellings if not word.isascii()}

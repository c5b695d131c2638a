"""Snowball stems, which let a search for one form of a word find the others."""

from collections.abc import Iterable

import Stemmer

from .fold import fold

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


def stems_by_accents(language: str) -> bool:
    """Whether a word's stem must be taken from its spelling, and not from its folded form."""
    return _SNOWBALL_CODES.get(language, language) in _ACCENTED_ENDINGS

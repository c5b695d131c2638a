"""National and older spellings of a word, and what an elision may stand for."""

import re
from functools import cache, lru_cache

from . import language

MOST_ELISION_READINGS = 200
_LONGEST_BEGINNING = 30  # letters, with its prefix


@lru_cache(maxsize=2**14)
def other_spellings(folded_word: str, code: str | None) -> frozenset[str]:
    """The other ways to spell a folded word in a language. Not all of them exist."""
    found = {folded_word, _with_other_beginning(folded_word, code)}
    for pattern, replacement in language(code).table("spelling_rules").items():
        found |= {re.sub(pattern, replacement, each) for each in found}
    return frozenset(found - {folded_word})


def without_elisions(text: str, code: str | None) -> set[str]:
    """Each way to write out some or all of the elisions in folded words with their apostrophes."""
    found = {text}
    if not _any_elision(code).search(text):
        return found
    for pattern, replacements in language(code).table("elisions").items():
        if len(found) < MOST_ELISION_READINGS:
            found |= {re.sub(pattern, full, each) for each in found for full in replacements}
    return found


@cache
def _any_elision(code: str | None) -> re.Pattern[str]:
    return re.compile("|".join(language(code).table("elisions")))


@cache
def _swaps(code: str | None) -> dict[str, str]:
    """Each beginning of a word that has another spelling, with that spelling."""
    pairs = [pair.split("/") for pair in language(code).words("spelling_pairs")]
    for endings, beginnings in language(code).table("spelling_endings").items():
        pairs += [[start + end for end in endings.split("/")] for start in beginnings.split()]
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


def _with_other_beginning(word: str, code: str | None) -> str:
    """Swap the longest beginning that has another spelling, after any prefix."""
    swaps = _swaps(code)
    for prefix in filter(word.startswith, ["", *language(code).words("spelling_prefixes")]):
        for end in range(min(len(word), _LONGEST_BEGINNING), len(prefix), -1):
            if other := swaps.get(word[len(prefix) : end]):
                return prefix + other + word[end:]
    return word

"""The languages' lists of citing words, as sets and as parts of regular expressions.

A manuscript often cites in more than one language, so the lists of all languages are used.
"""

import re
from collections.abc import Iterable
from functools import cache

from bookshelf_build.language import all_languages, words_of_any_language
from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.fold import words

MAX_WORDS_OF_SHORT_QUOTATION = 2

CAPITAL = "[A-ZÀ-ÖØ-ÞĀĆČĎĐĒĘĪİĽŁŇŌŐŘŚŞŠŤŪŹŻŽȘȚΆ-ΏΑ-ΩЀ-ЯҐ]"
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")


@cache
def listed(*keys: str) -> frozenset[str]:
    return frozenset(word.lower() for key in keys for word in words_of_any_language(key))


@cache
def any_of(*keys: str) -> str:
    """A pattern for any whole word or phrase of these lists, in any case."""
    return alternatives(map(re.escape, listed(*keys)))


@cache
def any_pattern_of(key: str) -> str:
    """The same for a list of regular expressions."""
    return alternatives(words_of_any_language(key))


def alternatives(patterns: Iterable[str]) -> str:
    longest_first = sorted(patterns, key=lambda pattern: (-len(pattern), pattern))
    return rf"(?<!\w)(?i:{'|'.join(longest_first)})(?!\w)"


def has_any(text: str, *keys: str) -> bool:
    return re.search(any_of(*keys), text) is not None


def ends_with(text: str, *keys: str) -> bool:
    """Whether a text ends with a word of these lists, or with one and an article."""
    return re.search(rf"{any_of(*keys)}(?: {any_of('articles')})?$", text) is not None


@cache
def table(key: str) -> tuple[tuple[str, str], ...]:
    return tuple(entry for each in all_languages() for entry in each.table(key).items())


@cache
def saying_verbs() -> frozenset[str]:
    forms = set(listed("saying_verbs", "irregular_saying_verbs"))
    for each in all_languages():
        for ending, replacements in each.table("verb_endings").items():
            stems = [
                v.removesuffix(ending) for v in each.words("saying_verbs") if v.endswith(ending)
            ]
            forms.update(stem + new for stem in stems for new in replacements.split())
    return frozenset(forms)


def has_saying_verb(text: str) -> bool:
    return not saying_verbs().isdisjoint(WORD.findall(text))


def is_title_case(text: str) -> bool:
    """Whether every word that a title would capitalise has a capital, and not all are capitals."""
    found = re.findall(r"(?<![\w'’-])[^\W\d_]+", text)
    uncapitalised = [word for word in found if word == word.lower()]
    has_both_cases = text not in (text.upper(), text.lower())
    return has_both_cases and listed("title_small_words").issuperset(uncapitalised)


def is_word_or_two(text: str) -> bool:
    # A Chinese or Japanese word has about two characters.
    unspaced = len(UNSPACED.findall(text))
    spaced = sum(bool(words(each)) for each in re.split(r"[\s—]", UNSPACED.sub(" ", text)))
    return spaced + unspaced / 2 <= MAX_WORDS_OF_SHORT_QUOTATION

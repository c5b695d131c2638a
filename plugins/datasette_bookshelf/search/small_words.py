"""Words that shape a question without saying what it is about."""

import re
from collections.abc import Sequence
from functools import cache

from bookshelf_build.language import all_languages, language, words_of_any_language
from bookshelf_build.text.fold import words

USUAL_LANGUAGE = "en"


@cache
def small_words(code: str) -> frozenset[str]:
    keys = ("question_words", "small_words", "library_words")
    return frozenset(words(" ".join(word for key in keys for word in language(code).words(key))))


@cache
def question_words() -> frozenset[str]:
    return frozenset(words(" ".join(words_of_any_language("question_words"))))


def small_words_among(folded: Sequence[str]) -> frozenset[str]:
    """The small words of one language only: German's "war" and "die" are not small in English."""
    codes = [USUAL_LANGUAGE, *(each.code for each in all_languages())]
    return max(map(small_words, codes), key=lambda small: len(small.intersection(folded)))


def without_unspaced_small_words(text: str) -> str:
    longest_first = sorted(words_of_any_language("unspaced_small_words"), key=len, reverse=True)
    return re.sub("|".join(longest_first), " ", text)

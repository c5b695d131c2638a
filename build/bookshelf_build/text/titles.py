"""Compare a title as somebody says it with a title as a book prints it."""

import re
from enum import IntEnum
from functools import cache
from itertools import groupby

from ..language import language, words_of_any_language
from .fold import words

_SUBTITLE_MARK = re.compile(r"[:;,(\[—：]|\s[-–]\s|(?<=\w{4})\.\s|\sor,?\s[Tt]he\s")
_SMALL_WORD_LISTS = ("articles", "title_joining_words", "title_epithets")

Phrase = tuple[str, ...]


class TitleFit(IntEnum):
    """How well two titles agree, from worst to best."""

    NONE = 0
    SHORTENED = 1  # "Tom Sawyer" for "The Adventures of Tom Sawyer"
    MAIN_TITLE = 2  # one of the two leaves out the subtitle
    WHOLE = 3  # only small words and punctuation differ


def title_fit(said: str, printed: str, language_code: str | None) -> TitleFit:
    """A title is shortened by whole phrases, so "The Prince" is not "The Happy Prince"."""
    small = _small_words(language_code)
    wanted, wanted_main = _telling_words(said, small), _telling_words(_main_title(said), small)
    held, held_main = _telling_words(printed, small), _telling_words(_main_title(printed), small)
    if not wanted:
        return TitleFit.WHOLE if words(said) == words(printed) != [] else TitleFit.NONE
    if wanted == held:
        return TitleFit.WHOLE
    if wanted == held_main or (wanted_main == held != ()):
        return TitleFit.MAIN_TITLE
    parts = _SUBTITLE_MARK.split(printed)
    phrases = [phrase for part in parts for phrase in _phrases(part, small)]
    return TitleFit.SHORTENED if _is_made_of(wanted, phrases) else TitleFit.NONE


def words_to_look_up(said: str) -> list[str]:
    """Words that every title which `said` fits must hold."""
    return list(_telling_words(_main_title(said), _small_words_of_any_language())) or words(said)


def without_article(title: str, language_code: str | None) -> str:
    for article in language(language_code or "en").words("articles"):
        pattern = article.replace("'", "['’]") if article.endswith("'") else rf"{article}\s"
        if found := re.match(rf"\W*{pattern}(?=\W*\w)", title, re.IGNORECASE):
            return title[found.end() :]
    return title


def _main_title(title: str) -> str:
    return _SUBTITLE_MARK.split(title, maxsplit=1)[0]


def _phrases(title: str, small: frozenset[str]) -> list[Phrase]:
    """The runs of words between the small ones."""
    runs = groupby(words(title.replace("&", " and ")), key=small.__contains__)
    return [tuple(run) for is_small, run in runs if not is_small]


def _telling_words(title: str, small: frozenset[str]) -> Phrase:
    return tuple(word for phrase in _phrases(title, small) for word in phrase)


def _is_made_of(wanted: Phrase, phrases: list[Phrase]) -> bool:
    for phrase in phrases:
        if wanted[: len(phrase)] == phrase:
            wanted = wanted[len(phrase) :]
    return not wanted


@cache
def _small_words(language_code: str | None) -> frozenset[str]:
    languages = (language(language_code), language("en"))
    lists = (each.words(key) for each in languages for key in _SMALL_WORD_LISTS)
    return frozenset(words(" ".join(word for each in lists for word in each)))


@cache
def _small_words_of_any_language() -> frozenset[str]:
    lists = map(words_of_any_language, _SMALL_WORD_LISTS)
    return frozenset(words(" ".join(word for each in lists for word in each)))

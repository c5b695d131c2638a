"""Numbers as books write them: in digits, in Roman or Chinese numerals, or in words."""

import re
from functools import cache
from string import ascii_uppercase

from . import all_languages, words_of_any_language
from .roman import LARGEST, from_roman, to_roman

LAST = 0  # "the last chapter" has a place, but no value
BARE_NUMBER = re.compile(r"([IVXLC]+|\d{1,3})\.?")  # as stands over a chapter, a poem or a stanza

_MOST_DIGITS = 5
_SHORTEST_JOINED_NUMBER = 9  # letters, as `_joints` finds them
_VALUES_OF_NUMBER_WORDS = (*range(1, 21), *range(30, 101, 10))
_CYRILLIC_LOOKALIKES = str.maketrans("ХІСхіс", "XICxic")
_HAN_DIGITS = dict(zip("〇一二三四五六七八九零○两兩", (*range(10), 0, 0, 2, 2), strict=True))
_HAN_UNITS = {"十": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}
HAN_NUMERALS = "".join([*_HAN_DIGITS, *_HAN_UNITS])


def numeral_value(text: str) -> int | None:
    """The value of digits, or of a Roman or Chinese numeral."""
    if text.isdecimal():
        return int(text) if len(text) <= _MOST_DIGITS else None
    if text and not text.strip(HAN_NUMERALS):
        return _han_value(text)
    return from_roman(text.translate(_CYRILLIC_LOOKALIKES))


def numeral_in_style(value: int, style: str) -> str:
    """A list's number in the style that starts "a", "A", "i" or "I", or else in digits."""
    if style in ("a", "A") and 0 < value <= len(ascii_uppercase):
        written = ascii_uppercase[value - 1]
    elif style in ("i", "I") and 0 < value <= LARGEST:
        written = to_roman(value)
    else:
        return str(value)
    return written if style.isupper() else written.lower()


def word_value(word: str) -> int | None:
    """The value of one word in any language: `third`, `twenty-one`, `einundzwanzigstes`."""
    word, known = word.lower(), _number_words()
    if word in known:
        return known[word]
    if len(word) < _SHORTEST_JOINED_NUMBER and "-" not in word:
        return None
    values = [known.get(part) for part in _joints().split(word)]
    return sum(filter(None, values)) if all(values) else None


@cache
def _number_words() -> dict[str, int]:
    known = dict.fromkeys(words_of_any_language("last_words"), LAST)
    for each in all_languages():
        endings = ("", *each.words("number_endings"))
        for value, stems in zip(_VALUES_OF_NUMBER_WORDS, each.words("number_words"), strict=False):
            for stem in stems.split("/") if stems != "-" else ():
                known.update(dict.fromkeys((stem + ending for ending in endings), value))
    return known


@cache
def _joints() -> re.Pattern[str]:
    """Where a compound number divides: `vingt-et-un`, `twenty-one`, `einundzwanzig`."""
    joiners = "|".join(words_of_any_language("number_joiners"))
    return re.compile(rf"-(?:{joiners})-|-|(?<=\w{{3}})(?:{joiners})(?=\w{{5}})")


def _han_value(text: str) -> int:
    total = digits = 0
    for character in text:
        if character in _HAN_UNITS:
            total, digits = total + (digits or 1) * _HAN_UNITS[character], 0
        else:
            digits = digits * 10 + _HAN_DIGITS[character]
    return total + digits

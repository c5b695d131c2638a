"""Read and write page numbers, such as "xii", "2-13", "L 119/19" and "Page | 13 of 90"."""

import re
from typing import NamedTuple

from ...language import words_of_any_language
from ...language.roman import from_roman, to_roman

LOWER_ROMAN, UPPER_ROMAN = "roman", "ROMAN"
_LARGEST_ROMAN = 399
_LONGEST_FOLIO = 24  # characters, with its words and ornaments


def _any_of(key: str) -> str:
    """Such words are often spaced out, as in "P a g e"."""
    words = (" ?".join(map(re.escape, word)) for word in words_of_any_language(key))
    return f"(?i:{'|'.join(words)})"


_SERIES = r"[A-Z]{1,3} \d{1,3}/|[A-Z]{1,3}[-–]|\d{1,2}[-–]|[A-Za-z](?=\d)"
_NUMBER = rf"(?:{_SERIES})?\d{{1,6}}|[ivxlc]{{1,8}}|[IVXLC]{{1,8}}"
_PAGE = rf"{_any_of('page_words')}[ |:]{{0,3}}"
_TOTAL = rf" ?(?:/|{_any_of('words_before_page_count')}) ?\d+"
_FOLIO = (
    rf"(?:{_PAGE})?({_NUMBER})(?:{_TOTAL})?(?:[ |]{{0,3}}{_any_of('words_after_page_number')})?"
)
_ORNAMENT = r"[-–—\[\]()<>{}|·•~* ]*"
_ALONE = re.compile(rf"{_ORNAMENT}{_FOLIO}\.?{_ORNAMENT}")
_AT_START = re.compile(rf"{_ORNAMENT}{_FOLIO}{_ORNAMENT}(?<= )")
_AT_END = re.compile(rf" {_ORNAMENT}{_FOLIO}{_ORNAMENT}$")
_WITHIN = re.compile(rf" {_PAGE}({_NUMBER})(?:{_TOTAL})? ")
_SERIES_AND_DIGITS = re.compile(rf"({_SERIES})?(\d{{1,6}})")


class PageNumber(NamedTuple):
    series: str  # a kind of Roman numeral, or what stands before the digits, as in "A-3"
    value: int

    def __str__(self) -> str:
        if self.series == LOWER_ROMAN:
            return to_roman(self.value).lower()
        if self.series == UPPER_ROMAN:
            return to_roman(self.value)
        return f"{self.series}{self.value}"


def page_number(word: str) -> PageNumber | None:
    if found := _SERIES_AND_DIGITS.fullmatch(word):
        return PageNumber(found[1] or "", int(found[2]))
    value = from_roman(word)
    if not value or value > _LARGEST_ROMAN:
        return None
    return PageNumber(LOWER_ROMAN if word.islower() else UPPER_ROMAN, value)


def possible_folios(text: str) -> list[tuple[PageNumber, str]]:
    """Each number that might be the page's, with what the line says besides."""
    if (alone := _ALONE.fullmatch(text)) and (number := page_number(alone[1])):
        return [(number, "")]
    at_end = _AT_END.search(text, len(text) - _LONGEST_FOLIO)
    return [
        (number, text[: found.start()] + text[found.end() :])
        for found in (_AT_START.match(text), at_end, _WITHIN.search(text))
        if found and (number := page_number(found[1]))
    ]

"""Read and write page numbers."""

import re
from typing import NamedTuple

# Words whose number is not a page's.
DIVISION = re.compile(
    r"(?i)chap(?:ter|itre|\.)|kapitel|cap[ií]tulo|capitolo|глава|part|book|canto|sonnet|letter"
    r"|lesson|psalm|section|exercise|figure|table|day|step"
)

_ROMAN_DIGITS = (
    (100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"),
    (1, "i"),
)  # fmt: skip
LOWER_ROMAN, UPPER_ROMAN = "roman", "ROMAN"
_NUMBER = r"(?:[A-Z]-|\d{1,2}-)?\d{1,5}|[ivxlc]{1,8}|[IVXLC]{1,8}"
_PAGE = r"(?i:page|pg?\.|seite|s\.|página|pagina|стр\.|страница|第)"
_TOTAL = r" ?(?:/|of|von|de|sur|di|из) ?\d+"
_FOLIO = rf"(?:{_PAGE} ?)?({_NUMBER})(?:{_TOTAL})?(?: ?[页頁])?"
_ORNAMENT = r"[-–—\[\]()<>{}|·•~* ]*"
_ALONE = re.compile(rf"{_ORNAMENT}{_FOLIO}\.?{_ORNAMENT}")
_AT_START = re.compile(rf"{_ORNAMENT}{_FOLIO}{_ORNAMENT}(?<= )")
_AT_END = re.compile(rf" {_ORNAMENT}{_FOLIO}{_ORNAMENT}$")
_WITHIN = re.compile(rf" {_PAGE} ?({_NUMBER})(?:{_TOTAL})? ")


class Numeral(NamedTuple):
    series: str  # a kind of Roman numeral, or what stands before the digits, as in "A-3"
    value: int

    def __str__(self) -> str:
        if self.series == LOWER_ROMAN:
            return _roman(self.value)
        if self.series == UPPER_ROMAN:
            return _roman(self.value).upper()
        return f"{self.series}{self.value}"


def numeral(word: str) -> Numeral | None:
    prefix, dash, digits = word.rpartition("-")
    if digits.isdecimal() and len(digits) < 6:
        return Numeral(prefix + dash, int(digits))
    value = _ROMAN_VALUES.get(word.lower())
    return Numeral(LOWER_ROMAN if word.islower() else UPPER_ROMAN, value) if value else None


def lone_numeral(text: str) -> Numeral | None:
    """The number of a line such as "12", "- xii -" or "Page 12 of 90"."""
    found = _ALONE.fullmatch(text)
    return numeral(found[1]) if found else None


def possible_folios(text: str) -> list[tuple[Numeral, str]]:
    """Each number that might be the page's, with what the line says besides."""
    if number := lone_numeral(text):
        return [(number, "")]
    matches = (_AT_START.match(text), _AT_END.search(text, len(text) - 24), _WITHIN.search(text))
    return [
        (number, text[: found.start()] + text[found.end() :])
        for found in matches
        if found and (number := numeral(found[1]))
    ]


def _roman(value: int) -> str:
    written = ""
    for worth, letters in _ROMAN_DIGITS:
        times, value = divmod(value, worth)
        written += letters * times
    return written


_ROMAN_VALUES = {_roman(value): value for value in range(1, 400)}

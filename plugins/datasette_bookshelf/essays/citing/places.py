"""Read the places in a citation: "pp. 46–47", "Act III, scene 1", "3.1.56–58", "5:3, 5"."""

import re
from collections.abc import Iterator
from functools import cache

from bookshelf_build.language.labels import unit_of
from bookshelf_build.language.numerals import numeral_value, word_value

from ...library.places import numbers_in
from ..vocabulary import listed, table
from .citation import Numbers, Place

_ROMAN = r"(?:[IVXLC]+|[ivxlc]+)(?![\w'’])"
_NUMERAL = rf"(?:\d{{1,5}}(?!\d)|{_ROMAN})"
_DOTTED = rf"{_NUMERAL}(?:(?:[.:]|(?<=[IVXivx])[.,] (?=[\divx])|(?<=\d): (?=\d)){_NUMERAL})*"
_RANGE = (
    rf"(?P<first>{_DOTTED})(?:[a-c]\b|ff?\b\.?)?"
    rf"(?: ?(?:--?|[–—]) ?(?P<last>{_DOTTED})[a-c]?)?(?!\w)"
)
_NUMBERS = re.compile(rf"(?<![\w.'’]){_RANGE}")
_AFTER_LABEL = re.compile(rf"\.? ?{_RANGE}")
_NEXT_IN_LIST = re.compile(rf"(?:, ?| and | & )(?=\d){_RANGE}(?! [A-Z])")
_LABEL = re.compile(r"(?<![\w'’])[^\W\d_]+|§§?")
_NUMBER_WORD = re.compile(r" ([^\W\d_]+(?:-[^\W\d_]+)?)")
_WORD_BEFORE = re.compile(r"([^\W\d_]+(?:-[^\W\d_]+)?) $")
# "The third chapter" names a place, but "the first part" or "his second letter" need not.
_UNITS_AFTER_ORDINALS = ("chapter", "act", "canto", "psalm")
_LONGEST_NUMBER_WORD = 20
_YEARS = range(1450, 2100)

Located = tuple[int, int, Place]  # with its start and end in the text


def cited_unit(word: str) -> str | None:
    return "section" if word[0] == "§" else _units().get(word.lower()) or unit_of(word)


def labelled_places(text: str) -> Iterator[Located]:
    """Those that name their unit."""
    position = 0
    for label in _LABEL.finditer(text):
        unit = cited_unit(label[0])
        is_initial = len(label[0]) == 1 and label[0].isupper() and unit != "page"
        if label.start() < position or not unit or is_initial:
            continue
        if numbers := _AFTER_LABEL.match(text, label.end()):
            is_pronoun = numbers[0] == " I" and re.match(r" [a-z]", text[numbers.end() :])
            if numbers[0][0].isalpha() or (is_pronoun and label[0].islower()):
                continue
            for located in _with_following(unit, numbers, label.start()):
                position = located[1]
                yield located
        elif spelled := _spelled_place(text, label, unit):
            yield spelled


def bare_places(text: str) -> Iterator[Located]:
    """Numbers with no label. A lone Roman numeral counts only in lower case, as a page."""
    position = 0
    for numbers in _NUMBERS.finditer(text):
        is_word = numbers[0].isalpha() and not numbers[0].islower()
        if numbers.start() >= position and not is_word:
            unit = "number" if len(numbers_in(numbers["first"])) == 1 else "reference"
            for located in _with_following(unit, numbers, numbers.start()):
                position = located[1]
                yield located


def is_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal() and int(text) in _YEARS


def page_number(label: str) -> Numbers | None:
    value = numeral_value(label)
    return None if value is None else (value,) if label.isdecimal() else (0, value)


def _with_following(unit: str, numbers: re.Match[str], start: int) -> Iterator[Located]:
    """A place, and those that follow it after commas: the 5 of "5:3, 5" is verse 5:5."""
    text = numbers.string
    before: Numbers = ()
    found: re.Match[str] | None = numbers
    while found:
        first = _completed(_numbers(found["first"], unit), before if unit == "reference" else ())
        if not first or (before and is_year(found["first"])):
            return
        last = _range_end(first, _numbers(found["last"], unit)) if found["last"] else first
        yield start, found.end(), Place(unit, first, last, text[start : found.end()].strip(" ,"))
        start, before, found = found.end(), first, _NEXT_IN_LIST.match(text, found.end())


def _spelled_place(text: str, label: re.Match[str], unit: str) -> Located | None:
    """Such as "Chapter Three" or "the third chapter"."""
    after = _NUMBER_WORD.match(text, label.end())
    before = _WORD_BEFORE.search(text, max(0, label.start() - _LONGEST_NUMBER_WORD), label.start())
    is_ambiguous = before and before[1].lower() in listed("ambiguous_number_words")
    is_ordinal = unit in _UNITS_AFTER_ORDINALS and not is_ambiguous
    for word in (after if len(label[0]) > 2 else None, before if is_ordinal else None):
        if word and word[1].isascii() and len(word[1]) > 2 and (value := word_value(word[1])):
            start, end = min(word.start(1), label.start()), max(word.end(1), label.end())
            return start, end, Place(unit, (value,), (value,), text[start:end])
    return None


def _numbers(text: str, unit: str) -> Numbers:
    if unit in ("page", "number") and text.isalpha():
        return page_number(text) or ()
    return tuple(numbers_in(text))


def _completed(short: Numbers, whole: Numbers) -> Numbers:
    return short and whole[: max(0, len(whole) - len(short))] + short


def _range_end(first: Numbers, written: Numbers) -> Numbers:
    """The 58 of "3.1.56–58" is 3.1.58, and the 63 of "254–63" is 263."""
    last = _completed(written, first) or first
    if last < first and len(last) == len(first):
        digits = str(last[-1])
        last = (*last[:-1], int(str(first[-1])[: -len(digits)] + digits))
    return max(first, last)


@cache
def _units() -> dict[str, str]:
    return {word: unit for unit, words in table("cited_units") for word in words.split()}

"""The books of scripture, under the names that references give them."""

import re
from collections.abc import Iterator
from functools import cache

from . import all_languages, words_of_any_language
from .labels import unit_of
from .numerals import numeral_value, word_value

_NUMBERED = "N "  # how the data marks a name that takes a number
_HIGHEST_NUMBER = 5
_MOST_WORDS_IN_NAME = 3
_WORD = re.compile(r"(\d+)(?:st|nd|rd|th)?|([^\W\d_]+)")
# "5:5", "005:005" and "{5:5}", perhaps after the number of the book, as in "40:005:005".
CHAPTER_AND_VERSE = re.compile(
    r"(?<!\S)[\[{(]?(?:\d\d:(?=\d{3}:\d{3}))?(\d{1,3}):(\d{1,3})[\]}).:]?(?:\s+|\Z)"
)


def scripture_book(name: str) -> str | None:
    """The conventional name of a book: `Matt.` gives `Matthew`, and `I Tim` gives `1 Timothy`."""
    words = _words(name)
    number = _book_number(words[0]) if len(words) > 1 else None
    key = (number, " ".join(words[1:] if number else words))
    return _books("scripture_books").get(key) or _books("scripture_abbreviations").get(key)


def scripture_book_in(title: str) -> str | None:
    """The book that a title such as `The First Epistle of Paul to Timothy` or `John 3` names.

    A title with any other words, such as `John the Baptist`, names none.
    """
    books, words = _books("scripture_books"), _words(title)
    if not all(map(_belongs_in_title, words)):
        return None
    for start in range(len(words)):
        number = next(filter(None, map(_book_number, reversed(words[:start]))), None)
        for length in range(_MOST_WORDS_IN_NAME, 0, -1):
            name = " ".join(words[start : start + length])
            if book := books.get((number, name)) or books.get((None, name)):
                return book
    return None


def _belongs_in_title(word: str) -> bool:
    return word in _title_words() or bool(unit_of(word) or word_value(word) or numeral_value(word))


@cache
def _title_words() -> frozenset[str]:
    names = [word for _, name in _books("scripture_books") for word in name.split()]
    return frozenset([*names, *words_of_any_language("scripture_title_words")])


def _words(text: str) -> list[str]:
    return [digits or letters for digits, letters in _WORD.findall(text.lower())]


def _book_number(word: str) -> int | None:
    number = word_value(word) or numeral_value(word)
    return number if number and number <= _HIGHEST_NUMBER else None


@cache
def _books(key: str) -> dict[tuple[int | None, str], str]:
    """Conventional names, by the number and the rest of each other name in one of the tables."""
    rows = [row for each in all_languages() for row in each.table(key).items()]
    names = [(book, book.removeprefix(_NUMBERED)) for book, _ in rows]
    names += [(book, other) for book, others in rows for other in others.split(", ") if other]
    return dict(spelling for book, name in names for spelling in _spellings(book, name))


def _spellings(book: str, other: str) -> Iterator[tuple[tuple[int | None, str], str]]:
    words = _words(other)
    if book.startswith(_NUMBERED):
        name = book.removeprefix(_NUMBERED)
        for number in range(1, _HIGHEST_NUMBER):
            yield (number, " ".join(words)), f"{number} {name}"
    elif words[0].isdecimal():
        yield (int(words[0]), " ".join(words[1:])), book
    else:
        yield (None, " ".join(words)), book

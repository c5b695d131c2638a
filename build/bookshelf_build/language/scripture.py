"""The books of scripture, under the names that references give them."""

import re
from collections.abc import Iterator
from functools import cache

from . import all_languages
from .numerals import numeral_value, word_value

_NUMBERED = "N "  # how the data marks a name that takes a number
_HIGHEST_NUMBER = 5
_MOST_WORDS_IN_NAME = 3
_WORD = re.compile(r"(\d+)(?:st|nd|rd|th)?|([^\W\d_]+)")


def scripture_book(name: str) -> str | None:
    """The conventional name of a book: `Matt.` gives `Matthew`, and `I Tim` gives `1 Timothy`."""
    words = _words(name)
    number = _book_number(words[0]) if len(words) > 1 else None
    key = (number, " ".join(words[1:] if number else words))
    return _books("scripture_books").get(key) or _books("scripture_abbreviations").get(key)


def scripture_book_in(title: str) -> str | None:
    """The first book that a title names in full: `The First Epistle of Paul to Timothy`."""
    books, words = _books("scripture_books"), _words(title)
    number = next(filter(None, map(_book_number, words)), None)
    for start in range(len(words)):
        for length in range(_MOST_WORDS_IN_NAME, 0, -1):
            name = " ".join(words[start : start + length])
            # A number after the name, as in "John 3", is a chapter's.
            is_numbered = any(map(_book_number, words[:start]))
            if book := (is_numbered and books.get((number, name))) or books.get((None, name)):
                return book
    return None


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

"""Places as people cite them: find "Hamlet 3.1" or "p. 43" in a book, and word a locator so."""

import re
from itertools import dropwhile, takewhile
from textwrap import shorten
from typing import NamedTuple

from bookshelf_build.language.roman import from_roman
from bookshelf_build.language.scripture import scripture_book

from .errors import BadArgument, NotFound
from .passage_range import Locator
from .shelf import Row, Shelf

_PAGE = re.compile(r"(?i)(?:(?P<book>.*?),?\s+)?(?:pages?\s+|pp?\.\s*|pp?\s+)(?P<page>\S.*)")
_NUMBERS = re.compile(
    r"(?P<name>.*?),?\s*(?P<numbers>(?:\d+|\b[IVXLCivxlc]+\b)(?:[.:]\s?(?:\d+|[IVXLCivxlc]+))*)"
    r"(?:[-–][\d.:]+)?\.?"
)
_UNIT_NAME = re.compile(r"(?i)(?P<book>.*?),?\s*(?:\b(?:art|sec)[a-z]*\.?|§)")
_OWN_NUMBERS = re.compile(r"\d+(?:[.:]\d+)*\Z")
_MOST_DIGITS = 9
_LONGEST_HEADING = 90
_LAST_NUMBER = re.compile(r"(?<=[.: ])\d+\Z")


class Place(NamedTuple):
    book: Row
    start: int
    stop: int


def describe_place(place: Locator) -> str:
    """Such as "3.1.56–57 (Hamlet), pp. 43–44"."""
    where = reference_range(place) or _under_headings(place)
    spoken = f"{where} ({place['speaker']})" if place["speaker"] else where
    return ", ".join(filter(None, [spoken, page_range(place)]))


def _under_headings(place: Locator) -> str:
    """The chapter, and the innermost heading if that says more. A bare "IV" says too little."""
    title = place["chapter_title"]
    inner = [each for each in place["headings"][-1:] if each.casefold() not in title.casefold()]
    chapter = f"Chapter {title}" if _numbers(title.removesuffix(".")) else title
    return ", ".join(shorten(each, _LONGEST_HEADING, placeholder="…") for each in [chapter, *inner])


def page_range(place: Locator) -> str | None:
    if place["page"] and place["end_page"]:
        return f"pp. {place['page']}–{place['end_page']}"
    return place["page"] and f"p. {place['page']}"


def reference_range(place: Locator) -> str | None:
    """What the end shares with the start is said once: "Psalms 23:1–2"."""
    first, last = place["reference"], place["end_reference"]
    if not (first and last):
        return first
    if _LAST_NUMBER.sub("", first) == _LAST_NUMBER.sub("", last) and (
        number := _LAST_NUMBER.search(last)
    ):
        return f"{first}–{number[0]}"
    return f"{first}–{last}"


def find_place(shelf: Shelf, text: str, book_id: str | None = None) -> Place:
    """The place that "Matthew 5:5", "Hamlet III.i" or "Emma p. 43" names.

    With `book_id`, the book's name may be left out. Any other text raises an OperationError.
    """
    text = " ".join(text.split())
    if cited := _PAGE.fullmatch(text):
        return _page(shelf, _named_book(shelf, book_id, cited["book"]), cited["page"])
    cited = _NUMBERS.fullmatch(text)
    if not cited or not (numbers := _numbers(cited["numbers"])):
        raise BadArgument(f"{text!r} is not a reference such as 3.1 or Matthew 5:5, nor a page.")
    name = cited["name"]
    if scripture := scripture_book(name):
        ids = [book_id] if book_id else [row["id"] for row in shelf.rows("books_in_verses")]
        for book in map(shelf.book, ids):
            if found := _cited(shelf, book, f"{scripture} ", numbers):
                return found
        raise _no_place(f"{scripture} {':'.join(map(str, numbers))}", book_id or "this library")
    unit = _UNIT_NAME.fullmatch(name)
    book = _named_book(shelf, book_id, unit["book"] if unit else name)
    if book_id and name and not unit and shelf.book(name)["id"] != book["id"]:
        raise _no_place(text, book["title"])
    if found := _cited(shelf, book, "", numbers):
        return found
    raise _no_place(cited["numbers"], book["title"])


def _named_book(shelf: Shelf, book_id: str | None, name: str | None) -> Row:
    if wanted := book_id or name:
        return shelf.book(wanted)
    raise BadArgument("Name the book too, as in Hamlet 3.1, or give its book_id.")


def _numbers(text: str) -> list[int]:
    """Empty if any part is not a number."""
    parts = re.split(r"[.:]\s?", text)
    values = [int(part[:_MOST_DIGITS]) if part.isdecimal() else from_roman(part) for part in parts]
    return [] if None in values else [value or 0 for value in values]


def _page(shelf: Shelf, book: Row, page: str) -> Place:
    for label in (page, re.split("[-–]", page)[0]):
        for row in shelf.rows("page_of_book", book_id=book["id"], page=label):
            return Place(book, row["start"], row["start"])
    raise _no_place(f"printed page {page}", book["title"])


def _cited(shelf: Shelf, book: Row, name: str, numbers: list[int]) -> Place | None:
    """The first run of units whose numbers start with these: 3.1 is every line of that scene."""

    def is_wanted(row: Row) -> bool:
        own = _OWN_NUMBERS.search(row["reference"])
        is_named = bool(name) or ":" not in row["reference"]
        return bool(own and is_named and _numbers(own[0])[: len(numbers)] == numbers)

    units = shelf.rows("references_of_book", number=book["number"], prefix=name)
    run = list(takewhile(is_wanted, dropwhile(lambda row: not is_wanted(row), units)))
    return Place(book, run[0]["start"], run[-1]["stop"]) if run else None


def _no_place(place: str, book: str) -> NotFound:
    return NotFound(f"No {place} is marked in {book}.", code="no-such-place")

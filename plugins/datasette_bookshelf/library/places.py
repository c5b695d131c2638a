"""Places as people cite them: find "Hamlet 3.1" or "p. 43" in a book, and word a locator so."""

import re
from itertools import groupby
from textwrap import shorten
from typing import NamedTuple

from bookshelf_build.language.labels import label_of, name_of_division
from bookshelf_build.language.numerals import BARE_NUMBER, numeral_value
from bookshelf_build.language.scripture import scripture_book, scripture_book_in
from bookshelf_build.text.fold import words
from bookshelf_build.text.titles import TitleFit, title_fit

from .errors import BadArgument, NotFound
from .lookup import books_meant
from .memory import remembered
from .passage_range import Locator, PassageRange
from .shelf import Row, Shelf

_PAGE = re.compile(r"(?i)(?:(?P<book>.*?),?\s+)?(?:pages?\s+|pp?\.\s*|pp?\s+)(?P<page>\S.*)")
_NUMBERS = re.compile(
    r"(?P<name>.*?),?\s*(?P<numbers>(?:\d+|\b[IVXLCivxlc]+\b)(?:[.:]\s?(?:\d+|[IVXLCivxlc]+))*)"
    r"(?:[-–][\d.:]+)?\.?"
)
_UNIT_NAME = re.compile(r"(?i)(?P<book>.*?),?\s*(?:\b(?:art|sec)[a-z]*\.?|§)")
_OWN_NUMBERS = re.compile(r"\d+(?:[.:]\d+)*\Z")
_UNITS_OF_A_WORK = ("act", "book", "canto")
_LONGEST_HEADING = 90
_LAST_NUMBER = re.compile(r"(?<=[.: ])\d+\Z")


class Place(NamedTuple):
    book: Row
    start: int
    stop: int


def describe_place(place: Locator) -> str:
    """Such as "3.1.56–57 (Hamlet), pp. 43–44"."""
    where = _by_reference(place) if place["reference"] else _under_headings(place)
    spoken = f"{where} ({place['speaker']})" if place["speaker"] else where
    return ", ".join(filter(None, [spoken, page_range(place)]))


def _by_reference(place: Locator) -> str:
    """A number alone says too little, and so does "3.1" in a volume of several plays."""
    first, cited = str(place["reference"]), str(reference_range(place))
    labels = [label_of(heading) for heading in place["headings"]]
    if first.isdecimal():
        is_division = any(label and str(label.number) == first for label in labels)
        line = f", lines {cited}" if place["end_reference"] else f", line {cited}"
        return _under_headings(place) + ("" if is_division else line)
    for heading, label in zip(place["headings"], labels[1:], strict=False):
        if label and label.unit in _UNITS_OF_A_WORK and _is_title_of_piece(heading, place):
            return f"{_shortened(heading)} {cited}"
    return cited


def _is_title_of_piece(heading: str, place: Locator) -> bool:
    names_book = title_fit(heading, place["book_title"], None) >= TitleFit.MAIN_TITLE
    return not (names_book or label_of(heading) or scripture_book_in(heading))


def _under_headings(place: Locator) -> str:
    """The chapter, and the innermost heading if that says more."""
    title = place["chapter_title"]
    inner = [each for each in place["headings"][-1:] if not has_phrase(title, each)]
    return ", ".join(map(_shortened, [chapter_name(title, place["book_title"]), *inner]))


def chapter_name(title: str, book_title: str) -> str:
    """A bare "IV" says too little."""
    return f"{name_of_division(book_title)} {title}" if BARE_NUMBER.fullmatch(title) else title


def has_phrase(text: str, phrase: str) -> bool:
    return f" {' '.join(words(phrase))} " in f" {' '.join(words(text))} "


def _shortened(heading: str) -> str:
    return shorten(heading, _LONGEST_HEADING, placeholder="…")


def page_range(place: Locator) -> str | None:
    if not place["page"]:
        return None
    pages = (
        f"pp. {place['page']}–{place['end_page']}" if place["end_page"] else f"p. {place['page']}"
    )
    return f"{pages} of the copy {place['page_from']}" if place["page_from"] else pages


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
        book = _named_book(shelf, book_id, cited["book"])
        if cited["book"] and not _is_called(shelf, book, cited["book"]):
            raise _no_place(text, book["title"])
        return _page(shelf, book, cited["page"])
    cited = _NUMBERS.fullmatch(text)
    if not cited or not (numbers := numbers_in(cited["numbers"])):
        raise BadArgument(f"{text!r} is not a reference such as 3.1 or Matthew 5:5, nor a page.")
    name = cited["name"]
    if scripture := scripture_book(name):
        ids = [book_id] if book_id else books_in_verses(shelf)
        for book in map(shelf.book, ids):
            if found := _cited(shelf, book, f"{scripture} ", numbers):
                return found[0]
        raise _no_place(f"{scripture} {':'.join(map(str, numbers))}", book_id or "this library")
    unit = _UNIT_NAME.fullmatch(name)
    name = unit["book"] if unit else name
    book = _named_book(shelf, book_id, name)
    found = _cited(shelf, book, "", numbers)
    if book_id and name:
        in_piece = [each for each in found if _is_under_heading(shelf, each, name)]
        if in_piece or not _is_called(shelf, book, name):
            found = in_piece
    if len(found) > 1:
        raise BadArgument(
            f"{len(found)} works in {book['title']} have a {cited['numbers']}.",
            code="ambiguous-place",
            hint="Give the volume as book_id, and put the work’s title before the numbers.",
        )
    if not found:
        raise _no_place(text if book_id else cited["numbers"], book["title"])
    return found[0]


@remembered
def books_in_verses(shelf: Shelf) -> list[str]:
    """The ids of the books that are cited by chapter and verse, the best first."""
    return [row["id"] for row in shelf.rows("books_in_verses")]


def _is_called(shelf: Shelf, book: Row, name: str) -> bool:
    return any(each["id"] == book["id"] for each in books_meant(shelf, name))


def _is_under_heading(shelf: Shelf, place: Place, name: str) -> bool:
    around = PassageRange.covering(shelf, place.book["id"], place.start, place.start + 1)
    sections = around.sections_at(place.start - around.start)
    return any(has_phrase(section["title"], name) for section in sections)


def _named_book(shelf: Shelf, book_id: str | None, name: str | None) -> Row:
    if wanted := book_id or name:
        return shelf.book(wanted)
    raise BadArgument("Name the book too, as in Hamlet 3.1, or give its book_id.")


def numbers_in(text: str) -> list[int]:
    """Those of "3.1.56" or "III. i". Empty if any part is not a number."""
    values = list(map(numeral_value, re.split(r"[.:,]\s?", text)))
    return [] if None in values else [value or 0 for value in values]


def _page(shelf: Shelf, book: Row, page: str) -> Place:
    for label in (page, re.split("[-–]", page)[0]):
        for row in shelf.rows("page_of_book", book_id=book["id"], page=label):
            return Place(book, row["start"], row["start"])
    raise _no_place(f"printed page {page}", book["title"])


def _cited(shelf: Shelf, book: Row, name: str, numbers: list[int]) -> list[Place]:
    """Each run of units whose numbers start with these: 3.1 is every line of that scene."""

    def is_wanted(row: Row) -> bool:
        own = _OWN_NUMBERS.search(row["reference"])
        is_named = bool(name) or ":" not in row["reference"]
        return bool(own and is_named and numbers_in(own[0])[: len(numbers)] == numbers)

    units = shelf.rows("references_of_book", number=book["number"], prefix=name)
    runs = [list(run) for wanted, run in groupby(units, is_wanted) if wanted]
    return [Place(book, run[0]["start"], run[-1]["stop"]) for run in runs]


def _no_place(place: str, book: str) -> NotFound:
    return NotFound(f"No {place} is marked in {book}.", code="no-such-place")

"""Queries that name what they want, and need no search: a cited place, or a whole book."""

import re
from contextlib import suppress
from typing import TypedDict, cast

from bookshelf_build.language import language, words_of_any_language
from bookshelf_build.text.fold import words
from bookshelf_build.text.titles import TitleFit, title_fit

from ..library.errors import OperationError
from ..library.lookup import books_titled, have_same_author
from ..library.passage_range import book_url
from ..library.places import Place, find_place
from ..library.shelf import Row, Shelf
from .matches import Books

MOST_CHAPTERS_LISTED = 200
MOST_PLACE_CHARACTERS = 200
MOST_EDITIONS = 12
_ENDS_LIKE_A_PLACE = re.compile(
    r"(?:\d|\b[IVXLCivxlc]+[.:][IVXLCivxlc]+|\bpp?\. ?[ivxlc]+)\.?\s*\Z"
)
_ENDS_WITH_PAGE_OR_VERSE = re.compile(r"(?:\bpp?\. ?|\d[.:])\d+\s*\Z")
_SEARCH_SYNTAX = re.compile(r"[\"“”*]|\b(?:OR|NOT|NEAR)\b|(?<!\S)-")


class Overview(TypedDict):
    book_id: str
    book_title: str
    authors: list[str]
    description: str | None
    contents: list[Row]  # the `n` and `title` of the first chapters, without front and back matter
    chapters: int  # how many such chapters there are
    url: str


def cited_places(shelf: Shelf, text: str, books: Books) -> list[Place]:
    """The place that a query such as "Hamlet 3.1" names, in each searched edition that marks it.

    The best copy comes first.
    """
    if len(text) > MOST_PLACE_CHARACTERS or not _ENDS_LIKE_A_PLACE.search(text):
        return []
    if _SEARCH_SYNTAX.search(text) or text.strip().isdecimal():
        return []
    places = []
    for book in _editions_meant(shelf, text, books):
        with suppress(OperationError):
            places.append(find_place(shelf, text, book["id"]))
    return places


def looks_like_a_citation(text: str) -> bool:
    return bool(_ENDS_WITH_PAGE_OR_VERSE.search(text))


def book_asked_about(shelf: Shelf, text: str, books: Books) -> Row | None:
    """The book of a question such as "What is Emma about?", or "What is this book about?"."""
    folded = words(text)
    if len(folded) < 2:
        return None
    for row in shelf.rows("word_languages"):
        for pattern in language(row["language"]).words("overview_questions"):
            asked = re.fullmatch(pattern, " ".join(folded))
            if asked and (book := _book_called(shelf, asked[1], books)):
                return book
    return None


def body_chapters(shelf: Shelf, book: Row) -> list[Row]:
    chapters = shelf.rows("chapter_ranges", number=book["number"])
    return [chapter for chapter in chapters if chapter["kind"] == "body"]


def overview(shelf: Shelf, book: Row, chapters: list[Row]) -> Overview:
    return Overview(
        book_id=book["id"],
        book_title=book["title"],
        authors=book["authors"],
        description=book["description"],
        contents=[{"n": c["n"], "title": c["title"]} for c in chapters[:MOST_CHAPTERS_LISTED]],
        chapters=len(chapters),
        url=book_url(shelf, book["id"]),
    )


def _editions_meant(shelf: Shelf, text: str, books: Books) -> list[Row]:
    """Those of the book that a citation names, or else of the one book that is searched."""
    try:
        meant = [find_place(shelf, text).book]
    except OperationError as error:
        named = error.details["suggestions"] if error.code == "ambiguous-book" else []
        meant = _with_copies(shelf, cast(list[str], named))
    meant = [book for book in meant if books is None or book["number"] in books]
    return _if_one_book(meant) or _searched_editions(shelf, books)


def _with_copies(shelf: Shelf, ids: list[str]) -> list[Row]:
    copies = [row["id"] for each in ids for row in shelf.rows("copies_of_book", book_id=each)]
    return list(map(shelf.book, dict.fromkeys(ids + copies)))


def _book_called(shelf: Shelf, name: str, books: Books) -> Row | None:
    if name in (" ".join(words(each)) for each in words_of_any_language("this_book")):
        editions = _searched_editions(shelf, books)
    else:
        titled = map(shelf.book, books_titled(shelf, name))
        editions = _if_one_book([b for b in titled if books is None or b["number"] in books])
    return max(editions, key=lambda book: bool(book["description"]), default=None)


def _searched_editions(shelf: Shelf, books: Books) -> list[Row]:
    """Empty unless all that is searched is one book, in one file or several."""
    most = MOST_EDITIONS + 1
    rows = shelf.rows("some_books", books=books and books[:most], limit=most)
    return _if_one_book([shelf.book(row["id"]) for row in rows]) if len(rows) < most else []


def _if_one_book(books: list[Row]) -> list[Row]:
    """These books, the best copy first, if they are copies or editions of one. Otherwise none."""

    def is_same(a: Row, b: Row) -> bool:
        is_copy = a["work"] is not None and a["work"] == b["work"]
        fit = max(title_fit(x["title"], y["title"], y["language"]) for x, y in ((a, b), (b, a)))
        return is_copy or (fit >= TitleFit.MAIN_TITLE and have_same_author(a, b))

    if not all(is_same(books[0], book) for book in books[1:]):
        return []
    return sorted(books, key=lambda book: not book["sha256"].startswith(book["work"] or ""))

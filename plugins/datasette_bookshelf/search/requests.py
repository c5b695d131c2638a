"""Queries that name what they want, and need no search: a cited place, or a whole book."""

import re
from typing import TypedDict

from bookshelf_build.language import language, words_of_any_language
from bookshelf_build.text.fold import words

from ..library.errors import OperationError
from ..library.lookup import books_titled, have_same_author
from ..library.passage_range import book_url
from ..library.places import Place, find_place
from ..library.shelf import Row, Shelf
from .matches import Books

MOST_CHAPTERS_LISTED = 200
MOST_PLACE_CHARACTERS = 200
_ENDS_LIKE_A_PLACE = re.compile(
    r"(?:\d|\b[IVXLCivxlc]+[.:][IVXLCivxlc]+|\bpp?\. ?[ivxlc]+)\.?\s*\Z"
)
_SEARCH_SYNTAX = re.compile(r"[\"“”*]|\b(?:OR|NOT|NEAR)\b|(?<!\S)-")


class Overview(TypedDict):
    book_id: str
    book_title: str
    authors: list[str]
    description: str | None
    contents: list[Row]  # the `n` and `title` of the first chapters, without front and back matter
    chapters: int  # how many such chapters there are
    url: str


def cited_place(shelf: Shelf, text: str, books: Books) -> Place | None:
    """The place that a query such as "Hamlet 3.1" names, if the books that are searched mark it."""
    if len(text) > MOST_PLACE_CHARACTERS or not _ENDS_LIKE_A_PLACE.search(text):
        return None
    if _SEARCH_SYNTAX.search(text) or text.strip().isdecimal():
        return None
    only = _only_book(shelf, books)
    try:
        place = find_place(shelf, text, only["id"] if only else None)
    except OperationError:
        return None
    return place if books is None or place.book["number"] in books else None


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


def _book_called(shelf: Shelf, name: str, books: Books) -> Row | None:
    if name in (" ".join(words(each)) for each in words_of_any_language("this_book")):
        return _only_book(shelf, books)
    titled = map(shelf.book, books_titled(shelf, name))
    editions = [book for book in titled if books is None or book["number"] in books]
    if not all(have_same_author(editions[0], book) for book in editions[1:]):
        return None
    return max(editions, key=lambda book: bool(book["description"]), default=None)


def _only_book(shelf: Shelf, books: Books) -> Row | None:
    rows = shelf.rows("first_two_books", books=books and books[:2])
    return shelf.book(rows[0]["id"]) if len(rows) == 1 else None

"""The two tools that clients written for Calibre expect."""

import re
from difflib import SequenceMatcher
from typing import Annotated, TypedDict

from bookshelf_build.text import fold
from bookshelf_build.text.isbn import isbn13
from bookshelf_build.text.markup import one_line

from ..library.errors import BadArgument
from ..library.links import resolve_ref
from ..library.passage_range import PassageRange
from ..library.places import page_range
from ..library.shelf import Row, Shelf
from ..operations.arguments import SearchQuery
from ..operations.catalogue import list_books
from ..operations.operation import About, operation
from ..operations.searching import find
from ..search.syntax import MAX_QUERY_CHARACTERS

SNIPPET_CHARACTERS = 240
# Markup takes room, so this many times an excerpt's length is read on each side.
_REACH = 2
_LIKE_AN_ISBN = re.compile(r"(?:ISBN\S*\s)?\s*\d(?:[-‐‑– ]?[\dX]){9,12}", re.IGNORECASE)
_NOT_FOUND = " (the words were not found)"
_PARTLY_FOUND = " (only some of the words were found)"
_PART_WORD_AT_START = re.compile(r"\A\S{1,40}\s+")
_PART_WORD_AT_END = re.compile(r"\s+\S{0,40}\Z")


class Book(TypedDict):
    book_id: int | str
    title: str
    isbn: str | None


class Hit(Book):
    snippet: str


class Hits(TypedDict):
    hits: list[Hit]


class Excerpt(Book):
    text: str
    source_hint: str


@operation
def calibre_fulltext_search(
    shelf: Shelf,
    query: SearchQuery,
    limit: Annotated[int, About("The most hits to return.", least=1, most=100)] = 10,
) -> Hits:
    """Search the library's titles, ISBNs, comments and full text.

    To read more of a hit, pass its isbn (or its book_id) and some words of its snippet to
    calibre_get_excerpt.
    """
    if not query.strip():
        return Hits(hits=[])
    # Apart, the groups of an ISBN's digits would match any passage with a number in it.
    in_text = f'"{query}"' if _LIKE_AN_ISBN.fullmatch(query.strip()) else query
    passages = find(shelf, in_text, limit=limit)["hits"]
    # Books that match by their metadata come first, but leave half the room to the text.
    room = max(limit - len(passages), (limit + 1) // 2)
    books = [shelf.book(book["id"]) for book in list_books(shelf, query, limit=room)["books"]]
    hits = [
        Hit(**_named(book), snippet=one_line(_from_comments(book, query, SNIPPET_CHARACTERS)))
        for book in books
    ]
    for passage in passages[: limit - len(hits)]:
        hits.append(Hit(**_named(shelf.book(passage["book_id"])), snippet=passage["snippet"]))
    return Hits(hits=hits)


@operation
def calibre_get_excerpt(
    shelf: Shelf,
    isbn: Annotated[str, About("The ISBN. For a book with none, a hit's book_id or the title.")],
    around: Annotated[
        str | None, About("Words to find in the book.", most=MAX_QUERY_CHARACTERS - 2)
    ] = None,
    max_chars: Annotated[int, About("The most characters.", least=200, most=8000)] = 1500,
) -> Excerpt:
    """Read an excerpt of a book: around some words, or else from its opening.

    A book with no text gives its comments. source_hint says where the excerpt is from.
    """
    book = _book(shelf, isbn)
    text, hint = _excerpt(shelf, book, " ".join(fold.words(around or "")), max_chars)
    return Excerpt(**_named(book), text=text, source_hint=hint)


def _named(book: Row) -> Book:
    return Book(book_id=book["calibre_id"] or book["id"], title=book["title"], isbn=book["isbn"])


def _book(shelf: Shelf, name: str) -> Row:
    books = []
    if isbn := isbn13(name):
        # Several records can hold one edition. Any that has text will do.
        books = [book for book in list_books(shelf, isbn)["books"] if book["isbn"] == isbn]
        books.sort(key=lambda book: (book["status"] == "no_text", book["status"] == "review"))
    elif name.isdecimal():
        books = shelf.rows("books_by_calibre_id", calibre_id=name)
        if len(books) > 1:
            ids = ", ".join(book["id"] for book in books)
            raise BadArgument(f"Several Calibre libraries have a book {name}. Use one of: {ids}.")
    return shelf.book(books[0]["id"] if books else name)


def _excerpt(shelf: Shelf, book: Row, words: str, length: int) -> tuple[str, str]:
    """The text and its hint. The very words come first, then all of them, then some."""
    in_comments = set(words.split()) <= set(fold.words(_comments(book)))
    comments = _from_comments(book, words, length), "comments" if book["description"] else "title"
    if not book["characters"]:
        return comments[0], comments[1] + ("" if in_comments else _NOT_FOUND)
    if not words:
        return _from_text(shelf, book, None, length)
    words = words[: MAX_QUERY_CHARACTERS - 2]
    found = find(shelf, f'"{words}"', book["id"], limit=1)
    if not found["hits"] and in_comments:
        return comments
    if not found["hits"]:
        found = find(shelf, words, book["id"], limit=1)
    position = resolve_ref(shelf, found["hits"][0]["ref"])[1] if found["hits"] else None
    text, hint = _from_text(shelf, book, position, length)
    if position is None:
        return text, hint + _NOT_FOUND
    return text, hint + (_PARTLY_FOUND if found["relaxed"] else "")


def _from_text(shelf: Shelf, book: Row, position: int | None, length: int) -> tuple[str, str]:
    chapters = shelf.chapters(book)
    if position is None:
        position = next((each for each in chapters if each["kind"] == "body"), chapters[0])["start"]
    chapter = next(each for each in chapters if position < each["stop"])
    start = max(chapter["start"], position - length * _REACH)
    stop = min(chapter["stop"], position + length * _REACH)
    around = PassageRange.covering(shelf, book["id"], start, stop)
    inside = position - around.start
    before = around.plain(start - around.start, inside)
    after = around.plain(inside, stop - around.start)
    hint = ", ".join(filter(None, [chapter["title"], page_range(around.locator(inside, inside))]))
    return _window(before + after, len(before), length), hint


def _comments(book: Row) -> str:
    return str(book["description"] or book["title"])


def _from_comments(book: Row, words: str, length: int) -> str:
    """Around the longest run of these words that the comments have."""
    text = _comments(book)
    matcher = SequenceMatcher(None, fold.words(text), fold.words(words), autojunk=False)
    run = matcher.find_longest_match()
    return _window(text, fold.spans(text)[run.a][0] if run.size else 0, length)


def _window(text: str, position: int, length: int) -> str:
    """At most `length` characters, in whole words, with the position a third of the way in."""
    start = max(0, min(position - length // 3, len(text) - length))
    window = text[start : start + length]
    if start and not text[start - 1].isspace():
        window = _PART_WORD_AT_START.sub("", window)
    if text[start + length : start + length + 1].strip():
        window = _PART_WORD_AT_END.sub("", window)
    return window.strip()

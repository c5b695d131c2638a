"""The two tools that clients written for Calibre expect."""

import re
from typing import Annotated, TypedDict

from bookshelf_build.text import fold
from bookshelf_build.text.isbn import isbn13
from bookshelf_build.text.markup import one_line

from ..errors import BadArgument
from ..operations.arguments import SearchQuery
from ..operations.catalogue import list_books
from ..operations.operation import About, operation
from ..operations.searching import find
from ..search.syntax import MAX_QUERY_CHARACTERS
from ..shelf import Row, Shelf
from ..stretch import Stretch, resolve_ref

SNIPPET_CHARACTERS = 240
# Markup takes room, so this many times an excerpt's length is read on each side.
_REACH = 2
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
    passages = find(shelf, query, limit=limit)["hits"]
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
    position = _position_of(shelf, book, around) if around and book["characters"] else None
    in_comments = _place_in(book["description"] or "", around or "") is not None
    if not book["characters"] or (position is None and in_comments):
        text = _from_comments(book, around or "", max_chars)
        hint = "comments" if book["description"] else "title"
    else:
        text, hint = _from_text(shelf, book, position, max_chars)
    if around and position is None and not in_comments:
        hint += " (the words were not found)"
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


def _position_of(shelf: Shelf, book: Row, words: str) -> int | None:
    """Where the book has these very words, or else where it comes nearest."""
    phrase = " ".join(fold.words(words))[: MAX_QUERY_CHARACTERS - 2]
    for query in (f'"{phrase}"', words):
        for hit in find(shelf, query, book["id"], limit=1)["hits"]:
            return resolve_ref(shelf, hit["ref"])[1]
    return None


def _from_text(shelf: Shelf, book: Row, position: int | None, length: int) -> tuple[str, str]:
    chapters = shelf.chapters(book)
    if position is None:
        position = next((each for each in chapters if each["kind"] == "body"), chapters[0])["start"]
    chapter = next(each for each in chapters if position < each["stop"])
    start = max(chapter["start"], position - length * _REACH)
    stop = min(chapter["stop"], position + length * _REACH)
    stretch = Stretch.covering(shelf, book["id"], start, stop)
    inside = position - stretch.start
    before = stretch.plain(start - stretch.start, inside)
    after = stretch.plain(inside, stop - stretch.start)
    page = stretch.locator(inside, inside)["page"]
    hint = f"{chapter['title']}, p. {page}" if page else chapter["title"]
    return _window(before + after, len(before), length), hint


def _from_comments(book: Row, words: str, length: int) -> str:
    text = book["description"] or book["title"]
    return _window(text, _place_in(text, words) or 0, length)


def _place_in(text: str, words: str) -> int | None:
    """Where a short text has the longest of these words that it has at all."""
    held = fold.words(text)
    shared = [word for word in fold.words(words) if word in held]
    return fold.spans(text)[held.index(max(shared, key=len))][0] if shared else None


def _window(text: str, position: int, length: int) -> str:
    """At most `length` characters, in whole words, with the position a third of the way in."""
    start = max(0, min(position - length // 3, len(text) - length))
    window = text[start : start + length]
    if start and not text[start - 1].isspace():
        window = _PART_WORD_AT_START.sub("", window)
    if text[start + length : start + length + 1].strip():
        window = _PART_WORD_AT_END.sub("", window)
    return window.strip()

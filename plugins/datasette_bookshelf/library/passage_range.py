"""Consecutive passages of one book, and the locator of any place in them."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import TypedDict
from urllib.parse import quote

from bookshelf_build.text import fold
from bookshelf_build.text.format import PASSAGES_PER_BOOK
from bookshelf_build.text.markup import BLOCK_BREAK, page_at, plain

from .errors import BadArgument, NotFound
from .shelf import Row, Shelf

_REF = re.compile(r"([0-9a-f]{12})-([0-9]{1,12})")


class Locator(TypedDict):
    ref: str
    book_id: str
    book_title: str
    authors: list[str]
    n: int
    chapter_title: str
    page: str | None
    url: str


class PassageRange:
    """Positions are counted from the start of `text`, which is `start` characters into the book."""

    def __init__(self, shelf: Shelf, first: int, last: int) -> None:
        self.shelf = shelf
        self.passages = shelf.rows("passages_between", first=first, last=last)
        self.text = "".join(passage["text"] for passage in self.passages)
        self.start: int = self.passages[0]["start"]

    @classmethod
    def around(
        cls, shelf: Shelf, passage_id: int, before: int = 0, after: int = 0
    ) -> "PassageRange":
        """A passage with some of its neighbours."""
        first = passage_id - passage_id % PASSAGES_PER_BOOK
        last = first + PASSAGES_PER_BOOK - 1
        return cls(shelf, max(first, passage_id - before), min(last, passage_id + after))

    @classmethod
    def covering(cls, shelf: Shelf, book_id: str, start: int, stop: int) -> "PassageRange":
        """The passages that hold these characters of a book."""
        first, last = (
            shelf.rows("passage_at", book_id=book_id, position=position)[0]["id"]
            for position in (start, max(start, stop - 1))
        )
        return cls(shelf, first, last)

    @cached_property
    def words(self) -> list[str]:
        return fold.words(self.text)

    @property
    def words_in_first(self) -> int:
        """How many of the words are the first passage's."""
        return len(fold.words(self.passages[0]["text"]) if self.passages[1:] else self.words)

    @cached_property
    def spans(self) -> list[fold.Span]:
        return fold.spans(self.text)

    @property
    def starts_book(self) -> bool:
        return self.start == 0

    @property
    def ends_book(self) -> bool:
        return bool(self.start + len(self.text) >= self.passages[0]["characters"])

    def plain(self, start: int, end: int) -> str:
        return plain(self.text, start, end)

    def between(self, start: int, stop: int) -> str:
        """The Markdown between two places in the book."""
        return self.text[start - self.start : stop - self.start]

    def passage_at(self, position: int) -> Row:
        index = bisect_right(self.passages, self.start + position, key=lambda row: row["start"])
        return self.passages[index - 1]

    def locator(self, start: int, end: int) -> Locator:
        passage = self.passage_at(start)
        inside = self.start + start - passage["start"]
        paragraph = passage["paragraph"] + passage["text"].count(BLOCK_BREAK, 0, inside)
        mark = f"?mark={self.start + start}-{self.start + end}"
        chapter = chapter_url(self.shelf, passage["book_id"], passage["n"])
        return Locator(
            ref=f"{passage['key']}-{self.start + start}",
            book_id=passage["book_id"],
            book_title=passage["book_title"],
            authors=passage["authors"],
            n=passage["n"],
            chapter_title=passage["chapter_title"],
            page=page_at(passage["text"], inside, passage["page"]),
            url=f"{chapter}{mark}#p{paragraph}",
        )


def book_url(shelf: Shelf, book_id: str) -> str:
    return f"{shelf.base_url}-/books/book/{quote(book_id)}"


def chapter_url(shelf: Shelf, book_id: str, n: int) -> str:
    return f"{shelf.base_url}-/books/read/{quote(book_id)}/{n}"


def resolve_ref(shelf: Shelf, ref: str) -> tuple[Row, int]:
    """The book that a ref points into, and how many characters in."""
    parts = _REF.fullmatch(ref.strip())
    if not parts:
        raise BadArgument(
            f"ref {ref!r} is not a ref. Copy one from a result of find or verify_quote."
        )
    for found in shelf.rows("book_by_key", key=parts[1]):
        book = shelf.book(found["id"])
        if int(parts[2]) < book["characters"]:
            return book, int(parts[2])
    raise NotFound(f"ref {ref!r} is not in this library; its book may have changed. Search again.")

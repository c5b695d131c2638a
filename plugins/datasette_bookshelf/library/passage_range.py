"""Consecutive passages of one book, and the locator of any place in them."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple, TypedDict
from urllib.parse import quote

from bookshelf_build.text import fold
from bookshelf_build.text.format import PASSAGES_PER_BOOK
from bookshelf_build.text.markup import BLOCK_BREAK, MARKER, page_at, plain

from .anchors import Highlight, anchor_of
from .copies import InCopies, find_in_copies
from .shelf import Row, Shelf

# A place is where its words are, whatever markers and marks stand at its edges.
_BEFORE_FIRST_WORD = re.compile(rf"(?:{MARKER.pattern}|[\W_])*+(?=\w)")
_HEADINGS = re.compile(rf"(?:#+ .*{BLOCK_BREAK})+(?:{MARKER.pattern}\s*)*")
_AFTER_LAST_WORD = re.compile(rf"(?:{MARKER.pattern}\s*){{1,9}}\Z")


class Locator(TypedDict):
    ref: str
    book_id: str
    book_title: str
    authors: list[str]
    n: int
    chapter_title: str
    headings: list[str]
    page: str | None
    end_page: str | None
    reference: str | None
    end_reference: str | None
    speaker: str | None
    copies: list[str]  # the ids of the work's other books that hold these words
    page_from: str | None  # the one of them that `page` is of, if this book prints none here
    url: str


class Aside(NamedTuple):
    """A speaker's name or a stage direction: printed among the words, but not spoken."""

    start: int
    end: int
    kind: str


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

    def word_end(self, position: int) -> int:
        """Where the first word at or after a position ends."""
        first = fold.spans(self.text[position:], most=1)
        return position + (first[0][1] if first else 1)

    def passage_at(self, position: int) -> Row:
        index = bisect_right(self.passages, self.start + position, key=lambda row: row["start"])
        return self.passages[index - 1]

    @cached_property
    def asides(self) -> list[Aside]:
        return [
            Aside(max(0, row["start"] - self.start), row["stop"] - self.start, row["kind"])
            for row in self.shelf.rows("asides_between", **self._bounds)
        ]

    def sections_at(self, position: int) -> list[Row]:
        """The sections around a place, outermost first, with `title`, `kind` and `author`."""
        return self._overlapping("section", position, position + 1)

    def cautions(self, start: int, end: int) -> list[str]:
        return list(dict.fromkeys(self._titles("caution", start, end)))

    def speakers(self, start: int, end: int) -> list[str]:
        """Everybody who speaks in this range, in order."""
        return list(dict.fromkeys(self._titles("speech", start, end)))

    def reference_at(self, position: int) -> str | None:
        return self._title_at("reference", position)

    def locator(self, start: int, end: int) -> Locator:
        passage = self.passage_at(start)
        inside = self.start + start - passage["start"]
        paragraph = passage["paragraph"] + passage["text"].count(BLOCK_BREAK, 0, inside)
        first_word = _BEFORE_FIRST_WORD.match(self.text, start, end)
        first = first_word.end() if first_word else start
        last = max(first, start + len(_AFTER_LAST_WORD.sub("", self.text[start:end]).rstrip()) - 1)
        page, end_page = self._page_at(first), self._page_at(last)
        if page is None and (headings := _HEADINGS.match(self.text, self._line_start(first), last)):
            page = self._page_at(headings.end())  # a book's first marker follows its heading
        copies = self._in_copies(first, end, wants_page=page is None)
        if copies.page_from:
            page, end_page = copies.page, copies.end_page
        reference, end_reference = self.reference_at(first), self.reference_at(last)
        anchor = anchor_of(passage["text"], inside)
        mark = Highlight.of(self.text, start, end, self.start)
        chapter = chapter_url(self.shelf, passage["book_id"], passage["n"])
        return Locator(
            ref=f"{passage['key']}-{self.start + start}-{anchor}",
            book_id=passage["book_id"],
            book_title=passage["book_title"],
            authors=passage["authors"],
            n=passage["n"],
            chapter_title=passage["chapter_title"],
            headings=[section["title"] for section in self.sections_at(first) if section["title"]],
            page=page,
            end_page=end_page if end_page != page else None,
            reference=reference,
            end_reference=end_reference if reference and end_reference != reference else None,
            speaker=self._title_at("speech", first),
            copies=copies.book_ids,
            page_from=copies.page_from,
            url=f"{chapter}?mark={mark}#p{paragraph}",
        )

    def _in_copies(self, start: int, end: int, *, wants_page: bool) -> InCopies:
        book = self.passages[0]
        if not book["has_copies"]:
            return InCopies([])
        return find_in_copies(
            self.shelf, book["number"], self.text, start, end, wants_page=wants_page
        )

    @property
    def _bounds(self) -> dict[str, int]:
        number = self.passages[0]["id"] // PASSAGES_PER_BOOK
        return {"number": number, "start": self.start, "stop": self.start + len(self.text)}

    @cached_property
    def _structure(self) -> list[Row]:
        return self.shelf.rows("structure_between", **self._bounds)

    def _overlapping(self, what: str, start: int, end: int) -> list[Row]:
        first, stop = self.start + start, self.start + max(end, start + 1)
        return [
            row
            for row in self._structure
            if row["what"] == what and row["start"] < stop and row["stop"] > first
        ]

    def _titles(self, what: str, start: int, end: int) -> list[str]:
        return [row["title"] for row in self._overlapping(what, start, end)]

    def _title_at(self, what: str, position: int) -> str | None:
        return next(iter(self._titles(what, position, position + 1)), None)

    def _line_start(self, position: int) -> int:
        return self.text.rfind("\n", 0, position) + 1

    def _page_at(self, position: int) -> str | None:
        passage = self.passage_at(position)
        return page_at(passage["text"], self.start + position - passage["start"], passage["page"])


def book_url(shelf: Shelf, book_id: str) -> str:
    return f"{shelf.base_url}-/books/book/{quote(book_id)}"


def chapter_url(shelf: Shelf, book_id: str, n: int) -> str:
    return f"{shelf.base_url}-/books/read/{quote(book_id)}/{n}"

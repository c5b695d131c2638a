"""The reader: a chapter, or one part of a very long one."""

import math
import re
from typing import NamedTuple

from datasette import Response

from ...library.errors import BadArgument, NotFound
from ...library.passage_range import PassageRange
from ...library.shelf import Row, Shelf
from ...operations.citation import cite
from .inline import Piece
from .languages import direction
from .site import Link
from .typeset import typeset
from .visit import Context, Visit, page, without_page

PART_CHARACTERS = 150_000
NEARBY_CHAPTERS = 200

_MARK = re.compile(r"([0-9]{1,12})-([0-9]{1,12})")
_POSITION = re.compile(r"[0-9]{1,12}")


class Part(NamedTuple):
    passages: list[Row]
    number: int
    out_of: int

    @property
    def markdown(self) -> Piece:
        return Piece("".join(row["text"] for row in self.passages), self.passages[0]["start"])


@page("reader", sql=("passages_between",))
def reader_page(shelf: Shelf, visit: Visit) -> Context:
    book = shelf.book(visit.part("book_id"))
    chapters = shelf.chapters(book)
    index = _index_of(chapters, int(visit.part("n")))
    chapter, mark = chapters[index], _mark(visit)
    part = _part(shelf, book, chapter, _position(visit, mark))
    markdown, site = part.markdown, visit.site
    blocks = typeset(
        markdown, part.passages[0]["paragraph"], mark, lambda n: site.url("note", book["id"], n)
    )
    visit.json_url = site.url("get_chapters.json", book_id=book["id"], spec=chapter["n"])
    at = markdown.start if part.out_of > 1 else None
    return {
        "book": book,
        "citation": cite(book)["text"],
        "chapter": chapter,
        "nearby": chapters[max(0, index - NEARBY_CHAPTERS) : index + NEARBY_CHAPTERS],
        "part": part,
        "blocks": blocks,
        "untitled": not any(block.html.startswith("<h1>") for block in blocks),
        "direction": direction(markdown.text) or "auto",
        "address": site.url("read", book["id"], chapter["n"], at=at),
        "previous": _turn(visit, book, chapters, markdown.start - 1),
        "next": _turn(visit, book, chapters, markdown.start + len(markdown.text)),
    }


@without_page
def note_redirect(shelf: Shelf, visit: Visit) -> Response:
    book_id, number = shelf.book(visit.part("book_id"))["id"], visit.part("number")
    for passage in shelf.rows("passage_with_note", book_id=book_id, number=number):
        url = visit.site.url("read", book_id, passage["n"], at=passage["start"])
        return Response.redirect(f"{url}#note-{number}")
    raise NotFound(f"This book has no note {number}.")


def _turn(visit: Visit, book: Row, chapters: list[Row], position: int) -> Link | None:
    """The link to the page that holds a position. A highlight that reaches it goes along."""
    for chapter in chapters:
        if chapter["start"] <= position < chapter["stop"]:
            at = position if chapter["stop"] - chapter["start"] > PART_CHARACTERS else None
            mark = visit.arguments["mark"] if position in _mark(visit) else None
            url = visit.site.url("read", book["id"], chapter["n"], at=at, mark=mark)
            return Link(chapter["title"], url)
    return None


def _index_of(chapters: list[Row], n: int) -> int:
    for index, chapter in enumerate(chapters):
        if chapter["n"] == n:
            return index
    raise NotFound(f"This book has chapters {chapters[0]['n']} to {chapters[-1]['n']}, not {n}.")


def _mark(visit: Visit) -> range:
    found = _MARK.fullmatch(str(visit.arguments.get("mark") or "0-0"))
    if not found or int(found[1]) > int(found[2]):
        raise BadArgument("mark must be a range of characters in the book, such as 120-180.")
    return range(int(found[1]), int(found[2]))


def _position(visit: Visit, mark: range) -> int:
    at = str(visit.arguments.get("at") or mark.start)
    if not _POSITION.fullmatch(at):
        raise BadArgument("at must be a number of characters into the book.")
    return int(at)


def _part(shelf: Shelf, book: Row, chapter: Row, position: int) -> Part:
    """A long chapter is divided evenly, and each passage goes to the part in which it starts."""
    first, stop = chapter["start"], chapter["stop"]
    count = math.ceil((stop - first) / PART_CHARACTERS)
    size = math.ceil((stop - first) / count)
    position = min(max(position, first), stop - 1)
    index = (PassageRange.covering(shelf, book["id"], position, position).start - first) // size
    start = first + index * size
    passages = PassageRange.covering(shelf, book["id"], start, min(start + size, stop)).passages
    return Part([row for row in passages if row["start"] >= start], index + 1, count)

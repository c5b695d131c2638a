"""The reader: a chapter, or one part of a very long one."""

import math
import re
from functools import partial
from typing import NamedTuple

from datasette import Response

from ...library.anchors import Highlight
from ...library.errors import BadArgument, NotFound
from ...library.links import resolve_highlight
from ...library.passage_range import PassageRange
from ...library.shelf import Row, Shelf
from ...operations.figures import figure_row
from .inline import Range
from .languages import direction
from .render import page_headers
from .site import Link
from .typeset import HtmlBlock, typeset
from .visit import Context, Visit, page, without_page

PART_CHARACTERS = 150_000
NEARBY_CHAPTERS = 200
LINES_TO_A_NUMBER = 5

_POSITION = re.compile(r"[0-9]{1,12}")


class Part(NamedTuple):
    text: PassageRange
    number: int
    out_of: int


@page("reader", sql=("passages_between",))
def reader_page(shelf: Shelf, visit: Visit) -> Context | Response:
    book = shelf.book(visit.part("book_id"))
    chapters, site = shelf.chapters(book), visit.site
    linked = Highlight.parse(str(visit.arguments.get("mark") or "0-0"))
    mark = resolve_highlight(shelf, book, linked) if linked.stop else linked
    if mark and mark != linked:
        return _redirect_to(shelf, book, mark)
    index = _index_of(chapters, int(visit.part("n")))
    chapter = chapters[index]
    part = _part(shelf, book, chapter, _position(visit, linked))
    start, stop = part.text.start, part.text.start + len(part.text.text)
    blocks = _typeset(shelf, visit, book, part.text, mark)
    visit.json_url = site.url("get_chapters.json", book_id=book["id"], spec=chapter["n"])
    return {
        "book": book,
        "chapter": chapter,
        "nearby": chapters[max(0, index - NEARBY_CHAPTERS) : index + NEARBY_CHAPTERS],
        "part": part,
        "blocks": blocks,
        "text_changed": mark is None,
        "untitled": not any(block.html.startswith("<h1>") for block in blocks),
        "direction": direction(part.text.text) or "auto",
        "address": site.url(
            "read", book["id"], chapter["n"], at=start if part.out_of > 1 else None
        ),
        "previous": _turn(visit, book, chapters, start - 1, mark),
        "next": _turn(visit, book, chapters, stop, mark),
    }


@without_page
def figure_file(shelf: Shelf, visit: Visit) -> Response:
    figure = figure_row(shelf, visit.part("book_id"), int(visit.part("number")))
    if not figure["picture"]:
        raise NotFound("The library has this figure's caption, but not its picture.")
    return Response(figure["picture"], headers=page_headers(), content_type=figure["media_type"])


@without_page
def note_redirect(shelf: Shelf, visit: Visit) -> Response:
    book_id, number = shelf.book(visit.part("book_id"))["id"], visit.part("number")
    for passage in shelf.rows("passage_with_note", book_id=book_id, number=number):
        url = visit.site.url("read", book_id, passage["n"], at=passage["start"])
        return Response.redirect(f"{url}#note-{number}")
    raise NotFound(f"This book has no note {number}.")


def _redirect_to(shelf: Shelf, book: Row, mark: Highlight) -> Response:
    """The words of a link have moved since it was made."""
    around = PassageRange.covering(shelf, book["id"], mark.start, mark.stop)
    return Response.redirect(
        around.locator(mark.start - around.start, mark.stop - around.start)["url"]
    )


def _typeset(
    shelf: Shelf, visit: Visit, book: Row, text: PassageRange, mark: Highlight | None
) -> list[HtmlBlock]:
    bounds = {"book_id": book["id"], "start": text.start, "stop": text.start + len(text.text)}
    pictures = {
        figure["number"]: visit.site.url("figure", book["id"], figure["number"])
        for figure in shelf.rows("figures_between", **bounds)
        if figure["has_picture"]
    }
    ranges: list[Range] = [*text.asides]
    if mark:
        ranges.append((mark.start - text.start, mark.stop - text.start, "highlight"))
    note_url = partial(visit.site.url, "note", book["id"])
    first_number, line_numbers = text.passages[0]["paragraph"], _line_numbers(shelf, book, text)
    return typeset(text.text, first_number, ranges, note_url, pictures.get, line_numbers)


def _line_numbers(shelf: Shelf, book: Row, text: PassageRange) -> list[Range]:
    """A poem is cited by line, so where the book prints no numbers, some counted ones are shown."""
    if "[§ " in text.text:
        return []
    bounds = {"number": book["number"], "start": text.start, "stop": text.start + len(text.text)}
    numbers = []
    for row in shelf.rows("structure_between", **bounds):
        start, stop = row["start"] - text.start, row["stop"] - text.start
        if row["what"] == "reference" and start >= 0 and "\n" not in text.text[start:stop].strip():
            number = row["title"].rpartition(".")[2]
            if number.isdecimal() and int(number) % LINES_TO_A_NUMBER == 0:
                numbers.append((start, stop, number))
    return numbers


def _turn(
    visit: Visit, book: Row, chapters: list[Row], position: int, mark: Highlight | None
) -> Link | None:
    """The link to the page that holds a position. A highlight that reaches it goes along."""
    for chapter in chapters:
        if chapter["start"] <= position < chapter["stop"]:
            at = position if chapter["stop"] - chapter["start"] > PART_CHARACTERS else None
            reaching = str(mark) if mark and mark.start <= position < mark.stop else None
            url = visit.site.url("read", book["id"], chapter["n"], at=at, mark=reaching)
            return Link(chapter["title"], url)
    return None


def _index_of(chapters: list[Row], n: int) -> int:
    for index, chapter in enumerate(chapters):
        if chapter["n"] == n:
            return index
    raise NotFound(f"This book has chapters {chapters[0]['n']} to {chapters[-1]['n']}, not {n}.")


def _position(visit: Visit, mark: Highlight) -> int:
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
    own = [row["id"] for row in passages if row["start"] >= start]
    return Part(PassageRange(shelf, own[0], own[-1]), index + 1, count)

"""The words that somebody has selected in the reader, with their citation and a link to them."""

import re
from itertools import islice

from datasette import Response

from bookshelf_build.text.markdown_reader import read_blocks

from ...citations import cite_place
from ...library.errors import BadArgument
from ...library.passage_range import PassageRange
from ...library.shelf import Row, Shelf
from ..api import json_response
from .reading import PART_CHARACTERS
from .visit import Visit, without_page

# Where a block starts in the book, and how many of its characters, spaces aside, come first.
_POINT = re.compile(r"([0-9]{1,12})\.([0-9]{1,9})")
# How much Markdown is read to find a point, since markup and spaces take room too.
_MARKDOWN_PER_CHARACTER = 4
_SPARE_CHARACTERS = 1000


@without_page
def cited_selection(shelf: Shelf, visit: Visit) -> Response:
    book = shelf.book(visit.part("book_id"))
    start = _position(shelf, book, str(visit.arguments.get("from")), is_end=False)
    stop = _position(shelf, book, str(visit.arguments.get("to")), is_end=True)
    if not start < stop <= start + 2 * PART_CHARACTERS:
        raise BadArgument("from and to must enclose some words of one page.")
    around = PassageRange.covering(shelf, book["id"], start, stop)
    first, end = start - around.start, stop - around.start
    place = around.locator(first, end)
    words = re.sub(r" +\n", "\n", around.plain(first, end)).strip()
    citation = cite_place(book, place)
    return json_response({"words": words, "citation": citation, "url": place["url"]})


def _position(shelf: Shelf, book: Row, point: str, is_end: bool) -> int:
    """The place in the book of the character after a point, or just past the one before it."""
    found = _POINT.fullmatch(point)
    if not found or int(found[1]) >= book["characters"]:
        raise BadArgument("from and to must be places in the book, such as 1200.35.")
    start, count = int(found[1]), int(found[2]) - is_end
    reach = _MARKDOWN_PER_CHARACTER * count + _SPARE_CHARACTERS
    around = PassageRange.covering(shelf, book["id"], start, start + reach)
    blocks = read_blocks(around.text[start - around.start :])
    for block_start, written in blocks:
        characters = [each.start() for each in re.finditer(r"\S", written.block.text)]
        for offset in islice(characters, max(0, count), None):
            return start + block_start + written.after(offset) + is_end
        count -= len(characters)
    return int(book["characters"])

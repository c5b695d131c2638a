"""A book's figures."""

from base64 import b64encode
from typing import Annotated

from ..library.errors import NotFound
from ..library.passage_range import Locator, PassageRange
from ..library.shelf import Row, Shelf
from .arguments import BookId
from .operation import About, operation


class Figure(Locator):
    caption: str
    media_type: str | None
    picture: str | None  # in Base64


@operation
def get_figure(
    shelf: Shelf,
    book_id: BookId,
    figure: Annotated[int, About("The 7 of ![caption](figure:7) in the book's text.", least=1)],
) -> Figure:
    """See a figure: its picture, its caption and its place.

    picture is null if the library was built without pictures, or the book has none for it.
    """
    row = figure_row(shelf, book_id, figure)
    around = PassageRange.covering(shelf, row["book_id"], row["start"], row["start"])
    start = row["start"] - around.start
    end = around.text.index("\n", start)
    return Figure(
        **around.locator(start, end),
        caption=row["caption"],
        media_type=row["media_type"],
        picture=row["picture"] and b64encode(row["picture"]).decode(),
    )


def figure_row(shelf: Shelf, book_id: str, number: int) -> Row:
    for row in shelf.rows("figure_of_book", book_id=shelf.book(book_id)["id"], number=number):
        return row
    raise NotFound(f"This book has no figure {number}.", code="no-such-figure")

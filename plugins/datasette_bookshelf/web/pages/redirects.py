"""Addresses that have no page of their own."""

from datasette import Response

from ...library.errors import NotFound
from ...library.passage_range import PassageRange, book_url, chapter_url, resolve_ref
from ...library.shelf import Shelf
from ...operations.catalogue import list_chapters
from ...operations.reading import get_chapters
from ...operations.searching import gather
from .site import with_query
from .visit import Visit, without_page


@without_page
def to_book(shelf: Shelf, visit: Visit) -> Response:
    book = shelf.book(list_chapters.check(visit.arguments)["book_id"])
    return Response.redirect(book_url(shelf, book["id"]))


@without_page
def to_chapter(shelf: Shelf, visit: Visit) -> Response:
    first = visit.run(shelf, get_chapters)["chapters"][0]
    book = shelf.book(get_chapters.check(visit.arguments)["book_id"])
    return Response.redirect(chapter_url(shelf, book["id"], first))


@without_page
def to_passage(shelf: Shelf, visit: Visit) -> Response:
    book, position = resolve_ref(shelf, str(visit.arguments.get("ref", "")))
    stretch = PassageRange.covering(shelf, book["id"], position, position)
    inside = position - stretch.start
    word_end = next((end for _, end in stretch.spans if end > inside), inside + 1)
    return Response.redirect(stretch.locator(inside, word_end)["url"])


@without_page
def to_search(shelf: Shelf, visit: Visit) -> Response:
    arguments = gather.check(visit.arguments) | {"budget": None}
    return Response.redirect(visit.site.url("find", **arguments))


@without_page
def to_sql(shelf: Shelf, visit: Visit) -> Response:
    database = visit.site.datasette.urls.database(visit.site.library.name)
    return Response.redirect(with_query(database, {"sql": visit.arguments.get("sql")}))


@without_page
def no_page(shelf: Shelf, visit: Visit) -> Response:
    raise NotFound("There is no page at this address.")

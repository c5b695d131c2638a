"""Addresses that have no page of their own."""

from datasette import Response

from ...library.errors import NotFound
from ...library.passage_range import book_url, chapter_url
from ...library.shelf import Shelf
from ...operations.catalogue import list_chapters
from ...operations.figures import get_figure
from ...operations.reading import get_chapters, get_passage
from ...operations.searching import gather
from .site import with_query
from .visit import Visit, without_page

NO_PAGE = "There is no page at this address."


@without_page
def to_book(shelf: Shelf, visit: Visit) -> Response:
    book = shelf.book(list_chapters.check(visit.known_to(list_chapters))["book_id"])
    return Response.redirect(book_url(shelf, book["id"]))


@without_page
def to_chapter(shelf: Shelf, visit: Visit) -> Response:
    first = visit.run(shelf, get_chapters)["chapters"][0]
    book = shelf.book(get_chapters.check(visit.known_to(get_chapters))["book_id"])
    return Response.redirect(chapter_url(shelf, book["id"], first))


@without_page
def to_passage(shelf: Shelf, visit: Visit) -> Response:
    return Response.redirect(visit.run(shelf, get_passage)["url"])


@without_page
def to_figure(shelf: Shelf, visit: Visit) -> Response:
    return Response.redirect(visit.run(shelf, get_figure)["url"])


@without_page
def to_search(shelf: Shelf, visit: Visit) -> Response:
    arguments = gather.check(visit.known_to(gather)) | {"budget": None, "whole_passages": None}
    return Response.redirect(visit.site.url("find", **arguments))


@without_page
def to_sql(shelf: Shelf, visit: Visit) -> Response:
    database = visit.site.datasette.urls.database(visit.site.library.name)
    return Response.redirect(with_query(database, {"sql": visit.arguments.get("sql")}))


@without_page
def no_page(shelf: Shelf, visit: Visit) -> Response:
    raise NotFound(NO_PAGE)

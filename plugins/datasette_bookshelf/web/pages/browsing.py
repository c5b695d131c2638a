"""The shelf, and a book's page and files."""

from urllib.parse import quote

from datasette import Response

from bookshelf_build.text.markup import BLOCK_BREAK, escape

from ...citations import WRITTEN_STYLES
from ...library.errors import NotFound
from ...library.facets import works_of_copies
from ...library.passage_range import PassageRange
from ...library.shelf import Row, Shelf
from ...operations.catalogue import book_info, list_books, list_chapters
from .paging import pager
from .render import page_headers
from .visit import Context, Visit, page, without_page

BOOKS_PER_PAGE = 60
CHAPTERS_PER_PAGE = 400


@page("shelf", sql=("list_books",), form=True)
def shelf_page(shelf: Shelf, visit: Visit) -> Context:
    result = visit.run(shelf, list_books, facets=True, copies=False, limit=BOOKS_PER_PAGE)
    return {
        "result": result,
        "has_copies": bool(works_of_copies(shelf)),
        "pager": pager(visit, result["total"], BOOKS_PER_PAGE),
    }


@page("book", sql=("book_by_id", "chapters_of_book"))
def book_page(shelf: Shelf, visit: Visit) -> Context:
    style = visit.known_to(book_info).get("style", "mla")
    info = book_info(shelf, visit.part("book_id"), style)
    book_id = info["book"]["id"]
    contents = visit.run(shelf, list_chapters, book_id=book_id, limit=CHAPTERS_PER_PAGE)
    visit.json_url = visit.site.url("book_info.json", book_id=book_id, style=style)
    return {
        **info,
        "style": style,
        "styles": WRITTEN_STYLES,
        "chapters": contents["chapters"],
        "opening": _opening(list_chapters(shelf, book_id, limit=2)["chapters"]),
        "pager": pager(visit, contents["total"], CHAPTERS_PER_PAGE),
    }


def _opening(chapters: list[Row]) -> int:
    """Where a reader would start: after the title page and the prefaces."""
    return int(next((chapter["n"] for chapter in chapters if chapter["n"]), 0))


@without_page
def cover_file(shelf: Shelf, visit: Visit) -> Response:
    for cover in shelf.rows("cover_of_book", book_id=visit.part("book_id")):
        headers = page_headers() | {"cache-control": "private, max-age=3600"}
        return Response(cover["jpeg"], headers=headers, content_type="image/jpeg")
    raise NotFound("That book has no cover.")


@without_page
def markdown_file(shelf: Shelf, visit: Visit) -> Response:
    book = shelf.book(visit.part("book_id"))
    text = PassageRange.covering(shelf, book["id"], 0, shelf.chapters(book)[-1]["stop"]).text
    blocks = [f"# {escape(book['title'])}", escape(", ".join(book["authors"])), text.rstrip()]
    disposition = f"attachment; filename*=UTF-8''{quote(book['id'])}.md"
    return Response(
        BLOCK_BREAK.join(filter(None, blocks)) + "\n",
        headers=page_headers() | {"content-disposition": disposition},
        content_type="text/markdown; charset=utf-8",
    )

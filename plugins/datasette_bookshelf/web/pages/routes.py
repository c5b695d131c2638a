"""The address of every page."""

from collections.abc import Callable
from typing import Any

from datasette.utils.asgi import asgi_static

from ...library.data import TEMPLATES
from .browsing import book_page, cover_file, markdown_file, shelf_page
from .checking import check_page
from .connecting import connect_page
from .quality import quality_page
from .quoting import verify_page
from .reading import figure_file, note_redirect, reader_page
from .redirects import no_page, to_book, to_chapter, to_figure, to_passage, to_search, to_sql
from .searching import concordance_page, find_page
from .selection import cited_selection

Route = tuple[str, Callable[..., Any]]

_BOOK = "(?P<book_id>[^/]+)"
_PAGES = {
    "(?:/|/list_books)?": shelf_page,
    "/find": find_page,
    "/concordance": concordance_page,
    "/verify_quote": verify_page,
    "/check_quotes": check_page,
    "/quality": quality_page,
    "/connect": connect_page,
    f"/book/{_BOOK}": book_page,
    f"/cover/{_BOOK}": cover_file,
    f"/markdown/{_BOOK}": markdown_file,
    f"/read/{_BOOK}/(?P<n>[0-9]{{1,9}})": reader_page,
    f"/note/{_BOOK}/(?P<number>[0-9]{{1,9}})": note_redirect,
    f"/figure/{_BOOK}/(?P<number>[0-9]{{1,9}})": figure_file,
    f"/selection/{_BOOK}": cited_selection,
    "/get_figure": to_figure,
    "/(?:book_info|list_chapters)": to_book,
    "/get_chapters": to_chapter,
    "/get_passage": to_passage,
    "/gather": to_search,
    "/query": to_sql,
    r"/static/(?P<path>[\w.-]+)": asgi_static(TEMPLATES / "bookshelf" / "static"),
    "/.*": no_page,
}

PAGE_ROUTES: list[Route] = [(f"^/-/books{path}$", view) for path, view in _PAGES.items()]
HOME_ROUTE: Route = ("^/$", shelf_page)

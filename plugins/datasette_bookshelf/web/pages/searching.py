"""Search results and the concordance."""

from collections.abc import Iterable, Mapping
from typing import Any

from ...library.errors import BadArgument
from ...library.lookup import books_meant
from ...library.shelf import Row, Shelf
from ...operations.concordance import concordance
from ...operations.operation import AnyOperation
from ...operations.searching import find
from ...search.counting import counted_terms
from ...search.syntax import parse
from .paging import pager
from .visit import Context, Visit, page

HITS_PER_PAGE = 20
LINES_PER_PAGE = 100
PLOT_BINS = 100


@page("find", sql=("search_passages", "matches_by_book"), form=True)
def find_page(shelf: Shelf, visit: Visit) -> Context:
    context = _results(shelf, visit, find, "hits", facets=True, limit=HITS_PER_PAGE)
    return context | {"is_countable": _is_countable(str(visit.arguments.get("query") or ""))}


@page("concordance", sql=("passages_by_book", "occurrences_by_passage"), form=True)
def concordance_page(shelf: Shelf, visit: Visit) -> Context:
    return _results(shelf, visit, concordance, "lines", bins=PLOT_BINS, limit=LINES_PER_PAGE)


def _results(
    shelf: Shelf, visit: Visit, search: AnyOperation, listed: str, limit: int, **defaults: object
) -> Context:
    """`listed` is the field of the result that has the locators."""
    context = {"within": _chosen_book(shelf, visit)}
    if not visit.arguments.get("query"):
        return context
    result = visit.run(shelf, search, limit=limit, **defaults)
    return context | {
        "result": result,
        "languages": languages_of(shelf, result[listed]),
        "pager": pager(visit, result["total"], limit),
    }


def languages_of(shelf: Shelf, locators: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """By book id. A browser needs it to choose the right shapes of Chinese characters."""
    ids = {locator["book_id"] for locator in locators}
    return {book_id: shelf.book(book_id)["language"] or "" for book_id in ids}


def _chosen_book(shelf: Shelf, visit: Visit) -> Row | None:
    name = find.parameters["book_id"].accept(visit.arguments.get("book_id"))
    return books_meant(shelf, str(name))[0] if name else None


def _is_countable(query: str) -> bool:
    """Whether the concordance would take a search to mean the same."""
    try:
        return bool(counted_terms(query)) and len(parse(query).required) == 1
    except BadArgument:
        return False

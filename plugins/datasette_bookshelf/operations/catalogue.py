"""Browse: which books there are, and what is in each."""

from typing import Annotated, Literal, NotRequired, TypedDict

from ..citations import Citation, cite
from ..library.facets import Counts, Facets, count_books
from ..library.filters import chosen_books
from ..library.memory import remembered
from ..library.passage_range import book_url
from ..library.shelf import Page, Row, Shelf
from .arguments import (
    Author,
    BookId,
    Custom,
    Format,
    Language,
    Limit,
    Offset,
    Series,
    Tag,
    WithFacets,
)
from .operation import About, operation

SUBSCORES = ("coverage", "structure", "garbage", "encoding", "dehyphenation")
_INTERNAL_COLUMNS = ("title_sort", "author_sort", "number", "characters", "read_by_format")

Sort = Literal["title", "author", "series", "published", "rating", "length", "added", "relevance"]


class BookList(TypedDict):
    books: list[Row]
    total: int
    next_offset: int | None
    counts_include_copies: bool
    facets: NotRequired[Facets]
    custom_facets: NotRequired[Facets]
    facet_totals: NotRequired[dict[str, int]]  # how many values each facet has, listed or not


class ChapterList(TypedDict):
    chapters: list[Row]
    total: int
    next_offset: int | None


class BookInfo(TypedDict):
    book: Row
    metrics: dict[str, float]
    subscores: dict[str, float]
    score: float | None
    hard_triggers: list[str]
    warnings: list[Row]
    citation: Citation
    copies: list[Row]


@operation
def list_books(
    shelf: Shelf,
    query: Annotated[
        str | None, About("Words in the title, authors, series, tags or description, or an ISBN.")
    ] = None,
    author: Author = None,
    tag: Tag = None,
    series: Series = None,
    language: Language = None,
    format: Format = None,
    status: Annotated[
        Literal["ok", "review", "no_text"] | None,
        About("Only books read well (ok), read with a warning (review) or without text."),
    ] = None,
    sort: Annotated[
        Sort | None, About("By default: relevance for a query, series for a series, else title.")
    ] = None,
    facets: WithFacets = False,
    limit: Limit = 50,
    offset: Offset = 0,
    custom: Custom = None,
    copies: Annotated[
        bool, About("List and count every copy of a work, not just the best.")
    ] = True,
) -> BookList:
    """Browse the library: start here to learn which books it has, and their ids.

    This looks at metadata only. To search inside the books, use find.
    """
    filters = Row(author=author, tag=tag, series=series, language=language, format=format)
    filters["custom"] = custom
    chosen_books(shelf, filters)  # which says so if they fit no book
    filters |= Row(query=(query or "").strip(), status=status, grouped=None if copies else 1)
    order = sort or ("relevance" if query else "series" if series else "title")
    page = books_page(shelf, limit, offset, sort=order, **filters)
    result = BookList(
        books=page.rows,
        total=page.total,
        next_offset=page.next_offset,
        counts_include_copies=copies,
    )
    if facets:
        counted = _counts(shelf, **filters)
        result["facets"], result["custom_facets"], result["facet_totals"] = counted
    return result


@operation
def list_chapters(
    shelf: Shelf, book_id: BookId, limit: Limit = 200, offset: Offset = 0
) -> ChapterList:
    """List a book's chapters with token counts and summaries, to plan what get_chapters fetches."""
    page = shelf.page("chapters_of_book", limit, offset, book_id=shelf.book(book_id)["id"])
    chapters = [_without(chapter, "start", "stop") for chapter in page.rows]
    return ChapterList(chapters=chapters, total=page.total, next_offset=page.next_offset)


@operation
def book_info(
    shelf: Shelf,
    book_id: BookId,
    style: Annotated[
        Literal["mla", "apa", "chicago"] | None, About("The style of the citation's text.")
    ] = None,
) -> BookInfo:
    """Give a book's metadata, a citation (text, BibTeX, RIS, CSL-JSON) and how well it was read.

    If its status is review, read the warnings before you rely on the text. The fields named in
    `guessed` were not stated by the file.
    """
    book = shelf.book(book_id)
    quality = next(iter(shelf.rows("quality_of_book", book_id=book["id"])), {})
    warnings = shelf.rows("warnings_of_book", book_id=book["id"])
    custom: dict[str, list[str]] = {}
    for row in shelf.rows("custom_values_of_book", book_id=book["id"]):
        custom.setdefault(row["name"], []).append(row["value"])
    return BookInfo(
        book=_presented(shelf, _without(book, *_INTERNAL_COLUMNS)) | {"custom": custom},
        metrics=quality.get("metrics", {}),
        subscores={name: quality[name] for name in SUBSCORES if name in quality},
        score=quality.get("score"),
        hard_triggers=[warning["code"] for warning in warnings if warning["hard"]],
        warnings=[_without(warning, "hard") for warning in warnings],
        citation=cite(book, style),
        copies=shelf.rows("copies_of_book", book_id=book["id"]),
    )


def books_page(shelf: Shelf, limit: int, offset: int, **parameters: object) -> Page:
    page = shelf.page("list_books", limit, offset, **parameters)
    return page._replace(rows=[_presented(shelf, book) for book in page.rows])


@remembered
def _counts(shelf: Shelf, /, grouped: int | None, **filters: object) -> Counts:
    numbers = set(shelf.rows("book_numbers", **filters)[0]["ids"])
    return count_books(shelf, numbers, grouped=bool(grouped))


def _presented(shelf: Shelf, book: Row) -> Row:
    return book | {"has_cover": bool(book["has_cover"]), "url": book_url(shelf, book["id"])}


def _without(row: Row, *columns: str) -> Row:
    return {column: value for column, value in row.items() if column not in columns}

"""The Quality page: how well each book was read and, for the owner, the files that need a look."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from ...library.facets import facet_values
from ...library.shelf import Row, Shelf
from ...operations.arguments import Limit, Offset
from ...operations.operation import About, operation
from .paging import pager
from .visit import Context, Visit, page

SCORES_PER_PAGE = 50
MOST_FILES_SHOWN = 100


class Scores(TypedDict):
    books: list[Row]
    total: int


@page("quality", sql=("books_to_review",))
def quality_page(shelf: Shelf, visit: Visit) -> Context:
    counts = {status: len(each.books) for status, each in facet_values(shelf, "status").items()}
    scores = visit.run(shelf, quality)
    step = next(step for step in shelf.steps if step.name == "books_to_review")
    visit.json_url = visit.sql_url(step, "json")
    context = {**scores, "counts": counts, "pager": pager(visit, scores["total"], SCORES_PER_PAGE)}
    # These hold local paths, and the names of files that were never published.
    if visit.site.for_owner and not visit.number("offset"):
        context |= _files_to_look_at(visit.site.datasette.library)
    return context


@operation
def quality(
    shelf: Shelf,
    status: Annotated[Literal["ok", "review"] | None, About("Only books of this status.")] = None,
    limit: Limit = SCORES_PER_PAGE,
    offset: Offset = 0,
) -> Scores:
    scored = shelf.page("books_to_review", limit, offset, status=status)
    for book in scored.rows:
        book["warnings"] = shelf.rows("warnings_of_book", book_id=book["id"])
    return Scores(books=scored.rows, total=scored.total)


def _files_to_look_at(library: Path) -> Context:
    from bookshelf_build.sync.ledger import open_to_read
    from bookshelf_build.sync.provenance import failed_files, vanished_files

    with suppress(sqlite3.DatabaseError), open_to_read(library) as (_, ledger):
        return {
            "refused": [{**each, **_shown(each["file"])} for each in failed_files(ledger)],
            "vanished": [{**each, **_shown(each["file"])} for each in vanished_files(ledger)],
            "most_files": MOST_FILES_SHOWN,
        }
    return {"is_ledger_unreadable": True}


def _shown(path: str) -> dict[str, str]:
    """A file's name need not be valid text."""
    file = path.encode(errors="replace").decode()
    return {"file": file, "name": Path(file).name}

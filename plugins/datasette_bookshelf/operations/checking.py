"""Check all the quotations of a manuscript."""

from typing import Annotated

from ..essays.checker import MAX_QUOTATIONS, check_list, check_manuscript
from ..essays.reading.files import manuscript_of_text
from ..essays.reading.limits import MAX_TEXT_BYTES
from ..essays.results import Check
from ..library.errors import BadArgument
from ..library.shelf import Shelf, next_offset
from .arguments import Offset
from .operation import About, operation
from .quoting import ClaimedAuthor, ClaimedBook


@operation
def check_quotes(
    shelf: Shelf,
    text: Annotated[
        str | None,
        About(
            "An essay or a draft answer with its citations, as text or Markdown.",
            most=MAX_TEXT_BYTES,
        ),
    ] = None,
    quotes: Annotated[
        list[str] | None, About("Or the quotations themselves.", most=MAX_QUOTATIONS)
    ] = None,
    book_id: ClaimedBook = None,
    author: ClaimedAuthor = None,
    limit: Annotated[
        int, About("The most results to return.", least=1, most=MAX_QUOTATIONS)
    ] = MAX_QUOTATIONS,
    offset: Offset = 0,
) -> Check:
    """Verify every quotation in a text, and its citation. Run it on your draft before you answer.

    Each result is a verify_quote result with its line. Correct or remove any that has a `problem`.
    `summary` covers the whole text. What is under `skipped`, such as a title, was not checked.
    """
    if (text is None) == (quotes is None):
        raise BadArgument("check_quotes needs either text or quotes.")
    if text is None:
        check = check_list(shelf, quotes or [], book_id, author)
    else:
        check = check_manuscript(shelf, manuscript_of_text(text), book_id, author)
    check["results"] = check["results"][offset : offset + limit]
    check["skipped"] = [] if offset else check["skipped"]
    check["next_offset"] = next_offset(offset, limit, check["total"])
    return check

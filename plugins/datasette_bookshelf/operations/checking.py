"""Check all the quotations of a manuscript."""

import re
from bisect import bisect_right
from typing import Annotated, TypedDict

from ..library.errors import BadArgument
from ..library.shelf import Shelf, next_offset
from ..quotes.essay import Quoted, quotations
from ..quotes.judge import VERDICTS
from ..quotes.verification import MAX_QUOTE_CHARACTERS, Verification
from .arguments import Offset
from .operation import About, operation
from .quoting import ClaimedAuthor, ClaimedBook, verify_quote

MAX_ESSAY_BYTES = 2 * 2**20
MAX_QUOTATIONS = 2000


class InText(TypedDict):
    quote: str
    line: int  # or the place in `quotes`, from 1
    start: int | None  # in the text, in characters
    end: int | None


class Checked(InText, Verification):
    pass


class Skipped(InText):
    reason: str


class Check(TypedDict):
    results: list[Checked]
    skipped: list[Skipped]
    counts: dict[str, int]
    total: int
    next_offset: int | None


@operation
def check_quotes(
    shelf: Shelf,
    text: Annotated[
        str | None, About("An essay or a draft answer, as text or Markdown.", most=MAX_ESSAY_BYTES)
    ] = None,
    quotes: Annotated[
        list[str] | None, About("Or the quotations themselves.", most=MAX_QUOTATIONS)
    ] = None,
    book_id: ClaimedBook = None,
    author: ClaimedAuthor = None,
    limit: Annotated[
        int, About("The most quotations to check.", least=1, most=MAX_QUOTATIONS)
    ] = MAX_QUOTATIONS,
    offset: Offset = 0,
) -> Check:
    """Find every quotation in a text and verify each. Run it on your draft before you answer.

    Each result is a verify_quote result with its line. Correct or remove any that is `distorted`
    or `not_found`. A word or two in quotation marks is listed under `skipped`, unchecked.
    """
    if (text is None) == (quotes is None):
        raise BadArgument("check_quotes needs either text or quotes.")
    book_id = shelf.book_id(book_id)
    wanted, skipped = _in_essay(text) if text is not None else _as_listed(quotes or [])
    for each in wanted:
        if len(each["quote"]) > MAX_QUOTE_CHARACTERS:
            raise BadArgument(
                f"The quotation at line {each['line']} is past the limit of "
                f"{MAX_QUOTE_CHARACTERS:,} characters."
            )
    results = [
        Checked(**each, **verify_quote(shelf, each["quote"], book_id, author, limit=1))
        for each in wanted[offset : offset + limit]
    ]
    counts: dict[str, int] = {v: sum(each["verdict"] == v for each in results) for v in VERDICTS}
    return Check(
        results=results,
        skipped=[] if offset else skipped,
        counts=counts | {"skipped": len(skipped)},
        total=len(wanted),
        next_offset=next_offset(offset, limit, len(wanted)),
    )


def _as_listed(quotes: list[str]) -> tuple[list[InText], list[Skipped]]:
    listed = enumerate(quotes, 1)
    return [InText(quote=quote, line=line, start=None, end=None) for line, quote in listed], []


def _in_essay(text: str) -> tuple[list[InText], list[Skipped]]:
    if len(text.encode()) > MAX_ESSAY_BYTES:
        raise BadArgument("text is past the limit of 2 MB for an essay. Check it in parts.")
    line_starts = [0, *(line_end.end() for line_end in re.finditer(r"\r\n?|\n", text))]

    def placed(found: Quoted) -> InText:
        line = bisect_right(line_starts, found.start)
        return InText(quote=found.text, line=line, start=found.start, end=found.end)

    wanted: list[InText] = []
    skipped: list[Skipped] = []
    for found in quotations(text):
        if found.skipped:
            skipped.append(Skipped(**placed(found), reason=found.skipped))
        else:
            wanted.append(placed(found))
        if len(wanted) > MAX_QUOTATIONS:
            raise BadArgument(
                f"text is past the limit of {MAX_QUOTATIONS:,} quotations. Check it in parts."
            )
    return wanted, skipped

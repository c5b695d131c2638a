"""Read: chapters, or the text around a place, within a token budget."""

import re
from typing import Annotated, NamedTuple, TypedDict

from bookshelf_build.text.markup import BLOCK_BREAK
from bookshelf_build.text.tokens import count_tokens

from ..library.errors import BadArgument
from ..library.links import resolve_ref
from ..library.passage_range import Locator, PassageRange
from ..library.places import find_place
from ..library.shelf import Row, Shelf
from .arguments import BookId, Budget
from .budget import CHARACTERS_PER_TOKEN, head, tail
from .operation import About, operation

_RANGE = re.compile(r"([0-9]{1,9})(?:([-–])([0-9]{1,9})?)?")
_CURSOR = re.compile(r"([0-9a-f]{8})\.([0-9]{1,12})(?:\.([-0-9,]+))?")


class Chapters(TypedDict):
    text: str
    tokens: int
    chapters: list[int]
    page: str | None
    next_from: int | None
    cursor: str | None


class Passage(Locator):
    text: str
    tokens: int


class Portion(NamedTuple):
    """Characters of a book that are still to be read, all in one chapter."""

    n: int
    start: int
    stop: int
    tokens: int | None  # known only of a whole chapter


@operation
def get_chapters(
    shelf: Shelf,
    book_id: BookId,
    spec: Annotated[str | None, About("Which chapters, such as 1-3,7. They come in order.")] = None,
    budget: Budget = 12000,
    from_chapter: Annotated[
        int | None, About("Read on from this chapter: by default 1. 0 is the front matter.")
    ] = None,
    cursor: Annotated[str | None, About("Go on from where the result before stopped.")] = None,
) -> Chapters:
    """Read a book as Markdown, never exceeding the token budget.

    Whole chapters come while they fit; one that is too large comes in pieces. If cursor is not
    null there is more: call again with book_id and that cursor. [p. 42] marks a printed page's
    start. For one fact, find and get_passage cost far less than reading chapters.
    """
    book = shelf.book(book_id)
    chapters = shelf.chapters(book)
    if cursor:
        position, spec = _read_cursor(book, cursor)
    else:
        position = _start_of(chapters, from_chapter, spec)
    chosen = _chosen(chapters, spec) if spec else chapters
    portions = [_portion(chapter, position) for chapter in chosen if chapter["stop"] > position]
    if not portions:
        raise BadArgument("Nothing is left to read: spec ends before from_chapter or the cursor.")
    text, read, left = _fill(shelf, book["id"], portions, budget)
    opening = PassageRange.covering(shelf, book["id"], portions[0].start, portions[0].start)
    first = portions[0].start - opening.start
    place = opening.locator(first, first)
    return Chapters(
        text=text,
        tokens=count_tokens(text),
        chapters=read,
        page=None if place["page_from"] else place["page"],
        next_from=left[0].n if left else None,
        cursor=_write_cursor(book, left, bool(spec)) if left else None,
    )


@operation
def get_passage(
    shelf: Shelf,
    ref: Annotated[str | None, About("The ref of a search hit or of a verified quotation.")] = None,
    budget: Budget = 800,
    book_id: Annotated[str | None, About("The book of a reference or a page.")] = None,
    reference: Annotated[
        str | None, About("Instead of ref: a place such as 3.1, Hamlet 3.1 or Matthew 5:5.")
    ] = None,
    page: Annotated[str | None, About("Instead of ref: a printed page of book_id.")] = None,
) -> Passage:
    """Read the text around a hit, or from a reference or a printed page, within the token budget.

    Use it after find, to see the context before you quote or draw a conclusion.
    """
    book, position = wanted_place(shelf, ref, book_id, reference, page)
    chapters = shelf.chapters(book)
    chapter = next(chapter for chapter in chapters if position < chapter["stop"])
    reach = budget * CHARACTERS_PER_TOKEN
    start, stop = max(chapter["start"], position - reach), min(chapter["stop"], position + reach)
    around = PassageRange.covering(shelf, book["id"], start, stop)
    before, after = around.between(start, position), around.between(position, stop).rstrip()
    lead = tail(before, max(budget // 3, budget - count_tokens(after))) if ref else ""
    text = head((lead + after).strip(), budget)
    inside = position - around.start
    place = around.locator(inside, around.word_end(inside))
    return Passage(**place, text=text, tokens=count_tokens(text))


def wanted_place(
    shelf: Shelf, ref: str | None, book_id: str | None, reference: str | None, page: str | None
) -> tuple[Row, int]:
    """The book, and how many characters into it, that `get_passage`'s arguments name."""
    if sum(map(bool, (ref, reference, page))) != 1:
        raise BadArgument("get_passage needs one of ref, reference and page.")
    if ref:
        return resolve_ref(shelf, ref)
    if page and not book_id:
        raise BadArgument("get_passage needs book_id with a page.")
    found = find_place(shelf, reference or f"p. {page}", book_id)
    return found.book, found.start


def _fill(
    shelf: Shelf, book_id: str, portions: list[Portion], budget: int
) -> tuple[str, list[int], list[Portion]]:
    """The text that fits, the chapters that it comes from, and what is left."""
    first, *rest = portions
    fits = first.tokens is not None and first.tokens <= budget
    stop = first.stop if fits else min(first.stop, first.start + budget * CHARACTERS_PER_TOKEN)
    opening = _text(shelf, book_id, first.start, stop)
    whole = opening.rstrip("\n")
    if not fits:
        piece = head(whole, budget, more=stop < first.stop)
        unread = opening[len(piece) :].lstrip()
        if unread or stop < first.stop:
            return piece, [first.n], [Portion(first.n, stop - len(unread), first.stop, None), *rest]
        whole = piece
    texts, spent = [whole], first.tokens or count_tokens(whole)
    for portion in rest:
        spent += portion.tokens or 0
        if spent > budget:
            break
        texts.append(_text(shelf, book_id, portion.start, portion.stop).rstrip("\n"))
    # The breaks between chapters cost a little too.
    while len(texts) > 1 and (excess := count_tokens(BLOCK_BREAK.join(texts)) - budget) > 0:
        while len(texts) > 1 and excess > 0:
            excess -= count_tokens(texts.pop()) + 1
    read = [portion.n for portion in portions[: len(texts)]]
    return BLOCK_BREAK.join(texts), read, portions[len(texts) :]


def _text(shelf: Shelf, book_id: str, start: int, stop: int) -> str:
    return PassageRange.covering(shelf, book_id, start, stop).between(start, stop)


def _portion(chapter: Row, position: int) -> Portion:
    if position <= chapter["start"]:
        return Portion(chapter["n"], chapter["start"], chapter["stop"], chapter["tokens"])
    return Portion(chapter["n"], position, chapter["stop"], None)


def _start_of(chapters: list[Row], from_chapter: int | None, spec: str | None) -> int:
    if from_chapter is None:
        from_chapter = 0 if spec else min(1, chapters[-1]["n"])
    if from_chapter > chapters[-1]["n"]:
        raise _no_chapter("from_chapter", from_chapter, chapters)
    return int(next(chapter["start"] for chapter in chapters if chapter["n"] >= from_chapter))


def _chosen(chapters: list[Row], spec: str) -> list[Row]:
    ranges = []
    for part in "".join(spec.split()).split(","):
        found = _RANGE.fullmatch(part)
        if not found:
            raise BadArgument(f"spec {spec!r} is not a list of chapters such as 1-3,7.")
        first = int(found[1])
        last = int(found[3] or max(first, chapters[-1]["n"])) if found[2] else first
        if last < first:
            raise BadArgument(f"spec has the range {part}, which runs backwards.")
        if not chapters[0]["n"] <= last <= chapters[-1]["n"]:
            raise _no_chapter("spec", last, chapters)
        ranges.append(range(first, last + 1))
    return [chapter for chapter in chapters if any(chapter["n"] in each for each in ranges)]


def _no_chapter(argument: str, n: int, chapters: list[Row]) -> BadArgument:
    return BadArgument(
        f"{argument} names chapter {n}, but this book has chapters "
        f"{chapters[0]['n']} to {chapters[-1]['n']}."
    )


def _write_cursor(book: Row, left: list[Portion], with_spec: bool) -> str:
    cursor = f"{book['sha256'][:8]}.{left[0].start}"
    if not with_spec:
        return cursor
    numbers = {portion.n for portion in left}
    firsts = sorted(n for n in numbers if n - 1 not in numbers)
    lasts = sorted(n for n in numbers if n + 1 not in numbers)
    ranges = (f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
    return f"{cursor}.{','.join(ranges)}"


def _read_cursor(book: Row, cursor: str) -> tuple[int, str | None]:
    found = _CURSOR.fullmatch(cursor)
    if not found or not book["sha256"].startswith(found[1]):
        raise BadArgument(
            "cursor is not this book's, or the book has changed.", hint="Start again without it."
        )
    return int(found[2]), found[3]

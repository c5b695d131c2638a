"""Find some words of a book in the other copies of its work, and take a printed page from one."""

from collections.abc import Sequence
from typing import NamedTuple

from bookshelf_build.text import fold
from bookshelf_build.text.index import maybe_broken, phrase
from bookshelf_build.text.markup import page_at

from .shelf import Row, Shelf

MOST_COPIES = 12
PROBE_WORDS = 8
LEAST_PROBE_WORDS = 4
MOST_PROBES = 3  # one after another, as copies differ in a word here and there
CONTEXT_CHARACTERS = 300  # enough for them all
CHARACTERS_PER_PASSAGE = 500  # few enough that a range is seldom longer in another copy


class InCopies(NamedTuple):
    book_ids: list[str]  # the best copy first
    page: str | None = None
    end_page: str | None = None
    page_from: str | None = None  # the id of the copy whose pages those are


def find_in_copies(
    shelf: Shelf, number: int, text: str, start: int, end: int, *, wants_page: bool
) -> InCopies:
    """`text[start:end]` is Markdown of the book with this number. The rest is its context."""
    following = fold.words(text[start : max(end, start + CONTEXT_CHARACTERS)])
    # Near the end of what is at hand, the words before make up a probe.
    before = fold.words(text[:start])[::-1][: max(0, PROBE_WORDS - len(following))][::-1]
    words = before + following
    probes = [words[at : at + PROBE_WORDS] for at in range(0, len(words), PROBE_WORDS)]
    expressions = [
        f"{phrase(probe)} OR {maybe_broken(probe)}"
        for probe in probes[:MOST_PROBES]
        if len(probe) >= LEAST_PROBE_WORDS
    ]
    if not expressions:
        return InCopies([])

    def places(expression: str) -> list[Row]:
        return shelf.rows(
            "places_in_copies", number=number, expression=expression, limit=MOST_COPIES
        )

    rows = places(expressions[0])
    holding = {row["book_id"] for row in rows if row["ids"]}
    if len(holding) < len(rows) and expressions[1:]:
        holding.update(row["book_id"] for row in places(" OR ".join(expressions[1:])) if row["ids"])
    found = InCopies([row["book_id"] for row in rows if row["book_id"] in holding])
    count = max(1, len(fold.words(text[start:end])))
    for row in rows if wants_page else []:
        # Words that a copy has twice do not tell which page is meant.
        if row["has_pages"] and len(row["ids"]) == 1:
            last = row["ids"][0] + 1 + (end - start) // CHARACTERS_PER_PASSAGE
            passages = shelf.rows("passages_between", first=row["ids"][0], last=last)
            if pages := _pages(passages, words, len(before), count):
                return InCopies(found.book_ids, *pages, row["book_id"])
    return found


def _pages(
    passages: list[Row], words: list[str], skipped: int, count: int
) -> tuple[str, str | None] | None:
    """The pages of `count` of the words, after the `skipped` ones, if the copy has both ends."""
    text = "".join(passage["text"] for passage in passages)
    theirs, wanted = fold.words(text), words[: skipped + count]
    openings = _starts(theirs, words[:PROBE_WORDS])
    if len(openings) != 1:
        return None
    first, ending = openings[0] + skipped, wanted[-LEAST_PROBE_WORDS:]
    lasts = [at + len(ending) - 1 for at in _starts(theirs, ending) if at >= openings[0]]
    if not lasts:
        return None
    last = min(lasts, key=lambda at: abs(at - (first + count - 1)))
    spans = fold.spans(text, max(first, last) + 1)
    page, end_page = (page_at(text, spans[at][0], passages[0]["page"]) for at in (first, last))
    return (page, end_page) if page else None


def _starts(words: list[str], run: Sequence[str]) -> list[int]:
    return [
        at for at, word in enumerate(words) if word == run[0] and words[at : at + len(run)] == run
    ]

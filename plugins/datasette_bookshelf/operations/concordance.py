"""Every occurrence of a word or phrase, counted exactly."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, repeat
from operator import sub
from typing import Annotated, NamedTuple, TypedDict

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import one_line

from ..library.filters import chosen_scope
from ..library.memory import last_remembered
from ..library.passage_range import Locator, PassageRange
from ..library.shelf import Row, Shelf, next_offset
from ..search.counting import BookCount, Spot, Tally, counted_terms
from ..search.forms import FormFinder
from ..search.matches import first_match
from ..search.matching import form_expression
from ..search.occurrences import occurrences
from ..search.snippets import flowing, with_closing_marks
from ..search.syntax import MAX_QUERY_CHARACTERS, Term
from .arguments import Author, Custom, Format, InBook, Language, Limit, Offset, Series, Tag
from .operation import About, operation
from .searching import book_filters

CONTEXT_WORDS = 10
MOST_OTHER_FORMS = 12
LEAST_WORDS_PER_PASSAGE = 100


class Line(Locator):
    before: str
    match: str
    after: str


class Concordance(TypedDict):
    lines: list[Line]
    books: list[Row]
    total: int  # in every book listed, copies of one work included
    total_without_copies: int  # in the best of each work's copies
    other_forms: list[str]  # that these books have, and that are not counted
    next_offset: int | None


class _Counts(NamedTuple):
    tally: Tally
    by_book: list[BookCount]
    books: list[Row]
    without_copies: int
    other_forms: list[str]


@operation
def concordance(
    shelf: Shelf,
    query: Annotated[
        str, About("A word, a phrase or a prefix*. OR joins several.", most=MAX_QUERY_CHARACTERS)
    ],
    book_id: InBook = None,
    author: Author = None,
    tag: Tag = None,
    series: Series = None,
    language: Language = None,
    format: Format = None,
    bins: Annotated[int, About("Also count in this many equal parts of each book.", most=500)] = 0,
    limit: Limit = 50,
    offset: Offset = 0,
    custom: Custom = None,
) -> Concordance:
    """List every occurrence of a word or phrase in reading order, with counts by book and chapter.

    Use it for "how often" and "where else". Counts are exact, and of the form typed, accents too.
    To count other_forms as well, write whale* or whale OR whales.
    """
    filters = book_filters(book_id, author, tag, series, language, format, custom)
    counts = _count(shelf, query, bins, **filters)
    total = sum(book["count"] for book in counts.books)
    return Concordance(
        lines=list(islice(_lines(counts.tally, counts.by_book, offset), limit)),
        books=counts.books,
        total=total,
        total_without_copies=counts.without_copies,
        other_forms=counts.other_forms,
        next_offset=next_offset(offset, limit, total),
    )


@last_remembered
def _count(shelf: Shelf, /, query: str, bins: int, **filters: str | None) -> _Counts:
    """It is remembered so that the following pages of lines come at once."""
    tally = Tally(shelf, counted_terms(query), chosen_scope(shelf, filters))
    by_book, books = list(tally.by_book()), []
    by_work: dict[object, tuple[int, int]] = {}  # the best copy's place and count
    for count in by_book:
        (book,) = shelf.rows("book_with_chapters", number=count.number)
        books.append(_book_counts(book, count, bins))
        work, own = book["work"] or book["id"], (book["place"] or 0, count.total)
        by_work[work] = min(own, by_work.get(work, own))
    books.sort(key=lambda book: -book["count"])
    without_copies = sum(total for _, total in by_work.values())
    return _Counts(tally, by_book, books, without_copies, _other_forms(tally))


def _book_counts(book: Row, count: BookCount, bins: int) -> Row:
    numbers, titles, starts, lasts = zip(*sorted(json.loads(book["ranges"])), strict=True)
    counts = Row(book_id=book["id"], book_title=book["title"], authors=book["authors"])
    counts["count"] = count.total
    by_chapter = _counts_from(starts, count.passages, count.earlier)
    counts["chapters"] = [
        {"n": n, "title": title, "count": found}
        for n, title, found in zip(numbers, titles, by_chapter, strict=True)
        if found
    ]
    if bins and count.positions:
        edges = _even_edges(0, book["characters"], bins)
        counts["bins"] = _counts_from(edges, count.positions, range(count.total + 1))
    elif bins:
        edges = _even_edges(starts[0], lasts[-1] + 1, bins)
        counts["bins"] = _counts_from(edges, count.passages, count.earlier)
    return counts


def _even_edges(start: int, stop: int, parts: int) -> list[float]:
    return [start + (stop - start) * part / parts for part in range(parts)]


def _counts_from(
    edges: Sequence[float], places: Sequence[int], earlier: Sequence[int]
) -> list[int]:
    """The count from each edge up to the next, given how many come before each place."""
    before = [*map(earlier.__getitem__, map(bisect_left, repeat(places), edges)), earlier[-1]]
    return list(map(sub, before[1:], before))


def _lines(tally: Tally, by_book: list[BookCount], offset: int) -> Iterator[Line]:
    """Every line from an offset on."""
    for count in by_book:
        for index in range(bisect_right(count.earlier, offset) - 1, len(count.passages)):
            passage_id, skipped = count.passages[index], max(0, offset - count.earlier[index])
            yield from _lines_of(tally.shelf, passage_id, tally.spots(passage_id)[skipped:])
        offset = max(0, offset - count.total)


def _lines_of(shelf: Shelf, passage_id: int, spots: list[Spot]) -> Iterator[Line]:
    after = 2 + spots[-1].stop // LEAST_WORDS_PER_PASSAGE
    text = PassageRange.around(shelf, passage_id, before=1, after=after)
    earlier, spans = text.passages[0], text.spans
    skipped = len(words(earlier["text"])) if earlier["id"] < passage_id else 0
    for spot in spots:
        first, last = skipped + spot.first, min(skipped + spot.stop, len(spans)) - 1
        context = CONTEXT_WORDS * (2 if UNSPACED.match(text.words[first]) else 1)
        start, end = spans[first][0], spans[last][1]
        closing = with_closing_marks(text.text, spans[min(last + context, len(spans) - 1)][1])
        yield Line(
            **text.locator(start, end),
            before=flowing(text, spans[max(0, first - context)][0], start),
            match=flowing(text, start, end),
            after=flowing(text, end, closing),
        )


def _other_forms(tally: Tally) -> list[str]:
    """Each as a book spells it, so that typing it counts something."""
    found = [spelled for spelled, _ in tally.other_spellings.most_common()]
    if len(tally.terms) == 1:
        term = replace(tally.terms[0], quoted=False)
        forms = FormFinder(tally.shelf).forms(term)[:MOST_OTHER_FORMS]
        for form in forms:
            if passage_id := first_match(tally.shelf, form_expression(form), tally.scope):
                found.append(_as_printed(tally.shelf, passage_id, form.words))
    return list(dict.fromkeys(found))[:MOST_OTHER_FORMS]


def _as_printed(shelf: Shelf, passage_id: int, folded: tuple[str, ...]) -> str:
    text = PassageRange.around(shelf, passage_id)
    first, stop, _ = occurrences(text.words, Term(folded, ""))[0]
    return one_line(text.plain(text.spans[first][0], text.spans[stop - 1][1])).lower()

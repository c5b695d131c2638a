"""Every occurrence of a word or phrase, counted exactly."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, TypedDict

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import one_line

from ..library.filters import chosen_scope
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
    tally = Tally(shelf, counted_terms(query), chosen_scope(shelf, filters))
    books: list[Row] = []
    lines: list[Line] = []
    by_work: dict[object, tuple[int, int]] = {}  # the best copy's place and count
    total = 0
    for count in tally.by_book():
        books.append(book := _book_counts(shelf, count, bins))
        if offset < total + book["count"] and total < offset + limit:
            lines += _lines(tally, count, offset - total, offset + limit - total)
        total += book["count"]
        work, own = count.book["work"] or book["book_id"], (count.book["place"] or 0, book["count"])
        by_work[work] = min(own, by_work.get(work, own))
    return Concordance(
        lines=lines,
        books=sorted(books, key=lambda book: -book["count"]),
        total=total,
        total_without_copies=sum(count for _, count in by_work.values()),
        other_forms=_other_forms(tally),
        next_offset=next_offset(offset, limit, total),
    )


def _book_counts(shelf: Shelf, count: BookCount, bins: int) -> Row:
    book = PassageRange.around(shelf, next(iter(count.by_passage))).passages[0]
    chapters = shelf.rows("chapter_ranges", number=book["number"])
    starts = [chapter["first_passage"] for chapter in chapters]
    by_chapter: Counter[int] = Counter()
    for passage_id, found in count.by_passage.items():
        by_chapter[bisect_right(starts, passage_id) - 1] += found
    counts = {column: book[column] for column in ("book_id", "book_title", "authors")}
    counts["count"] = by_chapter.total()
    counts["chapters"] = [
        {"n": chapters[index]["n"], "title": chapters[index]["title"], "count": found}
        for index, found in by_chapter.items()
    ]
    if bins:
        counts["bins"] = by_bin = [0] * bins
        passages = chapters[-1]["last_passage"] + 1 - starts[0]
        for passage_id, found in count.by_passage.items():
            if passage_id not in count.spots:
                by_bin[(passage_id - starts[0]) * bins // passages] += found
            for spot in count.spots.get(passage_id, ()):
                by_bin[spot.position * bins // book["characters"]] += 1
    return counts


def _lines(tally: Tally, count: BookCount, first: int, stop: int) -> Iterator[Line]:
    """Some of a book's occurrences, by their places among them all."""
    earlier = 0
    for passage_id, found in count.by_passage.items():
        if first < earlier + found and earlier < stop:
            spots = count.spots.get(passage_id) or tally.spots([passage_id])[passage_id]
            yield from _lines_of(
                tally.shelf, passage_id, spots[max(0, first - earlier) : stop - earlier]
            )
        earlier += found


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

"""Every occurrence of a word or phrase, counted exactly."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, NamedTuple, TypedDict

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.fold import words
from bookshelf_build.text.format import PASSAGES_PER_BOOK

from ..library.errors import BadArgument
from ..library.passage_range import Locator, PassageRange
from ..library.shelf import Row, Shelf, next_offset
from ..search.matching import any_of, term_expression
from ..search.occurrences import occurrences, range_for
from ..search.snippets import flowing, with_closing_marks
from ..search.syntax import MAX_QUERY_CHARACTERS, Near, Query, Term, parse
from .arguments import Author, Format, InBook, Language, Limit, Offset, Series, Tag
from .operation import About, operation
from .searching import book_filters

MAX_PASSAGES = 50_000
CONTEXT_WORDS = 10


class Line(Locator):
    before: str
    match: str
    after: str


class Concordance(TypedDict):
    lines: list[Line]
    books: list[Row]
    total: int
    next_offset: int | None


class Place(NamedTuple):
    passage_id: int
    first: int  # counted in the passage's words
    stop: int
    n: int
    through: float  # how far through the book, from 0 to 1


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
) -> Concordance:
    """List every occurrence of a word or phrase in reading order, with counts by book and chapter.

    Use it for "how often" and "where else". Counts are exact, and of the form typed: for other
    forms, write whale* or whale OR whales.
    """
    filters = book_filters(book_id, author, tag, series, language, format, None)
    terms = _terms(query)
    books: list[Row] = []
    shown: list[Place] = []
    total = 0
    for _, ids in groupby(_passages(shelf, terms, filters), lambda id: id // PASSAGES_PER_BOOK):
        if places := [place for passage_id in ids for place in _places(shelf, passage_id, terms)]:
            books.append(_counts(shelf, places, bins))
            shown += places[max(0, offset - total) : max(0, offset + limit - total)]
            total += len(places)
    return Concordance(
        lines=[_line(shelf, place) for place in shown],
        books=sorted(books, key=lambda book: -book["count"]),
        total=total,
        next_offset=next_offset(offset, limit, total),
    )


def _terms(text: str) -> list[Term]:
    """Words side by side are a phrase here, with or without quotation marks."""
    query = parse(text)
    if query.excluded or any(isinstance(i, Near) for choice in query.required for i in choice):
        raise BadArgument(
            "query cannot use NEAR or exclusions in a concordance. Use find for those."
        )
    phrases: list[list[Term]] = [[]]
    for choice in query.required:
        first, *alternatives = Query([choice]).terms
        phrases[-1].append(first)
        phrases += [[term] for term in alternatives]
    if any(term.prefix for phrase in phrases for term in phrase[:-1]):
        raise BadArgument("query can have a * only at the end of a phrase.")
    return [
        Term(sum((term.words for term in phrase), ()), text, True, phrase[-1].prefix)
        for phrase in phrases
        if phrase
    ]


def _passages(shelf: Shelf, terms: list[Term], filters: Row) -> list[int]:
    if not terms:
        return []
    expression = any_of(term_expression(shelf, term) for term in terms)
    (found,) = shelf.rows(
        "passages_matching", expressions=[expression], limit=MAX_PASSAGES + 1, **filters
    )
    if len(found["ids"]) > MAX_PASSAGES:
        raise BadArgument(
            f"query is in more than {MAX_PASSAGES:,} passages, the limit for a concordance. "
            "Narrow it to a book, an author or a tag."
        )
    return list(found["ids"])


def _places(shelf: Shelf, passage_id: int, terms: list[Term]) -> Iterator[Place]:
    stretch = range_for(shelf, passage_id, terms)
    passage = stretch.passages[0]
    own = stretch.words_in_first
    found = sorted(at[:2] for term in terms for at in occurrences(stretch.words, term))
    # Where two terms begin at one word, it counts once.
    for first, stop in dict(found).items():
        is_negated = stretch.words[stop : stop + 1] == ["t"]  # "can" is not in "can't"
        if first < own and not (is_negated and stretch.words[stop - 1].endswith("n")):
            position = passage["start"] + len(passage["text"]) * first / own
            yield Place(passage_id, first, stop, passage["n"], position / passage["characters"])


def _counts(shelf: Shelf, places: list[Place], bins: int) -> Row:
    book = PassageRange.around(shelf, places[0].passage_id).passages[0]
    by_chapter = Counter(place.n for place in places)
    chapters = shelf.rows("chapters_of_book", book_id=book["book_id"])
    counts = {column: book[column] for column in ("book_id", "book_title", "authors")}
    counts["count"] = len(places)
    counts["chapters"] = [
        {"n": chapter["n"], "title": chapter["title"], "count": by_chapter[chapter["n"]]}
        for chapter in chapters
        if chapter["n"] in by_chapter
    ]
    if bins:
        by_bin = Counter(int(place.through * bins) for place in places)
        counts["bins"] = [by_bin[index] for index in range(bins)]
    return counts


def _line(shelf: Shelf, place: Place) -> Line:
    stretch = PassageRange.around(shelf, place.passage_id, before=1, after=2 + place.stop // 100)
    earlier = stretch.passages[0]
    skipped = len(words(earlier["text"])) if earlier["id"] < place.passage_id else 0
    spans = stretch.spans
    first, last = skipped + place.first, min(skipped + place.stop, len(spans)) - 1
    context = CONTEXT_WORDS * (2 if UNSPACED.match(stretch.words[first]) else 1)
    start, end = spans[first][0], spans[last][1]
    closing = with_closing_marks(stretch.text, spans[min(last + context, len(spans) - 1)][1])
    return Line(
        **stretch.locator(start, end),
        before=flowing(stretch, spans[max(0, first - context)][0], start),
        match=flowing(stretch, start, end),
        after=flowing(stretch, end, closing),
    )

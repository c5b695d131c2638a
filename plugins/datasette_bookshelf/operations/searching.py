"""Search: ranked passages, as snippets or as excerpts within a budget."""

from typing import Annotated, NotRequired, TypedDict

from bookshelf_build.text.format import PASSAGES_PER_BOOK

from ..library.facets import Facets
from ..library.filters import chosen_scope
from ..library.passage_range import PassageRange
from ..library.places import Place
from ..library.shelf import FILTERS, Row, Shelf, next_offset
from ..search.excerpts import Collector, Excerpt
from ..search.facets import count_by_facet, count_matches_by_facet
from ..search.interpretation import Search, interpret
from ..search.matching import book_expression
from ..search.ranking import PASSAGES_READ, Ranking
from ..search.requests import (
    Overview,
    body_chapters,
    book_asked_about,
    cited_places,
    looks_like_a_citation,
    overview,
)
from ..search.snippets import Hit, hit_at, make_hit
from .arguments import (
    Author,
    Budget,
    Custom,
    Format,
    InBook,
    Language,
    Offset,
    SearchQuery,
    Series,
    Tag,
    WithFacets,
)
from .catalogue import books_page
from .operation import About, operation
from .reading import Passage, get_passage

MOST_BOOK_MATCHES = 10
MOST_GATHERED = 200
MOST_GATHERED_IN_A_ROW = 3  # passages that have a question's very words
TOKENS_PER_PASSAGE_CONSIDERED = 80

_PLACE_NOTE = "Read as a reference. To search for these words, put them in quotation marks."
_NO_PLACE_NOTE = "No one book marks such a page or reference."
_OVERVIEW_NOTE = "Read as a question about a whole book. The passages are where its chapters open."


class Reading(TypedDict):
    """How the query was understood."""

    relaxed: bool
    suggestion: str | None
    explanation: str | None  # how it was read, if not just as typed
    note: str | None  # that, and the suggestion if it was not followed
    overview: NotRequired[Overview]


class Hits(TypedDict):
    hits: list[Hit]
    books: list[Row]
    total: int
    copies_left_out: int  # passages that `total` does not count, as a better copy has them
    next_offset: int | None
    facets: NotRequired[Facets]


class Passages(TypedDict):
    passages: list[Passage]
    tokens: int


class Found(Reading, Hits):
    pass


class Gathered(Reading, Passages):
    pass


@operation
def find(
    shelf: Shelf,
    query: SearchQuery,
    book_id: InBook = None,
    author: Author = None,
    tag: Tag = None,
    series: Series = None,
    language: Language = None,
    format: Format = None,
    facets: WithFacets = False,
    limit: Annotated[int, About("The most hits to return.", least=1, most=100)] = 10,
    offset: Offset = 0,
    custom: Custom = None,
) -> Found:
    """Search the text of the books. Gives ranked snippets, each with its chapter, page and ref.

    Give words, a question in the book's language, or a place such as Hamlet 3.1. Naming the book,
    author or character helps. Books whose metadata matches are under `books`. Read around a hit
    with get_passage, and check any wording with verify_quote before you quote it.
    """
    filters = book_filters(book_id, author, tag, series, language, format, custom)
    scope = chosen_scope(shelf, filters)
    if places := cited_places(shelf, query, scope.books):
        hits = [] if offset else [hit_at(shelf, places[0])]
        found = _found(hits, 1, limit, offset, _place_reading(places))
        if facets:
            found["facets"] = count_by_facet(shelf, {places[0].book["number"]}, lambda _: 1)
    elif book := book_asked_about(shelf, query, scope.books):
        chapters = body_chapters(shelf, book)
        hits = [make_hit(shelf, c["first_passage"], {}, {}) for c in chapters[offset:][:limit]]
        found = _found(hits, len(chapters), limit, offset, _overview_reading(shelf, book, chapters))
        found["books"] = books_page(shelf, 1, 0, book_id=book["id"]).rows
        if facets:
            found["facets"] = count_by_facet(shelf, {book["number"]}, lambda _: len(chapters))
    else:
        search = interpret(shelf, query, scope)
        hits = _hits(Ranking(search), limit, offset)
        found = _found(hits, search.matches.total, limit, offset, _reading(search))
        found["copies_left_out"] = len(search.matches.repeats)
        found["books"] = [] if offset else _matching_books(search, filters)
        if facets:
            found["facets"] = count_matches_by_facet(shelf, search)
    return found


@operation
def gather(
    shelf: Shelf,
    query: SearchQuery,
    budget: Budget = 4000,
    book_id: InBook = None,
    author: Author = None,
    tag: Tag = None,
    series: Series = None,
    language: Language = None,
    format: Format = None,
    custom: Custom = None,
    whole_passages: Annotated[
        bool, About("For a question too, give whole passages and not their best sentences.")
    ] = False,
) -> Gathered:
    """Collect the text that best answers a question, across books, within a token budget.

    Start here for a question, in the asker's own words. Each passage is one unbroken piece of a
    book, with its locator. For more around one, pass its ref to get_passage.
    """
    filters = book_filters(book_id, author, tag, series, language, format, custom)
    scope = chosen_scope(shelf, filters)
    if places := cited_places(shelf, query, scope.books):
        passage = get_passage(shelf, budget=budget, book_id=places[0].book["id"], reference=query)
        return _gathered([passage], _place_reading(places))
    most = min(MOST_GATHERED, 5 + budget // TOKENS_PER_PASSAGE_CONSIDERED)
    if book := book_asked_about(shelf, query, scope.books):
        chapters = body_chapters(shelf, book)
        collector = Collector(shelf, budget)
        collector.add_passages([chapter["first_passage"] for chapter in chapters[:most]])
        passages = [_located(shelf, excerpt) for excerpt in collector.excerpts]
        return _gathered(passages, _overview_reading(shelf, book, chapters))
    search = interpret(shelf, query, scope, wants_many=True)
    ranking = Ranking(search, PASSAGES_READ if whole_passages else max(PASSAGES_READ, most))
    collector = Collector(shelf, budget)
    if search.query.optional and not whole_passages:
        collector.add_passages(ranking.in_a_row(MOST_GATHERED_IN_A_ROW))
        collector.add_sentences(ranking.answers)
    else:
        collector.add_passages(ranking.page(most, 0))
    passages = [_located(shelf, excerpt) for excerpt in collector.excerpts]
    if not passages:  # the budget is too small for any of them whole
        passages = [get_passage(shelf, hit["ref"], budget) for hit in _hits(ranking, 1, 0)]
    return _gathered(passages, _reading(search))


def book_filters(*values: str | None) -> Row:
    return dict(zip((*FILTERS, "custom"), values, strict=True))


def _hits(ranking: Ranking, limit: int, offset: int) -> list[Hit]:
    search = ranking.search
    forms = {term: search.finder.forms(term) for term in search.query.terms}
    return [
        make_hit(
            ranking.shelf, each, forms, ranking.term_weights.get(each // PASSAGES_PER_BOOK, {})
        )
        for each in ranking.page(limit, offset)
    ]


def _matching_books(search: Search, filters: Row) -> list[Row]:
    """Most searches match no book's metadata, and that is quick to learn."""
    shelf, expression = search.finder.shelf, book_expression(search.finder, search.text)
    if not shelf.rows("books_with_words", expression=expression, limit=1):
        return []
    return books_page(
        shelf, MOST_BOOK_MATCHES, 0, query=search.text, sort="relevance", **filters
    ).rows


def _reading(search: Search) -> Reading:
    explanation, suggestion = search.explanation, search.suggestion
    if search.is_relaxed and looks_like_a_citation(search.text):
        explanation = f"{_NO_PLACE_NOTE} {explanation or ''}".strip()
    offer = f"Did you mean: {suggestion}" if suggestion and not search.is_respelled else None
    note = " ".join(filter(None, [explanation, offer])) or None
    return Reading(
        relaxed=search.is_relaxed, suggestion=suggestion, explanation=explanation, note=note
    )


def _explained(explanation: str, *, relaxed: bool) -> Reading:
    return Reading(relaxed=relaxed, suggestion=None, explanation=explanation, note=explanation)


def _place_reading(places: list[Place]) -> Reading:
    shown, *others = (place.book["id"] for place in places)
    copies = f" This is from {shown}, and may be another place in {', '.join(others)}."
    return _explained(_PLACE_NOTE + (copies if others else ""), relaxed=False)


def _overview_reading(shelf: Shelf, book: Row, chapters: list[Row]) -> Reading:
    return {**_explained(_OVERVIEW_NOTE, relaxed=True), "overview": overview(shelf, book, chapters)}


def _found(hits: list[Hit], total: int, limit: int, offset: int, reading: Reading) -> Found:
    following = next_offset(offset, limit, total)
    listed = Hits(hits=hits, books=[], total=total, copies_left_out=0, next_offset=following)
    return {**listed, **reading}


def _gathered(passages: list[Passage], reading: Reading) -> Gathered:
    return {"passages": passages, "tokens": sum(each["tokens"] for each in passages), **reading}


def _located(shelf: Shelf, excerpt: Excerpt) -> Passage:
    text = PassageRange(shelf, excerpt.first_passage, excerpt.last_passage)
    start = excerpt.start - text.start
    place = text.locator(start, start + len(excerpt.text))
    return Passage(**place, text=excerpt.text, tokens=excerpt.tokens)

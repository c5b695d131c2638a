"""Search: ranked passages, as snippets or as whole passages within a budget."""

from typing import Annotated, NamedTuple, NotRequired, TypedDict

from bookshelf_build.text.tokens import count_tokens

from ..library.passage_range import PassageRange
from ..library.shelf import FACETS, Page, Row, Shelf
from ..search.snippets import Forms, Hit, make_hit
from ..search.syntax import ANY, KEYWORDS, Query, is_question, parse, relax
from ..search.vocabulary import forms, suggestion
from .arguments import (
    Author,
    Budget,
    Format,
    InBook,
    Language,
    Offset,
    SearchQuery,
    Series,
    Tag,
    WithFacets,
)
from .catalogue import Facets, books_page, count_facets
from .operation import About, operation
from .reading import Passage, get_passage

MAX_RANKED = 50_000  # as in search_passages
ENOUGH_FOR_A_QUESTION = 10
MAX_BOOK_MATCHES = 10
MAX_GATHERED = 200


class Reading(TypedDict):
    """How the query was understood."""

    relaxed: bool
    suggestion: str | None
    note: str | None


class Hits(TypedDict):
    hits: list[Hit]
    books: list[Row]
    total: int
    next_offset: int | None
    facets: NotRequired[Facets]


class Passages(TypedDict):
    passages: list[Passage]
    tokens: int


class Found(Reading, Hits):
    pass


class Gathered(Reading, Passages):
    pass


class Search(NamedTuple):
    page: Page
    mode: str
    terms: Forms
    reading: Reading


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
) -> Found:
    """Search the text of the books. Gives ranked snippets, each with its chapter, page and ref.

    It matches words and their other forms, not meanings, so use words that the author would
    have, in the book's language. Books whose metadata matches are under `books`. Read around a
    hit with get_passage, and check any wording with verify_quote before you quote it.
    """
    filters = book_filters(shelf, book_id, author, tag, series, language, format)
    search = _search(shelf, query, filters, limit, offset)
    books = []
    if query and not offset:
        books = books_page(
            shelf, MAX_BOOK_MATCHES, 0, query=query, sort="relevance", **filters
        ).rows
    found = Found(
        hits=[make_hit(shelf, row["id"], search.terms) for row in search.page.rows],
        books=books,
        total=search.page.total,
        next_offset=search.page.next_offset,
        relaxed=search.reading["relaxed"],
        suggestion=search.reading["suggestion"],
        note=search.reading["note"],
    )
    if facets:
        found["facets"] = count_facets(shelf, text=query or " ", mode=search.mode, **filters)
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
) -> Gathered:
    """Collect the best whole passages on a subject, across books, within a token budget.

    It does the work of find and several get_passage calls in one. Each passage has its locator.
    """
    filters = book_filters(shelf, book_id, author, tag, series, language, format)
    search = _search(shelf, query, filters, min(MAX_GATHERED, 5 + budget // 100), 0)
    passages: list[Passage] = []
    left = budget
    for row in search.page.rows:
        text = row["text"].strip()
        if (tokens := count_tokens(text)) <= left:
            place = PassageRange.around(shelf, row["id"]).locator(0, len(text))
            passages.append(Passage(**place, text=text, tokens=tokens))
        elif not passages:
            ref = make_hit(shelf, row["id"], search.terms)["ref"]
            passages.append(get_passage(shelf, ref, budget))
        left = budget - sum(passage["tokens"] for passage in passages)
    return Gathered(passages=passages, tokens=budget - left, **search.reading)


def book_filters(shelf: Shelf, book_id: str | None, *others: str | None) -> Row:
    return {"book_id": shelf.book_id(book_id), **dict(zip(FACETS, others, strict=True))}


def _search(shelf: Shelf, text: str, filters: Row, limit: int, offset: int) -> Search:
    """Ask for every word, and for any of them only if that finds too little."""

    def ranked(mode: str) -> Page:
        return shelf.page("search_passages", limit, offset, query=text, mode=mode, **filters)

    typed = parse(text)
    mode, enough = (KEYWORDS, ENOUGH_FOR_A_QUESTION) if is_question(text) else ("", 1)
    page = ranked(mode)
    loosest = relax(typed, ANY)
    if page.total < enough and loosest.optional and (wider := ranked(ANY)).total > page.total:
        page, mode = wider, ANY
    query = relax(typed, mode)
    respelled = suggestion(shelf, text, query) if mode == ANY or not page.total else None
    reading = Reading(
        relaxed=query != typed, suggestion=respelled, note=_note(typed, query, page, respelled)
    )
    return Search(page, mode, {term: forms(shelf, term) for term in query.terms}, reading)


def _note(typed: Query, query: Query, page: Page, respelled: str | None) -> str | None:
    notes = []
    looked_for = ", ".join(term.typed.strip("?¿,.!") for term in query.terms)
    if not query.terms:
        notes.append("The query has no words to look for.")
    elif query.optional:
        notes.append(f"Too few passages have every word, so these have some of: {looked_for}.")
    elif query != typed:
        notes.append(f"Read as a question, and searched for: {looked_for}.")
    if page.total >= MAX_RANKED:
        notes.append(f"Only the first {MAX_RANKED:,} matches were ranked. Add a word or a filter.")
    if respelled:
        notes.append(f"Did you mean: {respelled}")
    return " ".join(notes) or None

"""Which passages a search finds, counted by book, with a passage of several copies counted once."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import itemgetter

from bookshelf_build.text.format import PASSAGES_PER_BOOK

from ..library.filters import Scope
from ..library.shelf import Row, Shelf
from .forms import FormFinder
from .matching import passage_expression
from .syntax import Query

# The numbers of the books that are searched, in order. None is all of them.
Books = list[int] | None


@dataclass(frozen=True)
class Matches:
    expression: str
    books: Books
    by_book: list[Row]  # the rows of the query matches_by_book, without those `by_others`
    by_others: list[int]  # the ids of matching passages that an author filter leaves out

    @cached_property
    def repeats(self) -> list[int]:
        return list(chain.from_iterable(repeats_by_book(self.by_book).values()))

    @property
    def books_with_own_hits(self) -> list[int]:
        repeats = repeats_by_book(self.by_book)
        return [
            row["number"]
            for row in self.by_book
            if row["passages"] > len(repeats.get(row["number"], ()))
        ]

    @property
    def left_out(self) -> list[int]:
        return self.repeats + self.by_others

    @cached_property
    def total(self) -> int:
        return sum(book["passages"] for book in self.by_book) - len(self.repeats)


def repeats_by_book(by_book: Iterable[Row]) -> dict[int, list[int]]:
    """The ids of the passages that are left out because a better copy among these has them."""
    works, repeats = set(), {}
    for row in sorted(filter(itemgetter("work"), by_book), key=itemgetter("place")):
        if row["work"] in works:
            repeats[row["number"]] = row["ids"]
        works.add(row["work"])
    return repeats


def find_matches(finder: FormFinder, query: Query, scope: Scope) -> Matches:
    expression = passage_expression(finder, query)
    rows = matching_books(finder.shelf, expression, scope.books, _telltales(finder, query))
    matches = Matches(expression, scope.books, rows, [])
    return narrowed(finder.shelf, matches, scope) if scope.left_out else matches


def narrowed(shelf: Shelf, matches: Matches, scope: Scope) -> Matches:
    """Those of the matches that are in a scope."""
    chosen = set(scope.books or ())
    rows = [row for row in matches.by_book if scope.books is None or row["number"] in chosen]
    shared = sorted({each // PASSAGES_PER_BOOK for each in scope.left_out})
    (ids,) = passage_ids(shelf, [matches.expression], shared) if shared else [[]]
    lost = scope.left_out.intersection(ids).difference(matches.by_others)
    lost_by_book = Counter(each // PASSAGES_PER_BOOK for each in lost)
    kept = [
        row | {"passages": left, "ids": [each for each in row["ids"] if each not in lost]}
        for row in rows
        if (left := row["passages"] - lost_by_book[row["number"]])
    ]
    return Matches(matches.expression, scope.books, kept, matches.by_others + sorted(lost))


def matching_books(
    shelf: Shelf, expression: str, books: Books, telltales: list[str] | None = None
) -> list[Row]:
    """The rows of the query matches_by_book, for these books only."""
    rows = shelf.rows("matches_by_book", expression=expression, words=telltales, **id_range(books))
    chosen = set(books or ())
    return [row for row in rows if books is None or row["number"] in chosen]


def passage_ids(shelf: Shelf, expressions: Iterable[str], books: Books) -> list[list[int]]:
    """For each expression, every passage that matches it, in order."""
    rows = shelf.rows(
        "passages_matching", expressions=list(expressions), books=books, limit=-1, **id_range(books)
    )
    return [row["ids"] for row in rows]


def first_match(shelf: Shelf, expression: str, scope: Scope) -> int | None:
    rows = shelf.rows(
        "first_match",
        expression=expression,
        books=scope.books,
        without=sorted(scope.left_out) or None,
        **id_range(scope.books),
    )
    return rows[0]["id"] if rows else None


def id_range(books: Books) -> dict[str, int]:
    if not books:
        return {}
    return {"first": books[0] * PASSAGES_PER_BOOK, "last": (books[-1] + 1) * PASSAGES_PER_BOOK - 1}


def _telltales(finder: FormFinder, query: Query) -> list[str]:
    """A repeated passage is shown after all if one of these is among the words it alone has."""
    found = []
    for term in query.terms:
        spellings = [term.words, *(form.words for form in finder.forms(term))]
        found += [f" {max(words, key=len)}{'' if term.prefix else ' '}" for words in spellings]
    return found

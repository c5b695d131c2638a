"""Which passages a search finds, counted by book, with a passage of several copies counted once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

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
        """The ids of the passages that are left out because a better copy has them."""
        works, repeats = set(), []
        copies = (row for row in self.by_book if row["work"])
        for row in sorted(copies, key=lambda row: row["place"]):
            if row["work"] in works:
                repeats += row["ids"]
            works.add(row["work"])
        return repeats

    @property
    def left_out(self) -> list[int]:
        return self.repeats + self.by_others

    @cached_property
    def total(self) -> int:
        return sum(book["passages"] for book in self.by_book) - len(self.repeats)


def find_matches(finder: FormFinder, query: Query, scope: Scope) -> Matches:
    expression = passage_expression(finder, query)
    rows = matching_books(finder.shelf, expression, scope.books, _telltales(finder, query))
    matches = Matches(expression, scope.books, rows, [])
    return narrowed(finder.shelf, matches, scope) if scope.left_out else matches


def narrowed(shelf: Shelf, matches: Matches, scope: Scope) -> Matches:
    """Those of the matches that are in a scope."""
    chosen, shared = set(scope.books or ()), {each // PASSAGES_PER_BOOK for each in scope.left_out}
    rows, by_others = [], list(matches.by_others)
    for row in matches.by_book:
        if row["number"] in shared:
            (ids,) = passage_ids(shelf, [matches.expression], [row["number"]])
            lost = scope.left_out.intersection(ids).difference(by_others)
            by_others += sorted(lost)
            repeats = [each for each in row["ids"] if each not in lost]
            row = {**row, "passages": row["passages"] - len(lost), "ids": repeats}
        if row["passages"] and (scope.books is None or row["number"] in chosen):
            rows.append(row)
    return Matches(matches.expression, scope.books, rows, by_others)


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
        "passages_matching", expressions=list(expressions), limit=-1, **id_range(books)
    )
    if books is None or len(books) == 1:
        return [row["ids"] for row in rows]
    chosen = set(books)
    return [[each for each in row["ids"] if each // PASSAGES_PER_BOOK in chosen] for row in rows]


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

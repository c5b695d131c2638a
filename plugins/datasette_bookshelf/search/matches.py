"""How many passages a search finds, with a passage of several copies counted once."""

import json
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, groupby

from bookshelf_build.text.format import PASSAGES_PER_BOOK

from ..library.facets import works_of_copies
from ..library.filters import Scope
from ..library.shelf import Row, Shelf
from .forms import FormFinder
from .matching import passage_expression
from .syntax import Query

# The numbers of the books that are searched, in order. None is all of them.
Books = list[int] | None


class Matches:
    def __init__(self, finder: FormFinder, query: Query, scope: Scope) -> None:
        self.shelf, self.scope, self.books = finder.shelf, scope, scope.books
        self.expression = passage_expression(finder, query)
        telltales = _telltales(finder, query)
        (found,) = self.shelf.rows(
            "matches_in_all", expression=self.expression, words=telltales, **within(scope)
        )
        by_book = groupby(found["ids"], lambda each: each // PASSAGES_PER_BOOK)
        self._held_by_better_copy = {number: list(ids) for number, ids in by_book}
        with_other_hits = set(json.loads(found["numbers"]))
        matching = with_other_hits.union(self._held_by_better_copy)
        self._works = works_of_copies(self.shelf)
        self._copies = {n: place for place, n in enumerate(self._works) if n in matching}
        repeats = self.repeats_among(matching)
        self.repeats = list(chain.from_iterable(repeats.values()))
        self.left_out = scope.left_out.union(self.repeats)
        self.total: int = found["passages"] - len(self.repeats)
        self.books_with_own_hits = with_other_hits | matching.difference(repeats)

    def repeats_among(self, books: set[int]) -> dict[int, list[int]]:
        """By book, the matches that are left out because a better copy among these has them."""
        works, repeats = set(), {}
        for number in sorted(
            filter(self._copies.__contains__, books), key=self._copies.__getitem__
        ):
            if self._works[number] in works:
                repeats[number] = self._held_by_better_copy.get(number, [])
            works.add(self._works[number])
        return repeats

    @cached_property
    def by_book(self) -> dict[int, int]:
        """How many passages match, repeats included. It takes twice as long as the total."""
        rows = self.shelf.rows("matches_by_book", expression=self.expression, **within(self.scope))
        return {row["number"]: row["passages"] for row in rows}


def passage_ids(shelf: Shelf, expressions: Iterable[str], books: Books) -> list[list[int]]:
    """For each expression, every passage that matches it, in order."""
    rows = shelf.rows(
        "passages_matching", expressions=list(expressions), limit=-1, **within(Scope(books))
    )
    return [row["ids"] for row in rows]


def first_match(shelf: Shelf, expression: str, scope: Scope) -> int | None:
    rows = shelf.rows("first_match", expression=expression, **within(scope))
    return rows[0]["id"] if rows else None


def within(scope: Scope) -> Row:
    """The parameters that keep a query of the index to a scope."""
    books, parameters = scope.books, Row(books=scope.books, without=sorted(scope.left_out) or None)
    if books:
        first, stop = books[0] * PASSAGES_PER_BOOK, (books[-1] + 1) * PASSAGES_PER_BOOK
        parameters |= {"first": first, "last": stop - 1}
    return parameters


def _telltales(finder: FormFinder, query: Query) -> list[str]:
    """A repeated passage is shown after all if one of these is among the words it alone has."""
    found = []
    for term in query.terms:
        spellings = [term.words, *(form.words for form in finder.forms(term))]
        found += [f" {max(words, key=len)}{'' if term.prefix else ' '}" for words in spellings]
    return found

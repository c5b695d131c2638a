"""How many passages a search finds, with a passage of several copies counted once."""

import json
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import TypedDict

from bookshelf_build.text.format import PASSAGES_PER_BOOK

from ..library.filters import Scope
from ..library.shelf import Row, Shelf
from .forms import FormFinder
from .matching import passage_expression
from .syntax import Query

# The numbers of the books that are searched, in order. None is all of them.
Books = list[int] | None


class Copy(TypedDict):
    """The matches in a book that has a copy."""

    number: int
    work: str
    place: int  # among the work's copies, from 0 for the best
    passages: int
    ids: list[int]  # of the passages that a better copy holds too


class Matches:
    def __init__(self, finder: FormFinder, query: Query, scope: Scope) -> None:
        self.shelf, self.scope, self.books = finder.shelf, scope, scope.books
        self.expression = passage_expression(finder, query)
        (found,) = self.shelf.rows(
            "matches_in_all",
            expression=self.expression,
            words=_telltales(finder, query),
            list_books=bool(query.optional) or None,
            **within(scope),
        )
        self.copies: dict[int, Copy] = {
            each["number"]: each for each in json.loads(found["copies"])
        }
        repeats = repeats_by_book(self.copies.values())
        self.repeats = list(chain.from_iterable(repeats.values()))
        self.left_out = scope.left_out.union(self.repeats)
        self.total: int = found["passages"] - len(self.repeats)
        only_repeats = (n for n, ids in repeats.items() if len(ids) == self.copies[n]["passages"])
        # Known only for a question, as no other search chooses among books.
        self.books_with_own_hits: set[int] = set(found["ids"]).difference(only_repeats)

    @cached_property
    def by_book(self) -> dict[int, int]:
        """How many passages match, repeats included. It takes twice as long as the total."""
        rows = self.shelf.rows("matches_by_book", expression=self.expression, **within(self.scope))
        return {row["number"]: row["passages"] for row in rows}


def repeats_by_book(copies: Iterable[Copy]) -> dict[int, list[int]]:
    """The ids of the passages that are left out because a better copy among these has them."""
    works, repeats = set(), {}
    for copy in sorted(copies, key=itemgetter("place")):
        if copy["work"] in works:
            repeats[copy["number"]] = copy["ids"]
        works.add(copy["work"])
    return repeats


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

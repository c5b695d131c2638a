"""Which passages a search finds, counted by book, with a passage of several copies counted once."""

from collections.abc import Iterable
from dataclasses import dataclass

from bookshelf_build.text.format import PASSAGES_PER_BOOK

from ..library.shelf import Row, Shelf
from .forms import FormFinder
from .syntax import Query

# The numbers of the books that are searched, in order. None is all of them.
Books = list[int] | None


@dataclass(frozen=True)
class Matches:
    expression: str
    books: Books
    by_book: list[Row]  # the rows of the query matches_by_book
    repeats: list[int]  # the ids of passages that are left out, as a better copy has them

    @property
    def total(self) -> int:
        return sum(book["passages"] for book in self.by_book) - len(self.repeats)


def find_matches(finder: FormFinder, query: Query, expression: str, books: Books) -> Matches:
    """Of a work's copies that match, the best gives all its passages, and the others their own."""
    rows = matching_books(finder.shelf, expression, books, _telltales(finder, query))
    works, repeats = set(), []
    for row in sorted((row for row in rows if row["work"]), key=lambda row: row["place"]):
        if row["work"] in works:
            repeats += row["ids"]
        works.add(row["work"])
    return Matches(expression, books, rows, repeats)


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

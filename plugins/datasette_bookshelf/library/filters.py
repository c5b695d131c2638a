"""Which books pass the filters that searches and lists take."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bookshelf_build.language.detection import short_code
from bookshelf_build.language.names import is_same_person
from bookshelf_build.text.fold import words

from .authors import authors_of
from .errors import BadArgument, NotFound
from .facets import facet_values
from .lookup import (
    ambiguous,
    books_meant,
    books_titled,
    did_you_mean,
    have_same_author,
    suggestions,
)
from .memory import remembered
from .shelf import FILTERS, Row, Shelf


class Scope(NamedTuple):
    """The text that a search looks in."""

    books: list[int] | None  # their numbers, in order. None is all of them.
    left_out: frozenset[int] = frozenset()  # the ids of their passages that are by other authors


def chosen_scope(shelf: Shelf, filters: Mapping[str, str | None]) -> Scope:
    books = chosen_books(shelf, filters)
    if not (author := filters.get("author")):
        return Scope(books)
    names = _authors(shelf, author)
    by_book = defaultdict(list)
    for section in shelf.rows("signed_sections", books=books):
        by_book[section["number"]].append(section)
    others = (_passages_by_others(sections, names) for sections in by_book.values())
    return Scope(books, frozenset[int]().union(*others))


def chosen_books(shelf: Shelf, filters: Mapping[str, str | None]) -> list[int] | None:
    """The numbers of the books that pass every filter, or None if no filter is set.

    Filters that no book passes raise NotFound, so that they are never taken for an empty result.
    """
    given = {name: value for name, value in filters.items() if value}
    if not given:
        return None
    if numbers := set.intersection(*(_passing(shelf, *each) for each in given.items())):
        return sorted(numbers)
    listed = " and ".join(f"{name} {value!r}" for name, value in given.items())
    raise NotFound(
        f"No book has {listed} together.",
        code="no-book-fits",
        hint="Leave out one of these filters.",
        filters=list(given),
        suggestions=[],
    )


def numbers_where(shelf: Shelf, values: Sequence[str]) -> list[int]:
    """The same for SQL, which gives the filters in order and takes no book for an answer."""
    try:
        chosen = chosen_books(shelf, dict(zip((*FILTERS, "custom"), values, strict=False)))
    except (NotFound, BadArgument):
        return []
    return shelf.rows("book_numbers")[0]["ids"] if chosen is None else chosen


def _passing(shelf: Shelf, name: str, value: str) -> set[int]:
    if name == "book_id":
        return {book["number"] for book in _editions(shelf, value)}
    if name == "author":
        if books := shelf.rows("books_by_names", names=_authors(shelf, value)):
            return {book["number"] for book in books}
    else:
        stored = (short_code(value) or value) if name == "language" else value
        if found := facet_values(shelf, name).get(stored.strip().casefold()):
            return found.books
    similar = suggestions(value, _labels(shelf, name))
    raise NotFound(
        f"No book has the {name} {value!r}.",
        code="no-book-fits",
        hint=did_you_mean(similar),
        filters=[name],
        suggestions=similar,
    )


@remembered
def _labels(shelf: Shelf, facet: str) -> dict[str, str]:
    """Each value as a filter takes it, with its folded words."""
    if facet == "author":
        held = authors_of(shelf).names
    else:
        values = facet_values(shelf, facet).values()
        held = [f"{each.column}={each.name}" if each.column else each.name for each in values]
    return {value: " ".join(words(value)) for value in held}


def _passages_by_others(sections: list[Row], names: list[str]) -> set[int]:
    """Given a book's signed sections, the passages that are not by the person with these names.

    A contributor has only what they signed. An author has all but what a fellow author signed.
    """

    def passages(signed: list[Row]) -> set[int]:
        return {each for row in signed for each in range(row["first"], row["last"] + 1)}

    book = sections[0]
    own = passages([row for row in sections if row["author"] in names])
    fellows = [name for name in book["authors"] if name not in names]
    if fellows == book["authors"]:
        return set(range(book["first_of_book"], book["last_of_book"] + 1)) - own
    theirs = [row for row in sections if any(is_same_person(row["author"], f) for f in fellows)]
    return passages(theirs) - own


def _editions(shelf: Shelf, name: str) -> list[Row]:
    """A title may mean several editions of one author's book, but not several different books."""
    first, *others = books = books_meant(shelf, name)
    titled = books_titled(shelf, name) if others else []
    if all(book["id"] in titled and have_same_author(first, book) for book in others):
        return books
    raise ambiguous(name, [book["id"] for book in books])


def _authors(shelf: Shelf, wanted: str) -> list[str]:
    """The person whom a full name means. A part of a name means everyone who has it."""
    authors = authors_of(shelf)
    names = authors.forms_of(wanted)
    if wanted in names or (names and len(wanted.split()) > 1):
        return names
    # The name as given is there for one that has no words, such as "???".
    return [*names, *authors.with_words(wanted), wanted]

"""Which books pass the filters that searches and lists take."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bookshelf_build.language.detection import short_code
from bookshelf_build.language.names import is_same_person
from bookshelf_build.text.fold import words

from .errors import BadArgument, NotFound
from .lookup import (
    ambiguous,
    books_meant,
    books_titled,
    did_you_mean,
    have_same_author,
    names_for,
    suggestions,
)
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
    passing = [{book["number"] for book in _passing(shelf, *each)} for each in given.items()]
    if numbers := set.intersection(*passing):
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
    return json.loads(shelf.rows("book_numbers")[0]["numbers"]) if chosen is None else chosen


def has_words(text: str, wanted: str) -> bool:
    """Whether a text has all the wanted words, in any order. A lone letter is an initial."""
    needed, held = set(words(wanted)), words(text)
    return bool(needed) and needed.issubset([*held, *(word[0] for word in held)])


def _passing(shelf: Shelf, name: str, value: str) -> list[Row]:
    if name == "book_id":
        return _editions(shelf, value)
    if name == "author":
        found = shelf.rows("books_by_names", names=_authors(shelf, value))
    else:
        stored = (short_code(value) or value) if name == "language" else value
        found = shelf.rows("books_with_value", facet=name, value=stored.strip())
    if found:
        return found
    held = {row["value"]: row["value"] for row in shelf.rows("facet_values", facet=name)}
    similar = suggestions(value, held)
    raise NotFound(
        f"No book has the {name} {value!r}.",
        code="no-book-fits",
        hint=did_you_mean(similar),
        filters=[name],
        suggestions=similar,
    )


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
    names = names_for(shelf, wanted)
    if wanted in names or (names and len(wanted.split()) > 1):
        return names
    everyone = json.loads(shelf.rows("author_names")[0]["names"])
    return names + [name for name in everyone if name == wanted or has_words(name, wanted)]

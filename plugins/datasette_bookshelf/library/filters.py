"""Which books pass the filters that searches and lists take."""

import json
from collections.abc import Mapping, Sequence

from bookshelf_build.language.detection import short_code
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

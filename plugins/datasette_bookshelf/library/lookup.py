"""Work out which books a title, an author's name or an id means."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING

from bookshelf_build.language.names import is_same_person
from bookshelf_build.text.fold import words
from bookshelf_build.text.format import removed_key
from bookshelf_build.text.isbn import isbn13
from bookshelf_build.text.titles import TitleFit, title_fit, words_to_look_up

from .authors import authors_of
from .errors import BadArgument, NotFound
from .memory import remembered

if TYPE_CHECKING:
    from .shelf import Row, Shelf

MOST_NAMED = 5
MOST_SUGGESTIONS = 3
LEAST_SUGGESTION_SIMILARITY = 80  # out of 100


def identify(shelf: "Shelf", name: str) -> str:
    """The id of the only book that a title, an ISBN, or the start of an id or title can mean."""
    meant = [book["id"] for book in books_meant(shelf, name)]
    if len(meant) > 1:
        raise ambiguous(name, meant)
    return str(meant[0])


def books_meant(shelf: "Shelf", name: str) -> list["Row"]:
    """The books that fit a name best. There is at least one."""
    if exact := shelf.rows("book_by_id", book_id=name):
        return exact
    if shelf.rows("removed_book", key=removed_key(name)):
        raise NotFound("This book has been removed from the library.", code="book-removed")
    books = shelf.rows("books_named", name=name) if name else []
    wanted, isbn = " ".join(words(name)), isbn13(name)
    whole, started = [], []
    for book in books:
        title = " ".join(words(book["title"]))
        if (wanted and title == wanted) or (isbn and book["isbn"] == isbn):
            whole.append(book)
        if book["id"].startswith(name) or (
            wanted and (title.startswith(wanted) or book["title_sort"].startswith(wanted))
        ):
            started.append(book)
    if meant := whole or started or _best_titled(shelf, name):
        return meant
    similar = [book["id"] for book in books[:MOST_NAMED]] or suggestions(name, _labels(shelf))
    raise NotFound(
        f"No book is called {name!r}.",
        code="book-not-found",
        hint=did_you_mean(similar),
        suggestions=similar,
    )


def books_titled(shelf: "Shelf", title: str) -> list[str]:
    """The ids of the books that people call by this title, whole or shortened."""
    return [book["id"] for book in _best_titled(shelf, title)]


def books_by(shelf: "Shelf", author: str) -> list[str]:
    """The ids of the books that a person wrote, or wrote a section of, under any form of the name.

    A family name alone means everyone who has it.
    """
    names = authors_of(shelf).forms_of(author)
    return [book["id"] for book in shelf.rows("books_by_names", names=names)]


def other_forms_of_names(shelf: "Shelf") -> dict[str, str]:
    """For each author who is held under several names, the longer ones with the shortest."""
    return authors_of(shelf).shortest_forms


def have_same_author(a: "Row", b: "Row") -> bool:
    return any(is_same_person(one, other) for one in a["authors"] for other in b["authors"])


def ambiguous(name: str, ids: list[str]) -> BadArgument:
    listed = ", ".join(ids[:MOST_NAMED]) + (", …" if len(ids) > MOST_NAMED else "")
    return BadArgument(
        f"{name!r} fits {len(ids)} books.",
        code="ambiguous-book",
        hint=f"Use one id: {listed}.",
        suggestions=ids[:MOST_NAMED],
    )


def suggestions(wanted: str, labels: Mapping[str, str]) -> list[str]:
    """The keys whose labels, which are folded, are spelled most like what was wanted."""
    from rapidfuzz import fuzz, process

    best = process.extract(
        " ".join(words(wanted)),
        labels,
        scorer=fuzz.partial_ratio,
        score_cutoff=LEAST_SUGGESTION_SIMILARITY,
        limit=MOST_SUGGESTIONS,
    )
    return [key for _, _, key in best]


def did_you_mean(values: list[str]) -> str | None:
    return f"Did you mean {' or '.join(values)}?" if values else None


def _best_titled(shelf: "Shelf", title: str) -> list["Row"]:
    """The books whose titles fit best, and their authors' editions with or without a subtitle."""
    wanted = " AND ".join(f'"{word}"' for word in words_to_look_up(title))
    by_fit: dict[TitleFit, list[Row]] = defaultdict(list)
    for book in shelf.rows("books_with_title_words", words=wanted) if wanted else []:
        by_fit[title_fit(title, book["title"], book["language"])].append(book)
    whole, subtitled = by_fit[TitleFit.WHOLE], by_fit[TitleFit.MAIN_TITLE]
    editions = [book for book in subtitled if any(have_same_author(book, w) for w in whole)]
    return (whole + editions) or subtitled or by_fit[TitleFit.SHORTENED]


@remembered
def _labels(shelf: "Shelf") -> dict[str, str]:
    books = shelf.rows("book_titles")
    return {book["id"]: " ".join(words(f"{book['id']} {book['title']}")) for book in books}

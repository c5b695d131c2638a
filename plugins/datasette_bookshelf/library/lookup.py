"""Work out which book a name means."""

from typing import TYPE_CHECKING

from bookshelf_build.text.fold import words
from bookshelf_build.text.isbn import isbn13

from .errors import BadArgument, NotFound

if TYPE_CHECKING:
    from .shelf import Shelf

MAX_NAMED = 5


def identify(shelf: "Shelf", name: str) -> str:
    """The id of the only book that has this title or ISBN, or whose id or title starts so."""
    books = shelf.rows("books_named", name=name) if name else []
    wanted, isbn = " ".join(words(name)), isbn13(name)
    titles = {book["id"]: " ".join(words(book["title"])) for book in books}
    whole = [
        book["id"]
        for book in books
        if (wanted and titles[book["id"]] == wanted) or (isbn and book["isbn"] == isbn)
    ]
    meant = whole or [
        book["id"]
        for book in books
        if book["id"].startswith(name)
        or (wanted and titles[book["id"]].startswith(wanted))
        or (wanted and book["title_sort"].startswith(wanted))
    ]
    if len(meant) == 1:
        return str(meant[0])
    if meant:
        raise BadArgument(f"{name!r} fits {len(meant)} books. Use one id: {_listed(meant)}.")
    similar = list(titles) or _similar(shelf, wanted)
    hint = f"Did you mean {_listed(similar)}? " if similar else ""
    raise NotFound(f"No book is called {name!r}. {hint}See list_books or `bookshelf list` for ids.")


def _similar(shelf: "Shelf", wanted: str) -> list[str]:
    from rapidfuzz import fuzz, process

    names = {
        book["id"]: " ".join(words(f"{book['id']} {book['title']}"))
        for book in shelf.rows("book_titles")
    }
    best = process.extract(wanted, names, scorer=fuzz.partial_ratio, score_cutoff=70, limit=3)
    return [book_id for _, _, book_id in best]


def _listed(ids: list[str]) -> str:
    return ", ".join(ids[:MAX_NAMED]) + (", …" if len(ids) > MAX_NAMED else "")

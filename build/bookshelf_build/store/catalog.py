"""What a build needs to know about the books already stored."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..book import Status
from ..document import Contributor, Metadata
from ..errors import BookshelfError
from .index import passage_ids

_PLAIN_FIELDS = (
    *("title", "language", "publisher", "published", "isbn", "series", "series_index"),
    *("description", "rating", "added"),
)
_JSON_FIELDS = ("authors", "tags", "identifiers", "other_formats", "bibliographic", "guessed")


class Stored(NamedTuple):
    id: str
    number: int
    sha256: str | None
    calibre_id: int | None
    title: str
    tags: str  # JSON
    status: Status
    score: float | None


class Catalog:
    """The stored books, in memory."""

    def __init__(self, books: Iterable[Stored] = ()) -> None:
        self._by_id: dict[str, Stored] = {}
        self._by_hash: dict[str | None, Stored] = {}
        self.next_number = 1
        for book in books:
            self.put(book)

    def __iter__(self) -> Iterator[Stored]:
        return iter(self._by_id.values())

    def by_id(self, book_id: str) -> Stored | None:
        return self._by_id.get(book_id)

    def by_hash(self, sha256: str | None) -> Stored | None:
        return self._by_hash.get(sha256)

    def require(self, book_id: str) -> Stored:
        if not (book := self.by_id(book_id)):
            raise BookshelfError(
                f"The library has no book {book_id!r}.",
                code="not-found",
                hint="See `bookshelf list`.",
            )
        return book

    def put(self, book: Stored) -> None:
        self.drop(book.id)
        self._by_id[book.id] = book
        if book.sha256:
            self._by_hash[book.sha256] = book
        self.next_number = max(self.next_number, book.number + 1)

    def drop(self, book_id: str) -> None:
        if book := self._by_id.pop(book_id, None):
            self._by_hash.pop(book.sha256, None)


def stored_books(
    connection: sqlite3.Connection, condition: str = "true", *values: object
) -> list[Stored]:
    rows = connection.execute(
        "select id, number, sha256, calibre_id, title, tags, status, score from books"
        f" left join quality on book_id = id where {condition} order by number",
        values,
    )
    return list(map(Stored._make, rows))


def stored_text(connection: sqlite3.Connection, book: Stored) -> str:
    rows = connection.execute(
        "select text from passages where id between ? and ? order by id", passage_ids(book.number)
    )
    return "".join(text for (text,) in rows)


def stored_metadata(connection: sqlite3.Connection, book: Stored) -> Metadata:
    def rows(columns: str, table: str, order: str = "book_id") -> sqlite3.Cursor:
        query = f"select {columns} from {table} where book_id = ? order by {order}"
        return connection.execute(query, [book.id])

    names = (*_PLAIN_FIELDS, *_JSON_FIELDS)
    row = connection.execute(f"select {', '.join(names)} from books where id = ?", [book.id])
    fields = dict(zip(names, row.fetchone(), strict=True))
    metadata = Metadata(**fields | {name: json.loads(fields[name]) for name in _JSON_FIELDS})
    metadata.contributors = list(
        map(Contributor._make, rows("name, role", "contributors", "position"))
    )
    for name, value in rows("name, value", "custom_values"):
        metadata.custom.setdefault(name, []).append(value)
    for (jpeg,) in rows("jpeg", "covers"):
        metadata.cover = jpeg
    return metadata


def stored_warnings(connection: sqlite3.Connection, book: Stored) -> list[tuple[str, str, int]]:
    """The code and message of each, and whether it is hard. The worst come first."""
    return connection.execute(
        "select code, message, hard from warnings where book_id = ? order by hard desc, code",
        [book.id],
    ).fetchall()

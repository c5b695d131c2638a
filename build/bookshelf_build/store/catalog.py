"""What a build needs to know about the books already stored."""

import json
import sqlite3
from typing import NamedTuple

from ..book import Status
from ..errors import BookshelfError


class Stored(NamedTuple):
    id: str
    number: int
    sha256: str | None
    calibre_id: int | None
    title: str
    tags: list[str]
    status: Status
    score: float | None


class Catalog:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def where(self, condition: str, *values: object) -> list[Stored]:
        rows = self.connection.execute(
            "select id, number, sha256, calibre_id, title, tags, status, score from books"
            f" left join quality on book_id = id where {condition} order by number",
            values,
        )
        return [Stored._make([*row[:5], json.loads(row[5]), *row[6:]]) for row in rows]

    def by_id(self, book_id: str) -> Stored | None:
        return next(iter(self.where("id = ?", book_id)), None)

    def require(self, book_id: str) -> Stored:
        if not (book := self.by_id(book_id)):
            raise BookshelfError(f"The library has no book {book_id!r}. See `bookshelf list`.")
        return book

    def by_hash(self, sha256: str | None) -> Stored | None:
        return next(iter(self.where("sha256 = ?", sha256)), None)

    def next_number(self) -> int:
        (highest,) = self.connection.execute("select max(number) from books").fetchone()
        return int(highest or 0) + 1

    def reason(self, book: Stored) -> str | None:
        """Why a book is not `ok`."""
        if book.status == "ok":
            return None
        rows = self.connection.execute(
            "select message from warnings where book_id = ? order by hard desc, code", [book.id]
        )
        return " ".join(message for (message,) in rows) or f"Its quality score is {book.score}."

    def cover(self, book: Stored) -> bytes | None:
        rows = self.connection.execute("select jpeg from covers where book_id = ?", [book.id])
        return next((jpeg for (jpeg,) in rows.fetchall()), None)

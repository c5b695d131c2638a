"""One read-only connection to a library, as the operations see it."""

import json
import math
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from .data import named_sql
from .errors import NotFound, TooSlow
from .lookup import identify
from .memory import Memory

Row = dict[str, Any]

# What books are counted by. With a book's id, these are the parameters of books_where.
FACETS = ("author", "tag", "series", "language", "format")
FILTERS = ("book_id", *FACETS)

# How long a server lets one operation run.
SECONDS_PER_OPERATION = 60

_JSON_COLUMNS = {
    "authors", "tags", "identifiers", "metrics", "ids", "contributors", "bibliographic", "guessed",
    "other_formats",
}  # fmt: skip
_STEPS_BETWEEN_CLOCK_CHECKS = 10_000
# Long enough that SQLite consults whichever progress handler the connection has.
_PROGRESS_PROBE = (
    "with c(n) as (select 1 union all select n + 1 from c limit 99) select max(n) from c"
)


class Step(NamedTuple):
    """A named query of metadata.yml, as it was run."""

    name: str
    parameters: dict[str, object]


class Page(NamedTuple):
    rows: list[Row]
    total: int
    next_offset: int | None


@dataclass
class Shelf:
    connection: sqlite3.Connection
    base_url: str = "/"
    # For SQL that users write. These are Datasette's defaults.
    sql_seconds: float = 1
    max_rows: int = 1000
    steps: list[Step] = field(default_factory=list, repr=False)
    memory: Memory = field(default_factory=Memory, repr=False)
    deadline: float = math.inf

    def rows(self, query: str, /, **parameters: object) -> list[Row]:
        """Run a named query. As in Datasette's form, a parameter that is left out is ''."""
        given = {
            name: json.dumps(value) if isinstance(value, list | dict) else value
            for name, value in parameters.items()
            if value is not None
        }
        self.steps.append(Step(query, given))
        cursor = self.connection.execute(named_sql(query), defaultdict(str, given))
        columns = [column[0] for column in cursor.description]
        rows = list(map(dict, map(zip, repeat(columns), cursor.fetchall())))
        for column in _JSON_COLUMNS.intersection(columns):
            values = json.loads(f"[{','.join(map(itemgetter(column), rows))}]")
            for row, value in zip(rows, values, strict=True):
                row[column] = value
        return rows

    def page(self, query: str, /, limit: int, offset: int, **parameters: object) -> Page:
        """Run a named query that takes :limit and :offset, and has a `total` column."""
        rows = self.rows(query, limit=limit, offset=offset, **parameters)
        counted = rows or (self.rows(query, limit=1, **parameters) if offset else [])
        total = counted[0]["total"] if counted else 0
        for row in rows:
            del row["total"]
        return Page(rows, total, next_offset(offset, limit, total))

    def book(self, name: str) -> Row:
        """The book with this id, or else the one that a prefix, title or ISBN can only mean."""
        found = self.rows("book_by_id", book_id=name) or self.rows(
            "book_by_id", book_id=identify(self, name)
        )
        return found[0]

    def book_id(self, name: str | None) -> str | None:
        return self.book(name)["id"] if name else None

    def chapters(self, book: Row) -> list[Row]:
        """All of a book's chapters, each with its `start` and `stop` in the book's characters."""
        chapters = self.rows("chapters_of_book", book_id=book["id"])
        if not chapters:
            raise NotFound(
                f"{book['id']} has no text in this library, only its metadata.", code="no-text"
            )
        return chapters

    @contextmanager
    def reading(self, seconds: float = math.inf) -> Iterator[None]:
        """See one state of the library, whatever a build commits meanwhile, for a limited time."""
        self.connection.execute("begin")
        try:
            with self.time_limit(seconds, "Narrow it to a book or an author, or ask for less."):
                yield
        finally:
            self.connection.rollback()

    @contextmanager
    def time_limit(self, seconds: float, advice: str) -> Iterator[None]:
        outer = self.deadline
        self._stop_at(min(outer, time.monotonic() + seconds))
        try:
            yield
        except sqlite3.OperationalError as error:
            if time.monotonic() < self.deadline:
                raise
            raise too_slow(seconds, advice) from error
        finally:
            self._stop_at(outer)

    def check_time(self) -> None:
        """Raise if the time is up: this shelf's own, or that of the SQL that is calling it."""
        if time.monotonic() > self.deadline:
            raise sqlite3.OperationalError("interrupted")
        if self.deadline == math.inf:
            self.connection.execute(_PROGRESS_PROBE).fetchall()

    def _stop_at(self, deadline: float) -> None:
        self.deadline = deadline
        handler = None if deadline == math.inf else lambda: time.monotonic() > deadline
        self.connection.set_progress_handler(handler, _STEPS_BETWEEN_CLOCK_CHECKS)


def too_slow(seconds: float, advice: str) -> TooSlow:
    return TooSlow(f"This ran past the time limit of {seconds:g} s.", hint=advice)


def next_offset(offset: int, limit: int, total: int) -> int | None:
    return offset + limit if offset + limit < total else None

"""The functions that SQL can call on a library, in the named queries and in users' own."""

import json
import math
import sqlite3
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from bookshelf_build.text.fold import words
from bookshelf_build.text.format import open_library

from ..library import filters
from ..library.authors import has_words
from ..library.errors import OperationError
from ..library.shelf import FILTERS, Shelf
from ..search.forms import FormFinder
from ..search.matching import book_expression, passage_expression
from ..search.syntax import MAX_QUERY_CHARACTERS, parse, relax

MAX_VALUE_BYTES = 16 * 2**20


def prepare(connection: sqlite3.Connection) -> Shelf:
    """Give a connection the functions, and return its shelf."""
    shelf = Shelf(connection)
    connection.set_authorizer(_hide_file_path)
    for name, (function, count) in _OF_TEXT.items():
        connection.create_function(name, count, partial(_on_text, function), deterministic=True)
    for function, counts in _OF_LIBRARY.items():
        for count in counts:
            call = partial(_on_shelf, shelf, function)
            connection.create_function(function.__name__, count, call, deterministic=True)
    return shelf


def prepare_for_users_sql(connection: sqlite3.Connection) -> Shelf:
    """The operations' own queries go without this limit, as a list of passages can be longer."""
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
    return prepare(connection)


@contextmanager
def open_shelf(library: Path, seconds: float = math.inf) -> Iterator[Shelf]:
    """A shelf of its own, for faces that run without Datasette."""
    with closing(open_library(library)) as connection:
        shelf = prepare(connection)
        with shelf.reading(seconds):
            yield shelf


def match_query(shelf: Shelf, query: str, mode: str = "") -> str:
    return passage_expression(FormFinder(shelf), relax(parse(query[:MAX_QUERY_CHARACTERS]), mode))


def book_query(shelf: Shelf, query: str) -> str:
    return book_expression(FormFinder(shelf), query[:MAX_QUERY_CHARACTERS])


def books_where(shelf: Shelf, *values: str) -> str:
    return json.dumps(filters.numbers_where(shelf, values))


def verify_quote(shelf: Shelf, quote: str, book_id: str = "") -> str:
    from . import quoting

    shelf.check_time()
    try:
        return json.dumps(quoting.verify_quote(shelf, quote, book_id), ensure_ascii=False)
    except OperationError as error:
        return json.dumps({"verdict": None, "error": str(error)})


# Each function, with the numbers of arguments that it takes.
_OF_LIBRARY: dict[Callable[..., str | bool], tuple[int, ...]] = {
    match_query: (1, 2),
    book_query: (1,),
    books_where: (len(FILTERS), len(FILTERS) + 1),
    verify_quote: (1, 2),
}
_OF_TEXT: dict[str, tuple[Callable[..., str | bool], int]] = {
    "fold": (lambda text: " ".join(words(text)), 1),
    "casefold": (str.casefold, 1),
    "has_words": (has_words, 2),
}


def _as_text(value: object) -> str:
    return "" if value is None else unicodedata.normalize("NFC", str(value))


def _on_text(function: Callable[..., str | bool], *values: object) -> str | bool:
    return function(*map(_as_text, values))


def _on_shelf(shelf: Shelf, function: Callable[..., str | bool], *values: object) -> str | bool:
    try:
        return function(replace(shelf, steps=[]), *map(_as_text, values))
    except sqlite3.OperationalError as error:
        if str(error) != "interrupted":
            raise
        # The outer query's time is up. It should say so, and not that a function failed.
        shelf.connection.interrupt()
        return ""


def _hide_file_path(action: int, table: str | None, *_: str | None) -> int:
    hidden = action == sqlite3.SQLITE_READ and (table or "").lower() == "pragma_database_list"
    return sqlite3.SQLITE_DENY if hidden else sqlite3.SQLITE_OK

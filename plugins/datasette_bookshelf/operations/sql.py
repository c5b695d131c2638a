"""SQL that users and models write."""

import math
import sqlite3
from base64 import b64encode
from contextlib import closing
from typing import Annotated, TypedDict

from ..library.errors import BadArgument
from ..library.shelf import Shelf
from .operation import About, operation

MAX_SQL_CHARACTERS = 100_000
MAX_RESULT_CHARACTERS = 8 * 2**20


class Rows(TypedDict):
    rows: list[list[object]]
    columns: list[str]
    truncated: bool


@operation
def query(
    shelf: Shelf, sql: Annotated[str, About("One SQLite SELECT.", most=MAX_SQL_CHARACTERS)]
) -> Rows:
    """Run one read-only SQL statement, for counts and joins that the other tools cannot do.

    Tables: books(id, title, authors, tags, series, language, published, isbn, format, status,
    tokens), chapters(book_id, n, title, kind, tokens, summary), passages(id, book_id, n, page,
    text), authors, book_authors, tags, book_tags, quality, warnings, words(word, language, stem,
    passages). To search: passages where id in (select rowid from passages_fts where passages_fts
    match match_query('white whale')). Page long results with LIMIT and OFFSET.
    """
    from datasette.utils import InvalidSql, validate_sql_select

    try:
        validate_sql_select(sql)
        with (
            shelf.time_limit(shelf.sql_seconds, "Make the SQL do less."),
            closing(shelf.connection.execute(sql)) as cursor,
        ):
            return _first_rows(cursor, shelf.max_rows)
    except (InvalidSql, sqlite3.Error) as error:
        raise BadArgument(f"sql was refused: {error}") from error


def _first_rows(cursor: sqlite3.Cursor, max_rows: int) -> Rows:
    result = Rows(
        rows=[], columns=[column[0] for column in cursor.description or ()], truncated=False
    )
    size = 0
    for row in cursor:
        size += sum(len(value) for value in row if isinstance(value, str | bytes))
        if len(result["rows"]) == max_rows or size > MAX_RESULT_CHARACTERS:
            result["truncated"] = True
            break
        result["rows"].append([_json_value(value) for value in row])
    return result


def _json_value(value: object) -> object:
    if isinstance(value, bytes):
        return {"$base64": True, "encoded": b64encode(value).decode()}  # as Datasette writes them
    return None if isinstance(value, float) and not math.isfinite(value) else value

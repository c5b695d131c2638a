"""SQL that users and models write."""

import math
from base64 import b64encode
from pathlib import Path
from typing import Annotated, TypedDict

from bookshelf_build.text.format import sqlite_uri

from ..library.errors import BadArgument, TooSlow
from ..library.shelf import Shelf, too_slow
from .operation import About, operation
from .sql_process import Failure, Job, run_in_worker

MAX_SQL_CHARACTERS = 100_000
MAX_RESULT_BYTES = 8 * 2**20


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
    text), authors, book_authors, tags, book_tags, contributors, sections, speeches, figures,
    quality, warnings, words(word, language, stem, passages).
    To search: passages where id in (select rowid from passages_fts where passages_fts match
    match_query('white whale')). Page long results with LIMIT and OFFSET.
    """
    from datasette.utils import InvalidSql, validate_sql_select

    try:
        validate_sql_select(sql)
    except InvalidSql as error:
        raise BadArgument(f"sql was refused: {error}") from error
    address = sqlite_uri(Path(shelf.connection.execute("pragma database_list").fetchone()[2]))
    job = Job(address, sql, (), shelf.sql_seconds, shelf.max_rows, MAX_RESULT_BYTES)
    outcome = run_in_worker(job)
    if isinstance(outcome, Failure):
        if outcome.kind == "too-slow":
            raise sql_too_slow(job.seconds)
        raise BadArgument(f"sql was refused: {outcome.message}")
    if outcome.limit_reached == "bytes" and not outcome.rows:
        raise BadArgument(
            f"sql was refused: its first row is past the limit of {MAX_RESULT_BYTES // 2**20} MiB.",
            hint="Ask for part of each value, with substr.",
        )
    rows = [[_json_value(value) for value in row] for row in outcome.rows]
    return Rows(rows=rows, columns=outcome.columns, truncated=bool(outcome.limit_reached))


def sql_too_slow(seconds: float) -> TooSlow:
    return too_slow(seconds, "Make the SQL do less.")


def _json_value(value: object) -> object:
    if isinstance(value, bytes):
        return {"$base64": True, "encoded": b64encode(value).decode()}  # as Datasette writes them
    return None if isinstance(value, float) and not math.isfinite(value) else value

"""Run the SQL of Datasette's own pages on a library: within limits, and in a stable order.

Datasette has no hook for this, so `take_over_sql` replaces two of the database's methods.
"""

import re
import sqlite3
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import closing
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any

from datasette.database import Database, QueryInterrupted, Results
from datasette.utils import escape_sqlite

from ..operations.sql_process import Failure, Job, Result, run_in_worker
from .library import address_of

MAX_RESULT_BYTES = 32 * 2**20
MOST_ROWS_COUNTED = 50_000  # in the list of tables, which says "Many rows" of a larger one

Parameters = Mapping[str, object] | Sequence[object]

_ORDER = re.compile(r" order by (?:\w+|\[[^]]+\]|\"[^\"]+\")(?: desc)?(?= limit \d+$)")
_LIMIT = re.compile(r" limit (\d+)(?: offset \d+)?$")
# Datasette compares whole rows to count a value once in each. A book's arrays have no repeats.
_WHOLE_ROWS_OF_ARRAY_FACET = re.compile(r"distinct j\.value,\s+inner\.\*")


@dataclass
class PageQuery:
    """What is known of the query whose rows a request shows."""

    table: str | None = None  # unless it is a named query or a visitor's own
    error: str | None = None
    stopped_at: int | None = None  # the number of rows shown, if there are more


page_query: ContextVar[PageQuery | None] = ContextVar("page_query", default=None)


def take_over_sql(database: Database) -> None:
    database.execute = partial(_execute, database, partial(type(database).execute, database))
    if database.is_mutable:  # Datasette counts the rows of an immutable one only once
        database.table_counts = lambda limit=None: database.execute_fn(_count_rows)


def _count_rows(connection: sqlite3.Connection) -> dict[str, int | None]:
    """Datasette gives each count a few milliseconds, but SQLite cannot interrupt a plain one."""
    counts: dict[str, int | None] = {}
    for (table,) in connection.execute("select name from sqlite_master where type = 'table'"):
        counts[table] = None
        if "_fts" not in table:  # the index's own tables are hidden, and slow to walk
            rows = f"select 1 from {escape_sqlite(table)} limit {MOST_ROWS_COUNTED + 1}"
            (count,) = connection.execute(f"select count(*) from ({rows})").fetchone()
            counts[table] = count if count <= MOST_ROWS_COUNTED else None
    return counts


async def _execute(
    database: Database,
    execute_here: Callable[..., Awaitable[Results]],
    sql: str,
    params: Parameters | None = None,
    truncate: bool = False,
    custom_time_limit: int | None = None,
    page_size: int | None = None,
    log_sql_errors: bool = True,
) -> Results:
    """Has the arguments of Datasette's method. Only a page's main query has `truncate`."""
    datasette = database.ds
    page = (page_query.get() if truncate else None) or PageQuery()
    if page.table:
        sql = await _with_ties_broken(database, page.table, sql)
    elif (shown := page_query.get()) and shown.table == "books":
        sql = _WHOLE_ROWS_OF_ARRAY_FACET.sub("j.value", sql)
    milliseconds = min(filter(None, [datasette.sql_time_limit_ms, custom_time_limit]), default=0)
    max_rows = datasette.max_returned_rows if truncate else 0
    if max_rows == (page_size or datasette.page_size):
        max_rows += 1  # a table asks for one row more, to learn whether it has a next page
    parameters = dict(params) if isinstance(params, Mapping) else list(params or ())
    seconds = max(milliseconds, 0) / 1000
    job = Job(address_of(database), sql, parameters, seconds, max_rows or None, MAX_RESULT_BYTES)
    outcome = await database.execute_fn(lambda _: run_in_worker(job))
    try:
        if isinstance(outcome, Failure) and outcome.kind == "invalid":
            # It may use another plugin's function, which only Datasette's connection has.
            arguments = (sql, params, truncate, custom_time_limit, page_size)
            results = await execute_here(*arguments, log_sql_errors=False)
        else:
            results = _as_results(outcome, job)
    except sqlite3.Error as error:
        page.error = str(error)
        raise
    page.stopped_at = _stopped_at(results, sql if page.table else "")
    return results


async def _with_ties_broken(database: Database, table: str, sql: str) -> str:
    """Datasette sorts ties by primary key on every page but the first, which loses rows."""
    order = _ORDER.search(sql)
    if not order or not await database.table_exists(table):
        return sql
    keys = ", ".join(map(escape_sqlite, await database.primary_keys(table))) or "rowid"
    return f"{sql[: order.end()]}, {keys}{sql[order.end() :]}"


def _as_results(outcome: Result | Failure, job: Job) -> Results:
    if isinstance(outcome, Failure):
        if outcome.kind == "too-slow":
            raise QueryInterrupted(sqlite3.OperationalError("interrupted"), job.sql, job.parameters)
        raise sqlite3.OperationalError(outcome.message)
    if outcome.limit_reached == "bytes":
        limit = MAX_RESULT_BYTES // 2**20
        raise sqlite3.OperationalError(f"The result is past the limit of {limit} MiB.")
    cursor = _cursor_with(outcome.columns)
    rows = [sqlite3.Row(cursor, values) for values in outcome.rows]
    return Results(rows, outcome.limit_reached == "rows", cursor.description)


def _cursor_with(columns: list[str]) -> Any:
    """Datasette wants sqlite3.Row objects, which take their columns' names from a cursor."""
    names = ", ".join('null as "{}"'.format(name.replace('"', '""')) for name in columns)
    with closing(sqlite3.connect(":memory:")) as connection:
        return connection.execute(f"select {names} limit 0" if columns else "")


def _stopped_at(results: Results, table_sql: str) -> int | None:
    count = len(results.rows)
    if limit := _LIMIT.search(table_sql):
        return count - 1 if count == int(limit[1]) else None
    return count if results.truncated else None

"""The process that runs users' SQL. It reads jobs from its input, and writes their results.

SQLite checks the time only between the steps of a query, and one call of instr, like or trim can
take hours. Only ending the process stops such a call.
"""

import faulthandler
import os
import pickle
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from ..library.errors import TooSlow
from ..library.shelf import Shelf
from .sql_functions import prepare_for_users_sql
from .sql_process import Failure, Job, Outcome, Result

MAX_MEMORY_BYTES = 128 * 2**20
# After the time limit, SQLite has this long to stop by itself before the process ends.
GRACE_SECONDS = 0.5


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, whose end ends this
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_outcome(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _outcome(job: Job) -> Outcome:
    try:
        with closing(sqlite3.connect(job.address, uri=True, isolation_level=None)) as connection:
            shelf = _prepare(connection, job.sql)
            with _exiting_after(job.seconds + GRACE_SECONDS):
                return _run(shelf, job)
    except TooSlow:
        return Failure("too-slow")
    except MemoryError:
        return Failure("error", f"This needs more than {MAX_MEMORY_BYTES // 2**20} MiB of memory.")
    except (sqlite3.Error, ValueError, OverflowError) as error:
        return Failure("error", str(error))


def _prepare(connection: sqlite3.Connection, sql: str) -> Shelf:
    connection.execute(f"pragma hard_heap_limit = {MAX_MEMORY_BYTES}")
    connection.text_factory = lambda text: text.decode(errors="replace")
    shelf = prepare_for_users_sql(connection)
    # Loading these takes a while, which should not count against the query's time.
    if "verify_quote" in sql.lower():
        connection.execute("select verify_quote('it was the frist of many')").fetchall()
    if "escape_fts" in sql.lower():
        from datasette.utils import escape_fts

        connection.create_function("escape_fts", 1, escape_fts)
    return shelf


def _run(shelf: Shelf, job: Job) -> Outcome:
    try:
        with shelf.time_limit(job.seconds, ""):
            return _first_rows(shelf.connection.execute(job.sql, job.parameters), job)
    except sqlite3.Error as error:
        return Failure("error" if _compiles(shelf.connection, job) else "invalid", str(error))


def _first_rows(cursor: sqlite3.Cursor, job: Job) -> Result:
    columns = [column[0] for column in cursor.description or ()]
    rows: list[tuple[object, ...]] = []
    size = 0
    for row in cursor:
        if len(rows) == job.max_rows:
            return Result(columns, rows, "rows")
        size += sum(map(_size_in_bytes, row))
        if size > job.max_bytes:
            return Result(columns, rows, "bytes")
        rows.append(row)
    return Result(columns, rows, None)


def _size_in_bytes(value: object) -> int:
    if isinstance(value, str):
        return len(value.encode())
    return len(value) if isinstance(value, bytes) else 8


def _compiles(connection: sqlite3.Connection, job: Job) -> bool:
    try:
        connection.execute(f"explain {job.sql}", job.parameters)
    except sqlite3.Error:
        return False
    return True


@contextmanager
def _exiting_after(seconds: float) -> Iterator[None]:
    """faulthandler's timer is a native thread, so it fires whatever holds the interpreter."""
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()

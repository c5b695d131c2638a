"""Run the operations on a library that Datasette serves, under Datasette's permissions."""

from __future__ import annotations

import asyncio
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from copy import deepcopy
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from datasette import Forbidden

from bookshelf_build.text.format import check_format, is_library, sqlite_uri

from ..library.data import library_metadata, named_sql
from ..library.errors import Denied, NotFound
from ..library.shelf import SECONDS_PER_OPERATION, Shelf, Step
from ..operations.sql_functions import prepare

if TYPE_CHECKING:
    from datasette.app import Datasette
    from datasette.database import Database

SHELVES_THAT_REMEMBER = 2  # of the idle ones, so that a busy moment leaves no memory taken

Result = TypeVar("Result")
Actor = dict[str, Any] | None

_metadata: WeakKeyDictionary[Database, dict[str, Any] | None] = WeakKeyDictionary()
_shelves: WeakKeyDictionary[Database, list[Shelf]] = WeakKeyDictionary()


def metadata_of(database: Database) -> dict[str, Any] | None:
    """Our description of a database, if it is a library. Each has a copy: Datasette edits it."""
    if database not in _metadata:
        _metadata[database] = deepcopy(library_metadata()) if _holds_library(database) else None
    return _metadata[database]


def library_of(datasette: Datasette) -> Database | None:
    """The library that the pages and operations use: the first that Datasette was given."""
    return next(filter(metadata_of, datasette.databases.values()), None)


def address_of(database: Database) -> str:
    """The URI that opens a database read-only."""
    return sqlite_uri(Path(database.path), "mode=ro" if database.is_mutable else "immutable=1")


async def on_shelf(
    datasette: Datasette, actor: Actor, work: Callable[[Shelf], Result], *, own_sql: bool = False
) -> Result:
    """Run work in one of Datasette's SQL threads. Plugin routes get no other permission check."""
    database = library_of(datasette)
    if database is None:
        raise NotFound("This Datasette serves no Bookshelf library.")
    await _require_database(datasette, actor, database.name, own_sql)
    steps: list[Step] = []

    def run_work() -> Result:
        with _idle_shelf(database) as shelf:
            shelf.base_url, shelf.steps = datasette.setting("base_url"), steps
            shelf.sql_seconds = datasette.sql_time_limit_ms / 1000
            shelf.max_rows = datasette.max_returned_rows
            with shelf.reading(SECONDS_PER_OPERATION):
                check_format(shelf.connection, database.name)
                return work(shelf)

    try:
        return await asyncio.get_running_loop().run_in_executor(datasette.executor, run_work)
    finally:
        # Only now is it known what was read. Even an error's message can quote it.
        await _require_steps(datasette, actor, database.name, {step.name for step in steps})


@contextmanager
def _idle_shelf(database: Database) -> Iterator[Shelf]:
    """Take the one that was used last, which remembers most. Datasette has one for each thread."""
    idle = _shelves.setdefault(database, [])
    try:
        shelf = idle.pop()
    except IndexError:
        shelf = prepare(database.connect())
    try:
        yield shelf
    finally:
        idle.append(shelf)
        for spare in idle[:-SHELVES_THAT_REMEMBER]:
            spare.memory.values.clear()


def _holds_library(database: Database) -> bool:
    if database.is_memory or not database.path:
        return False
    try:
        with closing(sqlite3.connect(address_of(database), uri=True)) as connection:
            return is_library(connection)
    except sqlite3.Error:
        return False


async def _require_database(datasette: Datasette, actor: Actor, name: str, own_sql: bool) -> None:
    try:
        await datasette.ensure_permissions(actor, [("view-database", name), "view-instance"])
        if own_sql:
            await datasette.ensure_permissions(actor, [("execute-sql", name)])
    except Forbidden as error:
        raise Denied(f"You lack Datasette's {error} permission for this library.") from error


async def _require_steps(datasette: Datasette, actor: Actor, name: str, run: Iterable[str]) -> None:
    needs = {("view-query", query) for query in run}
    needs |= {("view-table", table) for query in run for table in _tables_in(query)}
    for action, resource in needs:
        if not await datasette.permission_allowed(actor, action, (name, resource), default=True):
            raise Denied(f"You lack Datasette's {action} permission for {resource}.")


@cache
def _tables_in(query: str) -> set[str]:
    named = re.findall(r"\b(?:from|join)\s+(\w+)(?:, (\w+))?", named_sql(query))
    return set(library_metadata()["tables"]).intersection(chain(*named))

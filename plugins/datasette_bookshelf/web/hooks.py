"""Datasette's entry point. Without a library among its databases, this adds nothing.

Datasette loads this module while `datasette.app` is half imported, so whatever needs that module
is imported inside a hook.
"""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from datasette import Request, hookimpl

from ..operations.sql_functions import prepare_for_users_sql
from .library import library_of, metadata_of

if TYPE_CHECKING:
    from datasette.app import Datasette
    from jinja2 import Environment

    from .pages.routes import Route

_OPERATION = r"/-/books/(?P<name>\w+)\.json$"
_MCP = r"/mcp(?:/(?P<tool_set>calibre|chatgpt))?/?$"
_ASK = "/-/books/ask"
_FORM = r"/-/books/(?:verify_quote|check_quotes)$"
# What Datasette can ask for that metadata.yml has. It asks for much else, and often.
_METADATA_KEYS = (None, "databases", "description", "queries")


@hookimpl
def startup(datasette: Datasette) -> None:
    from datasette import handle_exception

    from .table_queries import take_over_sql

    for database in filter(metadata_of, datasette.databases.values()):
        take_over_sql(database)
    # We install rich. With it, Datasette fails on an unknown path, and logs requests' tokens.
    handle_exception.rich = None


@hookimpl
def get_metadata(datasette: Datasette, key: str | None) -> dict[str, Any]:
    if key not in _METADATA_KEYS:
        return {}
    described = {name: metadata_of(database) for name, database in datasette.databases.items()}
    libraries = {name: metadata for name, metadata in described.items() if metadata}
    return {"databases": libraries} if libraries else {}


@hookimpl
def prepare_connection(conn: sqlite3.Connection, database: str, datasette: Datasette) -> None:
    if database in datasette.databases and metadata_of(datasette.databases[database]):
        prepare_for_users_sql(conn)


@hookimpl
def register_routes(datasette: Datasette) -> list[Route]:
    from .api import operation_json
    from .mcp import mcp_endpoint
    from .pages.routes import HOME_ROUTE, PAGE_ROUTES
    from .served import ServedDatasette

    if not library_of(datasette):
        return []
    routes: list[Route] = [(f"^{_OPERATION}", operation_json), (f"^{_MCP}", mcp_endpoint)]
    if isinstance(datasette, ServedDatasette):
        from .asking import ask

        routes += [HOME_ROUTE, (f"^{_ASK}$", ask)]
    return [*routes, *PAGE_ROUTES]


@hookimpl
def prepare_jinja2_environment(env: Environment, datasette: Datasette) -> None:
    from .pages.datasette_pages import with_our_templates
    from .pages.filters import FILTERS

    if library_of(datasette) and env.loader:
        env.loader = with_our_templates(env.loader)
        env.filters.update(FILTERS | env.filters)


@hookimpl
def extra_template_vars(datasette: Datasette, request: Request | None) -> dict[str, Any]:
    from .pages.datasette_pages import NONCE
    from .pages.site import Site

    if request is None or NONCE not in request.scope:
        return {}
    return {"site": Site(datasette, request), NONCE: request.scope[NONCE]}


@hookimpl
def handle_exception(datasette: Datasette, request: Request, exception: Exception) -> Any:
    from .pages.datasette_errors import error_page
    from .pages.datasette_pages import NONCE

    return error_page(datasette, request, exception) if NONCE in request.scope else None


@hookimpl
def filters_from_request(table: str) -> None:
    """This adds no filter. It is the one hook that names a table before its rows are read."""
    from .table_queries import page_query

    if query := page_query.get():
        query.table = table


@hookimpl
def asgi_wrapper(datasette: Datasette) -> Callable[..., Any]:
    from .pages.datasette_pages import wrap_library_pages

    return partial(wrap_library_pages, datasette) if library_of(datasette) else lambda app: app


@hookimpl
def skip_csrf(datasette: Datasette, scope: dict[str, Any]) -> bool:
    """These routes only read, and the guard keeps other sites' pages from `ask`."""
    from .pages.site import route_path
    from .served import ServedDatasette

    path = route_path(datasette, scope.get("path", ""))
    if path == _ASK:
        return isinstance(datasette, ServedDatasette)
    return bool(library_of(datasette) and re.match(f"{_OPERATION}|{_MCP}|{_FORM}", path))

"""Datasette's entry point. Without a library among its databases, none of this does anything.

Datasette loads this module while `datasette.app` is half imported, so whatever needs that module
is imported inside a hook.
"""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from datasette import hookimpl

from ..sql_functions import prepare
from .library import library_of, metadata_of

if TYPE_CHECKING:
    from datasette.app import Datasette
from datasette.utils.asgi import asgi_static
from jinja2 import ChoiceLoader, Environment, FileSystemLoader

from ..data import TEMPLATES
Route = tuple[str, Callable[..., Any]]

_OPERATION = r"/-/books/(?P<name>\w+)\.json$"
_MCP = r"/mcp(?:/(?P<tool_set>calibre|chatgpt))?/?$"
# What Datasette can ask for that metadata.yml has. It asks for much else, and often.
_METADATA_KEYS = (None, "databases", "description", "queries")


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
        prepare(conn)


@hookimpl
def register_routes(datasette: Datasette) -> list[Route]:
    from .api import operation_json
    from .mcp import mcp_endpoint

    if not library_of(datasette):
        return []
    static = (r"^/-/books/static/(?P<path>[\w.-]+)$", asgi_static(TEMPLATES / "bookshelf/static"))
    return [(f"^{_OPERATION}", operation_json), (f"^{_MCP}", mcp_endpoint), static]


@hookimpl
def prepare_jinja2_environment(env: Environment, datasette: Datasette) -> None:
    if library_of(datasette) and env.loader:
        env.loader = ChoiceLoader([env.loader, FileSystemLoader(TEMPLATES)])


@hookimpl
def skip_csrf(datasette: Datasette, scope: dict[str, Any]) -> bool:
    """These routes only read, and scripts that POST to them have no form to take a token from."""
    path = "/" + scope.get("path", "").removeprefix(datasette.setting("base_url")).lstrip("/")
    return bool(library_of(datasette) and re.match(f"{_OPERATION}|{_MCP}", path))

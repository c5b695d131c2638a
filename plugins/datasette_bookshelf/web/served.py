"""The Datasette that `bookshelf serve` runs. Only it has the home page and `ask`."""

import sqlite3
import threading
from pathlib import Path
from typing import Any

from datasette.app import Datasette, DatasetteClient
from datasette.database import Database
from datasette.url_builder import Urls
from datasette.utils import PrefixedUrlString

from bookshelf_build.text.format import sqlite_uri

from .library import Actor

# The actor that the guard gives to the person at this machine, or to whoever has the token.
OWNER = {"id": "owner"}

SETTINGS = {
    # Enough that clients with runaway SQL cannot hold every thread.
    "num_sql_threads": 32,
    "facet_time_limit_ms": 1000,
    # Datasette would try several queries on every column. metadata.yml names the useful facets.
    "suggest_facets": False,
}

# Datasette serves a database at /NAME, and these addresses have other work.
_TAKEN_NAMES = {"mcp", "authorize", "token", "register", "revoke"}


class ServedDatasette(Datasette):  # type: ignore[misc]
    def __init__(
        self,
        library: Path,
        ask: dict[str, Any] | None = None,
        public_url: str | None = None,
        base_url: str = "/",
    ) -> None:
        self.library = library
        self.ask = ask or {}  # the config's [ask] table
        self.public_url = public_url  # a scheme and a host; the path is base_url
        super().__init__(settings=SETTINGS | {"base_url": base_url})
        self.remove_database("_memory")
        is_usable = library.stem[0].isalnum() and library.stem not in _TAKEN_NAMES
        self._served = _Library(self, str(library))
        self.add_database(self._served, library.stem if is_usable else "library")
        self.client = DatasetteClient(self)  # the first was made before the library's routes

    @property
    def urls(self) -> Urls:
        return _Urls(self)

    async def permission_allowed(
        self, actor: Actor, action: str, resource: Any = None, default: bool | None = False
    ) -> bool | None:
        """The guard admits to the whole library or to none of it, so its parts need no asking."""
        if action in ("view-table", "view-query") and resource[0] == self._served.name:
            return True
        allowed: bool | None = await super().permission_allowed(actor, action, resource, default)
        return allowed

    def close(self) -> None:
        """End whatever SQL is still running, and let go of the file."""
        ending = threading.Thread(target=self.executor.shutdown, kwargs={"cancel_futures": True})
        ending.start()
        while ending.is_alive():
            self._served.interrupt()
            ending.join(0.01)
        self._served.close()


def is_owner(actor: Actor) -> bool:
    return actor == OWNER


class _Urls(Urls):  # type: ignore[misc]
    def path(self, path: str, format: str | None = None) -> Any:
        """Datasette builds sort and paging links on a request's path, which has the base."""
        if path.startswith(self.ds.setting("base_url")):
            path = PrefixedUrlString(path)
        return super().path(path, format)


class _Library(Database):  # type: ignore[misc]
    def connect(self, write: bool = False) -> sqlite3.Connection:
        """Always read-only. Datasette's own takes a #, ? or % in the path for part of a URI."""
        address = sqlite_uri(Path(self.path))
        connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._all_file_connections.append(connection)
        return connection

    def interrupt(self) -> None:
        for connection in self._all_file_connections:
            connection.interrupt()

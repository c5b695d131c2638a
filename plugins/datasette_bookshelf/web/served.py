"""The Datasette that `bookshelf serve` runs. Only it has the home page and `ask`."""

from pathlib import Path
from typing import Any

from datasette.app import Datasette

from .library import Actor

# The actor that the guard gives to the person at this machine, or to whoever has the token.
OWNER = {"id": "owner"}

SETTINGS = {
    # Enough that clients with runaway SQL cannot hold every thread.
    "num_sql_threads": 32,
}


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
        self.public_url = public_url
        super().__init__([str(library)], settings=SETTINGS | {"base_url": base_url})


def is_owner(actor: Actor) -> bool:
    return actor == OWNER

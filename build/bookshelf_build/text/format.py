"""What marks a SQLite file as a library, and which format of one."""

import sqlite3
from pathlib import Path

from ..errors import BookshelfError

APPLICATION_ID = 0x424B5348  # "BKSH"
FORMAT_VERSION = 1

# A passage's id is its book's number times this, plus its position in the book.
PASSAGES_PER_BOOK = 1_000_000


def sqlite_uri(path: Path, options: str = "mode=ro") -> str:
    uri = path.absolute().as_uri()
    if not uri.startswith("file:///"):  # SQLite takes a Windows share's server as part of the path
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?{options}"


def open_library(library: Path) -> sqlite3.Connection:
    """Open a library read-only, or say why it is not one."""
    if not library.is_file():
        raise BookshelfError(
            f"There is no library at {library}. Make one with `bookshelf build PATH`, "
            "or name yours with --library."
        )
    connection = sqlite3.connect(sqlite_uri(library), uri=True, timeout=30, isolation_level=None)
    try:
        check_format(connection, str(library))
    except BookshelfError:
        connection.close()
        raise
    return connection


def is_library(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("pragma application_id").fetchone()[0] == APPLICATION_ID)


def check_format(connection: sqlite3.Connection, name: str) -> None:
    """Refuse a file that this version cannot use as a library."""
    try:
        (version,) = connection.execute("pragma user_version").fetchone()
    except sqlite3.DatabaseError as error:
        raise BookshelfError(
            f"{name} cannot be opened as a library ({error}). Name another file with --library, "
            "or move this one away and run `bookshelf build PATH`."
        ) from error
    if not is_library(connection):
        raise BookshelfError(
            f"{name} is not a Bookshelf library. Name another file with --library, "
            "and make one there with `bookshelf build PATH`."
        )
    if version > FORMAT_VERSION:
        raise BookshelfError(
            f"{name} has library format {version}, and this Bookshelf reads up to format "
            f"{FORMAT_VERSION}. Upgrade Bookshelf to open it."
        )

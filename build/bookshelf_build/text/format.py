"""What marks a SQLite file as a library, and which format of one."""

import sqlite3

from .errors import BookshelfError

APPLICATION_ID = 0x424B5348  # "BKSH"
FORMAT_VERSION = 1

# A passage's id is its book's number times this, plus its position in the book.
PASSAGES_PER_BOOK = 1_000_000


def is_library(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("pragma application_id").fetchone()[0] == APPLICATION_ID)


def check_format(connection: sqlite3.Connection, name: str) -> None:
    """Refuse a file that this version cannot use as a library."""
    try:
        (version,) = connection.execute("pragma user_version").fetchone()
    except sqlite3.DatabaseError as error:
        raise BookshelfError(f"{name} cannot be opened as a library: {error}.") from error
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

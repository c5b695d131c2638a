"""What marks a SQLite file as a library, and which format of one."""

import hashlib
import sqlite3
from pathlib import Path

from ..errors import BookshelfError

APPLICATION_ID = 0x424B5348  # "BKSH"
FORMAT_VERSION = 2
OLDEST_SQLITE = (3, 35)
PATIENCE_SECONDS = 30  # for a file that another program has locked

# A passage's id is its book's number times this, plus its position in the book.
PASSAGES_PER_BOOK = 1_000_000
# Likewise for the rows that describe a range of a book's characters.
CHARACTERS_PER_BOOK = 10_000_000_000


def sqlite_uri(path: Path, options: str = "mode=ro") -> str:
    uri = path.absolute().as_uri()
    if not uri.startswith("file:///"):  # SQLite takes a Windows share's server as part of the path
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?{options}"


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise BookshelfError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Bookshelf needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later.",
            code="old-sqlite",
            hint="Install Bookshelf with a newer Python: `uv tool install --managed-python` "
            "fetches one.",
        )


def open_library(library: Path, *, any_age: bool = False) -> sqlite3.Connection:
    """Open a library read-only, or say why it is not one."""
    if not library.is_file():
        raise BookshelfError(
            f"There is no library at {library}.",
            code="no-library",
            hint="Make one with `bookshelf build PATH`, or name yours with --library.",
        )
    connection = sqlite3.connect(
        sqlite_uri(library), uri=True, timeout=PATIENCE_SECONDS, isolation_level=None
    )
    try:
        check_format(connection, str(library), any_age=any_age)
    except BookshelfError:
        connection.close()
        raise
    return connection


def is_library(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("pragma application_id").fetchone()[0] == APPLICATION_ID)


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("pragma user_version").fetchone()[0])


def check_format(connection: sqlite3.Connection, name: str, *, any_age: bool = False) -> None:
    """Refuse a file that this version cannot use as a library. `any_age` admits older formats."""
    check_sqlite()
    try:
        version = format_of(connection)
    except sqlite3.OperationalError as error:
        raise BookshelfError(
            f"{name} cannot be read now ({error}).",
            code="cannot-read",
            hint="Its disk may be full, or another program may hold it. If it was copied from a "
            "running server, its folder must be writable: stop the server, and copy it again.",
        ) from error
    except sqlite3.DatabaseError as error:
        raise BookshelfError(
            f"{name} cannot be opened as a library ({error}).",
            code="not-a-library",
            hint="Name another file with --library, "
            "or move this one away and run `bookshelf build PATH`.",
        ) from error
    if not is_library(connection):
        raise BookshelfError(
            f"{name} is not a Bookshelf library.",
            code="not-a-library",
            hint="Name another file with --library, and make one with `bookshelf build PATH`.",
        )
    if version > FORMAT_VERSION:
        raise BookshelfError(
            f"{name} has library format {version}, and this Bookshelf reads up to format "
            f"{FORMAT_VERSION}.",
            code="newer-format",
            hint="Upgrade Bookshelf to open it.",
        )
    if version < FORMAT_VERSION and not any_age:
        raise BookshelfError(
            f"{name} has the older library format {version}.",
            code="older-format",
            hint="Run `bookshelf --library FILE upgrade` on it once.",
        )


def removed_key(book_id: str) -> str:
    """What `removed_books` holds for a book. The id itself would give away its title."""
    return hashlib.sha256(book_id.encode()).hexdigest()

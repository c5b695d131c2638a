"""A library is written in WAL mode, so that readers carry on, and rests as one plain file.

Each switch goes by way of the `memory` journal mode. It changes only the file's header, and a kill
during it would otherwise leave a rollback journal that a read-only connection cannot undo.
"""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from ..errors import BookshelfError
from ..text.format import sqlite_uri

# Readers queue behind a writer that waits to enter WAL mode, so it never waits long at a time.
TURN_SECONDS = 2
PATIENCE_SECONDS = 30


def connect(path: Path, mode: str = "rw", timeout: float = TURN_SECONDS) -> sqlite3.Connection:
    """A connection in which transactions are explicit."""
    uri = sqlite_uri(path, f"mode={mode}")
    return sqlite3.connect(uri, uri=True, timeout=timeout, isolation_level=None)


def is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def enter_wal(connection: sqlite3.Connection) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not _in_wal(connection):
        try:
            connection.execute("pragma journal_mode = memory")
            if connection.execute("pragma journal_mode = wal").fetchone() != ("wal",):
                raise BookshelfError("This disk cannot hold a library. Build it on a local one.")
        except sqlite3.OperationalError as error:
            if not is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.2)
    connection.execute("pragma synchronous = normal")


def empty_wal(connection: sqlite3.Connection, patience: float = 0) -> bool:
    """Move every commit into the main file. False if a reader still needs the old pages."""
    deadline = time.monotonic() + patience
    while connection.execute("pragma wal_checkpoint(truncate)").fetchone()[0]:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def leave_wal(connection: sqlite3.Connection) -> None:
    """Where another program has the file open, or the disk is full, a later call does it."""
    with suppress(sqlite3.OperationalError):
        if _in_wal(connection) and empty_wal(connection):
            connection.execute("pragma busy_timeout = 0")
            connection.execute("pragma journal_mode = memory")


def settle(library: Path) -> None:
    """Make the library a single file again, if nobody else holds it."""
    with suppress(sqlite3.OperationalError), closing(connect(library)) as connection:
        leave_wal(connection)


def _in_wal(connection: sqlite3.Connection) -> bool:
    connection.execute("pragma schema_version").fetchall()  # notices a switch by someone else
    return bool(connection.execute("pragma journal_mode").fetchone() == ("wal",))

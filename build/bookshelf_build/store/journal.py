"""A library is written in WAL mode, so that readers carry on, and rests as one plain file.

Each switch goes by way of the `memory` journal mode. It changes only the file's header, and a kill
during it would otherwise leave a rollback journal that a read-only connection cannot undo.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ..errors import BookshelfError
from ..listener import Listener
from ..text.format import sqlite_uri

# Readers queue behind a writer that waits to enter WAL mode, so it never waits long at a time.
TURN_SECONDS = 2
PAUSE_SECONDS = 0.1
# Two of a server's longest operations, one after the other, end within this.
PATIENCE_SECONDS = 150

_WAITING = "Waiting for another program to finish reading the library."


def connect(path: Path, mode: str = "rw", timeout: float = TURN_SECONDS) -> sqlite3.Connection:
    """A connection in which transactions are explicit."""
    uri = sqlite_uri(path, f"mode={mode}")
    return sqlite3.connect(uri, uri=True, timeout=timeout, isolation_level=None)


@contextmanager
def left_as_one_file(path: Path, mode: str = "rw") -> Iterator[sqlite3.Connection]:
    """A connection that ends by undoing what is not committed, and by leaving WAL mode."""
    with closing(connect(path, mode)) as connection:
        try:
            yield connection
        finally:
            connection.rollback()
            _leave_wal(connection)


def is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def enter_wal(connection: sqlite3.Connection, listener: Listener) -> None:
    """The switch needs a moment with no reader, and waits for one."""
    if not _try_to_enter_wal(connection):
        listener.note(_WAITING)
        while not _try_to_enter_wal(connection):
            listener.check_stop()
            time.sleep(PAUSE_SECONDS)
    connection.execute("pragma synchronous = normal")


def empty_wal(connection: sqlite3.Connection, listener: Listener) -> bool:
    """Move every commit into the main file. False if a reader keeps needing the old pages."""
    if _try_to_empty_wal(connection):
        return True
    listener.note(_WAITING)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        listener.check_stop()
        time.sleep(PAUSE_SECONDS)
        if _try_to_empty_wal(connection):
            return True
    return False


def _leave_wal(connection: sqlite3.Connection) -> None:
    """Where another program has the file open, or the disk is full, a later call does it."""
    with suppress(sqlite3.OperationalError):
        if _in_wal(connection) and _try_to_empty_wal(connection):
            connection.execute("pragma busy_timeout = 0")
            connection.execute("pragma journal_mode = memory")


@contextmanager
def held_in_wal(library: Path) -> Iterator[None]:
    """For a server, whose overlapping readers might never leave a build its moment to switch."""
    with ExitStack() as stack:
        with suppress(sqlite3.OperationalError, BookshelfError):  # no build can write it either
            connection = stack.enter_context(left_as_one_file(library))
            _try_to_enter_wal(connection)
            _in_wal(connection)  # a connection keeps the mode only once it has read
        yield


def _try_to_enter_wal(connection: sqlite3.Connection) -> bool:
    try:
        if not _in_wal(connection):
            connection.execute("pragma journal_mode = memory")
            if connection.execute("pragma journal_mode = wal").fetchone() != ("wal",):
                raise BookshelfError(
                    "This disk cannot hold a library.",
                    code="unsuitable-disk",
                    hint="Build it on a local one.",
                )
    except sqlite3.OperationalError as error:
        if is_busy(error):
            return False
        raise
    return True


def _try_to_empty_wal(connection: sqlite3.Connection) -> bool:
    is_blocked, _, _ = connection.execute("pragma wal_checkpoint(truncate)").fetchone()
    return not is_blocked


def _in_wal(connection: sqlite3.Connection) -> bool:
    connection.execute("pragma schema_version").fetchall()  # notices a switch by someone else
    return bool(connection.execute("pragma journal_mode").fetchone() == ("wal",))

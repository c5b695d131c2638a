"""One writer at a time. The lock is SQLite's, so it works everywhere and dies with its process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..listener import Listener
from .journal import PAUSE_SECONDS, connect, is_busy


@contextmanager
def writer_lock(path: Path, listener: Listener) -> Iterator[None]:
    with closing(connect(path, "rwc", timeout=PAUSE_SECONDS)) as connection:
        begin_when_free(connection, listener, "pragma journal_mode = memory; begin immediate")
        yield


def begin_when_free(
    connection: sqlite3.Connection, listener: Listener, script: str = "begin immediate"
) -> None:
    if not _try_to_begin(connection, script):
        listener.note("Waiting for another command to finish writing to this library.")
        while not _try_to_begin(connection, script):
            listener.check_stop()


def _try_to_begin(connection: sqlite3.Connection, script: str) -> bool:
    try:
        connection.executescript(script)
    except sqlite3.OperationalError as error:
        if is_busy(error):
            return False
        raise
    return True

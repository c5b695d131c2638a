"""One writer at a time. The lock is SQLite's, so it works everywhere and dies with its process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..listener import Listener
from .journal import connect, is_busy


@contextmanager
def writer_lock(path: Path, listener: Listener) -> Iterator[None]:
    with closing(connect(path, "rwc", timeout=0.2)) as connection:
        if not _acquire(connection):
            listener.note("Waiting for another command to finish writing to this library.")
            while not _acquire(connection):
                listener.check_stop()
        yield


def _acquire(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute("pragma journal_mode = memory")
        connection.execute("begin immediate")
    except sqlite3.OperationalError as error:
        if is_busy(error):
            return False
        raise
    return True

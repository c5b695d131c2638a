"""Clear what deleted rows leave behind in a library's file.

SQLite's `secure_delete` zeroes a deleted row, but not the copies that it left in the unused middle
of other pages when it moved rows between them. A small library is simply written afresh. In a
large one that would take minutes, so `wipe_gaps` zeroes those parts where they are.
"""

import sqlite3
import subprocess
import sys
from pathlib import Path

from ..errors import BookshelfError
from ..limits import MEBIBYTE
from ..listener import Listener
from . import journal, wipe_gaps

LARGEST_REWRITTEN = 32 * MEBIBYTE


def drop_free_pages(connection: sqlite3.Connection) -> None:
    """Call it before a commit, so that they are never written. Each call of SQLite drops one."""
    for _ in range(_pragma(connection, "freelist_count")):
        connection.execute("pragma incremental_vacuum(1)").fetchall()


def erase_leftovers(connection: sqlite3.Connection, library: Path, listener: Listener) -> None:
    """The connection must write nothing afterwards, as its cache has the pages as they were."""
    if _pragma(connection, "page_size") * _pragma(connection, "page_count") > LARGEST_REWRITTEN:
        _empty_wal(connection, listener)
        command = [sys.executable, "-I", wipe_gaps.__file__, str(library.resolve())]
        if not subprocess.run(command, capture_output=True, check=False).returncode:
            return
        listener.note("The old text cannot be erased in place, so the file is written afresh.")
    connection.execute("vacuum")
    _empty_wal(connection, listener)


def _empty_wal(connection: sqlite3.Connection, listener: Listener) -> None:
    if not journal.empty_wal(connection, listener):
        raise not_erased("another program is reading it", "Close that program")


def not_erased(cause: str, cure: str) -> BookshelfError:
    return BookshelfError(
        f"The change is made, but the old text stays in the file, as {cause}.",
        code="not-erased",
        hint=f"{cure}, then run `bookshelf build`.",
    )


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"pragma {name}").fetchone()[0])

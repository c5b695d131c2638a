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
    """Before a commit, so that they are never written. `execute` drops only one a call."""
    for _ in range(_pragma(connection, "freelist_count")):
        connection.execute("pragma incremental_vacuum(1)").fetchall()


def erase_leftovers(connection: sqlite3.Connection, library: Path, listener: Listener) -> None:
    """The connection must write nothing afterwards, as its cache has the pages as they were."""
    page_bytes = _pragma(connection, "page_size")
    in_place = (
        page_bytes * _pragma(connection, "page_count") > LARGEST_REWRITTEN
        and page_bytes == wipe_gaps.PAGE_BYTES
        and _pragma(connection, "auto_vacuum")
    )
    if not in_place:
        connection.execute("vacuum")
    if not journal.empty_wal(connection, listener):
        raise _not_erased("another program is reading it", "Close that program")
    if in_place:
        # In a process of its own, as closing a file drops every lock that a process has on it.
        command = [sys.executable, "-I", wipe_gaps.__file__, str(library.resolve())]
        if subprocess.run(command, capture_output=True, check=False).returncode:
            raise _not_erased("it could not be overwritten", "Close other programs that write it")


def _not_erased(cause: str, cure: str) -> BookshelfError:
    return BookshelfError(
        f"The change is made, but the old text stays in the file, as {cause}.",
        code="not-erased",
        hint=f"{cure}, then run `bookshelf build`.",
    )


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"pragma {name}").fetchone()[0])

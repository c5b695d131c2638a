"""Clear what deleted rows leave behind in a library's file.

SQLite's `secure_delete` zeroes a deleted row, but not the copies that it left in the unused middle
of other pages when it moved rows between them. A small library is simply written afresh. In a
larger one, `wipe_gaps` zeroes those parts where they are.

A copy may have been left long before its row is deleted. So in a library that is too large to read
through, each command wipes the pages that it has written, and an erasure need look at no others.
"""

import sqlite3
import subprocess
import sys
from collections.abc import Container
from pathlib import Path

from ..errors import BookshelfError
from ..limits import MEBIBYTE
from ..listener import Listener
from . import journal, wipe_gaps

LARGEST_REWRITTEN = 32 * MEBIBYTE
LARGEST_READ_THROUGH = 256 * MEBIBYTE
MOST_PAGES_LISTED = 200_000  # beyond these, every page is wiped

_WAL_HEADER_BYTES = 32
_FRAME_HEADER_BYTES = 24  # they start with the page's number
_PAGE_NUMBER_BYTES = 4


class Eraser:
    """Once it has wiped, the connection must write nothing, as its cache has the old pages."""

    def __init__(
        self, connection: sqlite3.Connection, library: Path, wiped_states: Container[str]
    ) -> None:
        self._connection, self._library = connection, library.resolve()
        # None stands for all of them.
        self._unwiped_pages: set[int] | None = set() if self._state() in wiped_states else None

    def note_commit(self) -> None:
        """Call it after each one, as the next transaction may write over the log."""
        if self._unwiped_pages is not None:
            logged = _pages_in_wal(self._library, self._pragma("page_size"))
            self._unwiped_pages |= logged
            if not logged or len(self._unwiped_pages) > MOST_PAGES_LISTED:
                self._unwiped_pages = None

    def erase(self, listener: Listener) -> str | None:
        """Leave nothing of any deleted row. Returns the file's state, if it is wholly wiped."""
        if self._size() > LARGEST_REWRITTEN:
            self._empty_wal(listener)
            if state := self._wipe():
                return state
            listener.note("The old text cannot be erased in place, so the file is written afresh.")
        self._connection.execute("vacuum")
        self._empty_wal(listener)
        return None

    def prepare_for_erasing(self) -> str | None:
        """For a command that has deleted nothing. The log must be empty. Returns as `erase`."""
        return self._wipe() if self._size() > LARGEST_READ_THROUGH else None

    def _wipe(self) -> str | None:
        command = [sys.executable, "-I", wipe_gaps.__file__, str(self._library)]
        pages = " ".join(map(str, self._unwiped_pages or ()))
        done = subprocess.run(command, input=pages.encode(), capture_output=True, check=False)
        return None if done.returncode else self._state()

    def _state(self) -> str:
        """It changes if another program vacuums or merges the file, but not if one serves it."""
        return str([*map(self._pragma, ("schema_version", "page_count", "freelist_count"))])

    def _size(self) -> int:
        return self._pragma("page_size") * self._pragma("page_count")

    def _pragma(self, name: str) -> int:
        return int(self._connection.execute(f"pragma {name}").fetchone()[0])

    def _empty_wal(self, listener: Listener) -> None:
        if not journal.empty_wal(self._connection, listener):
            raise not_erased("another program is reading it", "Close that program")


def drop_free_pages(connection: sqlite3.Connection) -> None:
    """Call it before a commit, so that they are never written. Each call of SQLite drops one."""
    (free_pages,) = connection.execute("pragma freelist_count").fetchone()
    for _ in range(free_pages):
        connection.execute("pragma incremental_vacuum(1)").fetchall()


def not_erased(cause: str, cure: str) -> BookshelfError:
    return BookshelfError(
        f"The change is made, but the old text stays in the file, as {cause}.",
        code="not-erased",
        hint=f"{cure}, then run `bookshelf build`.",
    )


def _pages_in_wal(library: Path, page_bytes: int) -> set[int]:
    """Those of the last commit, and maybe of earlier ones. Empty if another program emptied it."""
    wal = library.with_name(f"{library.name}-wal")
    pages = set()
    with wal.open("rb", buffering=0) as file:  # SQLite holds no lock on it that this could drop
        size = wal.stat().st_size
        for start in range(_WAL_HEADER_BYTES, size, _FRAME_HEADER_BYTES + page_bytes):
            file.seek(start)
            pages.add(int.from_bytes(file.read(_PAGE_NUMBER_BYTES)))
    return pages if wal.stat().st_size == size else set()

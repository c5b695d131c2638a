"""A script that zeroes the unused middle of each b-tree page of an SQLite file in WAL mode.

No reader looks at those bytes, so they can change at any moment, and a kill does no harm. The
layout is that of "Database File Format" in SQLite's documentation.
"""

import sqlite3
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

PAGE_BYTES = 8192

# In a file with auto-vacuum, a pointer map says what each of the pages that follow it is.
_MAP_ENTRY_BYTES = 5
_PAGES_PER_MAP = PAGE_BYTES // _MAP_ENTRY_BYTES
_B_TREE_ENTRIES = (1, 5)
_HEADER_BYTES_BY_PAGE_TYPE = {2: 12, 5: 12, 10: 8, 13: 8}
_HEADER = struct.Struct(">B2xHH")  # the page's type, its number of cells, and where they start
_CELL_POINTER_BYTES = 2
_ZEROS = bytes(PAGE_BYTES)


def main(database: Path) -> None:
    connection = sqlite3.connect(database, isolation_level=None)
    connection.execute("begin immediate")
    # With the write lock held and nothing in the log, no other program can change the file.
    if database.with_name(f"{database.name}-wal").stat().st_size:
        sys.exit("The log is not empty.")
    with database.open("r+b") as file:
        offset = file.seek(PAGE_BYTES)
        while pages := file.read((1 + _PAGES_PER_MAP) * PAGE_BYTES):
            for start, stop in _gaps_with_data(pages):
                file.seek(offset + start)
                file.write(_ZEROS[: stop - start])
            offset = file.seek(offset + len(pages))


def _gaps_with_data(pages: bytes) -> Iterator[tuple[int, int]]:
    """Within a pointer map and the pages that it describes."""
    starts = range(PAGE_BYTES, len(pages), PAGE_BYTES)
    for entry, page in zip(pages[:PAGE_BYTES:_MAP_ENTRY_BYTES], starts, strict=False):
        if entry in _B_TREE_ENTRIES:
            page_type, cells, stop = _HEADER.unpack_from(pages, page)
            start = _HEADER_BYTES_BY_PAGE_TYPE[page_type] + cells * _CELL_POINTER_BYTES
            if start < stop <= PAGE_BYTES and not pages.startswith(
                _ZEROS[start:stop], page + start
            ):
                yield page + start, page + stop


if __name__ == "__main__":
    main(Path(sys.argv[1]))

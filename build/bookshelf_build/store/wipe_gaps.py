"""A script that zeroes the unused middle of each b-tree page of an SQLite file in WAL mode.

No reader looks at those bytes, so they can change at any moment, and a kill does no harm. The
layout is that of "Database File Format" in SQLite's documentation. On anything unexpected it stops
with an error, and leaves that page alone.

It must be a process of its own, as closing a file drops every lock that a process has on it.
It reads the numbers of the pages to wipe from its input. With none, it wipes them all.
"""

import os
import sqlite3
import struct
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

PAGE_BYTES = 8192

# In a file with auto-vacuum, a pointer map says what each of the pages that follow it is. The page
# at 1 GiB, which holds Windows' locks, has no type there. With this page size it is never a map.
_FIRST_MAP = 2
_MAP_ENTRY_BYTES = 5
_PAGES_PER_MAP = PAGE_BYTES // _MAP_ENTRY_BYTES
_B_TREE_ENTRIES = (1, 5)
_FILE_HEADER = struct.Struct(">16xHB1xB")  # page size, journal mode, bytes reserved in each page
_WAL_MODE = 2
_PAGE_HEADER = struct.Struct(">BHHH")  # type, first free block, number of cells, where they start
_HEADER_BYTES_BY_PAGE_TYPE = {2: 12, 5: 12, 10: 8, 13: 8}
_CELL_POINTER_BYTES = 2
_ZEROS = bytes(PAGE_BYTES)


def main(database: Path, only: Sequence[int] = ()) -> None:
    with (
        database.open("r+b", buffering=0) as file,
        closing(sqlite3.connect(database, isolation_level=None)) as connection,
    ):
        connection.execute("begin immediate")
        # With the write lock held and nothing in the log, no other program can change the file.
        if database.with_name(f"{database.name}-wal").stat().st_size:
            sys.exit("The log is not empty.")
        header = _FILE_HEADER.unpack_from(_read_page(file, 1))
        (has_maps,) = connection.execute("pragma auto_vacuum").fetchone()
        if header != (PAGE_BYTES, _WAL_MODE, 0) or not has_maps:
            sys.exit("The file has another layout.")
        (pages,) = connection.execute("pragma page_count").fetchone()
        numbers = sorted(only) or range(pages + 1)
        for number in _b_tree_pages(file, (each for each in numbers if _FIRST_MAP < each <= pages)):
            _wipe(file, number)
        os.fsync(file.fileno())


def _b_tree_pages(file: BinaryIO, numbers: Iterable[int]) -> Iterator[int]:
    for map_number, mapped in groupby(numbers, key=_map_of):
        entries = _read_page(file, map_number)[::_MAP_ENTRY_BYTES]
        for number in mapped:
            if number != map_number and entries[number - map_number - 1] in _B_TREE_ENTRIES:
                yield number


def _map_of(number: int) -> int:
    return number - (number - _FIRST_MAP) % (1 + _PAGES_PER_MAP)


def _wipe(file: BinaryIO, number: int) -> None:
    page = _read_page(file, number)
    page_type, free_block, cells, stop = _PAGE_HEADER.unpack_from(page)
    header_bytes = _HEADER_BYTES_BY_PAGE_TYPE[page_type]
    start = header_bytes + cells * _CELL_POINTER_BYTES
    if page.startswith(_ZEROS[start:stop], start):
        return
    cell_starts = struct.unpack_from(f">{cells}H", page, header_bytes)
    first_used = min([*cell_starts, free_block or PAGE_BYTES])
    if not start < stop <= first_used <= PAGE_BYTES or (not cells and stop < PAGE_BYTES):
        sys.exit(f"Page {number} contradicts its header.")
    file.seek((number - 1) * PAGE_BYTES + start)
    if file.write(_ZEROS[start:stop]) != stop - start:
        sys.exit(f"Page {number} cannot be written.")


def _read_page(file: BinaryIO, number: int) -> bytes:
    file.seek((number - 1) * PAGE_BYTES)
    return file.read(PAGE_BYTES)


if __name__ == "__main__":
    main(Path(sys.argv[1]), list(map(int, sys.stdin.read().split())))

"""Note that a book's text is replaced, so that a link of bare offsets never shows other words."""

import json
import sqlite3
from itertools import accumulate

from .catalog import Stored, stored_text

KEY_DIGITS = 12  # of a file's hash, which start each ref


def note_replacement(
    connection: sqlite3.Connection, earlier: Stored, text: str, sha256: str | None
) -> None:
    """Bare offsets are taken to be of a book's first text, and follow it through one change."""
    earlier_text = stored_text(connection, earlier)
    if not earlier.sha256 or (sha256, text) == (earlier.sha256, earlier_text):
        return
    query = "select 1 from former_texts where book_id = ?"
    is_first = not connection.execute(query, [earlier.id]).fetchall()
    if text != earlier_text:
        connection.execute("update former_texts set moves = null where book_id = ?", [earlier.id])
    moves = json.dumps(_moves(earlier_text, text)) if is_first else None
    add_former_text(connection, earlier.id, earlier.sha256, moves)


def add_former_text(
    connection: sqlite3.Connection, book_id: str, sha256: str, moves: str | None = None
) -> None:
    connection.execute(
        "insert or ignore into former_texts (book_id, key, moves) values (?, ?, ?)",
        [book_id, sha256[:KEY_DIGITS], moves],
    )


def _moves(earlier: str, later: str) -> list[tuple[int, int, int]]:
    """For each run of unchanged lines: where it started, where it stopped, and how far it moved."""
    from rapidfuzz.distance import Levenshtein

    old, new = earlier.splitlines(keepends=True), later.splitlines(keepends=True)
    old_starts, new_starts = (list(accumulate(map(len, lines), initial=0)) for lines in (old, new))
    return [
        (old_starts[run.a], old_starts[run.a + run.size], new_starts[run.b] - old_starts[run.a])
        for run in Levenshtein.opcodes(old, new).as_matching_blocks()
        if "".join(old[run.a : run.a + run.size]).strip()
    ]

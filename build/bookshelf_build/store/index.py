"""What a book puts into the full-text tables, and how it is taken out again."""

import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ..text.fold import fold
from ..text.format import PASSAGES_PER_BOOK
from ..text.index import index_texts
from ..text.stems import accented_spellings

FULL_TEXT_TABLES = ("passages_fts", "books_fts")
USUAL_TUNING = {"automerge": 4, "hashsize": 2**20}  # FTS5's defaults
BULK_TUNING = {"automerge": 0, "hashsize": 2**22}


_TABLES = {
    # Folded words only. A row is a passage and then its overlap; rowid is passages.id.
    "passages_fts": "create virtual table passages_fts using fts5"
    " (text, content='', tokenize='ascii')",
    # Folded metadata. rowid is books.number.
    "books_fts": "create virtual table books_fts using fts5"
    " (title, authors, series, tags, isbn, description, tokenize='ascii')",
    "words": "create table words (word text not null, language text not null, stem text not null,"
    " passages integer not null, primary key (word, language)) without rowid",
}


class Indexed(NamedTuple):
    language: str
    texts: list[str]  # for passages_fts, one a passage
    counts: dict[str, int]  # how many passages hold each word
    spellings: dict[str, str]


def create_tables(connection: sqlite3.Connection) -> None:
    """sqlite-utils makes neither contentless indexes nor tables without a rowid."""
    for statement in _TABLES.values():
        connection.execute(statement)
    connection.execute("create index words_by_stem on words (language, stem)")


def drop_tables(connection: sqlite3.Connection) -> None:
    for table in _TABLES:
        connection.execute(f"drop table if exists {table}")


def index_passages(passages: Sequence[str], language: str | None) -> Indexed:
    language = language or ""
    folded = [fold(passage) for passage in passages]
    counts = Counter(chain.from_iterable(set(text.split()) for text in folded))
    spellings = accented_spellings("".join(passages), language)
    return Indexed(language, index_texts(folded), dict(counts), spellings)


def passage_ids(number: int) -> tuple[int, int]:
    """The first and last id that a book's passages can have."""
    return number * PASSAGES_PER_BOOK, (number + 1) * PASSAGES_PER_BOOK - 1


def index_stored(connection: sqlite3.Connection, number: int) -> Indexed:
    """Work out a stored book's entries again, from its text."""
    (language,) = connection.execute(
        "select language from books where number = ?", [number]
    ).fetchone()
    rows = connection.execute(
        "select text from passages where id between ? and ? order by id", passage_ids(number)
    )
    return index_passages([text for (text,) in rows], language)


def add_text(connection: sqlite3.Connection, number: int, indexed: Indexed) -> None:
    connection.executemany(
        "insert into passages_fts (rowid, text) values (?, ?)",
        enumerate(indexed.texts, start=number * PASSAGES_PER_BOOK),
    )


def remove_text(connection: sqlite3.Connection, number: int, indexed: Indexed) -> None:
    connection.executemany(
        "insert into passages_fts (passages_fts, rowid, text) values ('delete', ?, ?)",
        enumerate(indexed.texts, start=number * PASSAGES_PER_BOOK),
    )


def folded_metadata(connection: sqlite3.Connection, number: int) -> tuple[str, ...]:
    """A stored book's row of `books_fts`."""
    title, authors, series, tags, isbn, description = connection.execute(
        "select title, authors, series, tags, isbn, description from books where number = ?",
        [number],
    ).fetchone()
    authors, tags = (", ".join(json.loads(names)) for names in (authors, tags))
    return tuple(fold(field or "") for field in (title, authors, series, tags, isbn, description))


def add_metadata(connection: sqlite3.Connection, number: int) -> None:
    connection.execute(
        "insert into books_fts (rowid, title, authors, series, tags, isbn, description)"
        " values (?, ?, ?, ?, ?, ?, ?)",
        [number, *folded_metadata(connection, number)],
    )


def merge_segments(connection: sqlite3.Connection) -> None:
    """Rewrite each index as one segment, which is quickest to search and holds no deleted word."""
    for table in FULL_TEXT_TABLES:
        connection.execute(f"insert into {table} ({table}) values ('optimize')")
    _tune(connection, USUAL_TUNING)


def put_off_merging(connection: sqlite3.Connection) -> None:
    """Merging a little after each book is wasted when `merge_segments` is to follow."""
    _tune(connection, BULK_TUNING)


def _tune(connection: sqlite3.Connection, settings: dict[str, int]) -> None:
    connection.executemany(
        "insert into passages_fts (passages_fts, rank) values (?, ?)", settings.items()
    )

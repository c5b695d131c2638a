"""What a book puts into the full-text tables, and how it is taken out again."""

import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ..text.fold import fold, fold_noting_accents
from ..text.format import PASSAGES_PER_BOOK
from ..text.index import accent_label, index_texts, language_label
from ..text.stems import stems_by_accents
from .fingerprints import fingerprints

FULL_TEXT_TABLES = ("passages_fts", "books_fts")
INDEX_PAGE_BYTES = 1000  # a quarter of FTS5's default, which lets a search skip more

_TABLES = {
    # Folded words only. A row is a passage, its overlap and its labels. rowid is passages.id.
    "passages_fts": "create virtual table passages_fts using fts5"
    " (text, content='', tokenize='ascii')",
    # Folded metadata. rowid is books.number.
    "books_fts": "create virtual table books_fts using fts5"
    " (title, authors, series, tags, isbn, description, tokenize='ascii')",
    # `passages` is never null. To say so would make SQLite journal each upsert of many rows.
    "words": "create table words (word text not null, language text not null, stem text not null,"
    " passages integer, primary key (word, language)) without rowid",
    # A row for each occurrence in passages_fts. It stores nothing.
    "passages_fts_words": "create virtual table passages_fts_words using fts5vocab"
    " (passages_fts, instance)",
    # The next three are kept by works.py.
    "fingerprints": "create table fingerprints (number integer not null,"
    " fingerprint integer not null, primary key (number, fingerprint)) without rowid",
    "copies": "create table copies (number integer primary key, work text not null,"
    " place integer not null, compared_with text not null)",
    "repeated_passages": "create table repeated_passages"
    " (id integer primary key, own_words text not null)",
}
_INDEXES = (
    "create index words_by_stem on words (language, stem)",
    "create index fingerprints_by_value on fingerprints (fingerprint)",
    "create index copies_by_work on copies (work, place)",
)


class Indexed(NamedTuple):
    language: str
    texts: list[str]  # for passages_fts, one a passage
    counts: dict[str, int]  # how many passages hold each word
    spellings: dict[str, str]  # what to take a folded word's stem from, where that differs
    fingerprints: list[int]


def create_tables(connection: sqlite3.Connection) -> None:
    """sqlite-utils makes neither contentless indexes nor tables without a rowid."""
    for statement in (*_TABLES.values(), *_INDEXES):
        connection.execute(statement)
    connection.execute(
        "insert into passages_fts (passages_fts, rank) values ('pgsz', ?)", [INDEX_PAGE_BYTES]
    )


def drop_tables(connection: sqlite3.Connection) -> None:
    for table in _TABLES:
        connection.execute(f"drop table if exists {table}")


def index_passages(passages: Sequence[str], language: str | None) -> Indexed:
    language = language or ""
    folded: list[str] = []
    labels = []
    spellings: dict[str, str] = {}
    of_language = language_label(language)
    for passage in passages:
        text, accented = fold_noting_accents(passage)
        folded.append(text)
        labels.append(" ".join([of_language, *map(accent_label, accented)]))
        spellings |= accented
    counts: Counter[str] = Counter()
    words_so_far = []
    for text in folded:
        counts.update(set(text.split()))
        words_so_far.append(len(counts))
    return Indexed(
        language,
        list(map(" ".join, zip(index_texts(folded), labels, strict=True))),
        dict(counts),
        spellings if stems_by_accents(language) else {},
        fingerprints(folded, words_so_far, counts),
    )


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
    of_book = "where book_id = (select id from books where number = ?) order by 1"
    contributors = connection.execute(f"select name from contributors {of_book}", [number])
    custom = connection.execute(f"select value from custom_values {of_book}", [number])
    authors = ", ".join(chain(json.loads(authors), *contributors))
    tags = ", ".join(chain(json.loads(tags), *custom))
    return tuple(fold(field or "") for field in (title, authors, series, tags, isbn, description))


def add_metadata(connection: sqlite3.Connection, number: int) -> None:
    connection.execute(
        "insert into books_fts (rowid, title, authors, series, tags, isbn, description)"
        " values (?, ?, ?, ?, ?, ?, ?)",
        [number, *folded_metadata(connection, number)],
    )

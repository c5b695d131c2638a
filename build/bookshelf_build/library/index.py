"""What a book puts into the full-text tables and `words`, and how it is taken out again."""

import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

from ..text.fold import fold
from ..text.format import PASSAGES_PER_BOOK
from ..text.index import index_texts
from ..text.stems import accented_spellings, stems

FULL_TEXT_TABLES = ("passages_fts", "books_fts")
USUAL_AUTOMERGE = 4

_SET_AUTOMERGE = "insert into passages_fts (passages_fts, rank) values ('automerge', ?)"


class Indexed(NamedTuple):
    language: str
    texts: list[str]  # for passages_fts, one a passage
    counts: str  # a JSON object, in order: each word, and how many passages hold it
    spellings: dict[str, str]


def index_passages(passages: Sequence[str], language: str | None) -> Indexed:
    language = language or ""
    folded = [fold(passage) for passage in passages]
    counts = Counter(chain.from_iterable(set(text.split()) for text in folded))
    return Indexed(
        language,
        index_texts(folded),
        json.dumps({word: counts[word] for word in sorted(counts)}, ensure_ascii=False),
        accented_spellings("".join(passages), language),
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
    _count_words(connection, indexed, +1)
    connection.executemany(
        "insert into passages_fts (rowid, text) values (?, ?)",
        enumerate(indexed.texts, start=number * PASSAGES_PER_BOOK),
    )


def remove_text(connection: sqlite3.Connection, number: int) -> None:
    indexed = index_stored(connection, number)
    _count_words(connection, indexed, -1)
    connection.execute(
        "delete from words where language = ? and passages <= 0"
        " and word in (select key from json_each(?))",
        [indexed.language, indexed.counts],
    )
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
    connection.execute(_SET_AUTOMERGE, [USUAL_AUTOMERGE])


def put_off_merging(connection: sqlite3.Connection) -> None:
    """Merging a little after each book is wasted when `merge_segments` is to follow."""
    connection.execute(_SET_AUTOMERGE, [0])


def _count_words(connection: sqlite3.Connection, indexed: Indexed, sign: int) -> None:
    book = {"counts": indexed.counts, "language": indexed.language}
    unlisted = connection.execute(
        "select key from json_each(:counts) where not exists"
        " (select 1 from words where word = key and language = :language)",
        book,
    )
    new = [word for (word,) in unlisted]
    new_stems = stems((indexed.spellings.get(word, word) for word in new), indexed.language)
    connection.executemany(
        "insert into words (word, language, stem, passages) values (?, ?, ?, 0)",
        zip(new, repeat(indexed.language), new_stems),
    )
    # An upsert, as `update ... from` lets SQLite scan the JSON once for every word in the library.
    connection.execute(
        "insert into words (word, language, stem, passages)"
        " select key, :language, '', :sign * value from json_each(:counts) where true"
        " on conflict do update set passages = passages + excluded.passages",
        book | {"sign": sign},
    )

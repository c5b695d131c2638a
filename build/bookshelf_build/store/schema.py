"""The tables of a library. metadata.yml explains each one, for Datasette's pages and for people."""

import sqlite3
from typing import NamedTuple

from sqlite_utils import Database

from ..text.format import APPLICATION_ID, FORMAT_VERSION
from . import index

PAGE_BYTES = 8192  # smaller pages waste more room between passages


class Table(NamedTuple):
    columns: dict[str, type]
    primary_key: str | tuple[str, ...] | None = None
    indexes: tuple[tuple[str, ...], ...] = ()
    unique: tuple[str, ...] = ()


_RANGE = {"book_id": str, "start": int, "stop": int}
# Ranges that never overlap are found by an id that holds their place, and need no index.
_KEYED_RANGE = {"id": int, **_RANGE}

TABLES = {
    "books": Table(
        {
            "id": str, "title": str, "authors": str, "tags": str, "series": str,
            "series_index": float, "language": str, "publisher": str, "published": str,
            "isbn": str, "identifiers": str, "description": str, "rating": float, "format": str,
            "status": str, "chapters": int, "tokens": int, "characters": int, "title_sort": str,
            "author_sort": str, "calibre_id": int, "sha256": str, "number": int,
            "contributors": str, "bibliographic": str, "guessed": str, "added": str,
            "other_formats": str, "work": str, "read_by_format": int,
        },
        "id",
        indexes=(("title_sort",), ("author_sort", "title_sort"), ("isbn",), ("work",)),
        unique=("sha256", "number"),
    ),
    "authors": Table({"id": int, "name": str}, "id", unique=("name",)),
    "book_authors": Table(
        {"book_id": str, "author_id": int, "position": int},
        ("book_id", "author_id"),
        indexes=(("author_id",),),
    ),
    "contributors": Table(
        {"book_id": str, "position": int, "name": str, "role": str}, ("book_id", "position")
    ),
    "tags": Table({"id": int, "name": str}, "id", unique=("name",)),
    "book_tags": Table({"book_id": str, "tag_id": int}, ("book_id", "tag_id"), (("tag_id",),)),
    "custom_values": Table(
        {"book_id": str, "name": str, "value": str},
        ("book_id", "name", "value"),
        indexes=(("name", "value"),),
    ),
    "covers": Table({"book_id": str, "jpeg": bytes}, "book_id"),
    "passages": Table(
        {
            "id": int, "book_id": str, "n": int, "paragraph": int, "page": str, "start": int,
            "text": str,
        },
        "id",
        indexes=(("book_id", "start"),),
    ),
    "chapters": Table(
        {
            "book_id": str, "n": int, "title": str, "kind": str, "tokens": int, "summary": str,
            "first_page": str, "start": int, "first_passage": int, "last_passage": int,
        },
        ("book_id", "n"),
    ),
    "sections": Table(
        {"id": int, **_RANGE, "depth": int, "title": str, "kind": str, "author": str}, "id"
    ),
    "speeches": Table({**_KEYED_RANGE, "speaker": str}, "id"),
    "asides": Table({**_KEYED_RANGE, "kind": str}, "id"),
    "citable": Table({**_KEYED_RANGE, "reference": str}, "id"),
    "cautions": Table({"id": int, **_RANGE, "code": str}, "id"),
    "figures": Table(
        {
            "book_id": str, "number": int, "start": int, "caption": str, "media_type": str,
            "picture": bytes,
        },
        ("book_id", "number"),
    ),
    "quality": Table(
        {
            "book_id": str, "score": float, "coverage": float, "structure": float,
            "garbage": float, "encoding": float, "dehyphenation": float, "metrics": str,
        },
        "book_id",
    ),
    "warnings": Table(
        {"book_id": str, "code": str, "message": str, "hard": int}, ("book_id", "code")
    ),
    "explanations": Table(
        {"book_id": str, "subject": str, "explanation": str}, ("book_id", "subject")
    ),
    "former_texts": Table(
        {"book_id": str, "key": str, "moves": str}, ("book_id", "key"), indexes=(("key",),)
    ),
    "removed_books": Table({"id": str}, "id"),
}  # fmt: skip

_REFERS_TO = {
    "book_id": "books",
    "author_id": "authors",
    "tag_id": "tags",
    "first_passage": "passages",
    "last_passage": "passages",
}
_CHAPTER_TEXT = """
select book_id, n, title, kind, tokens, (
    select rtrim(group_concat(text, ''), char(10)) from (
        select text from passages where id between first_passage and last_passage order by id
    )
) as text
from chapters
"""


def create_library(connection: sqlite3.Connection) -> None:
    """Make an empty database into a library."""
    connection.execute(f"pragma page_size = {PAGE_BYTES}")
    connection.execute("pragma auto_vacuum = incremental")
    connection.execute("pragma journal_mode = memory")
    db = Database(connection, execute_plugins=False)
    with db.atomic():
        db.execute(f"pragma application_id = {APPLICATION_ID}")
        complete_schema(db)
        index.create_tables(connection)


def complete_schema(db: Database) -> None:
    """Add the tables and columns that a library lacks, and mark it as of the present format."""
    for name, wanted in TABLES.items():
        table = db.table(name)
        if not table.exists():
            links = [
                (each, _REFERS_TO[each], "id") for each in wanted.columns if each in _REFERS_TO
            ]
            table.create(wanted.columns, pk=wanted.primary_key, foreign_keys=links)
        for column in [each for each in wanted.columns if each not in table.columns_dict]:
            table.add_column(column, wanted.columns[column])
        indexed = {tuple(each.columns) for each in table.indexes}
        for columns in [*wanted.indexes, *((column,) for column in wanted.unique)]:
            if columns not in indexed:
                table.create_index(columns, unique=columns[0] in wanted.unique)
    db.execute(
        "create index if not exists sections_by_author on sections (author, book_id)"
        " where author is not null"
    )
    db.create_view("chapter_text", _CHAPTER_TEXT, ignore=True)
    db.execute(f"pragma user_version = {FORMAT_VERSION}")

"""Put books into the library's tables and take them out. Callers hold the transaction."""

import json
import sqlite3
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from ..document import Metadata
from ..text.format import FORMAT_VERSION, PASSAGES_PER_BOOK, removed_key
from . import index, names
from .catalog import Stored, stored_books
from .former_texts import add_former_text, note_replacement
from .prepare import Prepared
from .record import Record
from .segments import Segments
from .structure import add_structure, remove_structure
from .words import Words
from .works import Works

CACHE_KIB = 65536
PAGES_PER_CHECKPOINT = 3072


class Writer:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        connection.execute("pragma secure_delete = on")  # its default varies with the system
        connection.execute(f"pragma cache_size = -{CACHE_KIB}")
        connection.execute(f"pragma wal_autocheckpoint = {PAGES_PER_CHECKPOINT}")
        self.db = Database(connection, execute_plugins=False)
        self._hold_nothing()

    def begin(self) -> None:
        self.db.begin()

    def commit(self) -> None:
        self.flush()
        self.db.commit()

    def flush(self) -> None:
        """Write what is held back until the end of a transaction."""
        self._words.write()
        self._works.write()
        self._segments.release()

    def rollback(self) -> None:
        self._hold_nothing()
        self.db.rollback()

    def add(
        self, book_id: str, number: int, book: Prepared, sha256: str | None, record: Record | None
    ) -> None:
        row = {
            "id": book_id,
            "number": number,
            "language": book.metadata.language,
            "format": book.format,
            "status": book.quality.status,
            "chapters": len(book.chapters),
            "tokens": sum(chapter.tokens for chapter in book.chapters),
            "characters": sum(len(passage.text) for passage in book.passages),
            "sha256": sha256,
            "read_by_format": FORMAT_VERSION,
        }
        metadata = self._with_known_tags(book.metadata)
        self._insert("books", row | _description(metadata, record))
        self._add_metadata(book_id, number, metadata)
        returning = self.db.execute(
            "delete from removed_books where id = ?", [removed_key(book_id)]
        )
        if returning.rowcount and sha256:  # its text may have changed while it was away
            add_former_text(self.connection, book_id, sha256)
        self._add_quality(book_id, book)
        self._add_text(book_id, number, book)
        add_structure(self.connection, book_id, number, book.structure)
        for subject, explanation in book.explanations.items():
            explained = {"subject": subject, "explanation": explanation}
            self._insert("explanations", {"book_id": book_id, **explained})

    def replace(
        self, earlier: Stored, book: Prepared, sha256: str | None, record: Record | None
    ) -> None:
        """Keep the id and number."""
        text = "".join(passage.text for passage in book.passages)
        note_replacement(self.connection, earlier, text, sha256)
        self._delete(earlier)
        self.add(earlier.id, earlier.number, book, sha256, record)

    def remove(self, book: Stored) -> None:
        self._delete(book)
        self.db.execute("delete from former_texts where book_id = ?", [book.id])
        self.db.execute("replace into removed_books (id) values (?)", [removed_key(book.id)])

    def was_removed(self, book_id: str) -> bool:
        query = "select 1 from removed_books where id = ?"
        return bool(self.db.execute(query, [removed_key(book_id)]).fetchall())

    def redescribe(self, book: Stored, metadata: Metadata, record: Record | None) -> None:
        """Change what is said of a book, and leave its text. Without a language, that stays too."""
        query = "select language from books where id = ?"
        if metadata.language not in (None, *self.db.execute(query, [book.id]).fetchone()):
            self._unindex_text(book.number)
            self.db.execute(
                "update books set language = ? where id = ?", [metadata.language, book.id]
            )
            self._index_text(book.number, index.index_stored(self.connection, book.number))
        self._remove_metadata(book)
        metadata = self._with_known_tags(metadata)
        self.db.table("books").update(book.id, _description(metadata, record))
        self._add_metadata(book.id, book.number, metadata)

    def clear_index(self) -> None:
        """Empty the search tables, so that `index_again` can fill them."""
        index.drop_tables(self.connection)
        index.create_tables(self.connection)
        self._hold_nothing()

    def index_again(self, number: int, indexed: index.Indexed | None = None) -> None:
        index.add_metadata(self.connection, number)
        self._index_text(number, indexed or index.index_stored(self.connection, number))

    def merge_indexes(self) -> None:
        """Afterwards the full-text indexes are quick to search, and hold no deleted word."""
        if not self._segments.merge_tail():
            self.clear_index()
            for book in stored_books(self.connection):
                self.index_again(book.number)
            self._segments.merge_tail()
        for command in ("rebuild", "optimize"):  # the second alone may keep deleted words
            self.db.execute("insert into books_fts (books_fts) values (?)", [command])

    def _hold_nothing(self) -> None:
        self._words = Words(self.connection)
        self._works = Works(self.connection)
        self._segments = Segments(self.connection)
        self._tags: dict[str, str] | None = None  # by their lower case

    def _index_text(self, number: int, indexed: index.Indexed) -> None:
        self._segments.select(number)
        index.add_text(self.connection, number, indexed)
        self._words.add(indexed)
        self._works.add(number, indexed)

    def _unindex_text(self, number: int) -> None:
        indexed = index.index_stored(self.connection, number)
        self._segments.select(number)
        index.remove_text(self.connection, number, indexed)
        self._words.remove(indexed)
        self._works.remove(number)

    def _delete(self, book: Stored) -> None:
        self._unindex_text(book.number)
        self.db.execute(
            "delete from passages where id between ? and ?", index.passage_ids(book.number)
        )
        self._remove_metadata(book)
        remove_structure(self.connection, book.id, book.number)
        for table in ("chapters", "quality", "warnings", "covers", "explanations"):
            self.db.execute(f"delete from {table} where book_id = ?", [book.id])
        self.db.execute("delete from books where id = ?", [book.id])

    def _add_metadata(self, book_id: str, number: int, metadata: Metadata) -> None:
        for position, name in enumerate(dict.fromkeys(metadata.authors), start=1):
            author = {"author_id": self._name_id("authors", name), "position": position}
            self._insert("book_authors", {"book_id": book_id, **author})
        for name in dict.fromkeys(metadata.tags):
            self._insert("book_tags", {"book_id": book_id, "tag_id": self._name_id("tags", name)})
        for position, contributor in enumerate(metadata.contributors, start=1):
            credit = {"position": position, **contributor._asdict()}
            self._insert("contributors", {"book_id": book_id, **credit})
        for name, values in sorted(metadata.custom.items()):
            for value in dict.fromkeys(values):
                self._insert("custom_values", {"book_id": book_id, "name": name, "value": value})
        if metadata.cover:
            self._insert("covers", {"book_id": book_id, "jpeg": metadata.cover})
        index.add_metadata(self.connection, number)

    def _remove_metadata(self, book: Stored) -> None:
        self.db.execute("delete from books_fts where rowid = ?", [book.number])
        for table in ("contributors", "custom_values"):
            self.db.execute(f"delete from {table} where book_id = ?", [book.id])
        for table, column in (("authors", "author_id"), ("tags", "tag_id")):
            unused = self.db.execute(
                f"delete from {table} where id in"
                f" (select {column} from book_{table} where book_id = :id) and not exists"
                f" (select 1 from book_{table} where {column} = {table}.id and book_id != :id)",
                {"id": book.id},
            )
            if unused.rowcount and table == "tags":
                self._tags = None
            self.db.execute(f"delete from book_{table} where book_id = ?", [book.id])

    def _add_quality(self, book_id: str, book: Prepared) -> None:
        quality = book.quality
        if quality.status != "no_text":
            measured = {"score": quality.score, "metrics": _json(quality.metrics)}
            self._insert("quality", {"book_id": book_id, **measured, **quality.subscores})
        for notice in sorted(quality.notices, key=lambda notice: notice.hard):
            self._insert("warnings", {"book_id": book_id, **notice._asdict()})

    def _add_text(self, book_id: str, number: int, book: Prepared) -> None:
        first_id = number * PASSAGES_PER_BOOK
        self.connection.executemany(
            "insert into chapters (book_id, n, title, kind, tokens, summary, first_page, start,"
            " first_passage, last_passage) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                (book_id, *described, first_id + first, first_id + last)
                for *described, first, last in book.chapters
            ],
        )
        self.connection.executemany(
            "insert into passages (id, book_id, n, paragraph, page, start, text)"
            " values (?, ?, ?, ?, ?, ?, ?)",
            [(id_, book_id, *row) for id_, row in enumerate(book.passages, start=first_id)],
        )
        self._index_text(number, book.indexed)

    def _name_id(self, table: str, name: str) -> int:
        self.db.execute(f"insert or ignore into {table} (name) values (?)", [name])
        found: int = self.db.execute(f"select id from {table} where name = ?", [name]).fetchone()[0]
        return found

    def _with_known_tags(self, metadata: Metadata) -> Metadata:
        """A tag that differs from a stored one only by case takes its spelling."""
        if not metadata.tags:
            return metadata
        if self._tags is None:
            stored = self.db.execute("select name from tags order by id desc")
            self._tags = {name.casefold(): name for (name,) in stored}
        tags = [self._tags.setdefault(tag.casefold(), tag) for tag in metadata.tags]
        return replace(metadata, tags=tags)

    def _insert(self, table: str, row: dict[str, Any]) -> None:
        """Not `Table.insert`, whose savepoint makes FTS5 write out the index that it holds."""
        verb = "replace" if table in ("covers", "warnings") else "insert"
        marks = ", ".join("?" * len(row))
        self.db.execute(f"{verb} into {table} ({', '.join(row)}) values ({marks})", [*row.values()])


def _description(metadata: Metadata, record: Record | None) -> dict[str, Any]:
    title = metadata.title or "Untitled"
    first_author = metadata.authors[0] if metadata.authors else ""
    return {
        "title": title,
        "authors": _json(list(dict.fromkeys(metadata.authors))),
        "tags": _json(list(dict.fromkeys(metadata.tags))),
        "series": metadata.series,
        "series_index": metadata.series_index,
        "publisher": metadata.publisher,
        "published": metadata.published,
        "isbn": metadata.isbn,
        "identifiers": _json(metadata.identifiers),
        "description": metadata.description,
        "rating": metadata.rating,
        "contributors": _json([each._asdict() for each in metadata.contributors]),
        "bibliographic": _json(metadata.bibliographic),
        "guessed": _json(metadata.guessed),
        "added": metadata.added,
        "other_formats": _json(metadata.other_formats),
        "title_sort": names.title_sort(title, metadata.language),
        "author_sort": names.author_sort(first_author, record.author_sort if record else None),
        "calibre_id": record.id if record else None,
    }


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)

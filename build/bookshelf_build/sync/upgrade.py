"""Bring a library of an older format up to the present one, without its sources.

It is one transaction, so a kill or a full disk leaves a whole library of one format or the other.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from ..document import Section
from ..errors import BookshelfError
from ..limits import Refusal
from ..listener import Listener
from ..stages.places import mark_speakers
from ..store import journal
from ..store.erasing import drop_free_pages
from ..store.index import Indexed, index_passages, passage_ids
from ..store.lock import begin_when_free
from ..store.schema import complete_schema
from ..store.structure import Placed, Structure, add_structure, find_structure
from ..store.writer import Writer
from ..text.format import FORMAT_VERSION, format_of, open_library
from ..text.markdown_reader import read_blocks
from .workers.pool import Pool

SECONDS_PER_BOOK = 3600  # only against a hang, as no book may be left out


class _StoredBook(NamedTuple):
    language: str | None
    chapters: list[tuple[int, int, str, str]]  # number, start, title and kind
    passages: list[tuple[int, str]]  # the chapter's number, and the text


def upgrade(library: Path, listener: Listener) -> int:
    """Upgrade a library if it needs it, and return the format that it had."""
    with closing(open_library(library, any_age=True)) as connection:
        found = format_of(connection)
    if found == FORMAT_VERSION:
        return found
    try:
        with journal.left_as_one_file(library) as connection:
            journal.enter_wal(connection, listener)
            writer = Writer(connection)
            begin_when_free(connection, listener)
            if format_of(connection) == 1:  # unless another command has just done it
                listener.note(
                    f"Upgrading the library to format {FORMAT_VERSION}. This is done once."
                )
                _from_format_1(writer, listener)
            writer.commit()
    except (sqlite3.Error, OSError, Refusal) as error:
        raise BookshelfError(
            f"{library} has library format {found}, and cannot be upgraded: "
            f"{str(error).rstrip('.')}.",
            code="upgrade-failed",
            hint="It is still whole. Run `bookshelf upgrade` on a copy that you can write to, "
            "on a disk with as much free space as the library takes.",
        ) from error
    return found


def _from_format_1(writer: Writer, listener: Listener) -> None:
    """The text stays as it is, so that every ref and link keeps its place."""
    connection = writer.connection
    complete_schema(Database(connection, execute_plugins=False))
    connection.execute(
        "update books set contributors = '[]', bibliographic = '{}', guessed = '[]',"
        " other_formats = '[]', read_by_format = 1"
    )
    books = connection.execute("select id, number from books order by number").fetchall()
    listener.planned(len(books))
    calls = (partial(_analyse, _stored_book(connection, *book)) for book in books)
    with Pool(None, _import_this_module, listener) as pool:
        pool.start_early(len(books))
        writer.clear_index()
        results = pool.in_order(lambda call: pool.call(call, SECONDS_PER_BOOK), calls)
        for (book_id, number), result in zip(books, results, strict=True):
            structure, indexed = result.open()
            add_structure(connection, book_id, number, structure)
            writer.index_again(number, indexed)
            listener.advanced()
    writer.merge_indexes()
    drop_free_pages(connection)


def _stored_book(connection: sqlite3.Connection, book_id: str, number: int) -> _StoredBook:
    language = connection.execute("select language from books where id = ?", [book_id])
    chapters = connection.execute(
        "select n, start, title, kind from chapters where book_id = ? order by n", [book_id]
    )
    passages = connection.execute(
        "select n, text from passages where id between ? and ? order by id", passage_ids(number)
    )
    return _StoredBook(language.fetchone()[0], chapters.fetchall(), passages.fetchall())


def _import_this_module() -> None:
    """A worker does so in order to call this."""


def _analyse(book: _StoredBook) -> tuple[Structure, Indexed]:
    """Runs in a worker."""
    places = list(_blocks_with_sections(book))
    spoken = mark_speakers([written.block for _, written in places])
    places = [
        (start, replace(written, block=block))
        for (start, written), block in zip(places, spoken, strict=True)
    ]
    texts = [text for _, text in book.passages]
    return find_structure(places, sum(map(len, texts))), index_passages(texts, book.language)


def _blocks_with_sections(book: _StoredBook) -> Iterator[Placed]:
    """Format 1 kept no sections, so they are taken from its chapters and their headings."""
    by_chapter = groupby(book.passages, key=lambda passage: passage[0])
    texts = {n: "".join(text for _, text in passages) for n, passages in by_chapter}
    for n, chapter_start, title, kind in book.chapters:
        for start, written in read_blocks(texts.get(n, "")):
            block, sections = written.block, []
            if start == 0 and kind != "front":
                sections.append(Section(title, 1, "notes" if kind == "notes" else "text"))
            if block.level > 1:
                sections.append(Section(block.text, block.level))
            if sections:
                block.sections = tuple(sections)
            yield chapter_start + start, written

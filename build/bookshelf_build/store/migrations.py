"""Bring a library of an older format up to the present one, without its sources.

It is one transaction, so a kill or a full disk leaves a whole library of one format or the other.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from sqlite_utils import Database

from ..document import Section
from ..errors import BookshelfError
from ..listener import Listener
from ..stages.places import mark_speakers
from ..text.format import FORMAT_VERSION, format_of, open_library
from ..text.markdown_reader import read_blocks
from . import journal
from .schema import complete_schema
from .structure import Placed, add_structure, find_structure
from .writer import Writer


def upgrade(library: Path, listener: Listener) -> int:
    """Upgrade a library if it needs it, and return the format that it had."""
    with closing(open_library(library, any_age=True)) as connection:
        found = format_of(connection)
    if found == FORMAT_VERSION:
        return found
    try:
        with closing(journal.connect(library)) as connection:
            try:
                journal.enter_wal(connection)
                _upgrade_once(connection, listener)
            finally:
                connection.rollback()
                journal.leave_wal(connection)
    except sqlite3.Error as error:
        raise BookshelfError(
            f"{library} has library format {found}, and cannot be upgraded: {error}.",
            code="upgrade-failed",
            hint="It is unchanged. Run `bookshelf upgrade` on a copy that you can write to, "
            "on a disk with as much free space as the library takes.",
        ) from error
    return found


def _upgrade_once(connection: sqlite3.Connection, listener: Listener) -> None:
    """Another command may be at the same work, so wait for it and look again."""
    while True:
        try:
            connection.execute("begin immediate")
            break
        except sqlite3.OperationalError as error:
            if not journal.is_busy(error):
                raise
            listener.check_stop()
    if format_of(connection) == 1:
        listener.note(f"Upgrading the library to format {FORMAT_VERSION}. This is done once.")
        _from_format_1(connection, listener)
    connection.commit()


def _from_format_1(connection: sqlite3.Connection, listener: Listener) -> None:
    """The text stays as it is, so that every ref and link keeps its place."""
    connection.execute("pragma secure_delete = on")
    complete_schema(Database(connection, execute_plugins=False))
    connection.execute(
        "update books set contributors = '[]', bibliographic = '{}', guessed = '[]',"
        " other_formats = '[]', read_by_format = 1"
    )
    books = connection.execute(
        "select id, number, characters from books order by number"
    ).fetchall()
    listener.planned(len(books))
    writer = Writer(connection)
    writer.clear_index()
    for book_id, number, characters in books:
        structure = find_structure(_with_speakers(_stored_blocks(connection, book_id)), characters)
        add_structure(connection, book_id, number, structure)
        writer.index_again(number)
        listener.advanced()
        listener.check_stop()
    writer.flush()
    writer.merge_indexes()


def _with_speakers(stored: Iterable[Placed]) -> list[Placed]:
    places = list(stored)
    spoken = mark_speakers([each.written.block for each in places])
    return [
        Placed(start, written._replace(block=block))
        for (start, written), block in zip(places, spoken, strict=True)
    ]


def _stored_blocks(connection: sqlite3.Connection, book_id: str) -> Iterator[Placed]:
    """Format 1 kept no sections, so they are taken from its chapters and their headings."""
    chapters = connection.execute(
        "select start, chapters.title, chapters.kind, text from chapters"
        " join chapter_text using (book_id, n) where book_id = ? order by n",
        [book_id],
    )
    for chapter_start, title, kind, text in chapters.fetchall():
        for start, written in read_blocks(text):
            block, sections = written.block, []
            if start == 0 and kind != "front":
                sections.append(Section(title, 1, "notes" if kind == "notes" else "text"))
            if block.level > 1:
                sections.append(Section(block.text, block.level))
            block = replace(block, sections=tuple(sections))
            yield Placed(chapter_start + start, written._replace(block=block))

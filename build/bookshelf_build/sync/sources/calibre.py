"""Read a Calibre library's records from its metadata.db, which is never written."""

import os
import re
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from html import unescape
from pathlib import Path
from typing import Any

from ...document import Metadata
from ...errors import BookshelfError
from ...readers import FORMATS, format_of
from ...settings import yes_or_no
from ...store.journal import connect, is_busy
from ...store.record import Record
from ..ledger import RECORD_ORIGIN
from .source import File, Source

DATABASE_NAME = "metadata.db"
PATIENCE_SECONDS = 20
UNKNOWN = "Unknown"
NO_DATE_YEAR = 101
NOON = 12
ZONE_MINUTES = 30  # time zones differ by multiples of this
DATABASE_VARIABLE = "CALIBRE_OVERRIDE_DATABASE_PATH"
SAMPLED_FOLDERS = 20  # of a database that lies apart, to tell which library it describes

_BOOK_FOLDER = re.compile(r".* \(\d+\)", re.DOTALL)
_HTML_TAG = re.compile(r"<[^<>]*>")

Book = dict[str, Any]  # a row of `books`, with a list of rows for each of the queries below


def _linked(table: str, key: str, column: str, order: str = "link.id") -> str:
    return (
        f"select book, item.{column} from books_{table}_link as link"
        f" join {table} as item on item.id = link.{key} order by {order}"
    )


# By the table that each needs. Old libraries lack some of them.
_QUERIES = {
    "authors": _linked("authors", "author", "name"),
    "tags": _linked("tags", "tag", "name"),
    "series": _linked("series", "series", "name"),
    "publishers": _linked("publishers", "publisher", "name"),
    "ratings": _linked("ratings", "rating", "rating"),
    "languages": _linked("languages", "lang_code", "lang_code", "item_order, link.id"),
    "comments": "select book, text from comments",
    "identifiers": "select book, type, val from identifiers order by type",
    "data": "select book, name, format from data order by format",
}


def database_of(folder: Path) -> Path | None:
    """A folder's metadata.db, which Calibre can be told to keep elsewhere."""
    own = folder / DATABASE_NAME
    has_own = os.path.isfile(own)  # noqa: PTH113, Path's raises where it has no permission
    if apart := os.environ.get(DATABASE_VARIABLE):
        with suppress(sqlite3.Error), closing(connect(Path(apart), "ro")) as connection:
            rows = connection.execute("select path from books limit ?", [SAMPLED_FOLDERS])
            found = [os.path.isdir(folder / path) for (path,) in rows if path]  # noqa: PTH112
            # Two libraries can share a folder's name, such as that of Calibre's own guide.
            if sum(found) > (len(found) / 2 if has_own else 0):
                return Path(apart)
    return own if has_own else None


def is_book_folder(folder: Path) -> bool:
    """Whether Calibre made this folder for one of its records."""
    signs = (folder / "metadata.opf", folder.parent.parent / "metadata_db_prefs_backup.json")
    return bool(_BOOK_FOLDER.fullmatch(folder.name)) and any(map(os.path.exists, signs))


def read_calibre(label: str) -> list[Source] | None:
    """A source for each record. None if the folder has no database that is Calibre's."""
    root = Path(label).resolve()
    if not (database := database_of(root)):
        return None
    try:
        books = _read_anywhere(database)
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise BookshelfError(
            f"Calibre's database cannot be read: {cause}.",
            code="calibre-unreadable",
            hint="Try again when Calibre is idle, "
            "or restore the database with Calibre's library maintenance.",
        ) from error
    return None if books is None else [_source(book, label, root) for book in books]


def _read_anywhere(database: Path) -> list[Book] | None:
    try:
        return _read(database, "ro")
    except sqlite3.OperationalError as error:
        if is_busy(error):
            raise
    # On a read-only share, SQLite cannot make the files that it needs to read a journal.
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("", "-wal", "-journal"):
            part = database.with_name(database.name + suffix)
            if not suffix or part.exists():
                shutil.copyfile(part, Path(folder, part.name))
        return _read(Path(folder, database.name), "rw")


def _read(database: Path, mode: str) -> list[Book] | None:
    with closing(connect(database, mode, PATIENCE_SECONDS)) as connection:
        connection.text_factory = lambda data: data.decode(errors="replace")
        connection.execute("begin")  # one moment's view, while Calibre goes on writing
        listed = connection.execute("select name from sqlite_master where type = 'table'")
        tables = {name for (name,) in listed}
        if not tables:
            raise sqlite3.DatabaseError("it is empty")
        if not {"books", "books_authors_link", "data"} <= tables:
            return None
        rows = connection.execute("select * from books order by id")
        columns = [column[0] for column in rows.description]
        books = [dict(zip(columns, row, strict=True)) for row in rows]
        for table, query in _QUERIES.items():
            values = defaultdict(list)
            for book_id, *row in connection.execute(query) if table in tables else ():
                values[book_id].append(row if len(row) > 1 else row[0])
            for book in books:
                book[table] = values[book["id"]]
        custom = _custom_columns(connection) if "custom_columns" in tables else {}
        for book in books:
            book["custom"] = {name: by_book[book["id"]] for name, by_book in custom.items()}
        return books


def _custom_columns(connection: sqlite3.Connection) -> dict[str, dict[int, list[str]]]:
    """Each column's values, by book. Calibre does not store those that it builds from others."""
    columns = connection.execute(
        "select id, label, datatype, normalized from custom_columns"
        " where datatype != 'composite' and not mark_for_delete"
    )
    found: dict[str, dict[int, list[str]]] = {}
    for number, label, datatype, is_linked in columns.fetchall():
        table = f"custom_column_{int(number)}"
        query = (
            _linked(table, "value", "value") if is_linked else f"select book, value from {table}"
        )
        by_book = found[f"#{label}"] = defaultdict(list)
        for book_id, value in connection.execute(query):
            if value is not None and (shown := _shown(value, datatype)):
                by_book[book_id].append(shown)
    return found


def _shown(value: Any, datatype: str) -> str | None:
    match datatype:
        case "bool":
            return yes_or_no(value)
        case "datetime":
            return _day(value)
        case "rating":
            return f"{value / 2:g}" if value else None
        case "comments":
            value = unescape(_HTML_TAG.sub(" ", str(value)))
    return " ".join(str(value).split())


def _source(book: Book, label: str, root: Path) -> Source:
    folder = os.path.join(label, book["path"])  # noqa: PTH118, keeps ./
    files = [_file(folder, f"{name}.{kind.lower()}", root) for name, kind in book["data"]]
    cover = _file(folder, "cover.jpg", root)
    metadata = _metadata(book)
    author_sort = book.get("author_sort") if metadata.authors else None
    return Source(
        label=folder,
        origin=f"{RECORD_ORIGIN}{book.get('uuid') or book.get('timestamp')}:{book['id']}",
        path=root,
        files=tuple(sorted(files, key=format_rank)),
        record=Record(book["id"], metadata, author_sort, book["custom"]),
        cover=None if cover.problem else cover,
    )


def format_rank(file: File) -> int:
    found = format_of(file.path)
    return list(FORMATS).index(found) if found else len(FORMATS)


def _file(folder: str, name: str, root: Path) -> File:
    label = os.path.join(folder, name)  # noqa: PTH118
    path = Path(label).absolute()
    if "\0" in label or not os.path.isfile(label):  # noqa: PTH113
        problem = "The file is missing from the Calibre library."
    elif not path.resolve().is_relative_to(root):
        problem = "The file is outside the Calibre library."
    elif name != "cover.jpg" and not format_of(path):
        problem = "Bookshelf does not read this format. Convert it to EPUB in Calibre."
    else:
        problem = None
    return File(label, path, problem=problem)


def _metadata(book: Book) -> Metadata:
    identifiers = dict(book["identifiers"])
    series, rating = _first(book["series"]), _first(book["ratings"])
    return Metadata(
        title=None if book["title"] == UNKNOWN else book["title"],
        # Calibre stores a comma in a name as a bar.
        authors=[name.replace("|", ",") for name in book["authors"] if name != UNKNOWN],
        language=_first(book["languages"]),
        publisher=_first(book["publishers"]),
        published=_day(book.get("pubdate")),
        isbn=identifiers.get("isbn") or book.get("isbn") or None,
        series=series,
        series_index=book.get("series_index") if series else None,
        tags=book["tags"],
        description=_first(book["comments"]),
        rating=rating / 2 if rating else None,
        identifiers=identifiers,
        added=_time(book.get("timestamp")),
        other_formats=[
            kind.lower() for _, kind in book["data"] if not kind.startswith("ORIGINAL_")
        ],
    )


def _first(values: list[Any]) -> Any:
    return values[0] if values else None


def _moment(timestamp: object) -> datetime | None:
    try:
        moment = datetime.fromisoformat(str(timestamp))
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC) if moment.year > NO_DATE_YEAR else None


def _time(timestamp: object) -> str | None:
    moment = _moment(timestamp)
    return moment.isoformat(timespec="seconds") if moment else None


def _day(timestamp: object) -> str | None:
    if not (moment := _moment(timestamp)):
        return None
    # A date typed east of Greenwich is kept as that midnight in UTC, which is the day before.
    is_local_midnight = moment.hour > NOON and moment.minute % ZONE_MINUTES == moment.second == 0
    if is_local_midnight and moment.year < datetime.max.year:
        moment += timedelta(days=1)
    return moment.date().isoformat()

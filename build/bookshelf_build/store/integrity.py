"""Check the file, each book's text, and that the index says what the text says. Reads only."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, islice
from typing import TypedDict

from ..text.format import PASSAGES_PER_BOOK
from ..text.index import OVERLAP_MARK
from . import index
from .catalog import Stored, stored_books
from .segments import BOOKS_PER_GROUP

_REPAIR = "Run `bookshelf doctor --repair`."
_START_OVER = "Restore the library from a backup, or build a new one."
_PROBE_WORDS = 4
_LONGEST_TERM_BYTES = 32768  # FTS5 cuts longer ones short


class Problem(TypedDict):
    code: str
    message: str


def find_problems(connection: sqlite3.Connection, book: Stored | None) -> list[Problem]:
    inspection = _Inspection(connection, book)
    checks: list[tuple[str, Callable[[], Iterator[str]], str]] = [
        ("file_damaged", inspection.file, _START_OVER),
        ("book_incomplete", inspection.texts, "Repair the index, then `bookshelf rebuild` it."),
        ("index_wrong", inspection.indexes, _REPAIR),
    ]
    problems = []
    for code, check, cure in checks:
        faults: list[str] = []
        try:
            faults.extend(check())
        except sqlite3.DatabaseError as error:
            faults.append(f"SQLite reports: {error}.")
        problems += [Problem(code=code, message=f"{fault} {cure}") for fault in faults]
    return problems


class _Inspection:
    def __init__(self, connection: sqlite3.Connection, only: Stored | None) -> None:
        self.connection = connection
        self.only = only

    def file(self) -> Iterator[str]:
        if self.only:
            return
        for (finding,) in self.connection.execute("pragma integrity_check(5)"):
            # Newer versions of SQLite look into FTS5 here. `indexes` reports on that.
            if finding != "ok" and "fts5" not in finding.lower():
                yield f"SQLite reports: {' '.join(finding.split())}."

    def texts(self) -> Iterator[str]:
        for book in self._books():
            first, last = index.passage_ids(book.number)
            expected = self._one(
                "select characters, chapters, (select total(last_passage - first_passage + 1)"
                " from chapters where book_id = books.id) from books where id = ?",
                book.id,
            )
            # length() would stop at a NUL.
            rows = self.connection.execute(
                "select text from passages where id between ? and ?", [first, last]
            )
            lengths = [len(text) for (text,) in rows]
            (chapters,) = self._one("select count(*) from chapters where book_id = ?", book.id)
            if (sum(lengths), chapters, len(lengths)) != expected:
                yield f"Part of {book.id} is missing or altered."

    def indexes(self) -> Iterator[str]:
        books = self._books()
        # A probe costs more with each group of books, so this keeps the time in step with them.
        probed_every = 1 + len(books) // BOOKS_PER_GROUP
        passages = words = terms = 0
        for book in books:
            indexed = index.index_stored(self.connection, book.number)
            if not self._is_indexed(book, indexed.texts, probed_every):
                yield f"The index does not match {book.id}."
            passages += len(indexed.texts)
            counts = indexed.counts.items()
            words += _checksum(((word, indexed.language), count) for word, count in counts)
            terms += _checksum(
                (term.encode()[:_LONGEST_TERM_BYTES], count)
                for term, count in chain(counts, _marked_terms(indexed.texts).items())
            )
        if self.only:
            return
        if words != self._checksum_of_words():
            yield "The table of words does not match the text."
        sizes = self._one(
            "select count(*), (select count(*) from books_fts) from passages_fts_docsize"
        )
        if sizes != (passages, len(books)) or terms != self._checksum_of_terms():
            yield "The index holds other words than the text."

    def _is_indexed(self, book: Stored, texts: list[str], probed_every: int) -> bool:
        """Its metadata is listed, and its passages are found by their first words."""
        listed = self._one("select * from books_fts where rowid = ?", book.number)
        if listed != index.folded_metadata(self.connection, book.number):
            return False
        numbered = enumerate(texts, start=book.number * PASSAGES_PER_BOOK)
        for rowid, text in islice(numbered, 0, None, probed_every):
            opening = " ".join(text.split(maxsplit=_PROBE_WORDS)[:_PROBE_WORDS])
            probe = "select 1 from passages_fts where passages_fts match ? and rowid = ?"
            if opening and not self._one(probe, f'"{opening}"', rowid):
                return False
        return True

    def _checksum_of_words(self) -> int:
        """A row that counts nothing would add nothing, so it is given a count that is wrong."""
        rows = self.connection.execute(
            "select word, language, iif(passages > 0, cast(passages as integer), -1) from words"
        )
        return _checksum(((word, language), count) for word, language, count in rows)

    def _checksum_of_terms(self) -> int:
        self.connection.execute(
            "create virtual table temp.terms using fts5vocab (main, passages_fts, row)"
        )
        return _checksum(self.connection.execute("select cast(term as blob), doc from terms"))

    def _books(self) -> list[Stored]:
        return [self.only] if self.only else stored_books(self.connection)

    def _one(self, sql: str, *values: object) -> tuple[object, ...]:
        return self.connection.execute(sql, values).fetchone() or ()


def _checksum(counts: Iterable[tuple[Hashable, int]]) -> int:
    """Those of the books add up to the library's, so its vocabulary need not be held in memory."""
    return sum(hash(key) * count for key, count in counts)


def _marked_terms(texts: Iterable[str]) -> Counter[str]:
    """In how many passages each word of an overlap stands, and each label."""
    return Counter(
        OVERLAP_MARK + term
        for text in texts
        for term in set(map(str.strip, text.split(OVERLAP_MARK)[1:]))
    )

"""Check the file, each book's text, and that the index says what the text says. Reads only."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import TypedDict

from ..text.format import PASSAGES_PER_BOOK
from ..text.index import OVERLAP_MARK
from . import index
from .catalog import Stored, stored_books

_REPAIR = "Run `bookshelf doctor --repair`."
_START_OVER = "Restore the library from a backup, or build a new one."
_PROBE_WORDS = 4
_LONGEST_TERM_BYTES = 32768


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
        passages = 0
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        overlaps: Counter[str] = Counter()
        books = self._books()
        for book in books:
            indexed = index.index_stored(self.connection, book.number)
            if not self._is_indexed(book, indexed.texts):
                yield f"The index does not match {book.id}."
            passages += len(indexed.texts)
            counts[indexed.language].update(indexed.counts)
            for text in indexed.texts:
                overlaps.update(
                    {OVERLAP_MARK + word.strip() for word in text.split(OVERLAP_MARK)[1:]}
                )
        if self.only:
            return
        if not self._words_match(counts):
            yield "The table of words does not match the text."
        sizes = self._one(
            "select count(*), (select count(*) from books_fts) from passages_fts_docsize"
        )
        if sizes != (passages, len(books)) or not self._terms_match([overlaps, *counts.values()]):
            yield "The index holds other words than the text."

    def _is_indexed(self, book: Stored, texts: list[str]) -> bool:
        """Its metadata is listed, and each passage is found by its first words."""
        listed = self._one("select * from books_fts where rowid = ?", book.number)
        if listed != index.folded_metadata(self.connection, book.number):
            return False
        for rowid, text in enumerate(texts, start=book.number * PASSAGES_PER_BOOK):
            opening = " ".join(text.split(maxsplit=_PROBE_WORDS)[:_PROBE_WORDS])
            probe = "select 1 from passages_fts where passages_fts match ? and rowid = ?"
            if opening and not self._one(probe, f'"{opening}"', rowid):
                return False
        return True

    def _words_match(self, counts: dict[str, Counter[str]]) -> bool:
        rows = self.connection.execute("select word, language, passages from words")
        (listed,) = self._one("select count(*) from words")
        return listed == sum(map(len, counts.values())) and all(
            counts[language][word] == passages for word, language, passages in rows
        )

    def _terms_match(self, counts: list[Counter[str]]) -> bool:
        """Each term is in as many passages as the text has it. FTS5 cuts very long ones short."""
        expected: Counter[bytes] = Counter()
        for counter in counts:
            for term, passages in counter.items():
                expected[term.encode()[:_LONGEST_TERM_BYTES]] += passages
        self.connection.execute(
            "create virtual table temp.terms using fts5vocab (main, passages_fts, row)"
        )
        for term, passages in self.connection.execute("select cast(term as blob), doc from terms"):
            if expected.pop(term, 0) != passages:
                return False
        return not expected

    def _books(self) -> list[Stored]:
        return [self.only] if self.only else stored_books(self.connection)

    def _one(self, sql: str, *values: object) -> tuple[object, ...]:
        return self.connection.execute(sql, values).fetchone() or ()

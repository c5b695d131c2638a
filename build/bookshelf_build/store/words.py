"""Keep `words` in step with the books: how many passages hold each word, and its stem."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice, repeat

from ..text.stems import stems
from .index import Indexed

MOST_HELD = 300_000  # words, as one transaction may index a whole library
ROWS_PER_STATEMENT = 200  # a statement for each row takes half as long again


class Words:
    """Books share most of their words, so a transaction's are added up and then written once."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)  # by language
        self._spellings: dict[str, dict[str, str]] = defaultdict(dict)

    def add(self, book: Indexed) -> None:
        """A word takes its stem from the first book that has it."""
        counts = self._counts[book.language]
        self._spellings[book.language] |= {
            word: spelling
            for word, spelling in book.spellings.items()
            if word in book.counts and word not in counts
        }
        counts.update(book.counts)
        if sum(map(len, self._counts.values())) > MOST_HELD:
            self.write()

    def remove(self, book: Indexed) -> None:
        self.write()
        counts = sorted(book.counts.items())
        self._add_up((word, book.language, "", -count) for word, count in counts)
        self.connection.execute(
            "delete from words where language = ? and passages <= 0"
            " and word in (select value from json_each(?))",
            [book.language, json.dumps(list(book.counts), ensure_ascii=False)],
        )

    def write(self) -> None:
        for language, counts in self._counts.items():
            words = sorted(counts)
            stemmed = stems(map(self._spellings[language].get, words, words), language)
            self._add_up(zip(words, repeat(language), stemmed, map(counts.__getitem__, words)))
        self._counts.clear()
        self._spellings.clear()

    def _add_up(self, rows: Iterator[tuple[str, str, str, int]]) -> None:
        while some := list(islice(rows, ROWS_PER_STATEMENT)):
            self.connection.execute(
                "insert or fail into words (word, language, stem, passages)"
                f" values {', '.join(['(?, ?, ?, ?)'] * len(some))}"
                " on conflict do update set passages = passages + excluded.passages",
                list(chain.from_iterable(some)),
            )

"""Keep `words` in step with the books: how many passages hold each word, and its stem."""

import json
import sqlite3
from collections import Counter, defaultdict
from itertools import repeat

from ..text.stems import stems
from .index import Indexed

MOST_HELD = 300_000  # words, as one transaction may index a whole library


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
        values = {"counts": json.dumps(book.counts, ensure_ascii=False), "language": book.language}
        # An upsert, as `update ... from` lets SQLite scan the JSON once for every word it has.
        self.connection.execute(
            "insert into words (word, language, stem, passages)"
            " select key, :language, '', -value from json_each(:counts) where true"
            " on conflict do update set passages = passages + excluded.passages",
            values,
        )
        self.connection.execute(
            "delete from words where language = :language and passages <= 0"
            " and word in (select key from json_each(:counts))",
            values,
        )

    def write(self) -> None:
        for language, counts in self._counts.items():
            words = sorted(counts)
            spelled = map(self._spellings[language].get, words, words)
            self.connection.executemany(
                "insert into words (word, language, stem, passages) values (?, ?, ?, ?)"
                " on conflict do update set passages = passages + excluded.passages",
                zip(words, repeat(language), stems(spelled, language), map(counts.get, words)),
            )
        self._counts.clear()
        self._spellings.clear()

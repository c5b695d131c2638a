"""Group the files that hold one text into a work, and note which of their passages repeat.

Two books are copies if they share most of their fingerprints, and a work is all the books that are
linked so. The result depends only on which books there are, and not on the order of their coming.
"""

import json
import re
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ..language.spellings import other_spellings
from ..text.fold import words
from .index import Indexed, passage_ids

LEAST_SHARED_FINGERPRINTS = 0.5
LEAST_LENGTH_RATIO = 2 / 3  # so that one volume is no copy of the whole
MOST_COPIES_COMPARED = 3  # each copy's passages are looked for in this many better ones
WORDS_PER_RUN = 5
LEAST_REPEATED_SHARE = 0.5  # of a passage's words

Run = int  # the hash of so many words, which takes half the memory of the words

_HYPHEN = re.compile(r"-(?<=\w-)(?=\w)")
_COPIES_OF = """
select other.number from books as own, (
    select theirs.number, count(*) as shared from fingerprints as ours
    cross join fingerprints as theirs using (fingerprint)
    where ours.number = :number and theirs.number != :number group by 1
) as sharing cross join books as other on other.number = sharing.number
where own.number = :number
    and shared >= :least_shared * (select count(*) from fingerprints where number = :number)
    and shared >= :least_shared * (select count(*) from fingerprints where number = other.number)
    and min(own.characters, other.characters) >= :ratio * max(own.characters, other.characters)
"""
# Formats that state their structure are read more surely than those that only show it.
_BEST_FIRST = """
select number, substr(sha256, 1, 12) from books left join quality on book_id = id
where number in (select value from json_each(?))
order by status != 'ok', format in ('pdf', 'djvu'), format = 'txt', score desc, sha256
"""


class _Text(NamedTuple):
    passages: dict[int, list[str]]  # folded words, by id
    comparable: list[str]  # all of those words, each in one spelling


class Works:
    """Keeps `books.work`, `fingerprints`, `copies` and `repeated_passages` in step with the books.

    The work is done once for a transaction, in `write`, and only for the works that it touched.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._unsettled: set[int] = set()

    def add(self, number: int, book: Indexed) -> None:
        self.connection.executemany(
            "insert into fingerprints (number, fingerprint) values (?, ?)",
            [(number, fingerprint) for fingerprint in book.fingerprints],
        )
        self._unsettled.add(number)

    def remove(self, number: int) -> None:
        """The other copies are grouped anew, as this book may have been their only link."""
        self._unsettled |= self._grouped_with(number)
        self._unsettled.discard(number)
        # It may come back under the same key with another text, so comparisons with it expire.
        self.connection.execute(
            "update copies set compared_with = 'expired'"
            " where work = (select work from copies where number = :number) and instr("
            "compared_with, (select substr(sha256, 1, 12) from books where number = :number))",
            {"number": number},
        )
        self.connection.execute("delete from fingerprints where number = ?", [number])
        self._forget_copy(number)

    def write(self) -> None:
        unsettled, self._unsettled = self._unsettled, set()
        placed: set[int] = set()
        for number in sorted(unsettled):
            if number not in placed:
                work = self._whole_work(number, unsettled)
                self._record(work)
                placed |= work

    def _whole_work(self, number: int, unsettled: set[int]) -> set[int]:
        """Links between settled books are known already, so only the others' are looked up."""
        work, waiting = {number}, [number]
        while waiting:
            each = waiting.pop()
            linked = self._copies_of(each) if each in unsettled else self._grouped_with(each)
            waiting += linked - work
            work |= linked
        return work

    def _copies_of(self, number: int) -> set[int]:
        limits = {"least_shared": LEAST_SHARED_FINGERPRINTS, "ratio": LEAST_LENGTH_RATIO}
        return {row[0] for row in self.connection.execute(_COPIES_OF, {"number": number, **limits})}

    def _grouped_with(self, number: int) -> set[int]:
        rows = self.connection.execute(
            "select number from copies where work = (select work from copies where number = ?)",
            [number],
        )
        return {row[0] for row in rows}

    def _record(self, numbers: set[int]) -> None:
        ranked = self.connection.execute(_BEST_FIRST, [json.dumps(sorted(numbers))]).fetchall()
        work = ranked[0][1]
        self.connection.executemany(
            "update books set work = :work where number = :number and work is not :work",
            [{"work": work, "number": number} for number in numbers],
        )
        if len(ranked) == 1:
            self._forget_copy(ranked[0][0])
            return
        known: set[Run] = set()
        unread = [number for number, _ in ranked]
        for place, (number, _) in enumerate(ranked):
            better = dict(ranked[: min(place, MOST_COPIES_COMPARED)])
            compared_with = " ".join(better.values())
            is_current = self.connection.execute(
                "select 1 from copies where number = ? and compared_with = ?",
                [number, compared_with],
            ).fetchone()
            if not is_current:
                self._forget_copy(number)
                while unread[0] in better:
                    known.update(_runs(self._text(unread.pop(0)).comparable))
                if better:
                    self._note_repeats(number, known)
            self.connection.execute(
                "replace into copies (number, work, place, compared_with) values (?, ?, ?, ?)",
                [number, work, place, compared_with],
            )

    def _note_repeats(self, number: int, known: set[Run]) -> None:
        """Each passage that better copies hold, with those of its words that they do not."""
        text = self._text(number)
        # A byte for each run. A word is the copy's own if every run that holds it is unknown.
        margin = bytes(WORDS_PER_RUN - 1)
        is_known = margin + bytes(map(known.__contains__, _runs(text.comparable))) + margin
        rows, start = [], 0
        for passage_id, passage in text.passages.items():
            flags = is_known[start : start + len(passage) + len(margin)]
            own = [passage[at] for at in _starts(flags, bytes(WORDS_PER_RUN))]
            if len(own) <= (1 - LEAST_REPEATED_SHARE) * len(passage):
                rows.append((passage_id, " ".join(sorted(set(own)))))
            start += len(passage)
        self.connection.executemany("insert into repeated_passages values (?, ?)", rows)

    def _forget_copy(self, number: int) -> None:
        self.connection.execute("delete from copies where number = ?", [number])
        self.connection.execute(
            "delete from repeated_passages where id between ? and ?", passage_ids(number)
        )

    def _text(self, number: int) -> _Text:
        """Copies differ in hyphens and national spellings, which do not make another text."""
        (code,) = self.connection.execute(
            "select language from books where number = ?", [number]
        ).fetchone()
        rows = self.connection.execute(
            "select id, text from passages where id between ? and ? order by id",
            passage_ids(number),
        )
        passages = {
            passage_id: list(map(sys.intern, words(_HYPHEN.sub("", text))))
            for passage_id, text in rows
        }
        whole = list(chain.from_iterable(passages.values()))
        usual = {word: _usual_spelling(word, code) for word in set(whole)}
        return _Text(passages, list(map(usual.__getitem__, whole)))


@lru_cache(maxsize=2**15)  # a work's copies share their words, and are read again as more come
def _usual_spelling(word: str, code: str | None) -> str:
    return min([word, *other_spellings(word, code)])


def _runs(text: Sequence[str]) -> Iterator[Run]:
    return map(hash, zip(*(text[start:] for start in range(WORDS_PER_RUN)), strict=False))


def _starts(flags: bytes, pattern: bytes) -> Iterator[int]:
    at = -1
    while (at := flags.find(pattern, at + 1)) >= 0:
        yield at

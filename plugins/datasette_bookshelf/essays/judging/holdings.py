"""What the library knows of the names in citations. Each answer is remembered for one check."""

import re
from collections import defaultdict
from functools import cache, cached_property

from bookshelf_build.language.labels import label_of
from bookshelf_build.language.scripture import scripture_book
from bookshelf_build.text.fold import words
from bookshelf_build.text.format import PASSAGES_PER_BOOK
from bookshelf_build.text.index import phrase
from bookshelf_build.text.markup import plain
from bookshelf_build.text.titles import TitleFit, title_fit

from ...library.lookup import books_by, books_titled
from ...library.memory import remembered
from ...library.passage_range import PassageRange
from ...library.places import books_in_verses
from ...library.shelf import Row, Shelf
from ..vocabulary import listed, table

PASSAGES_OF_FRONT_MATTER = 5
PASSAGES_READ_FOR_A_NAME = 8
# A book that has a name in so many of those is about that person or place.
LEAST_PASSAGES_NAMING_A_SUBJECT = 4
SHORTEST_ABBREVIATION = 3
LONGEST_ABBREVIATION = 5


class Holdings:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.book = cache(shelf.book)
        self.by = cache(lambda name: books_by(shelf, name))
        self.titled = cache(self._titled)
        self.speakers = cache(self._speakers)
        self.sections_titled = cache(self._sections_titled)
        self.front_matter = cache(self._front_matter)
        self._capitals = cache(self._read_capitals)
        self._section_titles = cache(self._read_section_titles)

    @cached_property
    def scriptures(self) -> list[str]:
        return books_in_verses(self.shelf)

    def bibles(self, version: str) -> list[str]:
        """The books whose titles say that they are this version, such as "KJV"."""
        full = dict(table("bible_versions")).get(version, version)
        wanted = " ".join(words(full)[:2])
        titles = {each: words(self.book(each)["title"]) for each in self.scriptures}
        return [
            book_id
            for book_id, title in titles.items()
            if wanted in " ".join(title) or version.lower() in title
        ]

    def plays_with(self, speaker: str) -> list[str]:
        return _books_by_speaker(self.shelf).get(tuple(words(speaker)), [])

    def knows(self, name: str) -> bool:
        return bool(self.titled(name) or self.by(name))

    def mentions(self, name: str, book_id: str | None = None) -> bool:
        """Whether a book may have this name with its capital, or with no book, whether any may."""
        capitals = self._capitals(name, book_id)
        return any(capitals) or len(capitals) == PASSAGES_READ_FOR_A_NAME

    def is_about(self, name: str, book_id: str) -> bool:
        """Whether a book keeps using this name, as it does a character's."""
        return sum(self._capitals(name, book_id)) >= LEAST_PASSAGES_NAMING_A_SUBJECT

    def _titled(self, title: str) -> list[str]:
        found = books_titled(self.shelf, title)
        may_be_abbreviated = len(title) <= LONGEST_ABBREVIATION and not scripture_book(title)
        if found or not may_be_abbreviated or self.by(title):
            return found
        return _books_by_abbreviation(self.shelf).get(_as_abbreviation(title), [])

    def _speakers(self, book_id: str) -> list[str]:
        return [row["speaker"] for row in self._rows_of_book("speakers_of_book", book_id)]

    def _read_section_titles(self, book_id: str) -> list[tuple[str, set[str]]]:
        rows = self._rows_of_book("section_titles_of_book", book_id)
        return [(row["title"], set(words(row["title"]))) for row in rows]

    def _sections_titled(self, book_id: str, title: str) -> list[str]:
        last_word = words(title)[-1:]
        likely = (
            each for each, held in self._section_titles(book_id) if held.issuperset(last_word)
        )
        return [each for each in likely if is_heading(title, each, self.book(book_id)["language"])]

    def _read_capitals(self, name: str, book_id: str | None) -> list[bool]:
        """For each of the first passages with a name's words, whether they are a name there."""
        if not (folded := words(name)):
            return []
        rows = self.shelf.rows(
            "quotation_candidates",
            expressions=[phrase(folded)],
            book_ids=[book_id] if book_id else None,
            limit=PASSAGES_READ_FOR_A_NAME,
        )
        texts = (PassageRange(self.shelf, each, each).text for each in rows[0]["ids"])
        return [folded[-1] in capitalised_words(text) for text in texts]

    def _front_matter(self, book_id: str) -> str:
        first = self.book(book_id)["number"] * PASSAGES_PER_BOOK
        return plain(PassageRange(self.shelf, first, first + PASSAGES_OF_FRONT_MATTER).text)

    def _rows_of_book(self, query: str, book_id: str) -> list[Row]:
        return self.shelf.rows(query, number=self.book(book_id)["number"])


def capitalised_words(text: str) -> set[str]:
    """Folded. In a script that has no capitals, any word may be a name."""
    found = re.findall(r"\b[^\W\da-z_]\w*", text)
    return set(words(" ".join(word for word in found if not word[0].islower())))


def is_heading(title: str, heading: str, language: str | None) -> bool:
    """Whether a title names a heading, with or without the number that the heading has."""
    label = label_of(heading)
    printed = label.rest if label and label.rest else heading
    is_whole_heading = words(title) == words(heading)
    return is_whole_heading or title_fit(title, printed, language) >= TitleFit.MAIN_TITLE


def abbreviates(short: str, title: str) -> bool:
    return _as_abbreviation(short) in _abbreviations(title)


def _as_abbreviation(short: str) -> str:
    folded = "".join(words(short))
    return folded.upper() if short.isupper() else folded


def _abbreviations(title: str) -> list[str]:
    """As scholars shorten a title: "ham" for Hamlet, and "PL" for Paradise Lost."""
    telling = [word for word in words(title) if word not in listed("title_small_words")]
    first = telling[0] if telling else ""
    lengths = range(SHORTEST_ABBREVIATION, min(LONGEST_ABBREVIATION + 1, len(first)))
    initials = ["".join(word[0] for word in telling).upper()] if len(telling) > 1 else []
    return initials + [first[:length] for length in lengths]


@remembered
def _books_by_abbreviation(shelf: Shelf) -> dict[str, list[str]]:
    books = defaultdict(list)
    for row in shelf.rows("book_titles"):
        for abbreviation in _abbreviations(row["title"]):
            books[abbreviation].append(row["id"])
    return books


@remembered
def _books_by_speaker(shelf: Shelf) -> dict[tuple[str, ...], list[str]]:
    books: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for row in shelf.rows("all_speakers"):
        books[tuple(words(row["speaker"]))] += row["ids"]
    return books

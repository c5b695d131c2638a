"""What the library knows of the names in citations. Each answer is remembered for one check."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from bookshelf_build.language.labels import label_of
from bookshelf_build.language.scripture import scripture_book
from bookshelf_build.text.fold import words
from bookshelf_build.text.format import PASSAGES_PER_BOOK
from bookshelf_build.text.index import phrase
from bookshelf_build.text.markup import plain
from bookshelf_build.text.titles import TitleFit, title_fit

from ...library.lookup import books_by, books_titled
from ...library.passage_range import PassageRange
from ...library.shelf import Row, Shelf
from ..vocabulary import listed

PASSAGES_OF_FRONT_MATTER = 5
PASSAGES_READ_FOR_A_NAME = 8
SHORTEST_ABBREVIATION = 3
LONGEST_ABBREVIATION = 5

CAPITALISED = re.compile(r"\b[^\W\da-z_]\w*")


class Holdings:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.book = cache(shelf.book)
        self.by = cache(lambda name: books_by(shelf, name))
        self.titled = cache(self._titled)
        self.speakers = cache(self._speakers)
        self.sections_titled = cache(self._sections_titled)
        self.mentions = cache(self._mentions)
        self.front_matter = cache(self._front_matter)
        self._section_titles = cache(self._read_section_titles)

    @cached_property
    def scriptures(self) -> list[str]:
        return [row["id"] for row in self.shelf.rows("books_in_verses")]

    @cached_property
    def _all_speakers(self) -> set[tuple[str, ...]]:
        return {tuple(words(row["speaker"])) for row in self.shelf.rows("all_speakers")}

    def is_speaker(self, name: str) -> bool:
        """In any play."""
        return tuple(words(name)) in self._all_speakers

    def knows(self, name: str) -> bool:
        return bool(self.titled(name) or self.by(name))

    def _titled(self, title: str) -> list[str]:
        found = books_titled(self.shelf, title)
        is_abbreviated = len(title) <= LONGEST_ABBREVIATION and not scripture_book(title)
        if found or not is_abbreviated or self.by(title):
            return found
        return [book_id for book_id, full in self._titles if abbreviates(title, full)]

    @cached_property
    def _titles(self) -> list[tuple[str, str]]:
        return [(row["id"], row["title"]) for row in self.shelf.rows("book_titles")]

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

    def _mentions(self, name: str, book_id: str | None = None) -> bool:
        """Whether a book has this name with its capital, or with no book, whether any has."""
        if not (folded := words(name)):
            return False
        rows = self.shelf.rows(
            "quotation_candidates",
            expressions=[phrase(folded)],
            book_ids=[book_id] if book_id else None,
            limit=PASSAGES_READ_FOR_A_NAME,
        )
        texts = (PassageRange(self.shelf, each, each).text for each in rows[0]["ids"])
        names = (words(" ".join(CAPITALISED.findall(text))) for text in texts)
        is_common = len(rows[0]["ids"]) == PASSAGES_READ_FOR_A_NAME
        return is_common or any(folded[-1] in each for each in names)

    def _front_matter(self, book_id: str) -> str:
        first = self.book(book_id)["number"] * PASSAGES_PER_BOOK
        return plain(PassageRange(self.shelf, first, first + PASSAGES_OF_FRONT_MATTER).text)

    def _rows_of_book(self, query: str, book_id: str) -> Sequence[Row]:
        return self.shelf.rows(query, number=self.book(book_id)["number"])


def is_heading(title: str, heading: str, language: str | None) -> bool:
    """Whether a title names a heading, with or without the number that the heading has."""
    label = label_of(heading)
    printed = label.rest if label and label.rest else heading
    is_whole_heading = words(title) == words(heading)
    return is_whole_heading or title_fit(title, printed, language) >= TitleFit.MAIN_TITLE


def abbreviates(short: str, title: str) -> bool:
    """As scholars shorten a title: "Ham." for Hamlet, and "PL" for Paradise Lost."""
    telling = [word for word in words(title) if word not in listed("title_small_words")]
    folded = "".join(words(short))
    if short.isupper():
        return len(folded) > 1 and folded == "".join(word[0] for word in telling)
    is_short = SHORTEST_ABBREVIATION <= len(folded) <= LONGEST_ABBREVIATION
    return is_short and any(word.startswith(folded) and word != folded for word in telling[:1])

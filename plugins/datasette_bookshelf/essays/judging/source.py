"""The place where the library has a quotation, with all that a citation may say of it."""

import re
from functools import cached_property

from bookshelf_build.language.names import has_first_name, is_same_person, is_unnamed
from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import clipped, plain

from ...library.passage_range import PassageRange
from ...library.shelf import Row
from ...quotes.report import Match
from ..vocabulary import listed, table
from .holdings import SHORTEST_ABBREVIATION, Holdings, capitalised_words, is_heading

# A name this close to a quotation may be that of whoever the book is quoting.
NEARBY_CHARACTERS = 1500
CHARACTERS_OF_A_SERMON = 6000
LONGEST_TITLE = 60
_PARAGRAPH_NUMBERS = re.compile(r"(\d{1,3}(?:, \d{1,3})*)\\?\. ")
_VERSE = re.compile(r"(.*\D) \d+:\d+")


class Source:
    def __init__(self, holdings: Holdings, match: Match) -> None:
        self.holdings = holdings
        self.match = match
        self.book = holdings.book(match["book_id"])
        verse = _VERSE.fullmatch(match["reference"] or "")
        self.scripture_book = verse[1] if verse else None

    @property
    def label(self) -> str:
        """As a message names it: “Hamlet” by William Shakespeare."""
        authors = " and ".join(self.authors[:2])
        verse = f" ({self.match['reference']})" if self.scripture_book else ""
        title = clipped(self.book["title"], LONGEST_TITLE)
        return f"“{title}”{f' by {authors}' if authors else ''}{verse}"

    @property
    def authors(self) -> list[str]:
        return [name for name in self.book["authors"] if not is_unnamed(name)]

    def is_by(self, name: str) -> bool:
        """Under a pen name or a real one."""
        pairs = (
            pair
            for pair in table("pen_names")
            if any(is_same_person(author, each) for author in self.authors for each in pair)
        )
        return is_person(name, self.authors) or any(is_person(name, [*pair]) for pair in pairs)

    @cached_property
    def signed_section(self) -> Row | None:
        """The innermost section that names an author of its own."""
        sections = self._nearby.sections_at(self.match["start"] - self._nearby.start)
        return next((each for each in reversed(sections) if each["author"]), None)

    @cached_property
    def speakers(self) -> list[str]:
        if not self.match["speaker"]:
            return []
        shift = self._nearby.start
        return self._nearby.speakers(self.match["start"] - shift, self.match["end"] - shift)

    @cached_property
    def paragraph_numbers(self) -> list[int]:
        """Those printed at the start of the paragraph, as in "13, 14. He wins his battles"."""
        before = self._nearby.text[: self.match["start"] - self._nearby.start]
        numbered = _PARAGRAPH_NUMBERS.match(before.rpartition("\n")[2])
        return [int(each) for each in numbered[1].split(",")] if numbered else []

    def has_heading(self, title: str) -> bool:
        headings = [*self.match["headings"], self.match["chapter_title"], self.book["series"] or ""]
        return any(is_heading(title, each, self.book["language"]) for each in headings if each)

    def has_nearby(self, name: str) -> bool:
        return not self._nearby_words.isdisjoint(words(name)[-1:])

    def may_be_by(self, name: str) -> bool:
        """Whether nothing here speaks against a person's having written the words."""
        if self.signed_section:
            return is_person(name, [self.signed_section["author"]])
        is_unsigned = not self.authors and not self.scripture_book
        in_headings = set(words(name)[-1:]) & set(words(" ".join(self.match["headings"])))
        return is_unsigned or bool(in_headings) or self.is_by(name)

    def speakers_called(self, name: str) -> list[str]:
        """The book's labels for whoever has this name. An edition may call Claudius KING."""
        wanted = _name_words(name)
        labels = {label: _name_words(label) for label in self.holdings.speakers(self.book["id"])}
        if not wanted:
            return []
        return (
            [label for label, held in labels.items() if held == wanted]
            or [label for label, held in labels.items() if wanted < held]
            or self._in_cast(name, labels)
            or [label for label, held in labels.items() if _is_shortened(held, wanted)]
        )

    def _in_cast(self, name: str, labels: dict[str, set[str]]) -> list[str]:
        """The first label in the name's line of the cast, as in "GERTRUDE, the Queen"."""
        wanted = words(name)[-1]
        if {wanted} in labels.values():
            return []
        for line in self.holdings.front_matter(self.book["id"]).split("\n"):
            found = words(re.sub(r"\w+['’]s", "", line))
            if found[:1] == [wanted]:
                role = next((word for word in found[1:3] if {word} in labels.values()), None)
                return [label for label, held in labels.items() if held == {role}]
        return []

    @cached_property
    def _nearby(self) -> PassageRange:
        reach = CHARACTERS_OF_A_SERMON if self.scripture_book else NEARBY_CHARACTERS
        start, stop = max(0, self.match["start"] - reach), self.match["end"] + reach
        return PassageRange.covering(self.holdings.shelf, self.book["id"], start, stop)

    @cached_property
    def _nearby_words(self) -> set[str]:
        """Those with a capital, and the headings."""
        headings = words(" ".join(self.match["headings"]))
        return capitalised_words(plain(self._nearby.text)).union(headings)


def contributors_of(book: Row, role: str | None = None) -> list[str]:
    return [each["name"] for each in book["contributors"] if role in (None, each["role"])]


def is_person(name: str, people: list[str]) -> bool:
    return any(is_same_person(name, each) or has_first_name(each, name) for each in people)


def _name_words(name: str) -> set[str]:
    return set(words(name)) - listed("articles", "title_joining_words")


def _is_shortened(label: set[str], name: set[str]) -> bool:
    """Old editions print "Pol." for Polonius."""
    return len(label) == len(name) > 0 and all(
        len(short) >= SHORTEST_ABBREVIATION and any(word.startswith(short) for word in name)
        for short in label
    )

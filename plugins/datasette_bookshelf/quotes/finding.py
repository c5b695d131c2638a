"""A place where a quotation was found, and which of several such places is its source."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bookshelf_build.language.names import family_name
from bookshelf_build.text.markup import MARKER

from ..library.passage_range import PassageRange
from ..library.shelf import Row
from .candidates import by_turns
from .difference import CONFIRMED
from .judge import Judgement

# How near the words another book's author or title must be, to be the credit for them.
CREDIT_CHARACTERS = 300
BORROWED = frozenset(["not-the-author", "perhaps-not-the-author"])  # cautions

_OPENS_QUOTATION = re.compile(r"[“‘\"'«„»「『][\s….]*\Z")
_CLOSES_QUOTATION = re.compile(r"[\s.,;:!?…。！？]*[”’\"'»“«」』]")
_QUOTED_LINE = re.compile(rf"(?:{MARKER.pattern} )*>|\[\^\d+\]: ")


@dataclass(frozen=True, eq=False)
class Finding:
    judgement: Judgement

    @property
    def passages(self) -> PassageRange:
        return self.judgement.source.passages

    @property
    def book(self) -> Row:
        """A row with the book's `book_id`, `book_title`, `authors`, `language` and `status`."""
        return self.passages.passages[0]

    @property
    def book_id(self) -> str:
        return str(self.book["book_id"])

    @property
    def is_confirmed(self) -> bool:
        return self.judgement.verdict in CONFIRMED

    @cached_property
    def extent(self) -> tuple[int, int]:
        """Where it is in the text of its passages."""
        return self.judgement.source.extent(*self.judgement.place)

    @property
    def passage_ids(self) -> range:
        first, last = (self.passages.passage_at(position)["id"] for position in self.extent)
        return range(first, last + 1)

    def overlaps(self, other: "Finding") -> bool:
        if self.book_id != other.book_id:
            return False
        (start, end), shift = self.extent, self.passages.start - other.passages.start
        return start + shift < other.extent[1] and other.extent[0] < end + shift

    @cached_property
    def is_set_as_quotation(self) -> bool:
        """Whether just these words are in quotation marks, or in a block quotation or a note."""
        source, (first, stop) = self.judgement.source, self.judgement.place
        if _QUOTED_LINE.match(source.text, source.text.rfind("\n", 0, self.extent[0]) + 1):
            return True
        is_opened = _OPENS_QUOTATION.search(source.joint(first))
        return bool(is_opened and _CLOSES_QUOTATION.match(source.joint(stop)))

    @cached_property
    def is_by_another(self) -> bool:
        """Whether the place may not be by its book's author, as in an epigraph or introduction."""
        return not BORROWED.isdisjoint(self.passages.cautions(*self.extent))

    def credits(self, names: Set[str]) -> bool:
        """Whether the text nearby has one of these authors or titles, other than its own."""
        start, end = self.extent
        text = self.passages.text
        nearby = (
            text[max(0, start - CREDIT_CHARACTERS) : start] + text[end : end + CREDIT_CHARACTERS]
        )
        own = " ".join([self.book["book_title"], *self.book["authors"]]).casefold()
        return any(
            re.search(rf"\b{re.escape(form)}\b", nearby)
            for name in names
            if name.casefold() not in own
            for form in (name, name.upper())
            if form in nearby
        )


class _Standing(NamedTuple):
    """How good a finding is. Lower is better, and the earlier fields matter more."""

    is_unconfirmed: bool
    is_confirmed_but_borrowed: bool
    wording: tuple[int, float]
    is_borrowed: bool
    is_set_as_quotation: bool
    lacks_reference: bool


def best_first(findings: Sequence[Finding]) -> list[Finding]:
    """The source before a book that quotes it, and each book's best before any book's second."""
    if len(findings) < 2:
        return list(findings)
    books = {each.book_id: each.book for each in findings}.values()
    titles = {book["book_title"] for book in books}
    authors = {author for book in books for author in book["authors"]}
    names = titles.union(map(family_name, authors))
    standings = {each: _standing(each, names, len(titles), len(books)) for each in findings}
    ordered = sorted(
        findings, key=lambda each: (standings[each], each.judgement.rank, each.passage_ids[0])
    )
    ordered = by_turns(ordered, lambda each: each.book_id)
    return sorted(ordered, key=lambda each: standings[each][:3])


def _standing(finding: Finding, names: Set[str], titles: int, books: int) -> _Standing:
    """Among findings in so many books, with so many titles and with these titles and authors."""
    is_borrowed = finding.is_by_another or finding.credits(names)
    return _Standing(
        is_unconfirmed=not finding.is_confirmed,
        is_confirmed_but_borrowed=finding.is_confirmed and is_borrowed,
        wording=finding.judgement.rank[:2],
        is_borrowed=is_borrowed,
        is_set_as_quotation=titles > 1 and finding.is_set_as_quotation,
        lacks_reference=books > 1 and not finding.passages.reference_at(finding.extent[0]),
    )

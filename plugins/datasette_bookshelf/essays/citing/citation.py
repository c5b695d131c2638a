"""What a manuscript claims about the source of a quotation."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

# A name is "any" where its form does not say: "(Hamlet 1.3)" may give an author, title or speaker.
# An "owner" is the Hamlet of "Hamlet's line".
Role = Literal["title", "sayer", "writer", "owner", "any"]
# A name is "cited" in a formal citation and "stated" in the sentence. One that is only "hinted"
# helps to choose the book, and is never called wrong.
Strength = Literal["cited", "stated", "hinted"]
Numbers = tuple[int, ...]


class Name(NamedTuple):
    text: str
    role: Role = "any"
    strength: Strength = "cited"

    @property
    def is_subject(self) -> bool:
        """Whether the sentence says that this person said or wrote the words."""
        return self.role in ("sayer", "writer", "owner")


class Place(NamedTuple):
    """A place, or a range of them. A page in Roman numerals is (0, n), before every other."""

    unit: str  # "page", "chapter", "line"…; "reference" for 3.1.56 or 5:5; "number" for a bare 46
    first: Numbers
    last: Numbers
    written: str


class Work(NamedTuple):
    """An entry in a list of works or a .bib file."""

    authors: tuple[str, ...]
    titles: tuple[str, ...]  # its own, then that of the book that holds it
    year: str | None = None
    translator: str | None = None
    imprint: str = ""  # the publisher, with whatever else the entry says
    key: str | None = None


@dataclass(frozen=True)
class Citation:
    text: str = ""  # as the manuscript has it
    names: tuple[Name, ...] = ()
    places: tuple[Place, ...] = ()
    year: str | None = None
    translator: str | None = None
    version: str | None = None  # of the Bible
    imprint: str = ""
    key: str | None = None  # of a .bib entry
    # Others whom the sentence names. If one of them fits, the sentence may have been misread.
    mentions: tuple[str, ...] = ()
    # The sentence works the words into a clause of its own, as a critic does with another's.
    is_woven_in: bool = False
    is_pointed_to: bool = False  # that clause ends in such as "the phrase"
    is_ibid: bool = False
    is_secondhand: bool = False  # "qtd. in": the book is cited, but not as the author of the words
    is_own_translation: bool = False

    @property
    def firm_names(self) -> list[Name]:
        return [name for name in self.names if name.strength != "hinted"]

    @property
    def cited_names(self) -> list[Name]:
        return [name for name in self.names if name.strength == "cited"]

    @property
    def is_formal(self) -> bool:
        """Whether it points to a work or a place, as a mere name in the sentence does not."""
        return bool(self.cited_names or self.places or self.key or self.is_ibid)

    @property
    def has_details(self) -> bool:
        """Whether it gives more than names, as the citation of a book does."""
        return bool(self.places or self.year or self.key)

    def as_hint(self) -> "Citation":
        return Citation(names=tuple(name._replace(strength="hinted") for name in self.names))

    def as_stated(self) -> "Citation":
        """With its names no stronger than those that a sentence gives."""
        names = (n._replace(strength="stated") if n.strength == "cited" else n for n in self.names)
        return replace(self, names=tuple(names))

    def completed_by(self, other: "Citation") -> "Citation":
        """With the other's names too, and whatever else this one leaves unsaid."""
        return replace(
            self,
            names=tuple(dict.fromkeys(self.names + other.names)),
            places=self.places or other.places,
            year=self.year or other.year,
            translator=self.translator or other.translator,
            version=self.version or other.version,
            imprint=self.imprint or other.imprint,
            key=self.key or other.key,
            mentions=self.mentions + other.mentions,
            is_woven_in=self.is_woven_in or other.is_woven_in,
            is_pointed_to=self.is_pointed_to or other.is_pointed_to,
            is_secondhand=self.is_secondhand or other.is_secondhand,
        )

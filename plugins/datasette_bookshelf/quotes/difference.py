"""The verdicts, and the ways in which a quotation can depart from its source."""

from typing import Literal, NamedTuple, TypedDict

Verdict = Literal["exact", "close", "edited", "distorted", "not_found"]
VERDICTS: tuple[Verdict, ...] = ("exact", "close", "edited", "distorted", "not_found")
CONFIRMED = VERDICTS[:2]

Kind = Literal[
    "ellipsis", "bracket", "spelling", "negation", "beside negation", "number", "joined",
    "unchecked cut", "reworded", "too long", "replaced", "added", "dropped",
]  # fmt: skip


class Meaning(NamedTuple):
    verdict: Verdict  # the best that a quotation with this difference can get
    reason: str = ""  # for a message that says why a quotation is not confirmed


KINDS: dict[Kind, Meaning] = {
    "ellipsis": Meaning("exact"),
    "bracket": Meaning("exact"),
    "spelling": Meaning("close"),
    "negation": Meaning("edited", "it hides or adds a negation"),
    "beside negation": Meaning("edited", "it starts or stops right beside a negation"),
    "number": Meaning("edited", "it adds a number or cuts one in two"),
    "joined": Meaning("edited", "it joins parts of different sentences"),
    "unchecked cut": Meaning("edited", "a cut in this language cannot be checked for negations"),
    "reworded": Meaning("edited", "a bracket does more than name a pronoun or change an ending"),
    "too long": Meaning("distorted", "its editing leaves out too much"),
    "replaced": Meaning("distorted", "words are changed"),
    "added": Meaning("distorted", "words are added"),
    "dropped": Meaning("distorted", "words are dropped"),
}


class Difference(NamedTuple):
    kind: Kind
    start: int  # where it is in the quotation, in characters
    end: int
    source: str
    words: int  # what it adds to the edit distance

    @property
    def verdict(self) -> Verdict:
        return KINDS[self.kind].verdict


class Change(TypedDict):
    """A difference as results show it."""

    quoted: str
    source: str

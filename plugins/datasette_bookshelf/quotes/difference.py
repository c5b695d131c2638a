"""One way in which a quotation departs from its source."""

from typing import Literal, NamedTuple

Kind = Literal[
    "spelling",
    "ellipsis",
    "bracket",
    "added",
    "dropped",
    "replaced",
    "negation",  # hidden or added by an ellipsis or a bracket
    "number",  # added by a bracket, or cut in two
    "too long",  # ellipses or brackets stand for more than they may
]
HONEST: frozenset[Kind] = frozenset(["spelling", "ellipsis", "bracket"])


class Difference(NamedTuple):
    kind: Kind
    start: int  # where it is in the quotation, in characters
    end: int
    source: str
    words: int  # what it adds to the edit distance

"""Judge one quotation within a set of books."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from ..library.shelf import Shelf
from .judge import CONFIRMED, Verdict
from .locate import locate
from .quotation import readings
from .report import Change, Match, advice, describe

MAX_QUOTE_CHARACTERS = 20_000


class Scope(NamedTuple):
    """The books that a quotation is said to be from."""

    book_ids: Sequence[str]
    name: str  # as a message names them: “Hamlet”, or this library’s books by Mill


class Verification(TypedDict):
    verdict: Verdict | None  # None if nothing could be checked
    message: str
    matches: list[Match]  # in the scope, best first
    found_elsewhere: list[Match]  # outside the scope, if the words are only there
    nearest: list[Match]
    small_differences: list[Change]  # of the first match
    cautions: list[str]  # of the first match


def verify(shelf: Shelf, quote: str, scope: Scope | None = None, limit: int = 3) -> Verification:
    """Judge the words alone. With no scope, the whole library is searched."""
    result = Verification(
        verdict=None,
        message="The quotation has no words: give the words to check.",
        matches=[],
        found_elsewhere=[],
        nearest=[],
        small_differences=[],
        cautions=[],
    )
    if not (read := readings(quote)):
        return result
    claimed = {"book_ids": list(scope.book_ids)} if scope else {}
    matches = [describe(quote, finding) for finding in locate(shelf, read, claimed, limit)]
    result["verdict"] = matches[0]["verdict"] if matches else "not_found"
    elsewhere = []
    if scope and result["verdict"] not in CONFIRMED:
        elsewhere = [describe(quote, finding) for finding in locate(shelf, read, {}, limit)]
    result["message"] = advice(matches, elsewhere, scope.name if scope else None)
    result["matches"] = matches
    result["found_elsewhere"] = [match for match in elsewhere if match["verdict"] in CONFIRMED]
    return result

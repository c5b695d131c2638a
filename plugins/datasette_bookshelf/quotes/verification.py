"""Judge one quotation within a set of books."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from ..library.memory import remembered
from ..library.shelf import Shelf
from ..search.vocabulary import word_counts
from . import messages
from .candidates import Index
from .chance import Chance
from .difference import CONFIRMED, Change, Verdict
from .finding import Finding
from .locate import Located, locate
from .messages import CUT_SHORT
from .nearest import nearest_places
from .quotation import readings
from .report import Match, Nearest, describe_match, describe_nearest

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
    nearest: list[Nearest]  # for not_found: what the words may be a memory of
    small_differences: list[Change]  # of the first match
    cautions: list[str]  # each is also a sentence of the message


class Verifier:
    """Judges the words of one quotation, and searches no books twice."""

    def __init__(self, shelf: Shelf, quote: str) -> None:
        self._shelf, self._quote = shelf, quote
        self._readings = readings(quote)
        self._counts = word_counts(shelf, (word for each in self._readings for word in each.words))
        self._located: dict[tuple[int, tuple[str, ...]], Located] = {}

    def verify(
        self, scope: Scope | None = None, limit: int = 3, nearest: bool = True
    ) -> Verification:
        """In the scope's books, or else in the whole library."""
        if not self._readings:
            return _result(None, messages.NO_WORDS)
        everywhere = Chance(Index(self._shelf), self._counts)
        claimed = Chance(Index(self._shelf, scope.book_ids), self._counts) if scope else everywhere
        has_books = not scope or scope.book_ids
        findings, is_cut_short = self._locate(claimed, limit) if has_books else Located([], False)
        matches, elsewhere = self._describe(findings), []
        if scope and (not matches or matches[0]["verdict"] == "distorted"):
            findings, was_cut_short = self._locate(everywhere, limit)
            better = [each for each in findings if each.is_confirmed or not matches]
            # The wider search has other clues, and may come upon a place that the first missed.
            if missed := [each for each in better if each.book_id in scope.book_ids]:
                matches = self._describe(missed)
                is_cut_short &= not missed[0].is_confirmed
            if not matches or matches[0]["verdict"] == "distorted":
                elsewhere = self._describe([f for f in findings if f.is_confirmed or not matches])
            is_cut_short |= was_cut_short and not (matches or elsewhere)
        true_elsewhere = [match for match in elsewhere if match["verdict"] != "distorted"]
        leading, quotation = true_elsewhere + matches, self._readings[0]
        if leading and leading[0]["verdict"] in CONFIRMED and everywhere.proves_nothing(quotation):
            for match in leading:
                match["cautions"].append("common-words")
        if scope and true_elsewhere and matches:
            result = _result("distorted", messages.on_match_elsewhere(leading[0], scope.name))
        elif matches:
            result = _result(matches[0]["verdict"], messages.on_match(matches[0]))
        else:
            memory = quotation.words if nearest else []
            result = _not_found(claimed, memory, scope, elsewhere, is_cut_short)
        return _with_matches(result, matches, true_elsewhere, is_cut_short)

    def _locate(self, chance: Chance, limit: int) -> Located:
        key = limit, tuple(chance.index.book_ids)
        if key not in self._located:
            self._located[key] = locate(chance, self._readings, limit)
        return self._located[key]

    def _describe(self, findings: list[Finding]) -> list[Match]:
        return [describe_match(self._quote, each) for each in findings]


def led_by(result: Verification, match: Match) -> Verification:
    """The result restated for another of its matches, such as the one that a citation means."""
    matches = [match, *(each for each in result["matches"] if each is not match)]
    restated = _result(match["verdict"], messages.on_match(match))
    return _with_matches(restated, matches, [], CUT_SHORT in result["cautions"])


def _with_matches(
    result: Verification, matches: list[Match], elsewhere: list[Match], is_cut_short: bool
) -> Verification:
    """Add the matches, with the cautions of the one that the message names."""
    result["matches"], result["found_elsewhere"] = matches, elsewhere
    if matches:
        result["small_differences"] = matches[0]["small_differences"]
    for named in (elsewhere + matches)[:1]:
        result["cautions"] += named["cautions"]
        for code in named["cautions"]:
            result["message"] += f" {messages.on_caution(code, named)}"
    if is_cut_short:
        result["cautions"].append(CUT_SHORT)
        result["message"] += f" {messages.CAUTIONS[CUT_SHORT]}"
    return result


def _not_found(
    chance: Chance,
    memory: list[str],
    scope: Scope | None,
    elsewhere: list[Match],
    is_cut_short: bool,
) -> Verification:
    """Say what was and was not searched, and what the words of `memory` may be a memory of."""
    index, other = chance.index, next(iter(elsewhere), None)
    unsearched = _count_without_text(index.shelf, *index.book_ids)
    if scope and (not scope.book_ids or unsearched == len(scope.book_ids)):
        message = messages.on_nothing_to_search(scope.name, bool(scope.book_ids), other)
        result = _result("not_found", message)
        result["cautions"] = ["no-text"] if scope.book_ids else []
        return result
    if scope and other:
        result = _result("not_found", messages.on_match_elsewhere(other, scope.name))
    else:
        places = nearest_places(chance, memory) if memory else []
        message = messages.on_nothing_found(scope and scope.name, bool(places))
        result = _result("not_found", messages.NOT_SETTLED if is_cut_short else message)
        result["nearest"] = [describe_nearest(source, place) for source, place in places]
    if unsearched:
        result["message"] += f" {messages.on_unsearched(unsearched)}"
    return result


@remembered
def _count_without_text(shelf: Shelf, *book_ids: str) -> int:
    return int(shelf.rows("count_without_text", book_ids=list(book_ids) or None)[0]["books"])


def _result(verdict: Verdict | None, message: str) -> Verification:
    return Verification(
        verdict=verdict,
        message=message,
        matches=[],
        found_elsewhere=[],
        nearest=[],
        small_differences=[],
        cautions=[],
    )

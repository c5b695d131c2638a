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


def verify(
    shelf: Shelf, quote: str, scope: Scope | None = None, limit: int = 3, nearest: bool = True
) -> Verification:
    """Judge the words alone, in the scope's books or else in the whole library."""
    if not (read := readings(quote)):
        return _result(None, messages.NO_WORDS)
    counts = word_counts(shelf, (word for reading in read for word in reading.words))
    everywhere = Chance(Index(shelf), counts)
    claimed = Chance(Index(shelf, scope.book_ids), counts) if scope else everywhere
    located = locate(claimed, read, limit) if not scope or scope.book_ids else Located([], False)
    matches, is_cut_short = _describe(shelf, quote, located.findings), located.is_cut_short
    elsewhere = []
    if scope and (not matches or matches[0]["verdict"] == "distorted"):
        located = locate(everywhere, read, limit)
        wanted = [each for each in located.findings if each.is_confirmed or not matches]
        elsewhere = _describe(shelf, quote, wanted)
        is_cut_short |= located.is_cut_short and not (matches or elsewhere)
    true_elsewhere = [match for match in elsewhere if match["verdict"] != "distorted"]
    leading = true_elsewhere + matches
    if leading and leading[0]["verdict"] in CONFIRMED and everywhere.proves_nothing(read[0]):
        for match in leading:
            match["cautions"].append("common-words")
    if scope and true_elsewhere and matches:
        result = _result("distorted", messages.on_match_elsewhere(true_elsewhere[0], scope.name))
    elif matches:
        result = _result(matches[0]["verdict"], messages.on_match(matches[0]))
    else:
        memory = read[0].words if nearest else []
        result = _not_found(claimed, memory, scope, elsewhere, is_cut_short)
    return _with_matches(result, matches, true_elsewhere, is_cut_short)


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


def _describe(shelf: Shelf, quote: str, findings: list[Finding]) -> list[Match]:
    if not findings:
        return []
    book_ids = [finding.book_id for finding in findings]
    in_review = {row["id"] for row in shelf.rows("books_in_review", book_ids=book_ids)}
    return [describe_match(quote, finding, finding.book_id in in_review) for finding in findings]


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

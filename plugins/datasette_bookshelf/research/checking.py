"""Put one of the model's quotations through `verify_quote`, and decide what may be shown of it."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from bookshelf_build.text.markup import MARKER, one_line

from ..errors import OperationError
from ..operations.quoting import verify_quote
from ..quotes.judge import CONFIRMED
from ..stretch import Locator
from .inquiry import Inquiry
from .sources import Source, holds

Status = Literal["confirmed", "corrected", "unconfirmed"]
Match = dict[str, Any]

_PLACES_IN_A_BOOK = 10


class Outcome(NamedTuple):
    status: Status
    wording: str  # as it is to be shown
    verdict: str | None  # of the model's wording
    note: str | None = None
    place: Mapping[str, Any] | None = None


async def check(
    inquiry: Inquiry,
    sources: Sequence[Source],
    quote: str,
    cited: Sequence[Source],
    doubt: str | None = None,
) -> Outcome:
    """With a `doubt`, such as that it is very short, a quotation is not confirmed even if found."""
    wording = MARKER.sub("", quote).strip()  # `verify_quote` looks past these, whatever they hold
    try:
        outcome = await _verified(inquiry, sources, wording, cited)
    except OperationError as error:
        await inquiry.trace(f"A quotation could not be checked: {error}")
        outcome = Outcome("unconfirmed", wording, None, "could not be checked")
    if doubt and outcome.status != "unconfirmed":
        note = doubt if outcome.verdict in CONFIRMED else "not found in the sources"
        outcome = Outcome("unconfirmed", wording, outcome.verdict, note)
    place = outcome.place
    await inquiry.emit(
        "quote",
        quote=quote,
        **outcome._asdict()
        | {"place": place and {name: place[name] for name in Locator.__annotations__}},
    )
    return outcome


async def _verified(
    inquiry: Inquiry, sources: Sequence[Source], quote: str, cited: Sequence[Source]
) -> Outcome:
    # The books that are cited come first. No other book than the sources' can confirm anything.
    likeliest = [*cited, *sorted(sources, key=lambda source: not holds(source["text"], quote))]
    nearest: list[Match] = []
    elsewhere = False
    for book_id in dict.fromkeys(source["book_id"] for source in likeliest):
        found = await inquiry.call(
            verify_quote, quote=quote, book_id=book_id, limit=_PLACES_IN_A_BOOK
        )
        if found["verdict"] in CONFIRMED:
            matches = [match for match in found["matches"] if match["verdict"] in CONFIRMED]
            return _confirmed(quote, matches, likeliest, cited)
        nearest += found["matches"]
        elsewhere = elsewhere or bool(found["found_elsewhere"])
    # Only a passage that the model was shown can be what it meant to copy.
    for match in sorted(nearest, key=lambda match: -match["similarity"]):
        if any(_shows(source, match) for source in sources):
            note = "wording corrected from the source"
            return Outcome("corrected", one_line(match["passage"]), "distorted", note, match)
    if elsewhere:
        return Outcome("unconfirmed", quote, "not_found", "from a book that was not retrieved")
    if nearest:
        return Outcome("unconfirmed", quote, "distorted", "not as the book has it")
    return Outcome("unconfirmed", quote, "not_found", "not found in the sources")


def _confirmed(
    quote: str, matches: list[Match], sources: Sequence[Source], cited: Sequence[Source]
) -> Outcome:
    shown = (match for source in sources for match in matches if _shows(source, match))
    match = next(shown, matches[0])
    place: Mapping[str, Any] = match
    is_cited = any(_shows(source, match) for source in cited)
    for source in cited:
        # A common phrase has more places than were returned.
        if not is_cited and source["book_id"] == match["book_id"] and _quotes(source, quote):
            place, is_cited = source, True
    if cited and not is_cited:
        return Outcome("corrected", quote, match["verdict"], "source corrected", place)
    return Outcome("confirmed", quote, match["verdict"], None, place)


def _quotes(source: Source, quote: str) -> bool:
    return source["ref"] is not None and holds(source["text"], quote)


def _shows(source: Source, match: Match) -> bool:
    """Whether an excerpt has the match, or at least one end of it."""
    if (source["book_id"], source["n"]) != (match["book_id"], match["n"]):
        return False
    parts = match["passage"].split()
    return any(holds(source["text"], " ".join(end)) for end in (parts[:6], parts[-6:]))

"""Put one of the model's quotations through `verify_quote`, and decide what may be shown of it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import MARKER, one_line

from ..library.errors import OperationError
from ..library.passage_range import Locator
from ..library.places import has_phrase
from ..operations.quoting import verify_quote
from ..quotes.difference import CONFIRMED
from ..quotes.messages import CUT_SHORT
from ..quotes.wording import Wording
from .inquiry import Inquiry
from .sources import Source

Status = Literal["confirmed", "corrected", "unconfirmed"]
Match = dict[str, Any]

_PLACES_IN_A_BOOK = 10
_LEAST_WORDS_BESIDE_AN_ELLIPSIS = 3
_WORDS_OF_AN_END = 6
_DETAILS_OF_A_PLACE = ("page", "end_page", "page_from", "reference", "end_reference", "speaker")
_ELLIPSIS = re.compile(r"\[?(?:…|\.(?: ?\.){2,})\]?")
_REWORDED = "wording corrected from the source"
_NOT_FOUND = "not found in the sources"


class CheckedQuote(NamedTuple):
    status: Status
    wording: str  # as it is to be shown
    verdict: str | None  # of the model's wording
    note: str | None = None
    place: Mapping[str, Any] | None = None
    cautions: Sequence[str] = ()


async def check(
    inquiry: Inquiry,
    sources: Sequence[Source],
    quote: str,
    cited: Sequence[Source],
    doubt: str | None = None,
) -> CheckedQuote:
    """With a `doubt`, such as that it is very short, a quotation is not confirmed even if found."""
    wording = MARKER.sub("", quote).strip()  # `verify_quote` looks past these, whatever they hold
    try:
        checked = await _verified(inquiry, sources, wording, cited)
    except OperationError as error:
        await inquiry.trace(f"A quotation could not be checked: {error}")
        checked = CheckedQuote("unconfirmed", wording, None, "could not be checked")
    if doubt and checked.place and checked.verdict in CONFIRMED:
        checked = checked._replace(status="unconfirmed", note=doubt)
    elif doubt and checked.place:
        checked = CheckedQuote("unconfirmed", wording, checked.verdict, _NOT_FOUND)
    place = checked.place and {name: checked.place[name] for name in Locator.__annotations__}
    await inquiry.emit("quote", quote=quote, **checked._replace(place=place)._asdict())
    return checked


async def _verified(
    inquiry: Inquiry, sources: Sequence[Source], quote: str, cited: Sequence[Source]
) -> CheckedQuote:
    # The books that are cited come first. No other book than the sources' can confirm anything.
    likeliest = [*cited, *sorted(sources, key=lambda source: not has_phrase(source["text"], quote))]
    nearest: list[Match] = []
    elsewhere = is_cut_short = False
    for book_id in dict.fromkeys(source["book_id"] for source in likeliest):
        found = await inquiry.call(
            verify_quote, quote=quote, book_id=book_id, limit=_PLACES_IN_A_BOOK
        )
        described = _in_descriptions(quote, [s for s in sources if s["book_id"] == book_id])
        if matches := [each for each in found["matches"] + described if _confirms(each, sources)]:
            return _confirmed(quote, matches, likeliest, cited)
        nearest += found["matches"]
        elsewhere = elsewhere or bool(found["found_elsewhere"])
        is_cut_short = is_cut_short or CUT_SHORT in found["cautions"]
    if corrected := _corrected(nearest, sources):
        return corrected
    if is_cut_short:
        return CheckedQuote("unconfirmed", quote, None, "the search for it was cut short")
    return _refused(quote, nearest, elsewhere)


def _in_descriptions(quote: str, sources: Sequence[Source]) -> list[Match]:
    """`verify_quote` reads only the books' own text. A description must be quoted word for word."""
    wanted = Wording(quote).words
    matches = []
    for source in (source for source in sources if source["ref"] is None):
        text = Wording(source["text"])
        for first in range(len(text.words)):
            stop = first + len(wanted)
            is_here = wanted and text.words[first:stop] == wanted
            if is_here and not (text.is_glued(first) or text.is_glued(stop)):
                passage = text.shown(first, stop)
                matches.append(
                    {**source, "verdict": "exact", "passage": passage, "marks": [], "cautions": []}
                )
    return matches


def _confirms(match: Match, sources: Sequence[Source]) -> bool:
    """With enough left out, almost any words are somewhere in a book that the model never saw."""
    return match["verdict"] in CONFIRMED and (
        not _is_edited(match)
        or any(has_phrase(source["text"], match["passage"]) for source in sources)
    )


def _confirmed(
    quote: str, matches: list[Match], sources: Sequence[Source], cited: Sequence[Source]
) -> CheckedQuote:
    shown = (match for source in sources for match in matches if _shows(source, match))
    match = next(shown, matches[0])
    place: Mapping[str, Any] = match
    is_cited = any(_shows(source, match) for source in cited)
    for source in cited:
        # A common phrase has more places than were returned. An excerpt may span several pages
        # and speakers, so only its chapter is known to be that of the words.
        if (
            not is_cited
            and source["book_id"] == match["book_id"]
            and has_phrase(source["text"], quote)
        ):
            place, is_cited = source | dict.fromkeys(_DETAILS_OF_A_PLACE), True
    wording = quote if _may_stand(quote, match["passage"]) else _true_wording(match)
    note = "source corrected" if cited and not is_cited else None
    if wording != quote and _is_edited(match):
        note = _REWORDED
    status: Status = "corrected" if note else "confirmed"
    return CheckedQuote(status, wording, match["verdict"], note, place, match["cautions"])


def _corrected(nearest: list[Match], sources: Sequence[Source]) -> CheckedQuote | None:
    """Only a passage that the model was shown can be what it meant to copy."""
    for match in sorted(nearest, key=lambda match: -match["similarity"]):
        if match["verdict"] not in CONFIRMED and any(_shows(source, match) for source in sources):
            wording = _true_wording(match)
            return CheckedQuote(
                "corrected", wording, match["verdict"], _REWORDED, match, match["cautions"]
            )
    return None


def _refused(quote: str, nearest: list[Match], elsewhere: bool) -> CheckedQuote:
    for verdict in (*CONFIRMED, "edited"):
        if any(match["verdict"] == verdict for match in nearest):
            return CheckedQuote("unconfirmed", quote, verdict, "edited, and not from an excerpt")
    if elsewhere:
        return CheckedQuote("unconfirmed", quote, "not_found", "from a book that was not retrieved")
    if nearest:
        return CheckedQuote("unconfirmed", quote, "distorted", "not as the book has it")
    return CheckedQuote("unconfirmed", quote, "not_found", _NOT_FOUND)


def _may_stand(quote: str, passage: str) -> bool:
    """Whether the model's own string has only the book's words, and at least half of them."""
    pieces = [piece for piece in _ELLIPSIS.split(quote) if words(piece)]
    are_scraps = any(len(words(piece)) < _LEAST_WORDS_BESIDE_AN_ELLIPSIS for piece in pieces)
    if (len(pieces) > 1 and are_scraps) or len(words(passage)) > 2 * len(words(quote)):
        return False
    added = set(_ELLIPSIS.sub("", quote)) - set(passage)
    has_signs = any(each in "[【〔［" or unicodedata.category(each)[0] == "S" for each in added)
    return not has_signs and all(has_phrase(passage, piece) for piece in pieces)


def _true_wording(match: Match) -> str:
    lines = filter(None, map(one_line, match["passage"].split("\n")))
    return "\n".join(lines).rstrip(",;:")


def _is_edited(match: Match) -> bool:
    return any(mark["kind"] != "spelling" for mark in match["marks"])


def _shows(source: Source, match: Match) -> bool:
    """Whether an excerpt has the match, or at least one end of it."""
    if (source["book_id"], source["n"]) != (match["book_id"], match["n"]):
        return False
    parts = match["passage"].split()
    ends = parts[:_WORDS_OF_AN_END], parts[-_WORDS_OF_AN_END:]
    return any(has_phrase(source["text"], " ".join(end)) for end in ends)

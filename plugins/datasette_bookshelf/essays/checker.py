"""Check every quotation of a manuscript, or of a list."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from bookshelf_build.language.sentences import ends_sentence

from ..library.errors import BadArgument
from ..library.places import describe_place
from ..library.shelf import Shelf
from ..quotes.messages import CUT_SHORT
from ..quotes.verification import MAX_QUOTE_CHARACTERS
from .attribution import look_up_pasted, with_attributions
from .claims import Claim, find_claims
from .exemptions import SCARE_QUOTES
from .finder import TOO_SHORT, Quoted, as_quoted
from .judging.lookup import Lookup, Outcome
from .judging.trimming import look_up_trimmed
from .manuscript import Manuscript
from .reading.limits import too_large
from .results import Check, Checked, InText, Skipped, fails_check, problem_of, summed_up

MAX_QUOTATIONS = 2000
MAX_PARTS_LOOKED_UP = 20

# Gives back each claim, and may show how far the check has come.
Tracker = Callable[[Sequence[Claim]], Iterable[Claim]]


def check_manuscript(
    shelf: Shelf,
    manuscript: Manuscript,
    book_id: str | None = None,
    author: str | None = None,
    track: Tracker = iter,
) -> Check:
    lookup = Lookup(shelf, book_id, author, limit=1)
    claims = find_claims(manuscript)
    _check_size(manuscript, claims)
    outcomes: list[tuple[InText, Outcome]] = []
    skipped: list[Skipped] = []
    for claim in track(claims):
        for quoted, text, outcome in _judge(lookup, claim):
            placed = _placed(manuscript, quoted, text)
            if isinstance(outcome, str):
                skipped.append(Skipped(**placed, reason=outcome, fails=fails_check(outcome)))
            else:
                outcomes.append((placed, outcome))
    return summed_up(_results(outcomes), skipped, manuscript.unread)


def check_list(
    shelf: Shelf, quotes: Sequence[str], book_id: str | None = None, author: str | None = None
) -> Check:
    lookup = Lookup(shelf, book_id, author, limit=1)
    outcomes = []
    for number, quote in enumerate(quotes, 1):
        _check_length(quote, f"line {number}")
        placed = InText(quote=quote, line=number, place=f"quotation {number}", start=None, end=None)
        outcomes.append((placed, look_up_pasted(lookup, quote)))
    return summed_up(_results(outcomes), [])


def _check_size(manuscript: Manuscript, claims: list[Claim]) -> None:
    wanted = [claim.quoted for claim in claims if not claim.skipped]
    if sum(not (claim.skipped or claim.doubt) for claim in claims) > MAX_QUOTATIONS:
        raise too_large(f"The manuscript is past the limit of {MAX_QUOTATIONS:,} quotations.")
    for quoted in wanted:
        _check_length(quoted.text, manuscript.landmark(quoted.start).name)


def _check_length(quote: str, place: str) -> None:
    if len(quote) > MAX_QUOTE_CHARACTERS:
        raise BadArgument(
            f"The quotation at {place} is past the limit of {MAX_QUOTE_CHARACTERS:,} characters."
        )


def _judge(lookup: Lookup, claim: Claim) -> Iterator[tuple[Quoted, str, Outcome | str]]:
    """Each quotation with the words that were judged, and the outcome or the reason for none."""
    quoted = claim.quoted
    if claim.skipped:
        yield quoted, quoted.text, claim.skipped
        return
    whole = as_quoted(quoted.paragraph.text) if quoted.ending else quoted.text
    text, outcome = look_up_trimmed(lookup, quoted.text, whole, quoted.ending, claim.citations)
    if reason := _reason_to_skip(lookup, claim, outcome):
        if not claim.inside or quoted.paragraph.kind != "prose":
            yield quoted, text, reason
        for inner in claim.inside:
            yield from _judge(lookup, inner)
        return
    lookup.remember(outcome)
    is_in_doubt = not outcome.is_confirmed and not outcome.lacking and text == quoted.text
    parts = _true_parts(lookup, claim) if is_in_doubt else []
    if parts and _may_be_apart(quoted, parts):
        books = {each.result["matches"][0]["book_id"] for each in parts}
        for part, alone in zip(quoted.parts, parts, strict=True):
            is_cited = len(books) == 1 or part is quoted.parts[-1]
            yield part, part.text, lookup.look_up(part.text, claim.citations) if is_cited else alone
    else:
        yield quoted, text, _as_distorted(outcome, parts) if parts else outcome


def _reason_to_skip(lookup: Lookup, claim: Claim, outcome: Outcome) -> str | None:
    if claim.quoted.is_short:
        # So few words prove nothing, except in the book or at the place that is cited.
        is_placed = (outcome.choice.scope and not outcome.lacking) or any(
            finding.verdict == "right" for finding in outcome.findings
        )
        if not is_placed or (claim.doubt and not outcome.passes):
            return claim.doubt or TOO_SHORT
    if claim.doubt == SCARE_QUOTES and (outcome.lacking or _names_a_source(lookup, outcome)):
        return None
    is_absent = (
        outcome.result["verdict"] == "not_found" and CUT_SHORT not in outcome.result["cautions"]
    )
    return claim.doubt if is_absent else None


def _names_a_source(lookup: Lookup, outcome: Outcome) -> bool:
    holdings, names = lookup.holdings, (name.text for name in outcome.citation.names)
    return any(holdings.knows(name) or holdings.plays_with(name) for name in names)


def _true_parts(lookup: Lookup, claim: Claim) -> list[Outcome]:
    """The halves of a split quotation or the lines of a block, if each is true by itself."""
    quoted, hints = claim.quoted, [each.as_hint() for each in claim.citations]
    lines = [line for line in quoted.text.split("\n") if line] if quoted.is_block else []
    texts = [part.text for part in quoted.parts] if len(quoted.parts) > 1 else lines
    if not 1 < len(texts) <= MAX_PARTS_LOOKED_UP:
        return []
    outcomes = (lookup.look_up(text, hints) for text in texts)
    confirmed = list(takewhile(lambda outcome: outcome.is_confirmed, outcomes))
    return confirmed if len(confirmed) == len(texts) else []


def _may_be_apart(quoted: Quoted, parts: list[Outcome]) -> bool:
    """Paragraphs from different books are quotations that only happen to be set side by side.

    So are halves from different books, if the first is part of the writer's own clause. And where
    "he writes" ends a sentence, the next may be from further on in the chapter.
    """
    matches = [part.result["matches"][0] for part in parts]
    if quoted.is_block:
        are_whole = len(quoted.parts) > 1 and all(ends_sentence(p.text) for p in quoted.parts[:-1])
        return are_whole and all(a["book_id"] != b["book_id"] for a, b in pairwise(matches))
    first, second = matches
    if first["book_id"] != second["book_id"]:
        return quoted.text_before.rstrip()[-1:].islower()
    if not quoted.interruption.endswith("."):
        return False
    is_same_chapter = first["n"] == second["n"]
    return is_same_chapter and first["start"] < second["start"]


def _as_distorted(whole: Outcome, parts: list[Outcome]) -> Outcome:
    """True parts that do not stand together are a misquotation, however far apart they are."""
    if whole.result["matches"]:
        return whole
    matches = [part.result["matches"][0] for part in parts]
    places = "; ".join(dict.fromkeys(f"“{m['book_title']}”, {describe_place(m)}" for m in matches))
    result = parts[0].result
    result["verdict"] = matches[0]["verdict"] = "distorted"
    result["small_differences"] = []
    result["message"] = (
        "Each part is in the library, but they do not stand together as they are quoted here. "
        f"Quote them apart: they are in {places}."
    )
    return replace(whole, result=result)


def _placed(manuscript: Manuscript, quoted: Quoted, text: str) -> InText:
    _, line, place = manuscript.landmark(quoted.start)
    return InText(quote=text, line=line, place=place, start=quoted.start, end=quoted.end)


def _results(outcomes: list[tuple[InText, Outcome]]) -> list[Checked]:
    verified = with_attributions([outcome for _, outcome in outcomes])
    return [
        Checked(**placed, **result, problem=problem_of(result, bool(outcome.lacking)))
        for (placed, outcome), result in zip(outcomes, verified, strict=True)
    ]

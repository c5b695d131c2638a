"""Take a citation or a speaker's name off a quotation, but never words that are being quoted.

What is taken off is not compared with the book. So unless its form proves it to be a citation,
the library must account for every word of it. Otherwise the text is judged whole.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from bookshelf_build.text.fold import words

from ..citing.citation import Citation, Name
from ..citing.endings import Ending
from ..vocabulary import listed
from .lookup import Lookup, Outcome

_SPEAKER = re.compile(
    r"\A[*_]*(?P<name>[A-Z][A-Z ]{1,24}[A-Z](?=[.:])|[A-Z]\w+(?: [A-Z]\w+)?(?=:)).[*_]*\s"
)


def look_up_trimmed(
    lookup: Lookup, quote: str, whole: str, ending: Ending | None, citations: Sequence[Citation]
) -> tuple[str, Outcome]:
    """The words that were judged, and the outcome. `whole` is the quotation with its ending."""
    outcome = _with_speaker(lookup, quote, citations)
    is_found = bool(outcome.result["matches"])
    if not (is_found and ending and ending.citation) or _is_citation(ending, outcome):
        return quote, outcome
    ended = set(words(ending.citation))
    others = [each for each in citations if not ended <= set(words(each.text))]
    return whole, _with_speaker(lookup, whole, others)


def _with_speaker(lookup: Lookup, quote: str, citations: Sequence[Citation]) -> Outcome:
    """A speech may be headed by its speaker's name, even where it is quoted from the middle."""
    outcome = lookup.look_up(quote, citations)
    label = _SPEAKER.match(quote)
    if outcome.is_confirmed or not label:
        return outcome
    speaker = Citation(label["name"], (Name(label["name"].title(), "sayer"),))
    named = [
        replace(each.completed_by(speaker), text=f"{speaker.text} … {each.text}")
        for each in citations
    ]
    spoken = lookup.look_up(quote[label.end() :].rjust(len(quote)), named or [speaker])
    return spoken if any(finding.topic == "speaker" for finding in spoken.findings) else outcome


def _is_citation(ending: Ending, outcome: Outcome) -> bool:
    match = outcome.result["matches"][0]
    ended, after = words(ending.citation), words(match["after"])
    if ended and after[: len(ended)] == ended:
        return False  # the book itself goes on so
    is_number_in_brackets = not outcome.citation.names and match["after"].startswith("(")
    if ending.is_certain:
        return not (is_number_in_brackets and ending.citation.startswith("("))
    known = [each for each in outcome.findings if each.verdict != "unchecked"]
    has_unknown_name = any(each.topic in ("source", "character") for each in outcome.findings)
    if ending.has_own_line:
        return bool(known) and not _has_negation(ending.loose_words)
    titles = set(words(" ".join([match["book_title"], *match["headings"]])))
    is_all_titles = titles.issuperset(words(" ".join(ending.loose_words)))
    return bool(known) and is_all_titles and not has_unknown_name


def _has_negation(loose_words: list[str]) -> bool:
    return not listed("negations").isdisjoint(word.lower() for word in loose_words)

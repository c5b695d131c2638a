"""Tell a person or a model what was found, and what to do about it."""

import re
from typing import TypedDict

from bookshelf_build.text.markup import BLOCK_BREAK, one_line, plain

from ..library.passage_range import Locator
from ..search.snippets import with_closing_marks
from .difference import HONEST, Kind
from .judge import Judgement, Verdict
from .locate import Finding

CONTEXT_WORDS = 12
_CLOSERS = {"“": "”", "«": "»", "「": "」", "『": "』", "(": ")"}
_FAULTS: dict[Kind, str] = {
    "negation": "its editing hides or adds a negation",
    "number": "its editing adds or changes a number",
    "too long": "its editing leaves out too much",
    "replaced": "words are changed",
    "added": "words are added",
    "dropped": "words are dropped",
}


class Change(TypedDict):
    quoted: str
    source: str


class Mark(TypedDict):
    kind: Kind
    start: int  # in the quotation, in characters
    end: int


class Match(Locator):
    verdict: Verdict
    similarity: float
    passage: str  # the true wording, as plain text
    diff: list[Change]
    marks: list[Mark]  # one for each entry of diff
    before: str
    after: str


def describe(quote: str, finding: Finding) -> Match:
    judgement, (start, end) = finding.judgement, finding.extent
    source, (first, stop) = judgement.source, judgement.place
    closed = with_closing_marks(source.text, source.extent(first, _clause_end(judgement))[1])
    context = source.extent(
        max(0, first - CONTEXT_WORDS), min(len(source.words), stop + CONTEXT_WORDS)
    )
    return Match(
        **finding.stretch.locator(start, end),
        verdict=judgement.verdict,
        similarity=judgement.similarity,
        passage=_ready_to_paste(plain(source.text, start, closed)),
        diff=[
            Change(quoted=quote[d.start : d.end], source=d.source) for d in judgement.differences
        ],
        marks=[Mark(kind=d.kind, start=d.start, end=d.end) for d in judgement.differences],
        before=one_line(plain(source.text, context[0], start).rpartition(BLOCK_BREAK)[2]),
        after=one_line(plain(source.text, closed, context[1]).partition(BLOCK_BREAK)[0]),
    )


def advice(matches: list[Match], elsewhere: list[Match], scope: str | None) -> str:
    """One sentence. `scope` names the book or author that the quotation was pinned on."""
    if elsewhere and elsewhere[0]["verdict"] == "distorted" and not matches:
        return (
            f"These words are not in {scope}, but are a misquotation of {_place(elsewhere[0])}, "
            "so verify them against that book."
        )
    if elsewhere and elsewhere[0]["verdict"] != "distorted":
        return (
            f"These words are not in {scope}, but they are in {_place(elsewhere[0])}, "
            "so correct the attribution."
        )
    if not matches:
        where = f"{scope} or any other book of this library" if scope else "this library"
        return (
            f"Nothing like these words is in {where}, which says nothing of other books or "
            "editions, so search by their key words or find the source before you quote them."
        )
    best = matches[0]
    kinds = {mark["kind"] for mark in best["marks"]}
    if best["verdict"] == "distorted":
        fault = next(text for kind, text in _FAULTS.items() if kind in kinds - HONEST)
        return f"Do not use this as it stands, since {fault}: copy the wording of {_place(best)}."
    if best["verdict"] == "close":
        return f"Confirmed except for spelling: copy the spelling of {_place(best)}, and cite it."
    if kinds:
        return f"Confirmed: see that what you edited out keeps the sense, and cite {_place(best)}."
    return f"Confirmed word for word: cite {_place(best)}."


def _clause_end(judgement: Judgement) -> int:
    """A misquotation can break off where the book does not, so the true wording reads on."""
    source, stop = judgement.source, judgement.place[1]
    last = judgement.differences[-1] if judgement.verdict == "distorted" else None
    if last and last.source.endswith(source.spelled(stop - 1)):
        return next(filter(source.starts_clause, range(stop, stop + CONTEXT_WORDS)), stop)
    return stop


def _ready_to_paste(wording: str) -> str:
    """Close up where asides were, and leave no quotation mark without its partner."""
    lines = "\n".join(map(one_line, wording.split("\n")))
    text = re.sub(r"\n{3,}", "\n\n", lines)
    for opening, closing in _CLOSERS.items():
        marks = [mark for mark in text if mark in (opening, closing)]
        if marks == [closing] and closing in text[-2:]:
            text = text.replace(closing, "")
        elif marks and "„" not in text and not text.startswith(closing):
            text = opening * (marks[0] == closing) + text + closing * (marks[-1] == opening)
    return text


def _place(match: Match) -> str:
    by = f" by {' and '.join(match['authors'][:2])}" if match["authors"] else ""
    page = f", page {match['page']}" if match["page"] else ""
    return f"“{match['book_title']}”{by} ({match['chapter_title']}{page})"

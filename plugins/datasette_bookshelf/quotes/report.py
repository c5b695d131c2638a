"""Describe what was found, as the results of `verify_quote` hold it."""

import re
from typing import TypedDict

from bookshelf_build.text.markup import BLOCK_BREAK, one_line, plain

from ..library.passage_range import Locator
from ..search.snippets import with_closing_marks
from .difference import Change, Kind, Verdict
from .finding import Finding
from .judge import Judgement
from .small_differences import small_differences
from .source import Source
from .wording import APOSTROPHES, HYPHENS, Range

CONTEXT_WORDS = 12
_CLOSERS = {"“": "”", "«": "»", "「": "」", "『": "』", "(": ")"}


class Mark(TypedDict):
    kind: Kind
    start: int  # in the quotation, in characters
    end: int


class Excerpt(TypedDict):
    passage: str  # the true wording, as plain text
    before: str
    after: str


class Nearest(Locator, Excerpt):
    """A passage that unconfirmed words may be a memory of."""


class Match(Locator, Excerpt):
    verdict: Verdict
    similarity: float
    diff: list[Change]
    marks: list[Mark]  # one for each entry of diff
    small_differences: list[Change]
    cautions: list[str]
    section_author: str | None  # where the book names one for this story, introduction or the like
    start: int  # in the book, in characters
    end: int


def describe_match(quote: str, finding: Finding) -> Match:
    judgement, passages, (start, end) = finding.judgement, finding.passages, finding.extent
    cautions = passages.cautions(start, end)
    if finding.book["status"] == "review":
        cautions.append("book-in-review")
    if len(passages.speakers(start, end)) > 1:
        cautions.append("several-speakers")
    locator = passages.locator(start, end)
    if any(kind == "direction" and a <= start and end <= b for a, b, kind in passages.asides):
        cautions.append("stage-direction")
        locator["speaker"] = None
    authors = [section["author"] for section in passages.sections_at(start) if section["author"]]
    differences = judgement.differences
    return Match(
        **locator,
        **_excerpt(judgement.source, _shown_place(judgement)),
        verdict=judgement.verdict,
        similarity=judgement.similarity,
        diff=[
            Change(quoted=quote[each.start : each.end], source=each.source) for each in differences
        ],
        marks=[Mark(kind=each.kind, start=each.start, end=each.end) for each in differences],
        small_differences=small_differences(quote, judgement),
        cautions=cautions,
        section_author=authors[-1] if authors else None,
        start=passages.start + start,
        end=passages.start + end,
    )


def describe_nearest(source: Source, place: Range) -> Nearest:
    return Nearest(**source.passages.locator(*source.extent(*place)), **_excerpt(source, place))


def _excerpt(source: Source, place: Range) -> Excerpt:
    (first, stop), text = place, source.text
    start, end = source.extent(first, stop)
    end = with_closing_marks(text, end)
    context = source.extent(*_with_context(source, first, stop))
    return Excerpt(
        passage=_ready_to_paste(plain(text, start, end)),
        before=one_line(plain(text, context[0], start).rpartition(BLOCK_BREAK)[2]),
        after=one_line(plain(text, end, context[1]).partition(BLOCK_BREAK)[0]),
    )


def _with_context(source: Source, first: int, stop: int) -> Range:
    """A few more words on either side, which do not break off inside "co-partners" or "isn't"."""
    first, stop = max(0, first - CONTEXT_WORDS), min(len(source.words), stop + CONTEXT_WORDS)
    while first > 0 and source.joint(first) in HYPHENS | APOSTROPHES:
        first -= 1
    while stop < len(source.words) and source.joint(stop) in HYPHENS | APOSTROPHES:
        stop += 1
    return first, stop


def _shown_place(judgement: Judgement) -> Range:
    """An edited quotation is shown in its whole sentences.

    A misquotation can break off where the book does not, so its true wording ends the clause.
    """
    source, (first, stop) = judgement.source, judgement.place
    if judgement.verdict == "edited":
        return source.whole_sentences(first, stop)
    last = judgement.differences[-1] if judgement.verdict == "distorted" else None
    if last and last.source.endswith(source.spelled(stop - 1)):
        stop = next(filter(source.starts_clause, range(stop, stop + CONTEXT_WORDS)), stop)
    return first, stop


def _ready_to_paste(wording: str) -> str:
    """Close up where asides were, and leave no quotation mark without its partner."""
    lines = "\n".join(map(one_line, wording.split("\n")))
    text = re.sub(r"\n{3,}", "\n\n", lines)
    for opening, closing in _CLOSERS.items():
        marks = re.findall(f"[{opening}{closing}]", text)
        if marks == [closing] and closing in text[-2:]:
            text = text.replace(closing, "")
        elif marks and "„" not in text and not text.startswith(closing):
            text = opening * (marks[0] == closing) + text + closing * (marks[-1] == opening)
    return text

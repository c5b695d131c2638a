"""Choose among the ways of finding chapters: the contents, the headings, patterns in the text."""

import re
from collections.abc import Callable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ...language.labels import may_be_labelled
from ...limits import Refusal
from .boundaries import WORD, Boundary, Text, from_contents, from_headings
from .outline import SMALLEST_NUMBERED_CHAPTER, outline
from .patterns import from_patterns
from .plan import Span, plan
from .unnumbered import from_bold_lines, from_capitals, from_typed_contents


class Source(NamedTuple):
    find: Callable[[Text], list[Boundary]]
    description: str
    is_last_resort: bool = False  # tried only while most of the book is still in one piece


class Choice(NamedTuple):
    spans: list[Span]
    source: Source


_SOURCES = (
    Source(from_contents, "the book's table of contents"),
    Source(from_headings, "the book's headings"),
    Source(from_typed_contents, "the lines of a typed list of contents", is_last_resort=True),
    Source(from_patterns, "numbered lines that count up"),
    Source(from_bold_lines, "the lines in bold", is_last_resort=True),
    Source(from_capitals, "the lines in capitals", is_last_resort=True),
)
_ANY_RANK = ("chapter", "piece", "bare")
_SUBSECTION = re.compile(r"\w{1,2}\.\d")
_LONGEST_LONE_CHAPTER = 9000 * WORD
LONGEST_LABEL_LINE = 80  # characters
_LEAST_WORDED_CHAPTERS, _LEAST_BARE_CHAPTERS = 3, 8  # that make a count convincing
_LONGEST_LAST_CHAPTER = 4  # times the usual
_MOST_RIVALS_PER_NUMBERED_CHAPTER = 4
_SHARE_IN_ONE_COUNT = 0.85
# Shares of the book.
_LUMP = 0.6
_WHOLE_BOOK = 0.9
_MOST_FRONT_MATTER, _MOST_BEFORE_NUMBERED_CHAPTERS = 0.6, 0.8
_LEAST_BODY = 0.75


def choose_chapters(text: Text, names: list[str]) -> Choice | None:
    """Try the sources in order, and keep a later one only if it is clearly better."""
    best = None
    for source in _SOURCES:
        if best and source.is_last_resort and not _is_lump(best.spans, text):
            continue
        spans = plan(outline(source.find(text), text), text, names, keep_all=False)
        if _is_sound(spans, text) and (not best or _is_better(spans, best.spans, text)):
            best = Choice(spans, source)
        if best and _is_complete(best.spans, text):
            break
    return best


def chapters_at_level(text: Text, names: list[str], level: int) -> Choice:
    """The divisions at one level of the first source that has so many levels."""
    deepest = 0
    for source in _SOURCES:
        divisions = outline(source.find(text), text, level)
        spans = plan(divisions, text, names, keep_all=True)
        depths = [len(span.parts) + 1 for span in body_of(spans)]
        deepest = max([deepest, *depths]) if len(depths) > 1 else deepest
        if deepest == level:
            return Choice(spans, source)
    has = f"Its levels are 1 to {deepest}." if deepest > 1 else "It has only level 1."
    raise Refusal(f"The book has no headings at level {level}. {has if deepest else ''}".strip())


def body_of(spans: list[Span]) -> list[Span]:
    return [span for span in spans if span.kind == "body"]


def body_sizes(spans: list[Span], text: Text) -> list[int]:
    sized = zip(spans, text.sizes(spans), strict=True)
    return [size for span, size in sized if span.kind == "body"]


def _headings(spans: list[Span]) -> list[Boundary]:
    return [span.heading for span in body_of(spans) if span.heading]


def _counted(spans: list[Span], *ranks: str) -> int:
    """How many chapters have the number after that of the chapter before."""
    headings = [each for each in _headings(spans) if each.rank in ranks]
    return sum(this.follows(before) for before, this in pairwise(headings))


def _is_sound(spans: list[Span], text: Text) -> bool:
    """A plan has missed the book if it leaves it in one lump, or calls most of it front matter."""
    sizes = body_sizes(spans, text)
    if not sizes or (len(spans) == 1 and not (spans[0].heading and spans[0].heading.label)):
        return False
    if max(sizes) > max(_LONGEST_LONE_CHAPTER, _WHOLE_BOOK * text.total):
        return False
    is_numbered = _counted(spans, *_ANY_RANK) > 1
    most_front = _MOST_BEFORE_NUMBERED_CHAPTERS if is_numbered else _MOST_FRONT_MATTER
    return text.size(0, body_of(spans)[0].start) <= most_front * text.total


def _is_complete(spans: list[Span], text: Text) -> bool:
    """Chapters that count up without a gap, and share the text, leave nothing more to find."""
    headings = _headings(spans)
    if sum(each.stated_role == "chapter" for each in headings) > len(headings) / 2 > 1:
        return True
    worded = [each for each in headings if each.rank in ("chapter", "piece")]
    numbered = worded or [each for each in headings if each.rank == "bare"]
    least = _LEAST_WORDED_CHAPTERS if worded else _LEAST_BARE_CHAPTERS
    if len(numbered) < least or numbered[0].number != 1:
        return False
    sizes = body_sizes(spans, text)
    return (
        all(this.number == 1 or this.follows(before) for before, this in pairwise(numbered))
        and not _has_next_label(numbered[-1], text)
        and sum(sizes) > _LEAST_BODY * text.total
        and sizes[-1] < _LONGEST_LAST_CHAPTER * median(sizes)
    )


def _has_next_label(last: Boundary, text: Text) -> bool:
    """Whether a line in the last chapter has the number that would come next."""
    lines = (each.text for each in text.blocks[last.start :] if len(each.text) < LONGEST_LABEL_LINE)
    later = (Boundary(0, line, 1) for line in lines if may_be_labelled(line))
    return any(each.rank != "bare" and each.follows(last) for each in later)


def _is_better(spans: list[Span], best: list[Span], text: Text) -> bool:
    """A later source wins only with more numbered chapters, or by dividing what was one lump."""
    known = _counted(best, *_ANY_RANK)
    sizes, best_sizes = body_sizes(spans, text), body_sizes(best, text)
    rivals = sum(not _SUBSECTION.match(each.title) for each in _headings(best))
    if _counted(spans, "chapter", "piece") > max(known, rivals / _MOST_RIVALS_PER_NUMBERED_CHAPTER):
        return True
    if _counted(spans, "bare") > max(known, 1, len(best_sizes) / 2) and _is_one_count(spans):
        return median(sizes) > SMALLEST_NUMBERED_CHAPTER
    return _is_lump(best, text) and len(sizes) > 2 and max(sizes) < _LUMP * max(best_sizes)


def _is_lump(spans: list[Span], text: Text) -> bool:
    return max(body_sizes(spans, text)) > _LUMP * text.total and _counted(spans, *_ANY_RANK) < 2


def _is_one_count(spans: list[Span]) -> bool:
    """Numerals that start again outside any part are the sections of separate stories."""
    body = body_of(spans)
    firsts = [span.parts for span in body if span.heading and span.heading.number == 1]
    unnumbered = 2  # a prologue and an epilogue
    least = _SHARE_IN_ONE_COUNT * (len(body) - len(firsts) - unnumbered)
    return len(set(firsts)) == len(firsts) > 0 and _counted(spans, "bare") >= least

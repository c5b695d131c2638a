"""Find a book's chapters: by its contents, else its headings, else patterns in its text."""

import re
from itertools import pairwise
from statistics import median

from ...book import Chapter
from ...document import Document, Notice
from .assembly import assemble
from .marks import WORD, Text, from_contents, from_headings
from .outline import SMALLEST_NUMBERED_CHAPTER, outline
from .pages import settle_pages
from .parts import PART_TOKENS, cut_into_parts
from .patterns import from_patterns, isolate_labels
from .plan import PART_JOINT, Span, plan
from .unnumbered import from_capitals, from_typed_contents

_ANY_RANK = ("chapter", "piece", "bare")
_SUBSECTION = re.compile(r"\w{1,2}\.\d")
_LONGEST_LONE_CHAPTER = 9000 * WORD
_NO_CHAPTERS = Notice(
    "no-chapters",
    f"No chapters were found, so the text is cut into parts of about {PART_TOKENS:,} tokens. "
    "If the book has chapters, use a copy with headings or a table of contents.",
)


def find_chapters(document: Document) -> list[Chapter]:
    """Adds a notice to the document if its text had to be cut blindly."""
    blocks = isolate_labels(settle_pages(document.blocks))
    title = document.metadata.title or ""
    spans = _best_plan(Text(blocks), [title, *document.metadata.authors])
    if not spans:
        blocks, spans = cut_into_parts(blocks)
        if len(spans) > 1:
            document.notices.append(_NO_CHAPTERS)
        elif spans:
            spans[0].title = title or spans[0].title
    return assemble(blocks, spans) if spans else []


def _best_plan(text: Text, names: list[str]) -> list[Span]:
    best: list[Span] = []
    for source in (from_contents, from_headings, from_typed_contents, from_patterns, from_capitals):
        if best and source in (from_typed_contents, from_capitals) and not _is_lump(best, text):
            continue
        spans = plan(outline(source(text), text), text, names)
        if _is_sound(spans, text) and (not best or _is_better(spans, best, text)):
            best = spans
        if best and _is_complete(best, text):
            break
    return best


def _body(spans: list[Span]) -> list[Span]:
    return [span for span in spans if span.kind == "body"]


def _body_sizes(spans: list[Span], text: Text) -> list[int]:
    sized = zip(spans, text.sizes(spans), strict=True)
    return [size for span, size in sized if span.kind == "body"]


def _counted(spans: list[Span], *ranks: str) -> int:
    """How many chapters have the number after that of the chapter before."""
    marks = [span.mark for span in _body(spans) if span.mark and span.mark.rank in ranks]
    return sum(mark.follows(before) for before, mark in pairwise(marks))


def _is_sound(spans: list[Span], text: Text) -> bool:
    """A plan has missed the book if it leaves it in one lump, or calls most of it front matter."""
    sizes = _body_sizes(spans, text)
    if not sizes or (len(spans) == 1 and not (spans[0].mark and spans[0].mark.label)):
        return False
    if max(sizes) > max(_LONGEST_LONE_CHAPTER, 0.9 * text.total):
        return False
    front = text.size(0, _body(spans)[0].start)
    return front <= text.total * (0.8 if _counted(spans, *_ANY_RANK) > 1 else 0.6)


def _is_complete(spans: list[Span], text: Text) -> bool:
    """Chapters that count up without a gap, and share the text, leave nothing more to find."""
    marks = [span.mark for span in _body(spans) if span.mark]
    if sum(mark.stated_role == "chapter" for mark in marks) > len(marks) / 2 > 1:
        return True
    worded = [mark for mark in marks if mark.rank in ("chapter", "piece")]
    numbered = worded or [mark for mark in marks if mark.rank == "bare"]
    if len(numbered) < (3 if worded else 8) or numbered[0].number != 1:
        return False
    unbroken = all(mark.number == 1 or mark.follows(before) for before, mark in pairwise(numbered))
    sizes = _body_sizes(spans, text)
    return unbroken and sum(sizes) > 0.75 * text.total and sizes[-1] < 4 * median(sizes)


def _is_better(spans: list[Span], best: list[Span], text: Text) -> bool:
    """A later source wins only with more numbered chapters, or by dividing what was one lump."""
    known = _counted(best, *_ANY_RANK)
    sizes, best_sizes = _body_sizes(spans, text), _body_sizes(best, text)
    rivals = sum(not (span.mark and _SUBSECTION.match(span.mark.title)) for span in _body(best))
    if _counted(spans, "chapter", "piece") > max(known, rivals / 4):
        return True
    if _counted(spans, "bare") > max(known, 1, len(best_sizes) / 2) and _is_one_count(spans):
        return median(sizes) > SMALLEST_NUMBERED_CHAPTER
    return _is_lump(best, text) and len(sizes) > 2 and max(sizes) < 0.6 * max(best_sizes)


def _is_lump(spans: list[Span], text: Text) -> bool:
    return max(_body_sizes(spans, text)) > 0.6 * text.total and _counted(spans, *_ANY_RANK) < 2


def _is_one_count(spans: list[Span]) -> bool:
    """Numerals that start again outside any part are the sections of separate stories."""
    body = _body(spans)
    firsts = [span for span in body if span.mark and span.mark.number == 1]
    parts = [span.title.rpartition(PART_JOINT)[0] for span in firsts]
    in_parts = len(set(parts)) == len(parts)
    return (
        bool(firsts)
        and in_parts
        and _counted(spans, "bare") >= 0.85 * (len(body) - len(firsts) - 2)
    )

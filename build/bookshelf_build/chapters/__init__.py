"""Find a book's chapters: by its contents, else its headings, else patterns in its text."""

from collections.abc import Iterator

from ..book import Chapter
from ..document import Document, Notice
from .assembly import assemble
from .marks import WORD, Text, from_contents, from_headings
from .outline import outline
from .pages import settle_pages
from .parts import PART_TOKENS, cut_into_parts
from .patterns import from_patterns, isolate_labels
from .plan import Span, plan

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
    for source in (from_contents, from_headings, from_patterns):
        spans = plan(outline(source(text), text), text, names)
        if _is_sound(spans, text) and (not best or _is_better(spans, best, text)):
            best = spans
        if best and _is_complete(best, text):
            break
    return best


def _body(spans: list[Span]) -> list[Span]:
    return [span for span in spans if span.kind == "body"]


def _body_sizes(spans: list[Span], text: Text) -> Iterator[int]:
    ends = [*(span.start for span in spans[1:]), text.end]
    return (
        text.size(span.start, end)
        for span, end in zip(spans, ends, strict=True)
        if span.kind == "body"
    )


def _numbers(spans: list[Span], *ranks: str) -> list[int]:
    marks = (span.mark for span in _body(spans) if span.mark)
    return [mark.label.number for mark in marks if mark.label and mark.rank in ranks]


def _is_sound(spans: list[Span], text: Text) -> bool:
    """A plan that calls most of the text front matter has missed the book."""
    if not spans:
        return False
    sizes = list(_body_sizes(spans, text))
    front = text.size(0, _body(spans)[0].start) if sizes else text.total
    if len(sizes) == 1 and sizes[0] > _LONGEST_LONE_CHAPTER:
        return False
    return front <= text.total * (0.75 if len(_numbers(spans, "chapter", "piece")) > 2 else 0.5)


def _is_complete(spans: list[Span], text: Text) -> bool:
    """Chapters that count up without a gap, and share the text, leave nothing more to find."""
    numbers = _numbers(spans, "chapter")
    unbroken = all(
        after in (1, before + 1) for before, after in zip([0, *numbers], numbers, strict=False)
    )
    return len(numbers) > 2 and unbroken and max(_body_sizes(spans, text)) < text.total / 4


def _is_better(spans: list[Span], best: list[Span], text: Text) -> bool:
    """A later source wins only with more numbered chapters, or by dividing what was one lump."""
    known = len(_numbers(best, "chapter", "piece", "bare"))
    sizes, best_sizes = list(_body_sizes(spans, text)), list(_body_sizes(best, text))
    if len(_numbers(spans, "chapter", "piece")) > max(known, 1, len(best_sizes) / 3):
        return True
    bare = _numbers(spans, "bare")
    if (
        len(bare) > max(known, 2, len(best_sizes) / 2)
        and bare.count(1) == 1
        and len(bare) > 0.8 * len(sizes)
    ):
        return True
    lump = max(best_sizes) > 0.7 * text.total and known < 2
    return lump and len(sizes) > 1 and max(sizes) < 0.75 * max(best_sizes)

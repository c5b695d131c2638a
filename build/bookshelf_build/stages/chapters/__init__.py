"""Find a book's chapters: by its contents, else its headings, else patterns in its text."""

from collections.abc import Sequence
from dataclasses import replace

from ...book import Chapter
from ...document import Block, Document, Notice
from .assembly import assemble
from .boundaries import Text
from .choice import chapters_at_level, choose_chapters
from .missed import missed_chapters
from .pages import settle_pages
from .parts import PART_TOKENS, cut_into_parts
from .plan import Span
from .scripture import promote_books_of_scripture
from .split_titles import isolate_labels, promote_labels_over_headings

__all__ = ["find_chapters", "isolate_labels"]

_NO_CHAPTERS = Notice(
    "no-chapters",
    f"No chapters were found, so the text is cut into parts of about {PART_TOKENS:,} tokens. "
    "If the book has chapters, use a copy with headings or a table of contents.",
)


def find_chapters(document: Document, level: int | None = None) -> list[Chapter]:
    """Divide the document, and add to it the explanation of how and any notice of doubt.

    `level` is the owner's choice of the headings that are chapters, from 1 for the outermost.
    """
    blocks = settle_pages(document.blocks)
    promote_labels_over_headings(blocks)
    promote_books_of_scripture(blocks)
    text, places = _without_figures(blocks)
    title = document.metadata.title or ""
    names = [title, *document.metadata.authors]
    choice = chapters_at_level(text, names, level) if level else choose_chapters(text, names)
    if not choice:
        document.explanations["chapters"] = (
            "Neither contents, headings nor numbers divide the text."
        )
        blocks, spans = cut_into_parts(blocks)
        if len(spans) > 1:
            document.notices.append(_NO_CHAPTERS)
        elif spans:
            spans[0].title = title or spans[0].title
        return assemble(blocks, spans) if spans else []
    chosen = f", at level {level} as the owner chose" if level else ""
    document.explanations["chapters"] = f"The chapters follow {choice.source.description}{chosen}."
    if notice := missed_chapters(choice.spans, text):
        document.notices.append(notice)
    return assemble(blocks, _placed_among_figures(choice.spans, places))


def _without_figures(blocks: list[Block]) -> tuple[Text, Sequence[int]]:
    """The text alone, as a figure may stand between a label and its title; and each block's place.

    Where the contents lead to a figure, the next block takes its entries and its place.
    """
    if "figure" not in {block.kind for block in blocks}:
        return Text(blocks), range(len(blocks))
    kept, places = [], []
    listed: list[int] = []
    for place, block in enumerate(blocks):
        if block.kind == "figure":
            if block.entries or block.role:
                listed.append(place)
            continue
        while listed:
            place = listed.pop()
            figure = blocks[place]
            entries = figure.entries + block.entries
            block = replace(block, entries=entries, role=block.role or figure.role)
        kept.append(block)
        places.append(place)
    return Text(kept), places


def _placed_among_figures(spans: list[Span], places: Sequence[int]) -> list[Span]:
    for heading in {each for span in spans for each in (*span.parts, span.heading) if each}:
        heading.start = places[heading.start]
    return [replace(span, start=places[span.start] if span.start else 0) for span in spans]

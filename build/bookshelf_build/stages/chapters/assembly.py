"""Make each chapter: its heading, the levels of its subheadings, its footnotes and its summary."""

from dataclasses import replace

from ...book import Chapter
from ...document import Block, Section
from ...editing import without_marks
from ...text.fold import words
from ...text.markdown_writer import DEEPEST_HEADING
from ...text.markup import one_line
from ...text.tokens import count_tokens
from .boundaries import LONGEST_TITLE, Boundary, title_of
from .pages import page_of
from .plan import Span

SUMMARY_TOKENS = 15
SUMMARY_LENGTH = 300

_LONGEST_WORD = 40
_HEADING_REACH = 4  # blocks, such as an epigraph, that may stand before a chapter's heading
_PROSE = ("paragraph", "verse")


def assemble(blocks: list[Block], spans: list[Span]) -> list[Chapter]:
    """Each chapter's heading gets its `Section`, and so does the first block of each part."""
    ends = [*(span.start for span in spans[1:]), len(blocks)]
    contents = []
    open_parts: tuple[Boundary, ...] = ()
    for span, end in zip(spans, ends, strict=True):
        contents.append(_with_headings(blocks[span.start : end], span, open_parts))
        open_parts = (*span.parts, span.heading) if span.heading else ()
    _move_footnotes(contents, spans)
    chapters: list[Chapter] = []
    n = 1
    for span, content in zip(spans, map(_without_idle_rules, contents), strict=True):
        if content:
            number = 0 if span.kind == "front" else n
            chapters.append(Chapter(number, span.title, span.kind, content, _summary(content)))
            n = number + 1
    return chapters


def _with_headings(
    blocks: list[Block], span: Span, open_parts: tuple[Boundary, ...]
) -> list[Block]:
    """Give the chapter's own heading, and its part's, level 1, and the others more by rank."""
    own = -1
    if span.heading:
        own = _own_heading(blocks, span.heading.start - span.start, span.heading.title)
        for depth, heading in enumerate([*span.parts, span.heading], 1):
            if heading not in open_parts:
                start = max(0, heading.start - span.start)
                at = own if heading is span.heading else min(own, start)
                sections = (*blocks[at].sections, Section(heading.title, depth))
                blocks[at] = replace(blocks[at], sections=sections)
    levels = sorted({block.level for block in blocks[own + 1 :] if block.kind == "heading"})
    first_rank = 1 if span.heading is None and span.kind == "body" else 2
    ranks = {level: min(DEEPEST_HEADING, rank) for rank, level in enumerate(levels, first_rank)}
    return [
        replace(block, level=1 if place <= own else ranks[block.level])
        if block.kind == "heading"
        else block
        for place, block in enumerate(blocks)
    ]


def _own_heading(blocks: list[Block], start: int, title: str) -> int:
    """The place of the chapter's heading. One is made from its title if the text has none."""
    for place, block in enumerate(blocks[start : start + _HEADING_REACH], start):
        if block.kind == "heading":
            return place
        if len(block.text) > LONGEST_TITLE:
            break
        if block.kind in _PROSE and _is_part_of_title(block, title):
            blocks[place] = as_heading(block, 1)
            return place
    page = blocks[start].page if start < len(blocks) else None
    blocks.insert(start, Block(title, "heading", page=page))
    return start


def as_heading(block: Block, level: int) -> Block:
    """A line that was only typed like a heading loses the emphasis that stood for that."""
    return replace(
        without_marks(block, "page"), kind="heading", level=level, styles=(), speaker=None
    )


def _is_part_of_title(block: Block, title: str) -> bool:
    own, whole = words(title_of(block)), words(title)
    return bool(own) and own in (whole[: len(own)], whole[-len(own) :])


def _move_footnotes(contents: list[list[Block]], spans: list[Span]) -> None:
    """A footnote goes to the end of the chapter that first calls it, and keeps its call's page."""
    notes = []
    for content, span in zip(contents, spans, strict=True):
        own = [block for block in content if block.kind == "note" and not block.sections]
        has_text = any(block.kind not in ("note", "heading", "rule") for block in content)
        if own and span.kind != "notes" and has_text:
            notes += [(note, content) for note in own]
            content[:] = [block for block in content if block.kind != "note" or block.sections]
    if not notes:
        return
    callers: dict[str, tuple[list[Block], str | None]] = {}
    for content in contents:
        for block in content:
            for mark in block.marks:
                if mark.kind == "call" and block.kind != "note":
                    callers.setdefault(mark.label, (content, page_of(mark, block)))
    for note, home in notes:
        content, page = callers.get(str(note.note), (home, note.page))
        content.append(replace(without_marks(note, "page"), page=page))


def _without_idle_rules(blocks: list[Block]) -> list[Block]:
    """A rule only has a meaning between two stretches of text."""
    kinds = ["heading", *[block.kind for block in blocks], "heading"]
    if "rule" not in kinds:
        return blocks
    return [
        block
        for block, before, after in zip(blocks, kinds, kinds[2:], strict=False)
        if block.kind != "rule"
        or block.sections
        or (before != "heading" and after not in ("heading", "rule", "note"))
    ]


def _summary(blocks: list[Block]) -> str:
    """The first paragraph that says something, else the first words that there are."""
    texts = (
        one_line(block.text[: SUMMARY_LENGTH + 1])
        for kinds in ((*_PROSE, "quote"), ("list", "note"))
        for block in blocks
        if block.kind in kinds
    )
    first = ""
    for text in texts:
        opening = text[:SUMMARY_LENGTH]
        # Each word is a token at least.
        if opening.count(" ") >= SUMMARY_TOKENS or count_tokens(opening) >= SUMMARY_TOKENS:
            return _clipped(text)
        first = first or text
    return _clipped(first)


def _clipped(text: str) -> str:
    if len(text) <= SUMMARY_LENGTH:
        return text
    cut = text.rfind(" ", SUMMARY_LENGTH - _LONGEST_WORD, SUMMARY_LENGTH)
    return text[: cut if cut > 0 else SUMMARY_LENGTH - 1] + "…"

"""Write each chapter's Markdown: its headings, its footnotes, its summary and its token count."""

from dataclasses import replace

from ...book import Chapter
from ...legacy import Block
from ...text.fold import words
from ...text.markdown_reader import read_block
from ...text.markup import NOTE_CALL, escape, one_line, page_at
from ...text.tokens import count_tokens
from .marks import LONGEST_TITLE, opening_of, title_of
from .pages import with_markers, without_markers
from .plan import Span

SUMMARY_TOKENS = 15
SUMMARY_LENGTH = 300

_HEADING_REACH = 4  # blocks, such as an epigraph, that may stand before a chapter's heading
_PROSE = ("paragraph", "verse")


def assemble(blocks: list[Block], spans: list[Span]) -> list[Chapter]:
    ends = [*(span.start for span in spans[1:]), len(blocks)]
    contents = [
        _with_heading(blocks[span.start : end], span) for span, end in zip(spans, ends, strict=True)
    ]
    _move_footnotes(contents, spans)
    chapters: list[Chapter] = []
    page, n = None, 1
    for span, content in zip(spans, contents, strict=True):
        content = _without_idle_rules(content)
        if not content:
            continue
        texts, page = with_markers(content, page)
        plain = [read_block(text).block for text in texts]
        number = 0 if span.kind == "front" else n
        chapters.append(Chapter(number, span.title, span.kind, plain, _summary(content)))
        n = number + 1
    return chapters


def _with_heading(blocks: list[Block], span: Span) -> list[Block]:
    """Give the chapter's own heading, and its part's, one `#`, and the others more by rank."""
    own = -1 if span.mark is None else _own_heading(blocks, span)
    levels = sorted({block.level for block in blocks[own + 1 :] if block.kind == "heading"})
    first_rank = 1 if span.mark is None and span.kind == "body" else 2
    ranks = {level: min(6, rank) for rank, level in enumerate(levels, first_rank)}
    return [
        replace(
            block,
            text=f"{'#' * (1 if place <= own else ranks[block.level])} {one_line(block.text)}",
        )
        if block.kind == "heading"
        else block
        for place, block in enumerate(blocks)
    ]


def _own_heading(blocks: list[Block], span: Span) -> int:
    """The place of the chapter's heading. One is made from its title if the text has none."""
    assert span.mark
    at = span.mark.start - span.start
    title = words(span.mark.title)
    for place, block in enumerate(blocks[at : at + _HEADING_REACH], at):
        if block.kind == "heading":
            return place
        if block.kind in _PROSE and len(block.text) < LONGEST_TITLE and _is_title(block, title):
            bare = block.text.replace("\\*", "\0").replace("*", "").replace("\0", "\\*")
            blocks[place] = replace(block, text=without_markers(bare), kind="heading")
            return place
        if len(block.text) > LONGEST_TITLE:
            break
    page = blocks[at].page if at < len(blocks) else None
    blocks.insert(at, Block(escape(span.mark.title), "heading", page=page))
    return at


def _is_title(block: Block, title: list[str]) -> bool:
    own = words(title_of(block))
    return bool(own) and own in (title[: len(own)], title[-len(own) :])


def _move_footnotes(contents: list[list[Block]], spans: list[Span]) -> None:
    """A footnote goes to the end of the chapter that first calls it, and keeps its call's page."""
    notes = []
    for content, span in zip(contents, spans, strict=True):
        own = [block for block in content if block.kind == "note"]
        only_notes = all(block.kind in ("note", "heading", "rule") for block in content)
        if own and span.kind != "notes" and not only_notes:
            notes += [(note, content) for note in own]
            content[:] = [block for block in content if block.kind != "note"]
    callers: dict[str, tuple[list[Block], str | None]] = {}
    for content in contents if notes else ():
        for block in content:
            for call in NOTE_CALL.finditer(block.text) if block.kind != "note" else ():
                callers.setdefault(
                    call[0], (content, page_at(block.text, call.start(), block.page) or block.page)
                )
    for note, home in notes:
        content, page = callers.get(note.text.partition(":")[0], (home, note.page))
        content.append(replace(note, text=without_markers(note.text), page=page))


def _without_idle_rules(blocks: list[Block]) -> list[Block]:
    """A rule only has a meaning between two stretches of text."""
    kinds = ["heading", *(block.kind for block in blocks), "heading"]
    return [
        block
        for block, before, after in zip(blocks, kinds, kinds[2:], strict=False)
        if block.kind != "rule"
        or (before != "heading" and after not in ("heading", "rule", "note"))
    ]


def _summary(blocks: list[Block]) -> str:
    """The first paragraph that says something, else the first words that there are."""
    texts = (
        opening_of(block, SUMMARY_LENGTH + 1)
        for kinds in ((*_PROSE, "quote"), ("list", "note"))
        for block in blocks
        if block.kind in kinds
    )
    first = ""
    for text in texts:
        if count_tokens(text[:SUMMARY_LENGTH]) >= SUMMARY_TOKENS:
            return _clipped(text)
        first = first or text
    return _clipped(first)


def _clipped(text: str) -> str:
    if len(text) <= SUMMARY_LENGTH:
        return text
    cut = text.rfind(" ", SUMMARY_LENGTH - 40, SUMMARY_LENGTH)
    return text[: cut if cut > 0 else SUMMARY_LENGTH - 1] + "…"

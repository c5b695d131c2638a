"""Blocks that hold Markdown, for the code that has not moved to `document.Block` yet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from . import document
from .document import BlockKind, Entry, Role
from .text.markdown_reader import read_block
from .text.markdown_writer import write_block
from .text.markup import page_marker


@dataclass(slots=True)
class Block:
    """One block of the stored Markdown (see `text.markup`), page markers and note calls included.

    A heading's text has no `#`: its level is settled when the chapters are.
    """

    text: str
    kind: BlockKind = "paragraph"
    level: int = 0  # of a heading, as the source ranks it, from 1
    entries: tuple[Entry, ...] = ()  # the contents entries that lead here, outermost first
    role: Role | None = None  # where the source says which division begins here
    page: str | None = None  # where it starts; worked out from the markers, and not by readers


def without_empty(blocks: list[Block]) -> list[Block]:
    """A block that has lost its text passes its hints to the next."""
    kept = []
    emptied: Block | None = None
    for block in blocks:
        if emptied:
            block.entries, block.role = emptied.entries + block.entries, block.role or emptied.role
        emptied = None if block.text else block
        if block.text:
            kept.append(block)
    return kept


def as_plain(blocks: Sequence[Block | document.Block]) -> list[document.Block]:
    return [_plain(block) if isinstance(block, Block) else block for block in blocks]


def as_markdown(blocks: Sequence[Block | document.Block]) -> list[Block]:
    return [
        each
        for block in blocks
        for each in ([block] if isinstance(block, Block) else _marked(block))
    ]


def _plain(old: Block) -> document.Block:
    new = read_block(old.text).block
    if old.kind == "heading":
        new = replace(new, kind="heading", level=old.level)
    return replace(new, entries=old.entries, role=old.role, page=old.page)


def _marked(new: document.Block) -> list[Block]:
    text = write_block(replace(new, kind="paragraph") if new.kind == "heading" else new).markdown
    kind = "quote" if new.quote_depth else new.kind
    turns = [mark for mark in new.marks if mark.kind == "page" and new.kind == "code"]
    pages = [Block(page_marker(mark.label)) for mark in turns]
    return [*pages, Block(text, kind, new.level, new.entries, new.role, new.page)]

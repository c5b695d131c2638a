"""Preformatted blocks that are too long, or that hold a whole book."""

from collections.abc import Iterator
from dataclasses import replace

from ...document import Block
from ...editing import expand, slice_block, without_empty
from ...readers.plain_text import text_blocks

_LONGEST_CODE = 4000  # characters
_SHORTEST_BOOK = 10_000
_SHARE_OF_PREFORMATTED_BOOK = 0.9


def read_preformatted_book(blocks: list[Block]) -> list[Block]:
    """A book that is nearly all preformatted is plain text inside HTML, and is read as that."""
    sizes = [len(block.text) for block in blocks if block.kind == "code"]
    if max(sizes, default=0) < _SHORTEST_BOOK:
        return blocks
    if sum(sizes) <= _SHARE_OF_PREFORMATTED_BOOK * sum(len(block.text) for block in blocks):
        return blocks
    return without_empty(expand(blocks, "code", _as_text))


def split_long_code(blocks: list[Block]) -> list[Block]:
    """Divide code where it is too long or turns the page, as no marker may stand inside a fence."""
    return expand(blocks, "code", _pieces)


def _as_text(block: Block) -> list[Block]:
    """The first block is empty, and hands on the contents entries and the page of the whole."""
    turns = tuple(mark.at(0) for mark in block.marks if mark.kind == "page")
    opening = replace(block, text="", kind="paragraph", styles=(), marks=turns[:1])
    return [opening, *text_blocks(block.text)]


def _pieces(block: Block) -> Iterator[Block]:
    code, start = block.text, 0
    turns = [mark.position for mark in block.marks if mark.kind == "page"]
    while True:
        end = next((turn for turn in turns if start < turn < len(code)), len(code))
        if end - start > _LONGEST_CODE:
            limit = start + _LONGEST_CODE
            gaps = (code.rfind(gap, start + 1, limit) + 1 for gap in "\n ")
            end = next(filter(None, gaps), limit)
        piece = slice_block(block, start, end)
        yield replace(piece, text=piece.text.removesuffix("\n"))
        if end == len(code):
            return
        start = end

"""Fenced blocks that are too long, or that hold a whole book."""

from collections.abc import Iterator
from dataclasses import replace

from ...legacy import Block
from ...readers.plain_text import text_blocks

_LONGEST_CODE = 4000
_SHORTEST_BOOK = 10_000


def code_of(block: Block) -> str:
    return block.text.partition("\n")[2].rpartition("\n")[0]


def unfence_prose(blocks: list[Block]) -> list[Block]:
    """A book that is nearly all preformatted is plain text in a thin coat of HTML."""
    sizes = [len(block.text) for block in blocks if block.kind == "code"]
    mostly_code = sum(sizes) > 0.9 * sum(len(block.text) for block in blocks)
    if not mostly_code or max(sizes) < _SHORTEST_BOOK:
        return blocks
    return [
        each
        for block in blocks
        for each in (
            _with_hints(text_blocks(code_of(block)), block) if block.kind == "code" else [block]
        )
    ]


def split_long_code(blocks: list[Block]) -> list[Block]:
    """A passage can then end between blocks, and never inside a fence."""
    kept = []
    for block in blocks:
        if block.kind == "code" and len(block.text) > _LONGEST_CODE:
            fence = block.text.partition("\n")[0]
            pieces = [
                Block(f"{fence}\n{piece}\n{fence}", "code") for piece in _pieces(code_of(block))
            ]
            kept += _with_hints(pieces, block)
        else:
            kept.append(block)
    return kept


def _with_hints(pieces: list[Block], whole: Block) -> list[Block]:
    return [
        replace(first, entries=whole.entries, role=whole.role) for first in pieces[:1]
    ] + pieces[1:]


def _pieces(code: str) -> Iterator[str]:
    start = 0
    while len(code) - start > _LONGEST_CODE:
        limit = start + _LONGEST_CODE
        cuts = (code.rfind(gap, start + 1, limit) for gap in "\n ")
        cut = next((cut for cut in cuts if cut > 0), None)
        yield code[start : cut or limit]
        start = cut + 1 if cut else limit
    if code[start:]:
        yield code[start:]

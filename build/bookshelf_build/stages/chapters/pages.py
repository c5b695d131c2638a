"""Give each block the page on which it starts."""

from dataclasses import replace

from ...document import Block, Mark
from ...editing import without_empty


def settle_pages(blocks: list[Block]) -> list[Block]:
    """Set `Block.page`, and keep only the page turns that fall inside a block's running text."""
    settled = []
    page = None
    for block in blocks:
        block.page = page
        if block.marks and (turns := [mark for mark in block.marks if mark.kind == "page"]):
            opening = [turn.label for turn in turns if turn.position == 0]
            kept = tuple(m for m in block.marks if m.kind != "page" or _is_inside(m, block))
            block = replace(block, marks=kept, page=opening[-1] if opening else page)
            page = turns[-1].label
        settled.append(block)
    return without_empty(settled)


def page_of(mark: Mark, block: Block) -> str | None:
    """The page of the word before a mark."""
    turns = [each for each in block.marks if each.kind == "page" and each.position < mark.position]
    return turns[-1].label if turns else block.page


def _is_inside(turn: Mark, block: Block) -> bool:
    return block.kind not in ("heading", "code") and 0 < turn.position < len(block.text)

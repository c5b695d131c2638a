"""From measured lines to blocks, for any format that gives lines at places on pages."""

from collections.abc import Callable

from ...legacy import Block
from .blocks import write_blocks
from .columns import arrange
from .divisions import name_divisions
from .endnotes import tie_endnotes
from .folios import number_pages
from .furniture import strip_furniture
from .model import Body, Page, body_type
from .notes import lift_footnotes
from .paragraphs import gather


def lay_out(
    pages: list[Page], attach_outline: Callable[[list[Page], Body], None] | None = None
) -> list[Block]:
    body = body_type(pages)
    number_pages(pages, strip_furniture(pages, body))
    arrange(pages, body)
    notes = lift_footnotes(pages, body)
    if attach_outline:
        attach_outline(pages, body)
    paragraphs = gather(pages, body)
    tie_endnotes(paragraphs, len(notes))
    blocks = write_blocks(paragraphs, notes, pages)
    name_divisions(blocks)
    return blocks

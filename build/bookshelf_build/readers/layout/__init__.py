"""From measured lines to blocks, for any format that gives lines at places on pages."""

from collections.abc import Sequence

from ...document import Block
from .blocks import make_blocks
from .columns import arrange_columns
from .divisions import name_divisions
from .endnotes import tie_endnotes
from .folios import number_pages
from .footnotes import lift_footnotes
from .furniture import strip_furniture
from .headings import demote_false_headings, rank_headings
from .interruptions import rejoin_interrupted
from .line_numbers import strip_line_numbers
from .model import Page, body_type
from .outline import Bookmark, attach_outline
from .paragraphs import gather_paragraphs
from .verse import gather_verse


def lay_out(pages: list[Page], outline: Sequence[Bookmark] = ()) -> list[Block]:
    for index, page in enumerate(pages):
        for line in (*page.lines, *page.angled_lines):
            line.page = index
    body = body_type(pages)
    strip_line_numbers(pages)
    number_pages(pages, strip_furniture(pages, body))
    arrange_columns(pages, body)
    notes = lift_footnotes(pages, body)
    attach_outline(outline, pages, body)
    paragraphs = gather_paragraphs(pages, body)
    demote_false_headings(paragraphs, body)
    paragraphs = gather_verse(rejoin_interrupted(paragraphs, body), body)
    rank_headings(paragraphs)
    tie_endnotes(paragraphs, len(notes))
    blocks = make_blocks(paragraphs, notes, pages)
    name_divisions(blocks)
    return blocks

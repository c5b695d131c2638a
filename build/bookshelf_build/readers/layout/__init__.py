"""From measured lines to blocks, for any format that gives lines at places on pages."""

from collections.abc import Sequence

from ...document import Document
from .blocks import DrawFigure, make_blocks
from .columns import arrange_columns
from .divisions import name_divisions
from .doubts import doubt_notices, mark_doubtful_pages, struck_notices
from .endnotes import tie_endnotes
from .floats import lift_floats, place_floats
from .folios import number_pages
from .footnotes import lift_footnotes
from .formulas import gather_formulas
from .furniture import strip_furniture
from .headings import demote_false_headings, rank_headings
from .interruptions import rejoin_interrupted
from .line_numbers import strip_line_numbers
from .model import BodyType, Page, Paragraph, body_type
from .ocr import even_out_sizes
from .outline import Bookmark, attach_outline
from .paragraphs import gather_paragraphs
from .tagging import keep_good_tags
from .title_page import read_title_page
from .verse import gather_verse


def lay_out(
    document: Document,
    pages: list[Page],
    outline: Sequence[Bookmark] = (),
    draw_figure: DrawFigure | None = None,
    counts_sheets: bool = False,
) -> None:
    """Give the document its blocks, and what the pages say of its title and its soundness."""
    for place, page in enumerate(pages):
        page.place = place
        for line in (*page.lines, *page.angled_lines):
            line.page = place
    even_out_sizes(pages)
    body = body_type(pages)
    read_title_page(document, pages, body)
    if keep_good_tags(pages):
        document.explanations["paragraphs"] = "The file's tags gave its headings and paragraphs."

    strip_line_numbers(pages)
    document.explanations["pages"] = number_pages(pages, strip_furniture(pages, body))
    if counts_sheets and not any(page.folio for page in pages):
        for page in pages:
            page.folio = str(page.sheet + 1)
    lift_floats(pages, body)
    arrange_columns(pages, body)
    notes = lift_footnotes(pages, body)
    for page in pages:
        gather_formulas(page)
    attach_outline(outline, pages, body)

    paragraphs = _paragraphs(pages, body)
    mark_doubtful_pages(paragraphs, pages)
    paragraphs = place_floats(paragraphs, pages)
    tie_endnotes(paragraphs, len(notes))
    document.blocks = make_blocks(paragraphs, notes, pages, draw_figure)
    name_divisions(document.blocks)
    document.notices += doubt_notices(pages) + struck_notices(paragraphs + notes, pages)


def _paragraphs(pages: list[Page], body: BodyType) -> list[Paragraph]:
    paragraphs = gather_paragraphs(pages, body)
    demote_false_headings(paragraphs, body)
    paragraphs = rejoin_interrupted(gather_verse(paragraphs, body), body)
    rank_headings(paragraphs)
    return paragraphs

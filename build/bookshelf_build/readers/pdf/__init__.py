"""Read a PDF: measure its lines, then work out the text that its layout stands for."""

from contextlib import closing
from pathlib import Path

from ...document import Document
from ...limits import Limits
from .blocks import write_blocks
from .columns import arrange
from .crude import crude_text
from .endnotes import tie_endnotes
from .folios import number_pages
from .furniture import strip_furniture
from .health import check
from .metadata import read_metadata
from .model import body_type
from .notes import lift_footnotes
from .outline import attach_outline
from .paragraphs import gather
from .sheets import read_sheets
from .source import open_pdf
from .spreads import single_pages


def read(path: Path, limits: Limits) -> Document:
    data = path.read_bytes()
    with closing(open_pdf(data)) as pdf:
        sheets = read_sheets(pdf)
        notices = check(sheets)
        pages = single_pages(sheets.pages)
        body = body_type(pages)
        number_pages(pages, strip_furniture(pages, body))
        arrange(pages, body)
        notes = lift_footnotes(pages, body)
        attach_outline(pdf, pages, body)
        metadata = read_metadata(data, pdf)
    paragraphs = gather(pages, body)
    tie_endnotes(paragraphs, len(notes))
    blocks = write_blocks(paragraphs, notes, pages)
    return Document("pdf", metadata, blocks, crude_text(sheets.bare_texts), notices)

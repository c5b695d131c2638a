"""Read a PDF: measure its lines, then work out the text that its layout stands for."""

from contextlib import closing
from pathlib import Path

from ...document import Document
from ...limits import Limits
from ..layout import lay_out
from ..layout.crude import crude_text
from ..layout.spreads import single_pages
from .bookmarks import read_bookmarks
from .health import refuse_if_textless, warnings
from .metadata import read_metadata
from .sheets import read_sheets
from .source import open_pdf


def read(path: Path, limits: Limits) -> Document:
    data = path.read_bytes()
    with closing(open_pdf(data)) as pdf:
        sheets = read_sheets(pdf)
        refuse_if_textless(sheets)
        pages = single_pages(sheets.pages)
        blocks = lay_out(pages, read_bookmarks(pdf))
        metadata = read_metadata(data, pdf)
    return Document("pdf", metadata, blocks, crude_text(sheets.bare_texts), warnings(sheets, pages))

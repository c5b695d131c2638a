"""Read a PDF: measure its lines, then work out the text that its layout stands for."""

from contextlib import closing
from functools import partial
from pathlib import Path

from ...document import Document
from ...limits import Limits
from .crude import crude_text
from .health import refuse_if_textless, warnings
from .layout import lay_out
from .metadata import read_metadata
from .outline import attach_outline
from .sheets import read_sheets
from .source import open_pdf
from .spreads import single_pages


def read(path: Path, limits: Limits) -> Document:
    data = path.read_bytes()
    with closing(open_pdf(data)) as pdf:
        sheets = read_sheets(pdf)
        refuse_if_textless(sheets)
        pages = single_pages(sheets.pages)
        blocks = lay_out(pages, partial(attach_outline, pdf))
        metadata = read_metadata(data, pdf)
    return Document("pdf", metadata, blocks, crude_text(sheets.bare_texts), warnings(sheets, pages))

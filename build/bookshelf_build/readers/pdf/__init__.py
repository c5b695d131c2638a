"""Read a PDF: measure its lines, then work out the text that its layout stands for."""

from contextlib import closing
from functools import partial
from pathlib import Path

from ...document import Document
from ...limits import Limits
from ..layout import lay_out
from ..layout.crude import crude_text
from ..layout.ocr import OCR_PIXELS, OCR_SCALE, recognise_pages
from ..layout.spreads import single_pages
from .bookmarks import read_bookmarks
from .characters import unnamed_characters
from .health import refuse_if_textless, warnings
from .metadata import open_structure, read_metadata
from .rendering import FigurePainter, render_sheet
from .sheets import Sheets, read_sheets
from .source import OpenSheets, open_pdf
from .symbol_fonts import UNKNOWN
from .unknown_letters import name_unknown_letters


def read(path: Path, limits: Limits) -> Document:
    data = path.read_bytes()
    with closing(open_pdf(data)) as pdf:
        structure, open_sheets = open_structure(data), OpenSheets(pdf)
        sheets = read_sheets(open_sheets, structure)
        metadata = read_metadata(structure, open_sheets)
        if limits.ocr and (sheets.pictures or sheets.garbled):
            _recognise(open_sheets, sheets, limits, metadata.language)
        refuse_if_textless(sheets)
        letters = _name_unknown_letters(sheets)
        pages = single_pages(list(sheets.pages.values()))
        document = Document("pdf", metadata, [], crude_text(list(sheets.bare_texts.values())))
        painter = FigurePainter(open_sheets, sheets.work, limits.max_seconds)
        draw = painter.draw if limits.pictures else None
        lay_out(document, pages, read_bookmarks(pdf), draw, limits.counts_sheets)
    document.notices += warnings(sheets, pages, limits.ocr) + painter.notices()
    if letters:
        document.explanations["letters"] = (
            f"The fonts do not name their signs for {', '.join(letters)}. "
            "They were worked out from the words that they stand in."
        )
    return document


def _recognise(
    open_sheets: OpenSheets, sheets: Sheets, limits: Limits, language: str | None
) -> None:
    """Read with OCR the sheets whose text cannot be had otherwise."""
    draw = partial(render_sheet, open_sheets, scale=OCR_SCALE, most_pixels=OCR_PIXELS, grey=True)
    for page in recognise_pages(sorted(sheets.pictures + sheets.garbled), draw, limits, language):
        index = page.sheet
        page.label = sheets.pages[index].label
        sheets.pages[index], sheets.bare_texts[index] = page, page.text
        (sheets.pictures if index in sheets.pictures else sheets.garbled).remove(index)


def _name_unknown_letters(sheets: Sheets) -> list[str]:
    for index in sheets.garbled:
        sheets.pages[index].doubt = "its fonts do not name their letters"
    pages = sheets.pages.values()
    lines = [line for page in pages for line in page.lines + page.angled_lines]
    unknown = sheets.unknown_characters | unnamed_characters(lines)
    letters = name_unknown_letters(lines, unknown)
    for page in pages:
        page.lines = [line for line in page.lines if line.text.strip(f"{UNKNOWN} ")]
    if letters:
        table = str.maketrans(letters)
        for index, text in sheets.bare_texts.items():
            sheets.bare_texts[index] = text.translate(table)
    return sorted(set(letters.values()))

"""Go through the file once, and keep all that the later steps need from each sheet."""

import re
from contextlib import closing
from dataclasses import dataclass, field

import pypdfium2
import pypdfium2.raw as pdfium

from ..layout.model import Page
from .glyphs import Glyphs
from .lines import measure_page
from .spaces import Spacing
from .strings import string_from

_STAMP_LENGTH = 150  # a scan may carry this many characters of a library's or scanner's stamp
_OUTLINED_LETTERS = 300  # so many shapes, and no text, are letters turned into drawings
_PICTURE, _FULL_PAGE = 0.4, 0.8  # shares of a sheet
_LEAST_SHOWN = 0.8  # the share of the characters that lie on a sheet that is not cropped
_STRAY_SYMBOLS, _MOST_UNKNOWN = 9, 0.08  # a count, and a share of the characters
_SAMPLES, _LEAST_JUDGED = 12, 40  # characters
_LEAST_PROSE = 0.3  # the share of the letters that are in words with vowels
_NO_CHARACTER = re.compile("[\x00-\x08\x0e-\x1a\x7f-\x9f\ue000-\uf6ff\ufffd]")
_PROSE = re.compile(r"\b[A-Za-z]?[a-z]*[aeiouy][a-z]*\b")


@dataclass
class Sheets:
    count: int
    pages: list[Page] = field(default_factory=list)
    bare_texts: list[str] = field(default_factory=list)
    # Indexes of the sheets whose text cannot be had:
    pictures: list[int] = field(default_factory=list)
    garbled: list[int] = field(default_factory=list)
    broken: list[int] = field(default_factory=list)
    framed: list[int] = field(default_factory=list)  # those of the pictures that leave margins


def read_sheets(pdf: pypdfium2.PdfDocument) -> Sheets:
    sheets = Sheets(len(pdf))
    spacing = Spacing(string_from(pdfium.FPDF_GetMetaText, pdf, b"Producer"))
    for index in range(sheets.count):
        try:
            with closing(pdf[index]) as sheet, closing(sheet.get_textpage()) as layer:
                _add(sheets, index, sheet, layer, spacing)
            sheets.pages[-1].label = string_from(pdfium.FPDF_GetPageLabel, pdf, index)
        except pypdfium2.PdfiumError:
            sheets.broken.append(index)
    return sheets


def _add(
    sheets: Sheets,
    index: int,
    sheet: pypdfium2.PdfPage,
    layer: pypdfium2.PdfTextPage,
    spacing: Spacing,
) -> None:
    glyphs = Glyphs(layer)
    page, is_reset = measure_page(glyphs, index, sheet.get_bbox(), spacing)
    sheets.pages.append(page)
    sheets.bare_texts.append(_own_text(page) if is_reset else _bare_text(page, glyphs, layer))
    if len(glyphs.text) < _STAMP_LENGTH and (share := _pictured_share(sheet, page)) > _PICTURE:
        sheets.pictures.append(index)
        if share < _FULL_PAGE:
            sheets.framed.append(index)
    elif _is_garbled(glyphs):
        sheets.garbled.append(index)


def _own_text(page: Page) -> str:
    return "\r\n".join(line.text for line in page.lines + page.angled_lines)


def _bare_text(page: Page, glyphs: Glyphs, layer: pypdfium2.PdfTextPage) -> str:
    # Half of a cropped spread holds the other half's text too, out of sight.
    is_cropped = sum(len(line.text) for line in page.lines) < _LEAST_SHOWN * len(glyphs.text)
    return str(layer.get_text_bounded()) if is_cropped else glyphs.bare_text


def _pictured_share(sheet: pypdfium2.PdfPage, page: Page) -> float:
    covered, shapes = 0.0, 0
    for item in sheet.get_objects():
        shapes += item.type == pdfium.FPDF_PAGEOBJ_PATH
        if item.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            while item.container:  # its own bounds are relative to the form that holds it
                item = item.container
            left, bottom, right, top = item.get_bounds()
            covered += (right - left) * (top - bottom)
        if shapes > _OUTLINED_LETTERS:
            return 1
    return covered / max(page.width * page.height, 1)


def _is_garbled(glyphs: Glyphs) -> bool:
    text = glyphs.text
    if len(_NO_CHARACTER.findall(text)) > _STRAY_SYMBOLS + _MOST_UNKNOWN * len(text):
        return True
    # Without a map PDFium gives a font's codes, which in many old files are the right letters.
    samples = [
        index for index in range(0, len(text), len(text) // _SAMPLES + 1) if text[index] > " "
    ]
    if len(text) < _LEAST_JUDGED or sum(map(glyphs.is_unmapped, samples)) <= len(samples) / 2:
        return False
    return sum(map(len, _PROSE.findall(text))) < _LEAST_PROSE * sum(map(str.isalpha, text)) + 1

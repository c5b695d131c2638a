"""Go through the file once, and keep all that the later steps need from each sheet."""

import re
from contextlib import closing
from dataclasses import dataclass, field

import pypdf
import pypdfium2
import pypdfium2.raw as pdfium

from ..layout.model import FULL_PAGE, Box, Illustration, Page
from .drawings import WHITE, Drawings, FileBox, area, list_drawings
from .glyph_names import GlyphNames
from .glyphs import Glyphs
from .hidden import OUTLINED_LETTERS, inkless_texts, is_text_of_scan, suspect_texts, tiny_spans
from .layers import hidden_layers, layered_texts
from .lines import measure_page
from .proof import Prover
from .redactions import redacted_texts
from .rendering import work_to_draw
from .source import OpenSheets
from .spaces import Spacing
from .strings import string_from
from .strokes import mark_crossed_lines
from .tags import SheetTags

_STAMP_LENGTH = 150  # a scan may carry this many characters of a library's or scanner's stamp
_PICTURE = 0.4  # of a sheet's area; pictures that cover more may be a scan
_PROVEN_SCANS = 3  # after so many sheets with their text under a picture, the rest need no proof
_LEAST_SHOWN = 0.8  # the share of the characters that lie on a sheet that is not cropped
_STRAY_SYMBOLS, _MOST_UNKNOWN = 9, 0.08  # a count, and a share of the characters
_SAMPLES, _LEAST_JUDGED = 12, 40  # characters
_LEAST_PROSE = 0.3  # the share of the letters that are in words with vowels
_NO_CHARACTER = re.compile("[\x00-\x08\x0e-\x1a\x7f-\x9f\ue000-\uf6d8\ufffd]")
_TEX = re.compile("pdfTeX|LuaTeX|dvipdfm")
_PROSE = re.compile(r"\b[A-Za-z]?[a-z]*[aeiouy][a-z]*\b")
_HIDDEN_WORD = re.compile(r"[^\W\d_]{2,}")
_BEYOND_LATIN_1 = re.compile("[^\x00-\xff\u2010-\u2027\ufffe]")


@dataclass
class Sheets:
    count: int
    pages: dict[int, Page] = field(default_factory=dict)  # by the index of their sheet
    bare_texts: dict[int, str] = field(default_factory=dict)
    unknown_characters: set[str] = field(default_factory=set)  # that their fonts do not name
    hidden_words: dict[int, int] = field(default_factory=dict)  # how many each sheet has
    work: dict[int, float] = field(default_factory=dict)  # that it takes to draw each sheet
    # Indexes of the sheets whose text cannot be had:
    pictures: list[int] = field(default_factory=list)
    garbled: list[int] = field(default_factory=list)
    broken: list[int] = field(default_factory=list)
    framed: list[int] = field(default_factory=list)  # those of the pictures that leave margins


def read_sheets(open_sheets: OpenSheets, structure: pypdf.PdfReader | None) -> Sheets:
    pdf = open_sheets.pdf
    reader = _SheetReader(pdf, structure)
    for index in range(len(pdf)):
        try:
            sheet = open_sheets[index]
            with closing(sheet.get_textpage()) as layer:
                page = reader.read(index, sheet, layer)
            page.label = string_from(pdfium.FPDF_GetPageLabel, pdf, index)
        except pypdfium2.PdfiumError:
            reader.sheets.broken.append(index)
    return reader.sheets


class _SheetReader:
    def __init__(self, pdf: pypdfium2.PdfDocument, structure: pypdf.PdfReader | None) -> None:
        producer = string_from(pdfium.FPDF_GetMetaText, pdf, b"Producer")
        # TeX keeps its fonts' own codes, which saves a slow look at their encodings.
        self._names = GlyphNames(None if _TEX.search(producer) else structure)
        self.sheets = Sheets(len(pdf))
        self._spacing = Spacing(producer)
        self._is_tagged = pdf.is_tagged()
        self._hidden_layers = hidden_layers(structure)
        self._prover = Prover()
        self._covered_scans = 0
        self._seen_characters: set[str] = set()

    def read(self, index: int, sheet: pypdfium2.PdfPage, layer: pypdfium2.PdfTextPage) -> Page:
        sheets, drawings = self.sheets, list_drawings(sheet)
        glyphs = Glyphs(layer, drawings)
        is_recognised, hidden = self._erase_hidden(glyphs, sheet, drawings)
        tags = SheetTags(sheet) if self._is_tagged else None
        page, spans, is_reordered = measure_page(
            glyphs, index, sheet.get_bbox(), self._spacing, self._names, tags
        )
        page.is_recognised = is_recognised
        if not is_recognised:
            _add_graphics(page, drawings, tags)
            mark_crossed_lines(glyphs, spans, page.shapes)
        sheets.pages[index], sheets.work[index] = page, work_to_draw(drawings)
        sheets.bare_texts[index] = page.text if is_reordered else _bare_text(page, glyphs, layer)
        if words := len(_HIDDEN_WORD.findall(hidden)):
            sheets.hidden_words[index] = words
        is_bare = sum(len(line.text) for line in page.lines + page.angled_lines) < _STAMP_LENGTH
        if is_bare and not is_recognised and (share := _pictured_share(drawings, page)) > _PICTURE:
            sheets.pictures.append(index)
            if share < FULL_PAGE:
                sheets.framed.append(index)
        elif _is_garbled(glyphs):
            sheets.garbled.append(index)
        self._note_unknown_characters(glyphs)
        return page

    def _erase_hidden(
        self, glyphs: Glyphs, sheet: pypdfium2.PdfPage, drawings: Drawings
    ) -> tuple[bool, str]:
        """Whether the sheet is a scan with the text that OCR found, and else its hidden text."""
        inkless = inkless_texts(drawings)
        if is_text_of_scan(inkless, drawings):
            return True, ""
        suspects = suspect_texts(drawings)
        if self._covered_scans >= _PROVEN_SCANS and is_text_of_scan(
            [each.text for each in suspects], drawings
        ):
            return True, ""
        suspects += redacted_texts(sheet, drawings) + layered_texts(drawings, self._hidden_layers)
        unseen = self._prover.unseen_among(suspects, sheet)
        pictured = sum(area(each.box) for each in drawings.pictures)
        if pictured > _PICTURE * area(sheet.get_bbox()) and is_text_of_scan(unseen, drawings):
            self._covered_scans += 1
            return True, ""
        return False, glyphs.erase(glyphs.spans_of(inkless + unseen) + tiny_spans(glyphs, drawings))

    def _note_unknown_characters(self, glyphs: Glyphs) -> None:
        """For a character that its font does not name, PDFium gives the font's own code."""
        text = glyphs.text
        new = set(_BEYOND_LATIN_1.findall(text)) - self._seen_characters
        self._seen_characters |= new
        unmapped = (each for each in new if glyphs.is_left_unnamed(text.index(each)))
        self.sheets.unknown_characters.update(unmapped)


def _add_graphics(page: Page, drawings: Drawings, tags: SheetTags | None) -> None:
    def on_page(box: FileBox) -> Box:
        left, top, right, bottom = page.transform.box(*box)
        return Box(max(left, 0), max(top, 0), min(right, page.width), min(bottom, page.height))

    page.shapes = [on_page(shape.box) for shape in drawings.shapes if shape.fill != WHITE]
    for picture in drawings.pictures:
        tag = tags.of(picture.handle) if tags else None
        page.illustrations.append(Illustration(on_page(picture.box), tag.alt_text if tag else ""))


def _bare_text(page: Page, glyphs: Glyphs, layer: pypdfium2.PdfTextPage) -> str:
    # Half of a cropped spread holds the other half's text too, out of sight.
    is_cropped = len(page.text) < _LEAST_SHOWN * len(glyphs.text.replace("  ", ""))
    return str(layer.get_text_bounded()) if is_cropped else glyphs.text


def _pictured_share(drawings: Drawings, page: Page) -> float:
    if len(drawings.shapes) > OUTLINED_LETTERS:
        return 1
    return sum(area(each.box) for each in drawings.pictures) / max(page.area, 1)


def _is_garbled(glyphs: Glyphs) -> bool:
    text = glyphs.text
    if len(_NO_CHARACTER.findall(text)) > _STRAY_SYMBOLS + _MOST_UNKNOWN * len(text):
        return True
    # Without a map PDFium gives a font's codes, which in many old files are the right letters.
    places = range(0, len(text), len(text) // _SAMPLES + 1)
    samples = [index for index in places if text[index] > " "]
    if len(text) < _LEAST_JUDGED or sum(map(glyphs.is_left_unnamed, samples)) <= len(samples) / 2:
        return False
    return sum(map(len, _PROSE.findall(text))) < _LEAST_PROSE * sum(map(str.isalpha, text)) + 1

"""Refuse a PDF that has no text to give, and warn of one that gives only part of it."""

from ...document import Notice
from ...limits import Refusal
from ..layout.model import Page
from .sheets import Sheets

_OCR = "OCRmyPDF (https://ocrmypdf.readthedocs.io)"
# Shares of the sheets:
_WHOLE_SCAN = 0.9
_MOST_PLATES = 0.15
_MANY_PAGES = 0.02
_MOST_FIGURES = 0.25  # more may be scans that were pasted in


def refuse_if_textless(sheets: Sheets) -> None:
    has_text = any(page.lines for page in sheets.pages)
    if len(sheets.pictures) >= _WHOLE_SCAN * sheets.count or (sheets.pictures and not has_text):
        raise Refusal(
            "The PDF is a scan without text.", code="scan", hint=f"Add a text layer with {_OCR}."
        )
    if not has_text:
        raise Refusal(
            "The PDF is damaged or empty: none of its pages has any text.",
            code="no-text",
            hint="Get a fresh copy.",
        )


def warnings(sheets: Sheets, pages: list[Page]) -> list[Notice]:
    notices = []
    if pictures := _unexplained_pictures(sheets, pages):
        message = (
            f"Pictures without text fill {_which(pictures, sheets)}. "
            f"If they are scanned pages, add their text with {_OCR} and its --skip-text option."
        )
        notices.append(Notice("pdf-scanned-pages", message, _are_scans(pictures, sheets.count)))
    if sheets.garbled:
        message = (
            f"The fonts do not say which letters they draw on {_which(sheets.garbled, sheets)}. "
            f"Replace the text with {_OCR} and its --force-ocr option."
        )
        is_much = len(sheets.garbled) > _MANY_PAGES * sheets.count
        notices.append(Notice("pdf-unmapped-fonts", message, is_much))
    if recognised := [page.sheet for page in sheets.pages if page.is_recognised]:
        message = (
            f"The text of {_which(recognised, sheets)}, comes from OCR and may have misreadings. "
            "Compare quotations with the page."
        )
        notices.append(Notice("pdf-ocr-text", message))
    if sheets.broken:
        message = f"Damage hides {_which(sheets.broken, sheets)}. Get a fresh copy."
        notices.append(Notice("pdf-damaged-pages", message, hard=True))
    return notices


def _unexplained_pictures(sheets: Sheets, pages: list[Page]) -> list[int]:
    """Covers are pictures in any book, and a figure may fill a page that has its folio."""
    figures = {page.sheet for page in pages if page.prints_folio}.intersection(sheets.framed)
    if len(figures) > _MOST_FIGURES * sheets.count:
        figures = set()
    inner = (index for index in sheets.pictures if 0 < index < sheets.count - 1)
    return [index for index in inner if index not in figures]


def _are_scans(pictures: list[int], count: int) -> bool:
    """Plates stand alone or in pairs. Scanned pages come in runs, or are very many."""
    known = set(pictures)
    in_runs = sum(index - 1 in known and index + 1 in known for index in pictures)
    return len(pictures) >= _MOST_PLATES * count or in_runs >= _MANY_PAGES * count


def _which(indexes: list[int], sheets: Sheets) -> str:
    return f"{len(indexes)} of the PDF's {sheets.count} sheets, from sheet {indexes[0] + 1}"

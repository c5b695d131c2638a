"""Refuse a PDF that has no text to give, and warn of one that gives only part of it."""

from collections.abc import Collection

from ...document import Notice
from ...limits import Refusal
from ..layout.doubts import list_sheets
from ..layout.model import Page
from ..layout.ocr import OCR_HINT
from .sheets import Sheets

# Shares of the sheets:
_WHOLE_SCAN = 0.9
_MOST_PLATES = 0.15
_MANY_PAGES = 0.02
_MOST_FIGURES = 0.25  # more may be scans that were pasted in


def refuse_if_textless(sheets: Sheets) -> None:
    has_text = any(page.lines for page in sheets.pages.values())
    if len(sheets.pictures) >= _WHOLE_SCAN * sheets.count or (sheets.pictures and not has_text):
        raise Refusal("The PDF is a scan without text.", code="scan", hint=OCR_HINT)
    if not has_text:
        message = "The PDF is damaged or empty: none of its pages has any text that can be seen."
        raise Refusal(message, code="no-text", hint="Get a fresh copy.")


def warnings(sheets: Sheets, pages: list[Page], was_recognised: bool) -> list[Notice]:
    def which(indexes: Collection[int]) -> str:
        return f"{len(indexes)} of the PDF's {sheets.count} sheets ({list_sheets(indexes)})"

    notices = []
    advice = "OCR could not read them." if was_recognised else OCR_HINT
    if pictures := _unexplained_pictures(sheets, pages):
        message = f"Pictures without text fill {which(pictures)}, which may be scans. {advice}"
        notices.append(Notice("pdf-scanned-pages", message, _are_scans(pictures, sheets.count)))
    if garbled := sheets.garbled:
        message = f"The fonts do not say which letters they draw on {which(garbled)}. {advice}"
        is_much = len(garbled) > _MANY_PAGES * sheets.count
        notices.append(Notice("pdf-unmapped-fonts", message, is_much))
    if hidden := sheets.hidden_words:
        message = (
            f"Text that a reader cannot see was left out: about {sum(hidden.values()):,} words "
            f"on {which(hidden)}."
        )
        notices.append(Notice("hidden-text", message))
    if sheets.broken:
        message = f"Damage hides {which(sheets.broken)}. Get a fresh copy."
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

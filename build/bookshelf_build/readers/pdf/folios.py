"""Settle each page's printed number, from its folio and from the file's page labels."""

from itertools import pairwise

from .model import Page
from .numerals import Numeral, numeral

_OPENING_PAGES = 2  # so many pages before a run of folios may belong to it and print none


def number_pages(pages: list[Page], found: dict[int, Numeral]) -> None:
    printed = _with_unprinted(found)
    agreeing = sum(numeral(pages[index].label) == folio for index, folio in found.items())
    trust_labels = agreeing >= 0.8 * len(found)
    for index, page in enumerate(pages):
        page.prints_folio = index in found
        if trust_labels and index not in found and _is_page_number(page):
            page.folio = page.label
        elif index in printed:
            page.folio = str(printed[index])


def _is_page_number(page: Page) -> bool:
    """A label that only counts the sheets, or says "Cover", names no printed page."""
    is_numeric = numeral(page.label) is not None or page.label[-1:].isdecimal()
    return is_numeric and page.label != str(page.sheet + 1)


def _with_unprinted(found: dict[int, Numeral]) -> dict[int, Numeral]:
    """Add the pages that count but print no number, such as those that open a chapter."""
    printed = dict(found)
    for before, after in pairwise([-1, *sorted(found)]):
        series, value = found[after]
        counts_on = found.get(before) == (series, value - (after - before))
        first = before + 1 if counts_on else max(before + 1, after - _OPENING_PAGES)
        last_used = found[before].value if before >= 0 and found[before].series == series else 0
        for index in range(first, after):
            number = value - (after - index)
            if number > (last_used if last_used < value else 0):
                printed[index] = Numeral(series, number)
    return printed

"""Settle each page's printed number, from its folio and from the file's page labels."""

from itertools import pairwise

from .model import Page
from .page_numbers import PageNumber, page_number

_OPENING_PAGES = 2  # so many pages before a run of folios may belong to it and print none
_CLEAR_SPACE = 3  # ems on each side of a folio
_FOOT_ZONE = 0.2  # of a page's height
_LEAST_AGREEMENT = 0.8  # the share of the folios that trusted labels agree with


def number_pages(pages: list[Page], folios: dict[int, PageNumber]) -> str:
    """Number the pages, and say in a sentence where the numbers came from."""
    counted = _with_unprinted(folios)
    agreeing = sum(page_number(pages[index].label) == folio for index, folio in folios.items())
    trusts_labels = agreeing >= _LEAST_AGREEMENT * len(folios) and not _only_count_sheets(pages)
    for index, page in enumerate(pages):
        page.prints_folio = index in folios
        if trusts_labels and index not in folios and _is_numbered(page):
            page.folio = page.label
        elif index in counted:
            page.folio = str(counted[index])
    inferred = [page for page in pages if page.folio and not page.prints_folio]
    for page in inferred:
        _strip_overhung_folio(page)
    labelled = sum(page.folio == page.label for page in inferred) if trusts_labels else 0
    return (
        f"Of {len(pages)} pages, {len(folios)} print their number, {labelled} take the file's "
        f"label, {len(inferred) - labelled} are counted from their neighbours, and "
        f"{len(pages) - len(folios) - len(inferred)} have no number."
    )


def _strip_overhung_folio(page: Page) -> None:
    """A side note or a figure may hang lower than the folio, which then is not at the edge."""
    low = (1 - _FOOT_ZONE) * page.height
    for line in [line for line in page.lines if line.text == page.folio and line.y > low]:
        row = (other for other in page.lines if other is not line and other.is_level_with(line))
        if not any(line.box.grown(_CLEAR_SPACE * line.size).overlaps(other.box) for other in row):
            page.lines.remove(line)


def _only_count_sheets(pages: list[Page]) -> bool:
    return all(page.label == str(page.sheet + 1) for page in pages if _is_numbered(page))


def _is_numbered(page: Page) -> bool:
    """A label such as "Cover" names no printed page."""
    return page_number(page.label) is not None or page.label[-1:].isdecimal()


def _with_unprinted(folios: dict[int, PageNumber]) -> dict[int, PageNumber]:
    """Add the pages that count but print no number, such as those that open a chapter."""
    counted = dict(folios)
    for before, after in pairwise([-1, *sorted(folios)]):
        series, value = folios[after]
        counts_on = folios.get(before) == (series, value - (after - before))
        first = before + 1 if counts_on else max(before + 1, after - _OPENING_PAGES)
        last_used = folios[before].value if before >= 0 and folios[before].series == series else 0
        for index in range(first, after):
            number = value - (after - index)
            if number > (last_used if last_used < value else 0):
                counted[index] = PageNumber(series, number)
    return counted

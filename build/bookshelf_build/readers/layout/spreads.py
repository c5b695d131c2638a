"""Cut sheets that hold two pages each, and put those of a booklet back in order."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from .model import Box, Page
from .page_numbers import possible_folios

_NEARBY_SHEETS = 2


def single_pages(sheets: list[Page]) -> list[Page]:
    written = [sheet for sheet in sheets if sheet.lines]
    spreads = {sheet: _halves(sheet) for sheet in written if _has_fold(sheet)}
    numbers = {half: _number(half) for halves in spreads.values() for half in halves}
    # Two columns share one page number. Two pages have one each.
    numbered_twice = sum(
        None not in (numbers[left], numbers[right]) and numbers[left] != numbers[right]
        for left, right in spreads.values()
    )
    if numbered_twice < len(written) / 2:
        return sheets
    for _, right in spreads.values():
        _move_to_own_page(right)
    pages = [page for sheet in sheets for page in spreads.get(sheet, [sheet])]
    pairs = [(numbers[left], numbers[right]) for left, right in spreads.values()]
    return _unfolded(list(spreads.values()), pairs, pages) if _is_booklet(pairs) else pages


def _has_fold(sheet: Page) -> bool:
    fold = sheet.width / 2
    return sheet.width > sheet.height and not any(
        line.left < fold < line.right for line in sheet.lines
    )


def _halves(sheet: Page) -> tuple[Page, Page]:
    fold = sheet.width / 2
    left = [line for line in sheet.lines if line.left < fold]
    right = [line for line in sheet.lines if line.left >= fold]
    half = replace(sheet, width=fold, label="")
    return (
        replace(half, lines=left, floats=[], **_graphics(sheet, 0)),
        replace(half, lines=right, floats=[], angled_lines=[], **_graphics(sheet, fold)),
    )


def _graphics(sheet: Page, start: float) -> dict[str, Any]:
    """The shapes and illustrations of the half that starts here, measured from there."""

    def is_inside(box: Box) -> bool:
        return start <= (box.left + box.right) / 2 < start + sheet.width / 2

    def moved(box: Box) -> Box:
        return box._replace(left=box.left - start, right=box.right - start)

    inside = (each for each in sheet.illustrations if is_inside(each.box))
    return {
        "shapes": [moved(box) for box in sheet.shapes if is_inside(box)],
        "illustrations": [each._replace(box=moved(each.box)) for each in inside],
    }


def _move_to_own_page(half: Page) -> None:
    half.transform = half.transform._replace(x0=half.transform.x0 - half.width)
    for line in half.lines:
        line.left -= half.width
        line.right -= half.width


def _number(page: Page) -> int | None:
    by_height = sorted(page.lines, key=lambda line: line.y)
    found = [each for line in by_height[-1:] + by_height[:2] for each in possible_folios(line.text)]
    arabic = [(len(rest), number.value) for number, rest in found if not number.series]
    return min(arabic, key=lambda each: each[0])[1] if arabic else None


def _is_booklet(pairs: list[tuple[int | None, int | None]]) -> bool:
    """The pages of a folded sheet are seldom neighbours, and their sum is that of the next's."""
    whole = [(left, right) for left, right in pairs if left and right]
    same_sum = sum(sum(one) == sum(other) for one, other in pairwise(whole))
    return len(whole) > 1 and same_sum >= (len(whole) - 1) / 2


def _unfolded(
    spreads: list[tuple[Page, Page]], pairs: list[tuple[int | None, int | None]], pages: list[Page]
) -> list[Page]:
    places = {
        page: number
        for halves, pair in zip(spreads, pairs, strict=True)
        for page, number in zip(halves, pair, strict=True)
        if number
    }
    taken = set(places.values())
    for index, (left, right) in enumerate(spreads):
        nearby = pairs[max(index - _NEARBY_SHEETS, 0) : index + _NEARBY_SHEETS + 1]
        sums = [one + other for one, other in nearby if one and other]
        for page, partner in ((left, right), (right, left)):
            if page not in places and partner in places:
                free = (total - places[partner] for total in sums)
                places[page] = next((n for n in free if n > 0 and n not in taken), places[partner])
    for page in (page for halves in spreads[1:] for page in halves):  # the first has the covers
        if page.lines and page not in places:
            page.doubt = "its place in the booklet is not known"
    return sorted(pages, key=lambda page: places.get(page, 0))

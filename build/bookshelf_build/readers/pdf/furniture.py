"""Take running heads, feet and folios off the pages.

A row at the edge of a page goes only on evidence: its number counts up with the pages, or its
words recur there and not in the text. Most rows at that height must show such evidence too.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from .model import Body, Line, Page, commonest
from .numerals import DIVISION, Numeral, numeral, possible_folios

Side = Literal["foot", "head", "aside"]

_SIDES: tuple[Side, ...] = ("foot", "head", "aside")
_DEPTH = 3  # rows of furniture at one edge
_NEARBY = 6  # pages
_DIGITS = re.compile(r"\d+")


@dataclass(eq=False)
class _Row:
    index: int  # of its page
    lines: list[Line]
    side: Side
    distance: float  # from that edge
    is_apart: bool  # from the rest of the page
    size: float
    numbers: list[tuple[Numeral, str]] = field(default_factory=list)
    folio: Numeral | None = None
    recurs: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def is_bare(self) -> bool:
        return len(self.lines) == 1 and (self.folio, "") in self.numbers


def strip_furniture(pages: list[Page], body: Body) -> dict[int, Numeral]:
    """Remove it all, and give the folios that were found, by the index of their page."""
    folios: dict[int, Numeral] = {}
    everywhere = Counter(line.text for page in pages for line in page.lines)
    edges = [(index, side) for index in range(len(pages)) for side in _SIDES]
    for _ in range(_DEPTH):
        rows = [row for index, side in edges for row in _rows(pages[index], index, side, body)]
        _find_folios(rows, pages, body, folios)
        _find_recurring(rows, everywhere, len(pages), body)
        taken = [row for band in _bands(rows) for row in _furniture_in(band, len(pages))]
        for row in taken:
            page = pages[row.index]
            for line in row.lines:
                (page.asides if row.side == "aside" else page.lines).remove(line)
            if row.folio:
                folios[row.index] = row.folio
        edges = [(row.index, row.side) for row in taken if row.side != "aside"]
    return folios


def _rows(page: Page, index: int, side: Side, body: Body) -> Iterator[_Row]:
    if side == "aside":
        yield from (_Row(index, [line], side, 0, True, body.size) for line in page.asides)
        return
    if not page.lines:
        return
    distances = [line.y if side == "head" else page.height - line.y for line in page.lines]
    outermost = min(distances)
    reach = outermost + body.size / 2
    lines = [line for line, distance in zip(page.lines, distances, strict=True) if distance < reach]
    if side == "head" and len(lines) == len(page.lines):  # one row, which has two edges
        if outermost > page.height / 2:
            return
    elif len(lines) == len(page.lines) and outermost >= page.height / 2:
        return
    gap = min([distance for distance in distances if distance >= reach], default=page.height)
    is_apart = gap - outermost > 1.25 * body.leading * body.size
    lines.sort(key=lambda line: line.left)
    yield _Row(index, lines, side, outermost, is_apart, max(line.size for line in lines))


def _find_folios(
    rows: list[_Row], pages: list[Page], body: Body, known: dict[int, Numeral]
) -> None:
    """Give each page the number that most pages around it agree with."""
    runs = defaultdict[tuple[str, int], set[int]](set)
    for index, folio in known.items():
        runs[folio.series, folio.value - index].add(index)
    by_page = defaultdict[int, list[tuple[_Row, Numeral, str]]](list)
    for row in rows:
        if row.size <= 1.25 * body.size or row.side == "foot":
            row.numbers = [each for line in row.lines for each in possible_folios(line.text)]
        for number, rest in row.numbers:
            if not DIVISION.fullmatch(rest):
                runs[number.series, number.value - row.index].add(row.index)
                by_page[row.index].append((row, number, rest))
    for index, options in by_page.items():
        ranked = []
        for row, number, rest in options:
            run = runs[number.series, number.value - index]
            support = sum(near in run for near in range(index - _NEARBY, index + _NEARBY + 1))
            is_lone = row.is_apart and not rest
            is_named = numeral(pages[index].label) == number
            is_first = is_lone and row.side == "foot" and 0 < number.value <= index + 1
            if support >= 3 or (support == 2 and row.is_apart) or (is_named and row.is_apart):
                ranked.append((support, is_lone, row.side == "foot", number))
            elif is_first and (number.series or len(pages) == 1):
                ranked.append((0, is_lone, True, number))
        chosen = known.get(index) or (max(ranked)[-1] if ranked else None)
        matching = [(row, rest) for row, number, rest in options if number == chosen]
        for row, _ in sorted(matching, key=lambda each: (bool(each[1]), each[0].side != "foot"))[
            :1
        ]:
            row.folio = None if index in known else chosen


def _find_recurring(rows: list[_Row], everywhere: Counter[str], pages: int, body: Body) -> None:
    groups = defaultdict[tuple[Side, str], list[_Row]](list)
    for row in rows:
        # A head may hold a date or a count of sheets, but "Chapter 3" is not "Chapter 4".
        text = row.text
        wordless = _DIGITS.sub("", text).strip(" .")
        groups[row.side, wordless if len(wordless) > 20 else text].append(row)
    for group in groups.values():
        texts = {row.lines[0].text for row in group}
        # A speaker's name or a refrain is found further down the page as well.
        if len(group) < 2 or sum(everywhere[text] for text in texts) > 2 * len(group) + 2:
            continue
        if DIVISION.fullmatch(group[0].text):  # its number is on the next line
            continue
        is_constant = len(group) >= 0.4 * pages
        for place, row in enumerate(group):
            neighbours = group[max(place - 1, 0) : place + 2]
            is_near = any(0 < abs(other.index - row.index) <= _NEARBY for other in neighbours)
            is_modest = row.is_apart and row.size <= 1.15 * body.size
            row.recurs = is_near and (is_modest or (is_constant and len(group) > 2))


def _bands(rows: list[_Row]) -> Iterator[list[_Row]]:
    """The rows that stand at about one height."""
    band: list[_Row] = []
    for row in sorted(rows, key=lambda row: (row.side, row.distance)):
        if band and (row.side != band[0].side or row.distance - band[-1].distance > row.size / 4):
            yield band
            band = []
        band.append(row)
    if band:
        yield band


def _furniture_in(band: list[_Row], pages: int) -> list[_Row]:
    proven = [row for row in band if row.folio or row.recurs]
    if band[0].side == "aside":
        return proven
    if len(proven) < min(3, max(pages, 2)) or len(proven) < 0.4 * len(band):
        return [row for row in proven if row.is_bare and row.is_apart]
    size = commonest((row.size for row in proven), 0.0)
    # Where the text never stands, a head that changes with each page is furniture too.
    if len(band) < 8 or sum(row.is_apart for row in band) < 0.95 * len(band):
        return proven
    return [row for row in band if row.folio or row.recurs or (row.is_apart and row.size == size)]

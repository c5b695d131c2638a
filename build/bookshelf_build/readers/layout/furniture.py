"""Take running heads, feet and folios off the pages.

A row at the edge of a page goes only on evidence: its number counts up with the pages, or its
words recur there and not in the text, or they echo a heading.
Most rows at that height must show such evidence too.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from ...language.labels import unit_of
from .captions import caption_kind
from .headings import is_division_label
from .model import LARGE_TYPE, SAME_ROW, SMALL_TYPE, BodyType, Line, Page, commonest, letters_of
from .page_numbers import LOWER_ROMAN, UPPER_ROMAN, PageNumber, page_number, possible_folios

Side = Literal["foot", "head", "angled"]

_SIDES: tuple[Side, ...] = ("foot", "head", "angled")
_DEPTH = 3  # rows of furniture at one edge
_NEARBY = 6  # pages
_PIECE = 16  # so many characters at one end of a head in two parts tell that part
_STAMP = re.compile(r"www\.|://|arXiv:")  # what a site prints up the margin of its downloads
_DIGITS = re.compile(r"\d+")
_LONGEST_LABEL = 20  # characters; in a longer head, numbers may change from page to page
_SHORTEST_ECHO = 4  # letters
_FRONT_MATTER_PAGES = 30
_SHORT_DOCUMENT = 3  # pages
_CONVINCING_PAGES = 3
_LEAST_STEADY_BAND = 8  # rows
_LEAST_GAP = 1.25  # in the book's usual leading, between furniture and the text
_LARGEST_FOLIO, _LARGEST_HEAD = 1.25, 1.15  # of the body's size
_FOOT_ZONE = 0.2  # of a page's height
_CONSTANT_SHARE = 0.4  # of the pages have a head that never changes
_LEAST_PROVEN_SHARE = 0.4  # of a band's rows
_LEAST_APART_SHARE = 0.95
_FULL_WIDTH = 0.9  # of the text
_BAND_HEIGHT = 0.25  # ems


@dataclass(eq=False)
class _Row:
    index: int  # of its page
    lines: list[Line]
    side: Side
    distance: float  # from that edge
    gap: float  # to the next row
    is_apart: bool  # from the rest of the page
    size: float
    folio: PageNumber | None = None
    is_bare: bool = False  # it holds its folio and nothing else
    recurs: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


class _Candidate(NamedTuple):
    row: _Row
    number: PageNumber
    is_lone: bool

    @property
    def run(self) -> tuple[str, int]:
        """What the folios of consecutive pages have in common."""
        return self.number.series, self.number.value - self.row.index


def strip_furniture(pages: list[Page], body: BodyType) -> dict[int, PageNumber]:
    """Remove it all, and give the folios that were found, by the index of their page."""
    folios: dict[int, PageNumber] = {}
    everywhere = Counter(line.text for page in pages for line in page.lines)
    edges = [(index, side) for index in range(len(pages)) for side in _SIDES]
    for _ in range(_DEPTH):
        rows = [row for index, side in edges for row in _rows(pages[index], index, side, body)]
        _find_folios(rows, pages, body, folios)
        _find_recurring(rows, everywhere, len(pages), body)
        _find_section_heads(rows, pages, body)
        taken = [row for band in _bands(rows) for row in _furniture_in(band, pages, body)]
        for row in taken:
            page = pages[row.index]
            for line in row.lines:
                (page.angled_lines if row.side == "angled" else page.lines).remove(line)
            if row.folio:
                folios[row.index] = row.folio
        edges = list(dict.fromkeys((row.index, row.side) for row in taken if row.side != "angled"))
    return folios


def _rows(page: Page, index: int, side: Side, body: BodyType) -> Iterator[_Row]:
    if side == "angled":
        yield from (_Row(index, [line], side, 0, 0, True, body.size) for line in page.angled_lines)
        return
    if not page.lines:
        return
    distances = [line.y if side == "head" else page.height - line.y for line in page.lines]
    outermost = min(distances)
    reach = outermost + SAME_ROW * body.size
    lines = [line for line, distance in zip(page.lines, distances, strict=True) if distance < reach]
    if len(lines) == len(page.lines) and outermost >= page.height / 2:
        return  # the page's only row belongs to the nearer edge
    gap = min([each for each in distances if each >= reach], default=page.height) - outermost
    is_apart = gap > _LEAST_GAP * body.leading * body.size
    lines.sort(key=lambda line: line.left)
    yield _Row(index, lines, side, outermost, gap, is_apart, max(line.size for line in lines))


def _find_folios(
    rows: list[_Row], pages: list[Page], body: BodyType, known: dict[int, PageNumber]
) -> None:
    """Give each page the number that most pages around it agree with."""
    runs = defaultdict[tuple[str, int], set[int]](set)  # pages, by series and offset
    candidates = defaultdict[int, list[_Candidate]](list)
    for index, folio in known.items():
        runs[folio.series, folio.value - index].add(index)
    for candidate in (each for row in rows for each in _candidates(row, body)):
        runs[candidate.run].add(candidate.row.index)
        if candidate.row.index not in known:
            candidates[candidate.row.index].append(candidate)
    for index, options in candidates.items():
        nearby = range(index - _NEARBY, index + _NEARBY + 1)
        support = {each: len(runs[each.run].intersection(nearby)) for each in options}
        likely = [each for each in options if _is_likely(each, support[each], pages)]
        if likely:
            best = max(
                likely, key=lambda each: (support[each], each.is_lone, each.row.side == "foot")
            )
            # A page may print its number at both edges.
            for each in likely:
                if each.number == best.number:
                    each.row.folio, each.row.is_bare = best.number, each is best and best.is_lone


def _candidates(row: _Row, body: BodyType) -> Iterator[_Candidate]:
    if row.size <= _LARGEST_FOLIO * body.size or row.side == "foot":
        for line in row.lines:
            for number, rest in possible_folios(line.text):
                if not _is_labelled(row, number, rest):
                    yield _Candidate(row, number, row.is_apart and not rest and len(row.lines) == 1)


def _is_labelled(row: _Row, number: PageNumber, rest: str) -> bool:
    """Whether a word such as "Chapter" or "Table" says that this is not the number of a page."""
    rest = rest or row.text.removesuffix(str(number)).strip()
    return bool(unit_of(rest) or caption_kind(f"{rest} {number}"))


def _is_likely(candidate: _Candidate, support: int, pages: list[Page]) -> bool:
    row, number, is_lone = candidate
    page = pages[row.index]
    if page_number(page.label) == number and (row.is_apart or support >= _CONVINCING_PAGES):
        return True
    if row.side == "head" and is_lone and number.series == UPPER_ROMAN:  # it numbers a poem
        return False
    is_front_matter = (
        number.series == LOWER_ROMAN and number.value <= row.index + 1 < _FRONT_MATTER_PAGES
    )
    is_low = row.side == "foot" and row.distance < _FOOT_ZONE * page.height
    if support == 1:
        return is_lone and is_low and (is_front_matter or len(pages) == number.value == 1)
    is_expected = is_low or is_front_matter or len(pages) <= _SHORT_DOCUMENT
    return support >= _CONVINCING_PAGES or (row.is_apart and is_expected)


def _find_recurring(rows: list[_Row], everywhere: Counter[str], pages: int, body: BodyType) -> None:
    groups = defaultdict[tuple[Side, str], list[_Row]](list)
    for row in rows:
        # A head may hold a date or a count of sheets, but "Chapter 3" is not "Chapter 4".
        text = row.text
        wordless = _DIGITS.sub("", text).strip(" .")
        groups[row.side, wordless if len(wordless) > _LONGEST_LABEL else text].append(row)
    for group in groups.values():
        texts = {max((line.text for line in row.lines), key=len) for row in group}
        # A speaker's name or a refrain is found further down the page as well.
        if len(group) < 2 or sum(everywhere[text] for text in texts) > 2 * len(group) + 2:
            continue
        if unit_of(group[0].text):  # its number is on the next line
            continue
        is_constant = len(group) >= max(_CONSTANT_SHARE * pages, _CONVINCING_PAGES)
        for place, row in enumerate(group):
            neighbours = group[max(place - 1, 0) : place + 2]
            is_near = any(0 < abs(other.index - row.index) <= _NEARBY for other in neighbours)
            row.recurs = is_near and (_is_modest(row, body) or is_constant)


def _find_section_heads(rows: list[_Row], pages: list[Page], body: BodyType) -> None:
    """A head that names the section echoes its heading, or shares one end with a head nearby."""
    heads = [row for row in rows if row.side == "head" and _is_modest(row, body)]
    for row in heads:
        row.recurs = row.recurs or (not row.folio and _echoes_a_heading(row, pages))
    spread = [row for row in heads if _spans_the_text(row, pages[row.index])]
    for end in (slice(_PIECE), slice(-_PIECE, None)):
        in_order = sorted(spread, key=lambda row: (row.text[end], row.index))
        for one, other in pairwise(in_order):
            if one.text[end] == other.text[end] and other.index - one.index <= _NEARBY:
                one.recurs = other.recurs = True


def _is_modest(row: _Row, body: BodyType) -> bool:
    return row.is_apart and row.size <= _LARGEST_HEAD * body.size


def _spans_the_text(row: _Row, page: Page) -> bool:
    """Titles that begin alike do not."""
    width = max(line.right for line in page.lines) - min(line.left for line in page.lines)
    is_alone = len(page.lines) < len(row.lines) + _DEPTH
    return not is_alone and row.lines[-1].right - row.lines[0].left > max(
        _FULL_WIDTH * width, page.width / 2
    )


def _echoes_a_heading(row: _Row, pages: list[Page]) -> bool:
    wanted = letters_of(row.text)
    return len(wanted) >= _SHORTEST_ECHO and any(
        letters_of(line.text) == wanted
        for page in pages[max(row.index - 1, 0) : row.index + 1]
        for line in page.lines
        if line.size > LARGE_TYPE * row.size
    )


def _bands(rows: list[_Row]) -> Iterator[list[_Row]]:
    """The rows that stand at about one height."""
    band: list[_Row] = []
    for row in sorted(rows, key=lambda row: (row.side, row.distance)):
        if band and (
            row.side != band[0].side or row.distance - band[-1].distance > _BAND_HEIGHT * row.size
        ):
            yield band
            band = []
        band.append(row)
    if band:
        yield band


def _furniture_in(band: list[_Row], pages: list[Page], body: BodyType) -> list[_Row]:
    proven = [row for row in band if row.folio or row.recurs]
    if band[0].side == "angled":
        return [row for row in band if row in proven or _STAMP.search(row.text)]
    # In a short document a head may stand on two pages only.
    is_small = all(row.size < SMALL_TYPE * body.size for row in band)
    least_proven = 2 if len(pages) <= (_NEARBY if is_small else 2) else _CONVINCING_PAGES
    if len(proven) < max(least_proven, _LEAST_PROVEN_SHARE * len(band)):
        return [row for row in proven if row.is_bare]
    # A heading such as "Chapter 7" may happen to stand first on its page.
    labels = [row for row in band if not row.folio and is_division_label(row.text)]
    if len(labels) < len(band) / 2:
        band, proven = ([row for row in rows if row not in labels] for rows in (band, proven))
    size = commonest((row.size for row in proven), 0.0)
    # Where the text never stands, a head that changes with each page is furniture too.
    apart = sum(row.is_apart for row in band)
    if len(band) < _LEAST_STEADY_BAND or apart < _LEAST_APART_SHARE * len(band):
        return proven
    others = [row for row in band if row.size == size and not (row.folio or row.recurs)]
    text_start = min(row.distance + row.gap for row in band if row.is_apart)
    for row in others:
        proven += [row] if row.is_apart else _wrapped(row, pages[row.index], text_start, body)
    return proven


def _wrapped(row: _Row, page: Page, text_start: float, body: BodyType) -> list[_Row]:
    """Both rows of a head that is too long for one, yet ends before the text starts."""
    rest = replace(page, lines=[line for line in page.lines if line not in row.lines])
    for second in _rows(rest, row.index, row.side, body):
        if second.is_apart and second.size == row.size and second.distance < text_start - row.size:
            return [row, second]
    return []

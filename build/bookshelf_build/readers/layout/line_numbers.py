"""Take the numbers that count lines out of the margin. Those of verse become "unit" marks."""

from bisect import bisect, bisect_left
from collections.abc import Iterator
from itertools import pairwise

from ...document import Mark
from .model import Line, Page, commonest

_STEPS = (1, 5, 10)
_MOST_DIGITS = 5
_STRIP_WIDTH = 1.5  # ems
_LEAST_RUN = 8  # lines, if each has a number
_LEAST_WORDS = 4  # in a line of prose
_MOST_ROWS_PER_LINE = 1.5  # a line of verse may take two rows, and a heading may go uncounted
_LEAST_PROVEN_PAGES = 2  # so many with numbers at one place show the book's habit
# Shares of a strip's numbers:
_LEAST_COUNTING = 0.7
_LEAST_RUNNING_ON = 0.4
_LEAST_VERSE = 0.6


def strip_line_numbers(pages: list[Page]) -> None:
    strips = [(page, strip) for page in pages for strip in _strips(page)]
    proven = [(page, strip) for page, strip in strips if _counts_lines(strip, page)]
    if not proven:
        return
    step = commonest((_step(strip) for _, strip in proven), 1)
    sure = {strip[0] for _, strip in proven}
    likely = [
        (page, strip)
        for page, strip in strips
        if strip[0] in sure or _follows_habit(strip, page, step, proven)
    ]
    restarts = sum(int(strip[0].text) == step for _, strip in proven)
    counts_each_page = restarts == len(proven) > 1
    if step > 1 and not counts_each_page:
        _mark_if_verse([pair for page, strip in likely for pair in _numbered_lines(strip, page)])
    for page, strip in likely:
        page.lines = [line for line in page.lines if line not in strip]


def _mark_if_verse(numbered: list[tuple[Line, Line]]) -> None:
    capitals = sum(not line.starts_in_lower_case for _, line in numbered)
    if capitals > _LEAST_VERSE * len(numbered):
        for number, line in numbered:
            line.marks = (Mark(0, "unit", number.text),)


def _is_number(line: Line) -> bool:
    return line.text.isdecimal() and len(line.text) <= _MOST_DIGITS


def _strips(page: Page) -> Iterator[list[Line]]:
    """The lone numbers that stand one below the other. A folio is not among them."""
    numbers = sorted(filter(_is_number, page.lines), key=lambda number: number.left)
    strips: list[list[Line]] = []
    for number in numbers:
        if not strips or number.left - strips[-1][0].left > _STRIP_WIDTH * number.size:
            strips.append([])
        strips[-1].append(number)
    for strip in strips:
        strip.sort(key=lambda number: number.y)
        step = _step(strip)
        for end, inner in ((0, 1), (-1, -2)):
            if len(strip) > 1 and abs(int(strip[end].text) - int(strip[inner].text)) != step:
                strip.pop(end)
        yield strip


def _step(strip: list[Line]) -> int:
    return commonest((int(below.text) - int(above.text) for above, below in pairwise(strip)), 0)


def _counts_lines(strip: list[Line], page: Page) -> bool:
    """Whether the numbers go up as the lines beside them do, unlike those of a list or a table."""
    step = _step(strip)
    if step not in _STEPS:
        return False
    rows = sorted({round(line.y) for line in page.lines if not _is_number(line)})
    counting = set[Line]()
    for above, below in pairwise(strip):
        top, bottom = above.y + above.size / 2, below.y + below.size / 2
        between = bisect_left(rows, bottom) - bisect(rows, top)
        is_next = int(below.text) - int(above.text) == step and int(below.text) % step == 0
        if is_next and (step == 1 or step <= between <= _MOST_ROWS_PER_LINE * step + 1):
            counting |= {above, below}
    return len(counting) >= _LEAST_COUNTING * len(strip) and (step > 1 or _is_prose(strip, page))


def _is_prose(strip: list[Line], page: Page) -> bool:
    """Whether many of the lines beside these numbers carry a sentence on from the line above."""
    if len(strip) < _LEAST_RUN:
        return False
    beside = [line for _, line in _numbered_lines(strip, page)]
    running_on = sum(
        line.text[0].islower()
        and not line.mono
        and above.text[-1] not in ".;"
        and sum(map(str.isalpha, above.text.split())) >= _LEAST_WORDS
        for above, line in pairwise(beside)
    )
    return running_on > _LEAST_RUNNING_ON * len(beside)


def _follows_habit(
    strip: list[Line], page: Page, step: int, proven: list[tuple[Page, list[Line]]]
) -> bool:
    """A page with few lines or no prose proves nothing, but its numbers stand where others do."""
    first = strip[0]
    if any(int(number.text) % step for number in strip) or _step(strip) not in (0, step):
        return False
    if len(strip) == 1 and step == 1 and first.text != "1":
        return False
    before = (int(other[-1].text) for each, other in proven if each.place == page.place - 1)
    may_be_folio = _is_outermost(first, page) and int(first.text) - step not in before
    if len(strip) == 1 and (may_be_folio or not _numbered_lines(strip, page)):
        return False
    alike = sum(
        other[0].size == first.size and abs(other[0].right - first.right) < first.size
        for _, other in proven
    )
    return alike >= _LEAST_PROVEN_PAGES


def _is_outermost(number: Line, page: Page) -> bool:
    heights = [line.y for line in page.lines]
    return min(number.y - min(heights), max(heights) - number.y) < number.size / 2


def _numbered_lines(strip: list[Line], page: Page) -> list[tuple[Line, Line]]:
    """Each number that has a line beside it, with the start of that line."""
    lines = [line for line in page.lines if not _is_number(line)]
    reach = max(line.size for line in page.lines)
    numbered = []
    for number in strip:
        top, bottom = number.y - reach, number.y + reach
        near = [line for line in lines if top < line.y < bottom]
        if level := list(filter(number.is_level_with, near)):
            numbered.append((number, _start_of_nearest(number, level)))
    return numbered


def _start_of_nearest(number: Line, level: list[Line]) -> Line:
    nearest = min(level, key=lambda line: max(line.left - number.right, number.left - line.right))
    is_last_word = nearest.right < number.left and " " not in nearest.text
    return level[max(level.index(nearest) - 1, 0)] if is_last_word else nearest

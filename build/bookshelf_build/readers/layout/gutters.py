"""Find the gutters of a page, and share its lines out among the columns between them."""

from bisect import bisect
from collections import Counter
from itertools import pairwise
from statistics import median

from .model import PROSE_WIDTH, BodyType, Line, Page

_SPANNING = -1  # the column of a line that crosses a gutter
_LEAST_PROSE_LINES = 5  # on a page with columns
_LEAST_COLUMN_LINES = 2
_MOST_RETURNS = 2  # to a column on the left, in a file that draws column by column
_LEAST_ROW_RETURNS = 6  # in a file that draws row by row
_FULL_LINE = 0.8  # of the widest
_LEAST_FULL_SHARE = 0.6
_LEAST_DENSITY = 0.4  # lines to an em of a column's height
# In ems:
_NEXT_LINE = 1.5
_MOST_HANG = 3  # of a label or a heading, before the lines of its column
_CLEARANCE = 0.25
_BESIDE = 0.7
_MOST_OVERRUN = 4


def split_into_columns(page: Page, body: BodyType) -> list[list[Line]]:
    """The page's columns, and between them the lines that span a gutter."""
    gutters = _gutters(page.lines, body)
    if not gutters:
        return [page.lines] if page.lines else []
    places = {line: _column_of(line, gutters, page.lines) for line in page.lines}
    _keep_with_spanning(places)
    floors = _floors(places)
    cells: dict[tuple[int, int], list[Line]] = {}
    for line, column in places.items():
        cells.setdefault((bisect(floors, line.y + line.size / 2), column), []).append(line)
    columns: list[list[Line]] = []
    before = None
    for floor, column in sorted(cells):
        if before != _SPANNING or column != _SPANNING:
            columns.append([])
        columns[-1] += cells[floor, column]
        before = column
    return columns


def _column_of(line: Line, gutters: list[float], lines: list[Line]) -> int:
    crossed = next((x for x in gutters if line.left < x < line.right), None)
    # A line that merely runs over has the next column's text beside it.
    if crossed is None or any(
        crossed < other.left < crossed + _MOST_OVERRUN * other.size
        and abs(other.y - line.y) < _BESIDE * other.size
        for other in lines
    ):
        return bisect(gutters, line.left)
    return _SPANNING


def _keep_with_spanning(places: dict[Line, int]) -> None:
    """The short last line of a paragraph that spans the columns belongs to none of them."""
    for above, line in pairwise(list(places)):
        is_next = -line.size < line.y - above.y < _NEXT_LINE * line.size
        is_rest = is_next and above.size == line.size and not above.is_finished
        if is_rest and places[above] == _SPANNING and places[line] != _SPANNING:
            others = (other for other, column in places.items() if column > places[line])
            if not any(map(line.is_level_with, others)):
                places[line] = _SPANNING


def _floors(places: dict[Line, int]) -> list[float]:
    """The heights at which the reading starts again in the first column."""
    spanning = [line.y for line, column in places.items() if column == _SPANNING]
    returns = sum(one > 0 and other == 0 for one, other in pairwise(places.values()))
    if returns >= _LEAST_ROW_RETURNS:
        return sorted(spanning)
    floors, lowest = spanning, 0.0
    unbroken: list[tuple[float, float]] = []
    in_columns = [(line, column) for line, column in places.items() if column != _SPANNING]
    for (above, before), (line, column) in pairwise(in_columns):
        lowest = max(lowest, above.y)
        if column == 0 and before > 0 and line.y > lowest + line.size / 2:
            floors.append(line.y)
        elif column == before and _runs_down(above, line, column):
            # Text that runs down its column, even past a pull quote, shows that no floor is there.
            unbroken.append((above.y + above.size / 2, line.y + line.size / 2))
    return sorted(y for y in floors if not any(top < y <= bottom for top, bottom in unbroken))


def _runs_down(above: Line, line: Line, column: int) -> bool:
    if line.y - above.y < _NEXT_LINE * line.size:
        return True
    is_text = above.size == line.size and above.width > PROSE_WIDTH * above.size
    return column == 0 and is_text and not above.is_finished and line.text[0].islower()


def _gutters(lines: list[Line], body: BodyType) -> list[float]:
    least_width = PROSE_WIDTH * body.size
    prose = [line for line in lines if line.width > least_width]
    if len(prose) < _LEAST_PROSE_LINES:
        return []
    first_end = min(line.right for line in prose)
    starts = Counter(round(line.left) for line in prose if line.left > first_end)
    gutters: list[float] = []
    for start in sorted(start for start, count in starts.items() if count >= _LEAST_COLUMN_LINES):
        ends = [line.right for line in prose if line.right < start]
        limit = max(start - _MOST_HANG * body.size, median(ends) if ends else 0)
        x = (
            min([start, *(line.left for line in lines if line.left > limit and line.right > start)])
            - _CLEARANCE * body.size
        )
        last = gutters[-1] if gutters else -1
        if x - last > least_width and _divides([line for line in prose if line.left > last], x):
            gutters.append(x)
    return gutters


def _divides(prose: list[Line], x: float) -> bool:
    """Whether columns of text, and not of a table, stand on both sides of x."""
    right = [line for line in prose if line.left > x]
    top, bottom = min(line.y for line in right) - 1, max(line.y for line in right) + 1
    level = [line for line in prose if top < line.y < bottom]
    left = [line for line in level if line.right < x]
    crossings = sum(line.left < x < line.right for line in level)
    if len(left) < _LEAST_COLUMN_LINES or crossings > min(len(left), len(right)):
        return False
    returns = sum(one.left > x > other.right for one, other in pairwise(level))
    if returns <= min(crossings + (len(left) > _LEAST_ROW_RETURNS), _MOST_RETURNS):
        return True
    # The file draws row by row, as it would a table: only full lines that run on are columns.
    widest = max(line.width for line in left)
    full = sum(line.width > _FULL_LINE * widest for line in left)
    running_on = sum(not line.text[0].isupper() for line in left)
    is_dense = len(left) >= max(_LEAST_ROW_RETURNS, _LEAST_DENSITY * (bottom - top) / left[0].size)
    return is_dense and full > _LEAST_FULL_SHARE * len(left) and running_on > len(left) / 2

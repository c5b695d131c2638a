"""Put each page's lines in reading order, and tell each line the margins of its column.

The order in which a file draws its text is nearly always right, and is the only guide through a
table. It is changed only where the page plainly says otherwise.
"""

from bisect import bisect
from collections import Counter
from itertools import pairwise
from statistics import median

from .lines import INITIAL
from .model import AFTER_INITIAL, Body, Line, Page, commonest

_PROSE_WIDTH = 9  # in sizes of type: a narrower line may be the cell of a table
_SPANNING = -1
_MOST_RUNS = 60  # a page with more is a table or a chart


def arrange(pages: list[Page], body: Body) -> None:
    for page in pages:
        _attach_initials(page.lines, body)
    layouts = [_columns(page, body) for page in pages]
    measure = _usual_measure([column for layout in layouts for column in layout])
    for index, (page, columns) in enumerate(zip(pages, layouts, strict=True)):
        page.lines = []
        for column in columns:
            margin, edge = _margins(column, measure if len(columns) == 1 else 0, page, body)
            for line in column:
                line.page, line.margin, line.edge = index, margin, edge
            page.lines += _top_down(column)
        for line in page.asides:
            line.page = index


def _attach_initials(lines: list[Line], body: Body) -> None:
    """Give a drop cap to the first line beside it, and undo the indent that it forces."""
    for cap in [line for line in lines if line.size > INITIAL * body.size and len(line.text) < 4]:
        beside = [
            line
            for line in lines
            if INITIAL * line.size < cap.size
            and -line.size < line.left - cap.right < 1.5 * line.size
            and cap.y - cap.size < line.y < cap.y + line.size
        ]
        if beside and cap.text[-1].isalpha() and sum(map(str.isalpha, cap.text)) == 1:
            first = min(beside, key=lambda line: line.y)
            first.text = cap.text + AFTER_INITIAL + first.text
            for line in beside:
                line.left = cap.left
            lines.remove(cap)


def _columns(page: Page, body: Body) -> list[list[Line]]:
    """The page's columns, and between them the lines that span a gutter."""
    gutters = _gutters(page.lines, body)
    if not gutters:
        return [page.lines] if page.lines else []
    places = {line: _column_of(line, gutters, page.lines) for line in page.lines}
    floors = [line.y for line, column in places.items() if column == _SPANNING]
    floors = sorted(floors + _fresh_starts(places))
    cells: dict[tuple[int, int], list[Line]] = {}
    for line, column in places.items():
        cells.setdefault((bisect(floors, line.y + line.size / 2), column), []).append(line)
    return _joined_spans([(key[1], cells[key]) for key in sorted(cells)])


def _column_of(line: Line, gutters: list[float], lines: list[Line]) -> int:
    crossed = next((x for x in gutters if line.left < x < line.right), None)
    # A line that merely runs over has the next column's text beside it.
    if crossed is None or any(
        other.left > crossed and abs(other.y - line.y) < 0.7 * other.size for other in lines
    ):
        return bisect(gutters, line.left)
    return _SPANNING


def _fresh_starts(places: dict[Line, int]) -> list[float]:
    """Where the file goes back to the first column, below all that it has drawn so far."""
    starts, lowest = [], 0.0
    for (above, before), (line, column) in pairwise(places.items()):
        lowest = max(lowest, above.y)
        if column == 0 < before and line.y > lowest + line.size / 2:
            starts.append(line.y)
    is_drawn_by_rows = sum(one > 0 == other for one, other in pairwise(places.values())) > 5
    return [] if is_drawn_by_rows else starts


def _joined_spans(cells: list[tuple[int, list[Line]]]) -> list[list[Line]]:
    columns = [cells[0][1]]
    for (before, _), (column, lines) in pairwise(cells):
        if before == column == _SPANNING:
            columns[-1] += lines
        else:
            columns.append(lines)
    return columns


def _gutters(lines: list[Line], body: Body) -> list[float]:
    prose = [line for line in lines if line.right - line.left > _PROSE_WIDTH * body.size]
    if len(prose) < 5:
        return []
    first_end = min(line.right for line in prose)
    starts = Counter(round(line.left) for line in prose if line.left > first_end)
    gutters: list[float] = []
    for start in sorted(start for start, count in starts.items() if count >= 2):
        x, last = start - body.size / 2, gutters[-1] if gutters else -1
        if x - last > _PROSE_WIDTH * body.size and _divides([p for p in prose if p.left > last], x):
            gutters.append(x)
    return gutters


def _divides(prose: list[Line], x: float) -> bool:
    """Whether columns of text, and not of a table, stand on both sides of x."""
    right = [line for line in prose if line.left > x]
    top, bottom = min(line.y for line in right) - 1, max(line.y for line in right) + 1
    level = [line for line in prose if top < line.y < bottom]
    left = [line for line in level if line.right < x]
    if len(left) < 2 or len(level) - len(left) - len(right) > len(left) + len(right):
        return False
    returns = sum(one.left > x > other.right for one, other in pairwise(level))
    crossings = sum(one.left < x < one.right for one in level)
    if returns <= min(crossings, 2):
        return True
    # The file draws row by row, as it would a table: only full lines that run on are columns.
    widths = [line.right - line.left for line in left]
    full = sum(width > 0.8 * max(widths) for width in widths)
    running_on = sum(not line.text[0].isupper() for line in left)
    is_dense = len(left) >= 6 and len(left) > 0.7 * (bottom - top) / (1.7 * left[0].size)
    return is_dense and full > 0.6 * len(left) and running_on > len(left) / 2


def _usual_measure(columns: list[list[Line]]) -> float:
    widths = [
        sorted(line.right for line in column)[-2] - min(line.left for line in column)
        for column in columns
        if len(column) > 5
    ]
    return median(widths) if widths else 0


def _margins(column: list[Line], measure: float, page: Page, body: Body) -> tuple[float, float]:
    margin = min(line.left for line in column)
    ends = sorted(line.right for line in column)
    edge = ends[-2] if len(ends) > 5 else ends[-1]  # one line may run over
    usual = commonest((round(end) for end in ends[len(ends) // 2 :]), 0)
    if sum(abs(end - usual) < 1 for end in ends) >= 5 and edge - usual < 4 * body.size:
        return margin, usual
    # Short lines alone do not show the edge, but the book's other pages or the far margin do.
    if measure and _is_verse(column):
        measure = page.width
    return margin, max(edge, min(margin + measure, page.width - margin)) if measure else edge


def _is_verse(column: list[Line]) -> bool:
    capitals = sum(line.text.lstrip("“‘\"'(")[:1].isupper() for line in column)
    return len(column) > 5 and capitals > 0.85 * len(column)


def _top_down(column: list[Line]) -> list[Line]:
    """Move each run of lines ahead of the first one that lies wholly beneath it."""
    if all(below.y > above.y - above.size for above, below in pairwise(column)):
        return column
    runs = [column[:1]]
    for above, below in pairwise(column):
        if not -above.size / 2 < below.y - above.y < 2 * above.size:
            runs.append([])
        runs[-1].append(below)
    if len(runs) > _MOST_RUNS:
        return column
    placed: list[tuple[float, float, list[Line]]] = []
    for run in runs:
        left, right = min(line.left for line in run), max(line.right for line in run)
        beneath = (
            place
            for place, (other_left, other_right, other) in enumerate(placed)
            if run[-1].y < other[0].y - other[0].size / 2
            and left < other_right
            and other_left < right
        )
        placed.insert(next(beneath, len(placed)), (left, right, run))
    return [line for _, _, run in placed for line in run]

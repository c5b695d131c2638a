"""Put each page's lines in reading order, and tell each line the margins of its column.

The order in which a file draws its text is nearly always right. It is changed only where the page
plainly says otherwise.
"""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from .frames import mark_framed_lines, narrow_edges
from .gutters import split_into_columns
from .model import DROP_CAP, MONO_WIDTH, BodyType, Line, Page, commonest

_LONGEST_DROP_CAP = 3  # characters, with quotation marks
_TELLING_LINES = 5  # so many show where a column ends
_MOST_RUNS = 60  # a page with more is a table or a chart
_VERSE_CAPITALS = 0.85  # the share of its lines that start with a capital
_LEAST_COLUMN_SPACES = 3  # in a line of a column of text
_LIKE_SIZE = 0.85  # of the larger of two sizes
_LONGEST_LABEL = 12  # characters; a label may differ in size from its text
# In ems:
_DROP_CAP_GAP = 1.5
_MOST_OVERRUN = 4
_RUN_GAP = 2


def arrange_columns(pages: list[Page], body: BodyType) -> None:
    for page in pages:
        _attach_drop_caps(page.lines, body)
    frames = [mark_framed_lines(page, body) for page in pages]
    layouts = [[join_rows(each) for each in split_into_columns(page, body)] for page in pages]
    measure = _usual_measure([column for layout in layouts for column in layout])
    is_verse = False
    for page, columns, boxes in zip(pages, layouts, frames, strict=True):
        page.lines = []
        for column in columns:
            is_verse = _starts_with_capitals(column) and (is_verse or len(column) > _TELLING_LINES)
            # Verse does not show how wide a line may be, but the far margin does.
            widest = page.width if is_verse else measure
            margin, edge = _margins(column, widest if len(columns) == 1 else 0, page, body)
            for line in column:
                line.margin, line.edge, line.is_in_verse = margin, edge, is_verse
            narrow_edges(column, boxes, page)
            page.lines += _top_down(column)


def join_rows(parts: Iterable[Line]) -> list[Line]:
    """Make whole lines again of the parts that wide gaps set apart."""
    lines: list[Line] = []
    for part in parts:
        if lines and _is_rest_of_row(lines[-1], part):
            _append(lines[-1], part)
        else:
            lines.append(part)
    return lines


def _is_rest_of_row(line: Line, part: Line) -> bool:
    if (
        not line.is_level_with(part)
        or line.frame != part.frame
        or part.left < line.right - line.size
    ):
        return False
    is_alike = min(line.size, part.size) > _LIKE_SIZE * max(line.size, part.size)
    return is_alike or min(len(line.text), len(part.text)) <= _LONGEST_LABEL


def _append(line: Line, part: Line) -> None:
    is_code = line.mono and part.mono
    is_wordy = min(line.text.count(" "), part.text.count(" ")) >= _LEAST_COLUMN_SPACES
    line.spans_gutter = line.spans_gutter or (is_wordy and part.text[0].islower() and not is_code)
    line.has_math = line.has_math or part.has_math
    line.cautions |= part.cautions
    if len(part.text) > len(line.text):
        line.size, line.y, line.typeface = part.size, part.y, part.typeface
        line.bold, line.mono, line.tag = part.bold, part.mono, part.tag
    elif any(map(str.isalpha, part.text)):
        line.bold = line.bold and part.bold
    spaces = round((part.left - line.right) / (MONO_WIDTH * line.size)) if is_code else 1
    line.text += " " * max(spaces, 1) + part.text
    line.marks += part.marks  # only a line's number, which stays at its start
    line.right = part.right


def _attach_drop_caps(lines: list[Line], body: BodyType) -> None:
    """Give a drop cap to the first line beside it, and undo the indent that it forces."""
    large = (line for line in lines if line.size > DROP_CAP * body.size)
    for cap in [line for line in large if len(line.text) <= _LONGEST_DROP_CAP]:
        beside = [
            line
            for line in lines
            if DROP_CAP * line.size < cap.size
            and -line.size < line.left - cap.right < _DROP_CAP_GAP * line.size
            and cap.y - cap.size < line.y < cap.y + line.size
        ]
        if beside and cap.text[-1].isalpha() and sum(map(str.isalpha, cap.text)) == 1:
            first = min(beside, key=lambda line: line.y)
            first.text, first.has_drop_cap = cap.text + first.text, True
            for line in beside:
                line.left = cap.left
            lines.remove(cap)


def _usual_measure(columns: list[list[Line]]) -> float:
    widths = [
        sorted(line.right for line in column)[-2] - min(line.left for line in column)
        for column in columns
        if len(column) > _TELLING_LINES
    ]
    return median(widths) if widths else 0


def _margins(column: list[Line], measure: float, page: Page, body: BodyType) -> tuple[float, float]:
    margin = min(line.left for line in column)
    ends = sorted(line.right for line in column)
    edge = ends[-2] if len(ends) > _TELLING_LINES else ends[-1]  # one line may run over
    usual = commonest((round(end) for end in ends[len(ends) // 2 :]), 0)
    is_justified = sum(abs(end - usual) < 1 for end in ends) >= _TELLING_LINES
    if is_justified and edge - usual < _MOST_OVERRUN * body.size:
        return margin, usual
    # Short lines alone do not show the edge, but the book's other pages do.
    return margin, max(edge, min(margin + measure, page.width - margin)) if measure else edge


def _starts_with_capitals(column: list[Line]) -> bool:
    capitals = sum(
        line.text.lstrip("“‘’«„\"'(")[:1].isupper() and not line.text.isupper() for line in column
    )
    return capitals > _VERSE_CAPITALS * len(column)


def _top_down(column: list[Line]) -> list[Line]:
    """Move each run of lines ahead of the first one that lies wholly beneath it."""
    if all(below.y > above.y - above.size for above, below in pairwise(column)):
        return column
    runs = [column[:1]]
    for above, below in pairwise(column):
        if not -above.size / 2 < below.y - above.y < _RUN_GAP * above.size:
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

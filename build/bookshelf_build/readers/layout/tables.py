"""Find the tables of a page: by its tags, between its rules, or where short lines align."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from .captions import caption_kind
from .model import (
    PROSE_WIDTH,
    SMALL_TYPE,
    THICKEST_RULE,
    BodyType,
    Box,
    Line,
    Page,
    box_around,
    rows_of,
)
from .paragraphs import has_dots, has_leader
from .table_cells import MOST_HEAD_LINES, Cells, cells_by_place, cells_by_tags, column_edges

_Table = tuple[Box, list[Line], Cells]

_LEAST_ROWS = 2
_LEAST_UNRULED_ROWS = _LEAST_UNRULED_COLUMNS = 3
_MOST_SHAPES = 3000  # a page with more is a chart or a map
_LEAST_PROSE_LINES = 10  # between two rules, in columns of text
_LONGEST_CELL = 1500  # characters; a table with more only lays out the page
_RULE_SLACK = 2.5  # points by which the parts and ends of rules may miss each other
_SHARED_WIDTH = 0.9  # of the longer of two rules of one table
_LEAST_FILLED = 0.6  # the share of the cells of a table without rules that hold something
# In ems:
CAPTION_REACH = 4
_SHORTEST_RULE = 6
_ROW_GAP = 2.6


def find_tables(page: Page, body: BodyType, captions: list[Box]) -> Iterator[tuple[Box, Cells]]:
    """Each table is taken off the page as it is found."""
    for found in (
        _tagged(page),
        _ruled(page, body, captions),
        _captioned(page, body, captions),
        _aligned(page, body),
    ):
        for box, lines, cells in list(found):
            taken = set(lines)
            if len(cells) >= _LEAST_ROWS and taken.issubset(page.lines):
                page.lines = [line for line in page.lines if line not in taken]
                yield box, cells


def _tagged(page: Page) -> Iterator[_Table]:
    tables: dict[int, list[Line]] = {}
    for line in page.lines:
        if line.tag and line.tag.cell:
            tables.setdefault(line.tag.table, []).append(line)
    for lines in tables.values():
        cells = cells_by_tags(lines)
        longest = max(sum(len(line.text) for line in cell) for row in cells for cell in row)
        if max(map(len, cells)) > 1 and longest < _LONGEST_CELL:
            yield box_around(lines), lines, cells


def _ruled(page: Page, body: BodyType, captions: list[Box]) -> Iterator[_Table]:
    """Tables among the bands between rules of one length."""
    if not 0 < len(page.shapes) <= _MOST_SHAPES:
        return
    rules = _horizontal_rules(page.shapes, body)
    for stack in _stacks(rules):
        bands = [Box(stack[0].left, a.top, stack[0].right, b.top) for a, b in pairwise(stack)]
        if len(bands) == 1 and _has_caption(bands[0], captions, body):
            bands.append(_open_band(bands[0], page, body))
        inside = list(filter(box_around(bands).holds, page.lines))
        contents = [(band, list(filter(band.holds, inside))) for band in bands]
        for is_table, run in groupby(
            contents, lambda each: _may_be_table(each[0], each[1], page, body)
        ):
            filled = [(band, lines) for band, lines in run if lines]
            lines = [line for _, lines in filled for line in lines]
            if not is_table or sum(len(row) > 1 for row in rows_of(lines)) < _LEAST_ROWS:
                continue
            box = filled[0][0]._replace(bottom=filled[-1][0].bottom)
            if _has_caption(box, captions, body) or (len(filled) > 1 and _is_text(lines)):
                heights = [rule.top for rule in rules if rule.overlaps_across(box)]
                lines = [line for line in page.lines if box.holds(line)]
                if edges := column_edges(lines):
                    yield box, lines, cells_by_place(lines, edges, heights)


def _has_caption(table: Box, captions: list[Box], body: BodyType) -> bool:
    return any(map(table.grown(CAPTION_REACH * body.size).overlaps, captions))


def _open_band(head: Box, page: Page, body: BodyType) -> Box:
    """The rows under the head of a table that goes on overleaf, and so has no rule at its foot."""
    below = head._replace(top=head.bottom, bottom=page.height)
    is_head = len(rows_of(filter(head.holds, page.lines))) <= MOST_HEAD_LINES
    prose = (line.box.top for line in page.lines if below.holds(line) and body.is_prose(line))
    return below._replace(bottom=min(prose, default=page.height) if is_head else head.bottom)


def _horizontal_rules(shapes: list[Box], body: BodyType) -> list[Box]:
    """Rules, and the tops and bottoms of shaded boxes. Those drawn cell by cell are joined."""
    edges = {
        (round(y / _RULE_SLACK), shape.left, shape.right, y)
        for shape in shapes
        if shape.width > THICKEST_RULE
        for y in ((shape.top, shape.bottom) if shape.height > THICKEST_RULE else (shape.top,))
    }
    rules: list[Box] = []
    for _, level in groupby(sorted(edges), lambda edge: edge[0]):
        first = len(rules)
        for _, left, right, y in level:
            if len(rules) > first and left < rules[-1].right + _RULE_SLACK:
                rules[-1] = rules[-1]._replace(right=max(right, rules[-1].right))
            else:
                rules.append(Box(left, y, right, y))
    return [rule for rule in rules if rule.width > _SHORTEST_RULE * body.size]


def _stacks(rules: list[Box]) -> list[list[Box]]:
    """The rules that start and end together, from the top down. The longest come first."""
    stacks: list[list[Box]] = []
    for rule in sorted(rules, key=lambda rule: -rule.width):
        for stack in stacks:
            shared = min(rule.right, stack[0].right) - max(rule.left, stack[0].left)
            if shared > _SHARED_WIDTH * stack[0].width:
                stack.append(rule)
                break
        else:
            stacks.append([rule])
    return [sorted(stack, key=lambda rule: rule.top) for stack in stacks if len(stack) > 1]


def _may_be_table(band: Box, lines: list[Line], page: Page, body: BodyType) -> bool:
    """Whether a band holds rows of a table, and not the text, a caption or a figure."""
    if not lines:
        return band.height < _ROW_GAP * body.size
    if any(caption_kind(line.text) for line in lines) or all(line.mono for line in lines):
        return False
    prose = [line for line in lines if body.is_prose(line)]
    if len(prose) >= _LEAST_PROSE_LINES and not _has_upright_rule(band, page):
        return False
    rows = rows_of(lines)
    is_head = len(rows) <= MOST_HEAD_LINES and len(lines) > len(rows) and not prose
    if is_head or len(rows) == 1:
        return band.height < (len(rows) - 1 + _ROW_GAP) * body.size or len(lines) > len(rows) == 1
    across = sum(line.width > band.width / 2 and len(row) == 1 for row in rows for line in row)
    is_open = any(below[0].y - row[0].y > 2 * _ROW_GAP * body.size for row, below in pairwise(rows))
    is_apart = len(column_edges(lines)) > 0
    return is_apart and (_has_upright_rule(band, page) or (across < len(rows) / 2 and not is_open))


def _has_upright_rule(band: Box, page: Page) -> bool:
    """A grid has rules between its columns and at its sides. Columns of text have no sides."""
    return any(
        shape.width < THICKEST_RULE
        and shape.top < band.middle_y < shape.bottom
        and abs(shape.left - band.left) < _RULE_SLACK
        for shape in page.shapes
    )


def _is_text(lines: list[Line]) -> bool:
    """Listings, formulas, charts and the contents have rules and gaps too."""
    others = sum(
        line.has_math or has_leader(line.text) or not any(map(str.isalnum, line.text))
        for line in lines
    )
    return others < len(lines) / 2 and not all(line.mono for line in lines)


def _captioned(page: Page, body: BodyType, captions: list[Box]) -> Iterator[_Table]:
    """Tables without rules: the short lines that are drawn just after a caption, or just before."""
    for caption in captions:
        own = [index for index, line in enumerate(page.lines) if caption.holds(line)]
        if not own:  # a table has taken it
            continue
        after = _short_lines(page.lines[own[-1] + 1 :], caption, body)
        before = _short_lines(page.lines[: own[0]][::-1], caption, body)[::-1]
        for lines in (after, before):
            rows = sum(len(row) > 1 for row in rows_of(lines))
            if rows >= _LEAST_ROWS and (edges := column_edges(lines)):
                yield box_around(lines), lines, cells_by_place(lines, edges, [])
                break


def _short_lines(lines: list[Line], start: Box, body: BodyType) -> list[Line]:
    """The first of these lines, as far as they keep together and are no prose."""
    taken: list[Line] = []
    reach = _ROW_GAP * body.size
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        is_in_row = any(other and line.is_level_with(other) for other in (*taken[-1:], following))
        is_in_cell = bool(taken) and line.left > box_around(taken).left + reach
        is_near = start.top - reach < line.y < start.bottom + reach
        is_text = line.size > body.size / SMALL_TYPE or (
            body.is_prose(line) and not (is_in_row or is_in_cell)
        )
        if is_text or not is_near or caption_kind(line.text):
            break
        taken.append(line)
        start = box_around([start, line])
    return taken


def _aligned(page: Page, body: BodyType) -> Iterator[_Table]:
    """Tables without rules: rows of several short parts that stand one below the other."""
    rows: list[list[Line]] = []
    for line in page.lines:
        if rows and rows[-1][-1].is_level_with(line) and line.left > rows[-1][-1].right:
            rows[-1].append(line)
        else:
            rows.append([line])
    for is_row, run in groupby(rows, lambda row: _is_row_of_cells(row, body)):
        table = list(run)
        if not is_row or len(table) < _LEAST_UNRULED_ROWS:
            continue
        steps = (below[0].y - above[0].y for above, below in pairwise(table))
        lines = [line for row in table for line in row]
        edges = column_edges(lines)
        is_filled = len(lines) >= _LEAST_FILLED * len(table) * (len(edges) + 1)
        is_close = all(0 < step < _ROW_GAP * body.size for step in steps)
        is_wide = len(edges) + 1 >= _LEAST_UNRULED_COLUMNS
        if is_close and is_filled and is_wide and _is_text(lines) and not _is_contents(table):
            yield box_around(lines), lines, cells_by_place(lines, edges, [])


def _is_row_of_cells(row: list[Line], body: BodyType) -> bool:
    if len(row) < _LEAST_UNRULED_COLUMNS:
        return False
    if any(line.mono or line.has_math or has_dots(line.text) for line in row):
        return False
    gaps = [other.left - one.right for one, other in pairwise(row)]
    is_justified = max(gaps) - min(gaps) < 1 and not any(line.text[0].isdigit() for line in row)
    return not is_justified and sum(line.width > PROSE_WIDTH * body.size for line in row) <= 1


def _is_contents(rows: list[list[Line]]) -> bool:
    """A number, a title and a page, with pages that never go down."""
    if not all(len(row) == _LEAST_UNRULED_COLUMNS and row[-1].text.isdecimal() for row in rows):
        return False
    pages = [int(row[-1].text) for row in rows]
    return pages == sorted(pages) and all(any(map(str.isalpha, row[1].text)) for row in rows)

"""Tell a table of data from one that only lays out prose, and join its cells."""

from collections.abc import Iterator

from ...document import Block
from ...editing import join_blocks
from ..parsing import Element, text_of, whole_number

_NOT_IN_CELLS = [f"{{*}}{tag}" for tag in ("h1", "h2", "h3", "h4", "table", "pre", "blockquote")]
_LONGEST_CELL = 1000  # characters
_WIDEST_SPAN = 50  # columns
_EMPTY_CELL, _CELL_END, _ROW_END = Block(""), Block("\t"), Block("\n")


def rows_of(table: Element) -> dict[Element, list[Element]]:
    """The cells of each of a table's own rows."""
    nested = {row for inner in table.iterdescendants("{*}table") for row in inner.iter("{*}tr")}
    own = (row for row in table.iter("{*}tr") if row not in nested)
    return {row: list(row.iterchildren("{*}td", "{*}th")) for row in own}


def holds_data(table: Element, rows: dict[Element, list[Element]]) -> bool:
    """False if the table only lays out prose."""
    has_columns = any(len(row) > 1 for row in rows.values())
    if not has_columns or next(table.iterdescendants(*_NOT_IN_CELLS), None) is not None:
        return False
    sizes = [_size(cell) for row in rows.values() for cell in row]
    has_stray_text = _size(table) != sum(sizes) + sum(map(_size, table.iterfind("{*}caption")))
    return not has_stray_text and max(sizes) <= _LONGEST_CELL


def table_block(rows: list[dict[Element, Block]]) -> Block:
    """One block from the cells of each row. An empty row leaves only its marks."""
    pieces: list[Block] = []
    row_end = _EMPTY_CELL
    for row in _in_columns(rows):
        if any(cell.text for cell in row):
            pieces += [row_end, *[piece for cell in row for piece in (_CELL_END, cell)][1:]]
            row_end = _ROW_END
        else:
            pieces += row
    return join_blocks([Block("", "table"), *pieces], "")


def _in_columns(rows: list[dict[Element, Block]]) -> Iterator[list[Block]]:
    """Add empty cells beside and below those that span, so that the rest keep their columns."""
    covered_until: dict[int, int] = {}  # for each column, the row below the cell that covers it
    for number, row in enumerate(rows):
        cells: list[Block] = []
        for element, cell in row.items():
            while covered_until.get(len(cells), 0) > number:
                cells.append(_EMPTY_CELL)
            width = min(whole_number(element.get("colspan"), 1), _WIDEST_SPAN)
            below = number + whole_number(element.get("rowspan"), 1)
            covered_until |= dict.fromkeys(range(len(cells), len(cells) + width), below)
            cells += [cell, *[_EMPTY_CELL] * (width - 1)]
        while cells and cells[-1] is _EMPTY_CELL:
            cells.pop()
        yield cells


def _size(element: Element) -> int:
    return len(text_of(element).replace(" ", ""))

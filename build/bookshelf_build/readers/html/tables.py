"""Tell a table of data from one that only lays out prose, and join its cells."""

from ...document import Block
from ...editing import join_blocks
from ..parsing import Element, text_of
from .meaning import types_of

_NOT_IN_CELLS = [f"{{*}}{tag}" for tag in ("h1", "h2", "h3", "h4", "table", "pre", "blockquote")]
_LONGEST_CELL = 1000  # characters
_CELL_END, _ROW_END = Block("\t"), Block("\n")


def data_rows(table: Element) -> dict[Element, list[Element]] | None:
    """The cells of each row, or None if the table only lays out prose or a play."""
    if next(table.iterdescendants(*_NOT_IN_CELLS), None) is not None:
        return None
    rows = {row: list(row.iterchildren("{*}td", "{*}th")) for row in table.iter("{*}tr")}
    cells = [cell for row in rows.values() for cell in row]
    has_columns = any(len(row) > 1 for row in rows.values())
    if not has_columns or any("persona" in types_of(cell) for cell in cells):
        return None
    sizes = [_size(cell) for cell in cells]
    has_stray_text = _size(table) != sum(sizes) + sum(map(_size, table.iterfind("{*}caption")))
    return None if has_stray_text or max(sizes) > _LONGEST_CELL else rows


def table_block(rows: list[list[Block]]) -> Block:
    """One block from the cells of each row. An empty row leaves only its marks."""
    pieces: list[Block] = []
    row_end = Block("", "table")
    for row in rows:
        if any(cell.text for cell in row):
            pieces += [row_end, *[piece for cell in row for piece in (_CELL_END, cell)][1:]]
            row_end = _ROW_END
        else:
            pieces += row
    return join_blocks([Block("", "table"), *pieces], "")


def _size(element: Element) -> int:
    return len(text_of(element).replace(" ", ""))

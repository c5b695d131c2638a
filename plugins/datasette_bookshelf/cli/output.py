"""What the commands print, and the option that they share."""

import json
import re
from collections.abc import Iterable, Sequence

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from a book or a file name, with nothing in it that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def echo(text: str = "", *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def echo_json(result: object) -> None:
    text = json.dumps(result, ensure_ascii=False, indent=2)
    click.echo(_CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text))


def echo_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns, a row to a line and never cut, so that ids can be copied and grepped."""
    from rich.cells import cell_len

    cells = [headings, *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (c + " " * (width - cell_len(c)) for c, width in zip(row, widths, strict=True))
        echo("  ".join(padded).rstrip())

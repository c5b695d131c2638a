"""A report as CSV, with a row for each quotation."""

import csv
import io

from .report import Report

_COLUMNS = (
    "place", "problem", "status", "quotation", "difference", "true_wording", "cited_as",
    "attribution", "right_citation", "cautions",
)  # fmt: skip
_STARTS_OF_FORMULAS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write(report: Report) -> bytes:
    rows = [
        (
            each.place, "yes" if each.is_problem else "no", each.status, each.quote,
            each.difference, each.wording, each.claimed, each.attribution, each.citation,
            each.cautions,
        )
        for each in report.entries
    ]  # fmt: skip
    unread = [
        ("", "yes", "Not read", "", sentence, "", "", "", "", "")
        for sentence in report.summary["unread"]
    ]
    output = io.StringIO()
    csv.writer(output).writerows([_COLUMNS, *(map(_as_text, row) for row in rows + unread)])
    # Without the byte order mark, Excel would not read it as UTF-8.
    return output.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_STARTS_OF_FORMULAS) else cell

"""Count the books of a list by author, tag, series, language, format and custom column."""

from typing import NamedTuple

from .lookup import other_forms_of_names
from .shelf import FACETS, Row, Shelf, Step

Facets = dict[str, list[Row]]

_CUSTOM_FACET_MARK = "#"
# The whole shelf is the page opened most and the slowest to count. Its counts are kept beside
# the values that they were made from, for a list with copies and for one without.
_whole_shelf: dict[bool, tuple[Row, list[Row]]] = {}


class Counts(NamedTuple):
    standard: Facets
    custom: Facets
    totals: dict[str, int]  # how many values each facet has, listed or not


def count_books(shelf: Shelf, parameters: Row) -> Counts:
    """The parameters are those of the query list_books."""
    counts = Counts({facet: [] for facet in FACETS}, {}, {})
    for row in _facet_rows(shelf, parameters):
        facet = row["facet"]
        counts.totals[facet] = row["facet_total"]
        kind = counts.standard if facet in FACETS else counts.custom
        counted = {"value": row["value"], "count": row["count"]}
        kind.setdefault(facet.removeprefix(_CUSTOM_FACET_MARK), []).append(counted)
    return counts


def _facet_rows(shelf: Shelf, parameters: Row) -> list[Row]:
    given = {name: value for name, value in parameters.items() if value}

    def count() -> list[Row]:
        return shelf.rows("book_facets", forms=other_forms_of_names(shelf) or None, **given)

    if given.keys() - {"grouped"}:
        return count()
    values = shelf.rows("faceted_values")[0]
    kept_for, rows = _whole_shelf.get("grouped" in given, (None, []))
    if kept_for == values:
        shelf.steps.append(Step("book_facets", given))  # for the page's link to its SQL
    else:
        rows = count()
        _whole_shelf["grouped" in given] = values, rows
    return rows

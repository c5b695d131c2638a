"""Count the books of a list by author, tag, series, language, format and custom column."""

from typing import NamedTuple

from .lookup import other_forms_of_names
from .memory import remembered
from .shelf import FACETS, Row, Shelf

Facets = dict[str, list[Row]]

_CUSTOM_FACET_MARK = "#"


class Counts(NamedTuple):
    standard: Facets
    custom: Facets
    totals: dict[str, int]  # how many values each facet has, listed or not


@remembered
def count_books(shelf: Shelf, **parameters: object) -> Counts:
    """The parameters are those of the query list_books."""
    counts = Counts({facet: [] for facet in FACETS}, {}, {})
    for row in shelf.rows("book_facets", forms=other_forms_of_names(shelf) or None, **parameters):
        facet = row["facet"]
        counts.totals[facet] = row["facet_total"]
        kind = counts.standard if facet in FACETS else counts.custom
        counted = {"value": row["value"], "count": row["count"]}
        kind.setdefault(facet.removeprefix(_CUSTOM_FACET_MARK), []).append(counted)
    return counts

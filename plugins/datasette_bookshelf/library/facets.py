"""Which books have each author, tag, series, language, format, status and custom value."""

from collections.abc import Set
from operator import itemgetter
from typing import NamedTuple

from .lookup import other_forms_of_names
from .memory import remembered
from .shelf import FACETS, Row, Shelf

MOST_VALUES_LISTED = 30
_CUSTOM_FACET_MARK = "#"

Facets = dict[str, list[Row]]


class Value(NamedTuple):
    name: str
    books: set[int]  # their numbers
    column: str | None  # of a custom value


class Counts(NamedTuple):
    standard: Facets
    custom: Facets
    totals: dict[str, int]  # how many values each facet has, listed or not


@remembered
def facet_values(shelf: Shelf, facet: str) -> dict[str, Value]:
    """By what a filter would give, case-folded. The forms of an author's name are one value."""
    forms = other_forms_of_names(shelf) if facet == "author" else {}
    values: dict[str, Value] = {}
    for row in shelf.rows("books_by_value", facet=facet):
        name: str = forms.get(row["value"]) or row["value"]
        column = row["custom_column"]
        key = (f"{column}={name}" if column else name).casefold()
        values.setdefault(key, Value(name, set(), column)).books.update(row["ids"])
    return dict(sorted(values.items(), key=lambda item: item[1].name))


@remembered
def works_of_copies(shelf: Shelf) -> dict[int, str]:
    """The work of each book that has a copy, by the book's number. Better copies come first."""
    return {row["number"]: row["work"] for row in shelf.rows("books_with_copies")}


def count_books(shelf: Shelf, numbers: Set[int], *, grouped: bool) -> Counts:
    """The commonest values among these books. If `grouped`, copies of one work count once."""
    works = works_of_copies(shelf) if grouped else {}
    counts = Counts({facet: [] for facet in FACETS}, {}, {})
    for facet in (*FACETS, "custom"):
        for name, books, column in facet_values(shelf, facet).values():
            if found := books & numbers:
                count = len(set(map(works.get, found, found)) if works else found)
                listed = counts.custom.setdefault(column, []) if column else counts.standard[facet]
                listed.append({"value": name, "count": count})
    for mark, facets in (("", counts.standard), (_CUSTOM_FACET_MARK, counts.custom)):
        for facet, listed in facets.items():
            if listed:
                counts.totals[mark + facet] = len(listed)
            listed.sort(key=itemgetter("count"), reverse=True)
            del listed[MOST_VALUES_LISTED:]
    return counts._replace(custom=dict(sorted(counts.custom.items())))

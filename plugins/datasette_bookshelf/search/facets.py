"""Count the passages that a search found by author, tag, series, language and format."""

from ..library.facets import Facets
from ..library.filters import chosen_scope
from ..library.lookup import other_forms_of_names
from ..library.shelf import FACETS, Row, Shelf
from .matches import Matches, narrowed


def count_matches_by_facet(shelf: Shelf, matches: Matches) -> Facets:
    """Each count is the total that the search has with that value as a filter."""
    counts = count_by_facet(shelf, matches.by_book)
    forms = other_forms_of_names(shelf)
    rows = shelf.rows("authors_of_parts", books=[row["number"] for row in matches.by_book])
    authors_of_parts = {forms.get(row["name"], row["name"]) for row in rows}
    for author in counts["author"]:
        if author["value"] in authors_of_parts:
            scope = chosen_scope(shelf, {"author": author["value"]})
            author["count"] = narrowed(shelf, matches, scope).total
    found = (author for author in counts["author"] if author["count"])
    counts["author"] = sorted(found, key=lambda author: -author["count"])
    return counts


def count_by_facet(shelf: Shelf, by_book: list[Row]) -> Facets:
    """Each book's passages count for all its values. The rows are like those of matches_by_book."""
    matches = [[row["number"], row["passages"], len(row["ids"])] for row in by_book]
    counts: Facets = {facet: [] for facet in FACETS}
    forms = other_forms_of_names(shelf) or None
    for row in shelf.rows("facet_counts", matches=matches, forms=forms):
        counts[row.pop("facet")].append(row)
    return counts

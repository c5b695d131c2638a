"""Count the passages that a search found by author, tag, series, language and format."""

from ..library.facets import Facets
from ..library.lookup import other_forms_of_names
from ..library.shelf import FACETS, Row, Shelf


def count_matches_by_facet(shelf: Shelf, by_book: list[Row]) -> Facets:
    """Each count is the total that the search has with that value as a filter."""
    matches = [[row["number"], row["passages"], len(row["ids"])] for row in by_book]
    counts: Facets = {facet: [] for facet in FACETS}
    forms = other_forms_of_names(shelf) or None
    for row in shelf.rows("facet_counts", matches=matches, forms=forms):
        counts[row.pop("facet")].append(row)
    return counts

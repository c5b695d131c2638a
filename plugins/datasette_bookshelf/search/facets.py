"""Count the passages that a search found by author, tag, series, language and format."""

from collections import Counter

from ..library.facets import MOST_VALUES_LISTED, Facets, facet_values
from ..library.filters import chosen_scope
from ..library.lookup import other_forms_of_names
from ..library.shelf import FACETS, Row, Shelf
from .matches import Matches, narrowed, repeats_by_book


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
    passages = {row["number"]: row["passages"] for row in by_book}
    matched = set(passages)
    copies = {row["number"]: row for row in by_book if row["work"]}
    copied = set(copies)

    def total(numbers: set[int]) -> int:
        repeats = repeats_by_book(map(copies.__getitem__, numbers & copied))
        return int(sum(map(passages.__getitem__, numbers)) - sum(map(len, repeats.values())))

    counts: Facets = {}
    for facet in FACETS:
        totals = {
            value.name: total(found)
            for value in facet_values(shelf, facet).values()
            if (found := value.books & matched)
        }
        commonest = Counter(totals).most_common(MOST_VALUES_LISTED)
        counts[facet] = [{"value": name, "count": count} for name, count in commonest]
    return counts

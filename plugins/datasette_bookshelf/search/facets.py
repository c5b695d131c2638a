"""Count the passages that a search found by author, tag, series, language and format."""

from collections import Counter
from collections.abc import Mapping

from ..library.facets import MOST_VALUES_LISTED, Facets, facet_values
from ..library.filters import Scope, chosen_scope
from ..library.lookup import other_forms_of_names
from ..library.shelf import FACETS, Shelf
from .interpretation import Search
from .matches import Copy, Matches, repeats_by_book


def count_matches_by_facet(shelf: Shelf, search: Search) -> Facets:
    """Each count is the total that the search has with that value as a filter."""
    matches = search.matches
    counts = count_by_facet(shelf, matches.by_book, matches.copies)
    forms = other_forms_of_names(shelf)
    rows = shelf.rows("authors_of_parts", books=list(matches.by_book))
    authors_of_parts = {forms.get(row["name"], row["name"]) for row in rows}
    for author in counts["author"]:
        if author["value"] in authors_of_parts:
            theirs = chosen_scope(shelf, {"author": author["value"]})
            books = sorted(matches.by_book.keys() & (theirs.books or ()))
            both = Scope(books, theirs.left_out | matches.scope.left_out)
            author["count"] = Matches(search.finder, search.query, both).total
    found = (author for author in counts["author"] if author["count"])
    counts["author"] = sorted(found, key=lambda author: -author["count"])
    return counts


def count_by_facet(shelf: Shelf, passages: Mapping[int, int], copies: Mapping[int, Copy]) -> Facets:
    """Each book's passages, given by its number, count for all its values."""
    matched, copied = set(passages), set(copies)

    def total(numbers: set[int]) -> int:
        repeats = repeats_by_book(map(copies.__getitem__, numbers & copied))
        return sum(map(passages.__getitem__, numbers)) - sum(map(len, repeats.values()))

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

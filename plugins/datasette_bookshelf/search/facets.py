"""Count the passages that a search found by author, tag, series, language and format."""

from collections import Counter
from collections.abc import Callable

from ..library.facets import MOST_VALUES_LISTED, Facets, facet_values
from ..library.filters import Scope, chosen_scope
from ..library.lookup import other_forms_of_names
from ..library.memory import remembered
from ..library.shelf import FACETS, Shelf
from .interpretation import Search
from .matches import Matches


def count_matches_by_facet(shelf: Shelf, search: Search) -> Facets:
    """Each count is the total that the search has with that value as a filter."""
    matches = search.matches

    def total(books: set[int]) -> int:
        repeats = matches.repeats_among(books).values()
        return sum(map(matches.by_book.__getitem__, books)) - sum(map(len, repeats))

    counts = count_by_facet(shelf, set(matches.by_book), total)
    forms = other_forms_of_names(shelf)
    rows = shelf.rows("authors_of_parts", books=list(matches.by_book))
    authors_of_parts = {forms.get(row["name"], row["name"]) for row in rows}
    for author in counts["author"]:
        if author["value"] in authors_of_parts:
            theirs = _scope_of_author(shelf, author["value"])
            books = sorted(matches.by_book.keys() & (theirs.books or ()))
            both = Scope(books, theirs.left_out | matches.scope.left_out)
            author["count"] = Matches(search.finder, search.query, both).total
    found = (author for author in counts["author"] if author["count"])
    counts["author"] = sorted(found, key=lambda author: -author["count"])
    return counts


@remembered
def _scope_of_author(shelf: Shelf, name: str) -> Scope:
    return chosen_scope(shelf, {"author": name})


def count_by_facet(shelf: Shelf, matched: set[int], total: Callable[[set[int]], int]) -> Facets:
    """`total` counts the hits in some of the books that matched, which are given by number."""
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

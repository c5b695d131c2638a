"""Find a query's terms among a passage's words. The index says only that they are there."""

from collections.abc import Collection, Sequence
from itertools import compress, count
from typing import NamedTuple

from ..library.passage_range import PassageRange
from ..library.shelf import Shelf
from .syntax import Term


class Occurrence(NamedTuple):
    first: int  # counted in words
    stop: int
    term: Term


def occurrences(words: Sequence[str], term: Term, forms: Collection[str] = ()) -> list[Occurrence]:
    *leading, last = term.words
    if term.prefix:
        ends = [index for index, word in enumerate(words) if word.startswith(last)]
    else:
        ends = list(compress(count(), map({last, *forms}.__contains__, words)))
    return [
        Occurrence(end - len(leading), end + 1, term)
        for end in ends
        if not leading or (end >= len(leading) and words[end - len(leading) : end] == leading)
    ]


def stretch_for(shelf: Shelf, passage_id: int, terms: Sequence[Term]) -> PassageRange:
    """A passage, and as much after it as a phrase that begins there could need."""
    needed = max(len(term.words) for term in terms) - 1
    after = min(needed, 1)
    while True:
        stretch = PassageRange.around(shelf, passage_id, after=after)
        if stretch.ends_book or len(stretch.words) - stretch.words_in_first >= needed:
            return stretch
        after *= 2

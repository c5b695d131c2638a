"""Find a query's terms among a passage's words. The index says only that they are there."""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import NamedTuple

from ..library.passage_range import PassageRange
from ..library.shelf import Shelf
from .forms import Form
from .syntax import Term


class Occurrence(NamedTuple):
    first: int  # counted in words
    stop: int
    term: Term


def occurrences(words: Sequence[str], term: Term, forms: Iterable[Form] = ()) -> list[Occurrence]:
    if term.prefix:
        *leading, start = term.words
        wanted = {(*leading, word) for word in words if word.startswith(start)}
    else:
        wanted = {term.words, *(form.words for form in forms)}
    lengths = sorted({len(each) for each in wanted}, reverse=True)
    found = []
    for first in compress(count(), map({each[0] for each in wanted}.__contains__, words)):
        for length in lengths:
            if (run := tuple(words[first : first + length])) in wanted:
                found.append(Occurrence(first, first + len(run), term))
                break
    return found


def range_for(shelf: Shelf, passage_id: int, terms: Iterable[Term]) -> PassageRange:
    """A passage, and as much after it as a phrase that begins there could need."""
    needed = max((len(term.words) for term in terms), default=1) - 1
    after = min(needed, 1)
    while True:
        text = PassageRange.around(shelf, passage_id, after=after)
        if not needed or text.ends_book or len(text.words) - text.words_in_first >= needed:
            return text
        after *= 2

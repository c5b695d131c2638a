"""Show the best part of a passage that a query matched."""

import re
from collections.abc import Mapping, Sequence

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.fold import Span, spans

from ..library.passage_range import Locator, PassageRange
from ..library.places import Place
from ..library.shelf import Shelf
from .forms import Form
from .occurrences import Occurrence, occurrences, range_for
from .syntax import Term

SNIPPET_WORDS = 40
LEAD_WORDS = 10
LONGEST_PLACE_SHOWN = 400  # characters
_SPACES = re.compile(r"\s{2,}|\n")
_CLOSING = re.compile(r"[.,;:!?’”»)。，！？」』]*")

Forms = Mapping[Term, Sequence[Form]]
Weights = Mapping[Term, float]


class Hit(Locator):
    snippet: str  # plain text
    highlights: list[tuple[int, int]]  # where the matched words are in the snippet


def make_hit(shelf: Shelf, passage_id: int, forms: Forms, weights: Weights) -> Hit:
    """A term that `weights` lacks has a weight of 1. With no terms, the start is shown."""
    text = range_for(shelf, passage_id, forms)
    own = text.words_in_first
    code = text.passages[0]["language"] or ""
    found: list[Occurrence] = []
    for term, others in forms.items():
        here = (form for form in others if code not in form.not_in)
        found += occurrences(text.words, term, here)
    found = sorted((at for at in found if at.first < own), key=lambda at: at[:2])
    if not text.words:
        return Hit(**text.locator(0, 0), snippet="", highlights=[])
    is_unspaced = UNSPACED.match(text.words[found[0].first if found else 0])
    width = SNIPPET_WORDS * (2 if is_unspaced else 1)
    best = _best_window(found, text.words, width - LEAD_WORDS, weights)
    best_first, best_stop = (best[0].first, max(at.stop for at in best)) if best else (0, 1)
    first = max(0, best_first - max(LEAD_WORDS, (width - best_stop + best_first) // 2))
    stop = min(len(text.words), max(first + width, best_stop))
    shown = [at for at in found if first <= at.first and at.stop <= stop]
    places = spans(text.text, stop)[:stop]
    snippet, highlights = _render(text, places, first, shown)
    place = text.locator(places[best_first][0], places[best_stop - 1][1])
    return Hit(**place, snippet=snippet, highlights=highlights)


def hit_at(shelf: Shelf, place: Place) -> Hit:
    """The first words of a cited place."""
    stop = place.start + LONGEST_PLACE_SHOWN
    stop = min(stop, place.stop if place.stop > place.start else place.book["characters"])
    text = PassageRange.covering(shelf, place.book["id"], place.start, stop)
    start, stop = place.start - text.start, stop - text.start
    inside = [span for span in text.spans if start <= span[0] and span[1] <= stop] or [
        (start, stop)
    ]
    end = with_closing_marks(text.text, inside[-1][1])
    is_whole = place.start < place.stop <= place.start + LONGEST_PLACE_SHOWN
    snippet = flowing(text, inside[0][0], end) + ("" if is_whole else "…")
    return Hit(**text.locator(inside[0][0], inside[-1][1]), snippet=snippet, highlights=[])


def flowing(text: PassageRange, start: int, end: int) -> str:
    """Plain text on one line, with the spaces at its ends kept."""
    return _SPACES.sub(" ", text.plain(start, end))


def with_closing_marks(text: str, end: int) -> int:
    closing = _CLOSING.match(text, end)
    return closing.end() if closing else end


def _best_window(
    found: list[Occurrence], words: list[str], width: int, weights: Weights
) -> list[Occurrence]:
    """The run of occurrences, within a width, whose different terms weigh the most.

    Of equals, it is the one with the most forms as typed, and then the shortest.
    """
    best: list[Occurrence] = []
    best_rank = (-1.0, 0, 0)
    for index, opening in enumerate(found):
        seen: set[tuple[str, ...]] = set()
        as_typed: set[tuple[str, ...]] = set()
        weight = 0.0
        for last, (first, stop, term) in enumerate(found[index : index + width], index):
            if seen and stop - opening.first > width:
                break
            if term.words not in seen:
                seen.add(term.words)
                weight += weights.get(term, 1)
            if tuple(words[first:stop]) == term.words:
                as_typed.add(term.words)
            if (rank := (round(weight, 6), len(as_typed), opening.first - stop)) > best_rank:
                best, best_rank = found[index : last + 1], rank
    return best


def _render(
    text: PassageRange, places: list[Span], first: int, shown: list[Occurrence]
) -> tuple[str, list[tuple[int, int]]]:
    snippet = "…" if first else ""
    position = places[first][0] if first else 0
    highlights = []
    for at in shown:
        start, end = max(position, places[at.first][0]), places[at.stop - 1][1]
        if end > position:
            snippet += flowing(text, position, start)
            matched = flowing(text, start, end)
            highlights.append((len(snippet), len(snippet) + len(matched)))
            snippet += matched
            position = end
    snippet += flowing(text, position, with_closing_marks(text.text, places[-1][1]))
    return snippet + ("…" if len(places) < len(text.words) else ""), highlights

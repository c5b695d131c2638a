"""Show the best part of a passage that a query matched."""

import re
from collections.abc import Collection, Mapping

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.fold import Span, spans

from ..library.passage_range import Locator, PassageRange
from ..library.shelf import Shelf
from .occurrences import Occurrence, occurrences, stretch_for
from .syntax import Term

SNIPPET_WORDS = 40
LEAD_WORDS = 10
_SPACES = re.compile(r"\s{2,}|\n")
_CLOSING = re.compile(r"[.,;:!?’”»)。，！？」』]*")

Forms = Mapping[Term, Collection[str]]


class Hit(Locator):
    snippet: str  # plain text
    highlights: list[tuple[int, int]]  # where the matched words are in the snippet


def make_hit(shelf: Shelf, passage_id: int, terms: Forms) -> Hit:
    stretch = stretch_for(shelf, passage_id, list(terms))
    own = stretch.words_in_first
    found = [at for term, forms in terms.items() for at in occurrences(stretch.words, term, forms)]
    found = sorted((at for at in found if at.first < own), key=lambda at: at[:2])
    width = SNIPPET_WORDS * (2 if UNSPACED.match(next(iter(terms)).words[0]) else 1)
    best = _densest(found, width - LEAD_WORDS) or [Occurrence(0, 1, next(iter(terms)))]
    first = max(0, best[0].first - max(LEAD_WORDS, (width - best[-1].stop + best[0].first) // 2))
    stop = min(len(stretch.words), max(first + width, *(at.stop for at in best)))
    shown = [at for at in found if first <= at.first and at.stop <= stop]
    places = spans(stretch.text, stop)[:stop]
    snippet, highlights = _render(stretch, places, first, shown)
    place = stretch.locator(places[best[0].first][0], places[best[-1].stop - 1][1])
    return Hit(**place, snippet=snippet, highlights=highlights)


def flowing(stretch: PassageRange, start: int, end: int) -> str:
    """Plain text on one line, with the spaces at its ends kept."""
    return _SPACES.sub(" ", stretch.plain(start, end))


def with_closing_marks(text: str, end: int) -> int:
    closing = _CLOSING.match(text, end)
    return closing.end() if closing else end


def _densest(found: list[Occurrence], width: int) -> list[Occurrence]:
    """The shortest run of occurrences, within a width, that shows the most different terms."""
    best: list[Occurrence] = []
    best_rank = (0, 0)
    for index, opening in enumerate(found):
        seen: set[Term] = set()
        for last, at in enumerate(found[index : index + width], index):
            if seen and at.stop - opening.first > width:
                break
            seen.add(at.term)
            if (rank := (len(seen), opening.first - at.stop)) > best_rank:
                best, best_rank = found[index : last + 1], rank
    return best


def _render(
    stretch: PassageRange, places: list[Span], first: int, shown: list[Occurrence]
) -> tuple[str, list[tuple[int, int]]]:
    snippet = "…" if first else ""
    position = places[first][0] if first else 0
    highlights = []
    for at in shown:
        start, end = max(position, places[at.first][0]), places[at.stop - 1][1]
        if end > position:
            snippet += flowing(stretch, position, start)
            matched = flowing(stretch, start, end)
            highlights.append((len(snippet), len(snippet) + len(matched)))
            snippet += matched
            position = end
    snippet += flowing(stretch, position, with_closing_marks(stretch.text, places[-1][1]))
    return snippet + ("…" if len(places) < len(stretch.words) else ""), highlights

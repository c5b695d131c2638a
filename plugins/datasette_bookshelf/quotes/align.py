"""Lay a quotation's pieces along a source. This says where they fit, not if they are true."""

from collections.abc import Iterator, Sequence
from itertools import islice, repeat

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from bookshelf_build.language.spellings import other_spellings

from .quotation import MAX_ELLIPSIS_WORDS, Quotation
from .wording import Range

Placement = list[Range]  # the source's words for each piece

# Lower than the similarity that a verdict needs, since spelling is not yet told from error.
MIN_RESEMBLANCE = 45
MAX_PLACES = 30
MAX_WORDS_PLACED = 1000
MAX_EDGE_SHIFT = 16  # words
EDGE_SHIFT_SHARE = 1 / 3  # of a piece's words
# An allowance is in whole words, and here a contraction is two.
PARTS_PER_WORD = 1.25
SPARE_PARTS = 2


class Aligner:
    """Each distinct word becomes one character, so that string algorithms work on words."""

    def __init__(self, quotation: Quotation, code: str) -> None:
        self.letters: dict[str, str] = {}
        for word in quotation.words:
            if word not in self.letters:
                spellings = [*other_spellings(word, code), word]
                self.letters |= dict.fromkeys(spellings, chr(len(self.letters) + 1))
        self.pieces = [self._encode(piece) for piece in quotation.piece_words]
        self.allowances = [sum(edit.most_words for edit in gap) for gap in quotation.gaps]

    def placements(self, words: Sequence[str]) -> list[Placement]:
        """Each way that the pieces fit these words, grown from a place of the longest piece."""
        source = self._encode(words)
        anchor = max(range(len(self.pieces)), key=lambda index: len(self.pieces[index]))
        piece = self.pieces[anchor]
        most = max(1, min(MAX_PLACES, MAX_WORDS_PLACED // sum(map(len, self.pieces))))
        places = list(islice(_exact_places(piece, source), most))
        if not places and (near := _resembling(piece, source)):
            places = [near]
        found = [self._grow(source, anchor, place) for place in places]
        # A wider placement could step over the negation that the tightest one would reveal.
        return [wide for wide in found if not any(_encloses(wide, other) for other in found)]

    def _grow(self, source: str, anchor: int, place: Range) -> Placement:
        placed = [place]
        for index in range(anchor + 1, len(self.pieces)):
            piece, allowance, start = self.pieces[index], self.allowances[index], placed[-1][1]
            ahead = source[start : start + _furthest(piece, allowance)]
            first, stop = _nearest(piece, ahead, allowance)
            placed.append((start + first, start + stop))
        for index in reversed(range(anchor)):
            piece, allowance, end = self.pieces[index], self.allowances[index + 1], placed[0][0]
            behind = source[max(0, end - _furthest(piece, allowance)) : end]
            first, stop = _nearest(piece[::-1], behind[::-1], allowance)
            placed.insert(0, (end - stop, end - first))
        return placed

    def _encode(self, words: Sequence[str]) -> str:
        return "".join(map(self.letters.get, words, repeat("\0")))


def _exact_places(piece: str, source: str) -> Iterator[Range]:
    first = source.find(piece)
    while first >= 0:
        yield first, first + len(piece)
        first = source.find(piece, first + 1)


def _furthest(piece: str, allowance: int) -> int:
    return len(piece) + allowance + MAX_ELLIPSIS_WORDS


def _nearest(piece: str, source: str, allowance: int) -> Range:
    """The first fit within the allowance, else a little past it, else nowhere."""
    allowed = len(piece) + int(allowance * PARTS_PER_WORD) + SPARE_PARTS
    for window in (source[:allowed], source):
        if place := next(_exact_places(piece, window), None) or _resembling(piece, window):
            return place
    return 0, 0


def _resembling(piece: str, source: str) -> Range | None:
    """The run of the source that is fewest edits from the piece, and most like it in its ends."""
    rough = fuzz.partial_ratio_alignment(piece, source, score_cutoff=MIN_RESEMBLANCE)
    if rough is None or not source:
        return None

    def cost(place: Range) -> tuple[int, int, int]:
        run = source[slice(*place)]
        wrong_ends = (run[:1] != piece[0]) + (run[-1:] != piece[-1])
        # With both ends right, the longer run is the more similar.
        length = abs(len(run) - len(piece)) if wrong_ends else -len(run)
        return Levenshtein.distance(piece, run), wrong_ends, length

    slack = min(MAX_EDGE_SHIFT, int(len(piece) * EDGE_SHIFT_SHARE) + 1)
    shifts = sorted(range(-slack, slack + 1), key=abs)
    best = rough.dest_start, rough.dest_end
    while True:
        first, stop = best
        nearby = [(first + a, stop + b) for s in shifts for a, b in ((s, 0), (0, s), (s, s))]
        better = min((run for run in nearby if 0 <= run[0] < run[1] <= len(source)), key=cost)
        if better == best:
            return best
        best = better


def _encloses(wide: Placement, other: Placement) -> bool:
    outer, inner = (wide[0][0], wide[-1][1]), (other[0][0], other[-1][1])
    complete = all(first < stop for first, stop in other)
    return complete and outer != inner and outer[0] <= inner[0] and inner[1] <= outer[1]

"""The verdict on a quotation at one place in a source."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from .align import Placement
from .compare import Comparison
from .cuts import negation_after, negation_before, splits_number
from .difference import VERDICTS, Difference, Kind, Verdict
from .gaps import hidden_after, hidden_before, judge_gap
from .quotation import MIN_SIMILARITY, Quotation
from .source import Source
from .spelling import Speller
from .wording import Range

# More brackets than this are not harmless if they hold more words than are quoted.
FEW_BRACKETS = 2


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    similarity: float
    differences: list[Difference]
    source: Source
    place: Range  # all of the source that the quotation covers
    pieces: list[tuple[Comparison, Range]]  # each piece of the quotation, and where it is

    @property
    def rank(self) -> tuple[int, float, int]:
        """Lower is better. Among equals, the one that leaves least out."""
        left_out = sum(len(difference.source) for difference in self.differences)
        return VERDICTS.index(self.verdict), -self.similarity, left_out

    @cached_property
    def distance(self) -> int:
        """The edit distance in words. A respelling counts as the words that were typed for it."""
        return sum(
            self._words_typed(each) if each.kind == "spelling" else each.words
            for each in self.differences
        )

    def _words_typed(self, difference: Difference) -> int:
        return sum(
            piece.word_at(difference.end - piece.offset)
            - piece.word_at(difference.start - piece.offset)
            for piece in (comparison.piece for comparison, _ in self.pieces)
        )

    @property
    def agreeing_words(self) -> list[str]:
        """The folded words that the quotation has right, with a contraction as one."""
        return [
            comparison.piece.words[index]
            for comparison, place in self.pieces
            for same in comparison.shared(place)
            for index in range(*same.quoted)
            if not comparison.piece.is_glued(index)
        ]


def judge(quotation: Quotation, source: Source, rough: Placement, speller: Speller) -> Judgement:
    """Compare each piece near its rough place, then judge what is left out between and around."""
    comparisons = [Comparison(piece, source, speller) for piece in quotation.pieces]
    places: Placement = []
    differences: list[Difference] = []
    limits = [first for first, _ in rough[1:]] + [len(source.words)]
    for comparison, place, limit in zip(comparisons, rough, limits, strict=True):
        place, found = comparison.differences_near(place, (places[-1][1] if places else 0, limit))
        places.append(place)
        differences += found
    words = max(
        sum(piece.whole_words(0, len(piece.words)) for piece in quotation.pieces),
        sum(source.whole_words(*place) for place in places),
    )
    wrong = sum(each.words for each in differences if each.verdict == "distorted")
    whole = places[0][0], places[-1][1]
    pieces = list(zip(comparisons, places, strict=True))
    if 1 - wrong / words < MIN_SIMILARITY:
        return Judgement("not_found", 0, differences, source, whole, pieces)

    in_gaps, whole = _judge_gaps(quotation, source, places)
    differences += in_gaps
    if not wrong:
        differences += _judge_ends(quotation, source, whole)
    differences.sort(key=lambda difference: (difference.start, difference.end))
    distance = sum(difference.words for difference in differences)
    similarity = 1 - distance / (words + sum(difference.words for difference in in_gaps))
    verdict = max((each.verdict for each in differences), key=VERDICTS.index, default=VERDICTS[0])
    return Judgement(verdict, round(max(similarity, 0), 4), differences, source, whole, pieces)


def _judge_gaps(
    quotation: Quotation, source: Source, places: Placement
) -> tuple[list[Difference], Range]:
    """The differences in the gaps, and all the source that the quotation covers."""
    gaps, first, stop = quotation.gaps, places[0][0], places[-1][1]
    hidden = [
        hidden_before(gaps[0], source, first) if gaps[0] else (first, first),
        *((left[1], max(left[1], right[0])) for left, right in pairwise(places)),
        hidden_after(gaps[-1], source, stop) if gaps[-1] else (stop, stop),
    ]
    judged = [judge_gap(gap, source, each) for gap, each in zip(gaps, hidden, strict=True)]
    found = [difference for difference in judged if difference]
    if _is_mostly_brackets(quotation):
        found = [
            each._replace(kind="reworded") if each.kind == "bracket" else each for each in found
        ]
    return found, (hidden[0][0], hidden[-1][1])


def _is_mostly_brackets(quotation: Quotation) -> bool:
    """Enough brackets around a few small words could make any book say anything."""
    sizes = [len(edit.written.words) for gap in quotation.gaps for edit in gap if edit.inside]
    return len(sizes) > FEW_BRACKETS and sum(sizes) > quotation.length


def _judge_ends(quotation: Quotation, source: Source, whole: Range) -> Iterator[Difference]:
    """A quotation may not start or stop beside a negation of its clause, or inside a number."""
    (first, stop), (start, end) = whole, quotation.extent
    sides = [
        (start, negation_before(source, first), first, (first - 1, first)),
        (end, negation_after(source, stop), stop, (stop, stop + 1)),
    ]
    for position, negation, edge, neighbour in sides:
        if negation or splits_number(source, edge):
            kind: Kind = "beside negation" if negation else "number"
            yield Difference(kind, position, position, source.shown(*negation or neighbour), 0)

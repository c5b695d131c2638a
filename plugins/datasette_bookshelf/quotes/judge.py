"""The verdict on a quotation at one place in a source."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from .align import Placement, Range
from .compare import Comparison
from .difference import HONEST, Difference
from .editing import Editing
from .quotation import Quotation
from .spelling import Speller
from .wording import Wording

MIN_SIMILARITY = 0.75

Verdict = Literal["exact", "close", "edited", "distorted", "not_found"]
VERDICTS: tuple[Verdict, ...] = ("exact", "close", "edited", "distorted", "not_found")
CONFIRMED = VERDICTS[:2]


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    similarity: float
    differences: list[Difference]
    source: Wording
    place: Range

    @property
    def rank(self) -> tuple[int, float, int]:
        """Lower is better. Among equals, the one that leaves least out."""
        left_out = sum(len(difference.source) for difference in self.differences)
        return VERDICTS.index(self.verdict), -self.similarity, left_out


def judge(quotation: Quotation, source: Wording, rough: Placement, speller: Speller) -> Judgement:
    places: Placement = []
    in_pieces: list[Difference] = []
    limits = [first for first, _ in rough[1:]] + [len(source.words)]
    for piece, place, limit in zip(quotation.pieces, rough, limits, strict=True):
        bounds = (places[-1][1] if places else 0, limit)
        place, found = Comparison(piece, source, speller).best(place, bounds)
        places.append(place)
        in_pieces += found
    in_gaps, whole = _judge_gaps(quotation, places, Editing(source, speller.language))

    words = max(
        sum(piece.whole_words(0, len(piece.words)) for piece in quotation.pieces),
        sum(source.whole_words(*place) for place in places),
    )
    differences = sorted(in_pieces + in_gaps, key=lambda difference: difference.start)
    distance = sum(difference.words for difference in differences)
    similarity = 1 - distance / (words + sum(difference.words for difference in in_gaps))
    wrong = sum(difference.words for difference in in_pieces if difference.kind not in HONEST)
    if _is_mostly_brackets(quotation):
        differences = [
            d._replace(kind="too long") if d.kind == "bracket" else d for d in differences
        ]
    kinds = {difference.kind for difference in differences}
    verdict: Verdict = "close" if "spelling" in kinds else "exact"
    if kinds - HONEST:
        verdict = "distorted" if 1 - wrong / words >= MIN_SIMILARITY else "not_found"
    return Judgement(verdict, round(max(similarity, 0), 4), differences, source, whole)


def _is_mostly_brackets(quotation: Quotation) -> bool:
    """Enough brackets around a few small words could make any book say anything."""
    brackets = [edit.inside.words for gap in quotation.gaps for edit in gap if edit.inside]
    return len(brackets) > 2 and sum(map(len, brackets)) > quotation.length


def _judge_gaps(
    quotation: Quotation, places: Placement, editing: Editing
) -> tuple[list[Difference], Range]:
    """What is said of each gap, and all the source that the quotation covers."""
    opening = editing.before(quotation.gaps[0], places[0][0]) if quotation.gaps[0] else None
    closing = editing.after(quotation.gaps[-1], places[-1][1]) if quotation.gaps[-1] else None
    between = [(left[1], max(left[1], right[0])) for left, right in pairwise(places)]
    judged = [
        editing.judge(gap, hidden, at_edge=index in (0, len(places)))
        for index, (gap, hidden) in enumerate(
            zip(quotation.gaps, [opening, *between, closing], strict=True)
        )
        if hidden
    ]
    whole = (opening or places[0])[0], (closing or places[-1])[1]
    return [difference for difference in judged if difference], whole

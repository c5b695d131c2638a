"""What to ask the index, to find the few passages where a quotation could be."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bookshelf_build.text.index import LONGEST_PHRASE, phrase, phrase_forms

Counts = Mapping[str, int]  # how many passages hold each word that the library has
Words = Sequence[str]

SHORT_QUOTATION_WORDS = 8
ANCHOR_WORDS = 5
MAX_ANCHORS = 4
MAX_WHOLE_PHRASE_WORDS = 40
QUICK_CLUES = 5
MAX_RANKED_RUNS = 48
WEIGHT_OF_NEIGHBOURS = 0.5  # of the clues in the passages on either side
# A pair of words says too little if both are in more passages than this.
COMMON_WORD_PASSAGES = 300


def anchors(pieces: Sequence[Words], counts: Counts, length: int = ANCHOR_WORDS) -> list[str]:
    """Each piece's rarest few words in a row, rarest first. A true quotation has them all."""
    runs = [
        min(runs_of(piece, length), key=lambda run: _commonness(run, counts)) for piece in pieces
    ]
    runs.sort(key=lambda run: (-len(run), _commonness(run, counts)))
    return [" OR ".join(phrase_forms(run)) for run in runs[:MAX_ANCHORS]]


def narrower_anchors(pieces: Sequence[Words], counts: Counts) -> list[str]:
    """For when the anchors are in very many passages: all the words, then the longest anchor."""
    whole = " AND ".join(phrase(piece[:MAX_WHOLE_PHRASE_WORDS]) for piece in pieces[:MAX_ANCHORS])
    return [whole, anchors(pieces, counts, LONGEST_PHRASE)[0]]


def quick_clues(pieces: Sequence[Words], counts: Counts) -> list[str]:
    """A few rare runs that share no word, so that a wrong word spoils only one of them."""
    is_short = sum(map(len, pieces)) < SHORT_QUOTATION_WORDS
    runs = []
    for number, piece in enumerate(pieces):
        each = [counts.get(word, 0) for word in piece]
        for first in range(max(1, len(piece) - 1)):
            is_common = not is_short and min(each[first : first + 2]) > COMMON_WORD_PASSAGES
            stop = first + (3 if is_common else 2)
            if rarest := min(each[first:stop]):
                runs.append((rarest, sum(each[first:stop]), number, first, stop))
    clues: list[str] = []
    used: set[tuple[int, int]] = set()
    for *_, number, first, stop in sorted(runs):
        positions = {(number, index) for index in range(first, stop)}
        if not positions & used:
            clues.append(phrase(pieces[number][first:stop]))
            used |= positions
        if len(clues) == QUICK_CLUES:
            break
    return [*clues, *(_with_one_word_wrong(max(pieces, key=len)) if is_short else ())]


def every_run(pieces: Sequence[Words], counts: Counts, too_common: float) -> list[str]:
    """Pairs and triples of words. With a quarter of the words wrong, some are still whole."""
    runs = {
        tuple(run): None
        for piece in pieces
        for run in [*runs_of(piece, 2), *runs_of(piece, 3)]
        if all(word in counts for word in run)
        and (len(run) > 2 or _commonness(run, counts)[0] <= too_common)
    }
    rarest = sorted(runs, key=lambda run: _commonness(run, counts))
    return [phrase(run) for run in rarest[:MAX_RANKED_RUNS]]


def vote(found: Iterable[Sequence[int]]) -> dict[int, float]:
    """Score passages by the clues in and beside them. A clue found in few counts for more."""
    own: dict[int, float] = defaultdict(float)
    for ids in found:
        weight = 1 / math.log(len(ids) + 2)
        for passage_id in ids:
            own[passage_id] += weight
    return {
        each: score + WEIGHT_OF_NEIGHBOURS * (own.get(each - 1, 0) + own.get(each + 1, 0))
        for each, score in own.items()
    }


def runs_of(words: Words, length: int) -> list[Words]:
    """Each run of this many words, or all the words if they are fewer."""
    return [words[first : first + length] for first in range(max(1, len(words) - length + 1))]


def _commonness(run: Words, counts: Counts) -> tuple[int, int]:
    each = [counts.get(word, 0) for word in run]
    return min(each), sum(each)


def _with_one_word_wrong(words: Words) -> Iterator[str]:
    for index in range(len(words) if len(words) > 2 else 0):
        sides = [phrase(side) for side in (words[:index], words[index + 1 :]) if side]
        yield f"NEAR({' '.join(sides)}, 2)"

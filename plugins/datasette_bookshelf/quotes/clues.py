"""What to ask the index, to find the few passages where a quotation could be."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bookshelf_build.text.index import phrase, phrase_forms

from ..search.matching import any_of
from ..search.vocabulary import one_edit_away
from .spelling import MIN_TYPO_LETTERS, variants

Counts = Mapping[str, int]  # how many passages hold each word that the library has
Words = Sequence[str]

ANCHOR_WORDS = 5
MAX_ANCHORS = 4
CLUES_PER_ROUND = 5
MAX_ROUNDS = 5
SHORT_QUOTATION = 8
COMMON = 300
MAX_WORD_LETTERS = 30


def anchors(pieces: Sequence[Words], counts: Counts) -> list[str]:
    """Each piece's rarest few words in a row, rarest first. A true quotation has them all."""
    runs = [
        min(_runs(piece, ANCHOR_WORDS), key=lambda run: _commonness(run, counts))
        for piece in pieces
    ]
    runs.sort(key=lambda run: (-len(run), _commonness(run, counts)))
    return [any_of(phrase_forms(run)) for run in runs[:MAX_ANCHORS]]


def rounds_of_clues(pieces: Sequence[Words], counts: Counts) -> Iterator[list[str]]:
    """Short runs, rarest first. With a quarter of the words wrong, half the pairs are whole."""
    short = sum(map(len, pieces)) < SHORT_QUOTATION
    runs = []
    for number, piece in enumerate(pieces):
        for index, run in enumerate(_runs(piece, 2)):
            if not short and min(counts.get(word, 0) for word in run) > COMMON:
                run = piece[index : index + 3]
            if all(word in counts for word in run):
                runs.append((run, {(number, index + shift) for shift in range(len(run))}))
    clues: dict[str, None] = {}
    used: set[tuple[int, int]] = set()
    for run, positions in sorted(runs, key=lambda each: _commonness(each[0], counts)):
        if short or not positions & used:
            clues[phrase(run)] = None
            used |= positions
    if short:
        yield [*clues, *_with_one_word_wrong(max(pieces, key=len))]
        return
    for first in range(0, min(len(clues), CLUES_PER_ROUND * MAX_ROUNDS), CLUES_PER_ROUND):
        yield list(clues)[first : first + CLUES_PER_ROUND]


def respellings(piece: Words, counts: Counts) -> list[dict[tuple[str, ...], int]]:
    """For each word, what else the source may have there, and how many words that stands for."""
    choices = []
    for index, word in enumerate(piece):
        others = set(variants(word))
        if word not in counts and MIN_TYPO_LETTERS - 1 <= len(word) <= MAX_WORD_LETTERS:
            others |= one_edit_away(word)
        choice: dict[tuple[str, ...], int] = {(other,): 1 for other in [word, *sorted(others)]}
        choice |= {
            ("".join(piece[index : index + n]),): n for n in (3, 2) if piece[index + n - 1 :]
        }
        choice |= {
            (word[:cut], word[cut:]): 1 for cut in range(1, min(len(word), MAX_WORD_LETTERS))
        }
        choices.append(choice)
    return choices


def vote(found: Sequence[Sequence[int]]) -> dict[int, float]:
    """Score passages by the clues in and beside them. A clue found in few counts for more."""
    own: dict[int, float] = defaultdict(float)
    for ids in found:
        weight = 1 / math.log(len(ids) + 2)
        for passage_id in ids:
            own[passage_id] += weight
    return {
        passage_id: score + (own.get(passage_id - 1, 0) + own.get(passage_id + 1, 0)) / 2
        for passage_id, score in own.items()
    }


def _runs(words: Words, length: int) -> list[Words]:
    return [words[first : first + length] for first in range(max(1, len(words) - length + 1))]


def _commonness(run: Words, counts: Counts) -> tuple[int, int]:
    each = [counts.get(word, 0) for word in run]
    return min(each), sum(each)


def _with_one_word_wrong(words: Words) -> Iterator[str]:
    for index in range(len(words) if len(words) > 2 else 0):
        sides = [phrase(side) for side in (words[:index], words[index + 1 :]) if side]
        yield f"NEAR({' '.join(sides)}, 2)"

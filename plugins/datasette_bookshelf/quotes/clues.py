"""What to ask the index, to find the few passages where a quotation could be.

The clues of one list share no word of the quotation, so one difference spoils only one of them.
A place that lacks three of them therefore has at least three differences.
"""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from bookshelf_build.text.index import LONGEST_PHRASE, maybe_broken, phrase

Counts = Mapping[str, int]  # how many passages hold each word that the library has
Words = Sequence[str]

# Looking up one more word takes about as long as reading this many passages.
FEW_PASSAGES = 5
MAX_WORDS_TOGETHER = 3
MAX_PHRASE_WORDS = 5
MAX_WHOLE_PIECES = 4
MAX_WORDS_FROM_RAREST = 6  # so that a clue seldom runs over the end of a passage
BITS_FOR_A_NEIGHBOUR = 6  # what a word adds to a phrase, however common it is
MAX_WORDS_BETWEEN = 2  # in place of one wrong word
ENTRIES_PER_SKIP = 60  # the index can skip to a passage in the time that it reads so many


class Clue(NamedTuple):
    expression: str
    cost: int  # about how many entries of the index it reads
    differences: int = 1  # the fewest that a place without it has


def in_parts(pieces: Sequence[Words], counts: Counts, number: int) -> list[Clue]:
    """A clue from each of so many equally telling parts of the quotation, the cheapest first."""
    # The commonest of its words is taken to be in every passage, which saves counting those.
    passages = max(counts.values(), default=1)
    bits = {
        word: math.log2(passages / each) + BITS_FOR_A_NEIGHBOUR for word, each in counts.items()
    }
    found = [_clue(part, counts, bits, passages) for part in _parts(pieces, bits, number)]
    return sorted(found, key=lambda clue: clue.cost)


def whole_pieces(pieces: Sequence[Words], counts: Counts) -> list[Clue]:
    """The rarest pieces, even where one runs over the end of a passage."""
    runs = [
        min(runs_of(piece, LONGEST_PHRASE), key=lambda run: _cost(run, counts)) for piece in pieces
    ]
    found = [Clue(_even_if_broken(run), _cost(run, counts)) for run in runs]
    return sorted(found, key=lambda clue: clue.cost)[:MAX_WHOLE_PIECES]


def rarest_words(words: Words, counts: Counts) -> list[Clue]:
    """Single words, which no aside or dropped word spoils, the rarest first."""
    times = Counter(word for word in words if word in counts)
    rarest = sorted(times, key=counts.__getitem__)
    return [Clue(phrase([word]), counts[word], times[word]) for word in rarest]


def all_but_one_word(words: Words, counts: Counts, are_common: Callable[[Words], bool]) -> Clue:
    """For a quotation that is too short to divide. Chance would give a rest of common words."""
    forms, cost = [], 0
    for index in range(len(words)):
        before, after = words[:index], words[index + 1 :]
        rest = [*before, *after]
        if counts.keys() >= set(rest) and not are_common(rest):
            sides = " ".join(phrase(side) for side in (before, after) if side)
            forms.append(f"NEAR({sides}, {MAX_WORDS_BETWEEN})")
            cost += _cost(rest, counts)
    return Clue(" OR ".join(forms) or phrase([]), cost, differences=2)


def phrase_clue(words: Words, counts: Counts) -> Clue:
    return Clue(phrase(words), _cost(words, counts))


def cheapest(found: Iterable[Clue], total_cost: int) -> list[Clue]:
    """As many of the clues as can be had for this cost."""
    ordered = sorted(found, key=lambda clue: clue.cost)
    return ordered[: bisect_right(list(accumulate(clue.cost for clue in ordered)), total_cost)]


def runs_of(words: Words, length: int) -> list[Words]:
    """Each run of this many words, or all the words if they are fewer."""
    return [words[first : first + length] for first in range(max(1, len(words) - length + 1))]


def _even_if_broken(words: Words) -> str:
    return f"{phrase(words)} OR {maybe_broken(words)}" if words[1:] else phrase(words)


def _cost(words: Words, counts: Counts) -> int:
    each = [counts[word] for word in words]
    return min(sum(each), min(each) * ENTRIES_PER_SKIP * len(each))


def _parts(pieces: Sequence[Words], bits: Mapping[str, float], number: int) -> Iterator[Words]:
    """Runs of about equal bits. Of one that spans a cut, only the most telling side is given."""

    def weight(words: Words) -> float:
        return sum(bits.get(word, 0) for word in words)

    bits_left = sum(map(weight, pieces))
    words_left = sum(word in bits for piece in pieces for word in piece)
    number = min(number, words_left)
    sides: list[list[str]] = []
    taken = 0.0
    for piece in pieces:
        sides.append([])
        for word in piece:
            if word in bits:
                is_full = taken + bits[word] / 2 > bits_left / number or words_left < number
                if taken and is_full and number > 1:
                    yield max(sides, key=weight)
                    sides, taken, bits_left, number = [[]], 0, bits_left - taken, number - 1
                taken += bits[word]
                words_left -= 1
            sides[-1].append(word)
    if taken:
        yield max(sides, key=weight)


def _clue(part: Words, counts: Counts, bits: Mapping[str, float], passages: int) -> Clue:
    """A part's rarest words in any order or, if too many passages would have them, a phrase."""
    middle = part.index(min(filter(counts.__contains__, part), key=counts.__getitem__))
    near = part[max(0, middle - MAX_WORDS_FROM_RAREST) : middle + MAX_WORDS_FROM_RAREST + 1]
    rarest = sorted(counts.keys() & near, key=lambda word: (counts[word], word))
    expected = float(passages)
    for number, word in enumerate(rarest[:MAX_WORDS_TOGETHER], 1):
        expected *= counts[word] / passages
        if round(expected) <= FEW_PASSAGES:
            chosen = rarest[:number]
            return Clue(" AND ".join(phrase([each]) for each in chosen), _cost(chosen, counts))
    known = [list(run) for is_known, run in groupby(near, counts.__contains__) if is_known]
    runs = [run for words in known for run in runs_of(words, MAX_PHRASE_WORDS)]
    return phrase_clue(max(runs, key=lambda run: sum(bits[word] for word in run)), counts)

"""Spend a budget of tokens on the best passages, or on the best of their sentences.

An excerpt is always one unbroken piece of one chapter.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bookshelf_build.text.fold import words
from bookshelf_build.text.format import PASSAGES_PER_BOOK
from bookshelf_build.text.tokens import count_tokens

from ..library.facets import works_of_copies
from ..library.shelf import Shelf
from .sentences import Sentence

SHORTEST_EXCERPT = 240  # characters. Less makes little sense, and costs less than its locator.
MOST_MISFITS = 10  # sentences that did not fit, after which the budget counts as spent
WORDS_OF_A_REPEAT = 12
MOST_CHARACTERS_PER_TOKEN = 8  # prose has about 4, so a longer passage is not worth counting


class Excerpt(NamedTuple):
    first_passage: int
    last_passage: int
    start: int  # characters of the book
    text: str
    tokens: int


class Collector:
    """Takes text while it fits, but none that it has taken from another copy of the same work."""

    def __init__(self, shelf: Shelf, budget: int) -> None:
        self.shelf, self.left = shelf, budget
        self.excerpts: list[Excerpt] = []
        self._works = works_of_copies(shelf)
        self._taken_from: dict[str, dict[tuple[str, ...], int]] = defaultdict(dict)

    def add_passages(self, ids: Sequence[int]) -> None:
        rows = {row["id"]: row for row in self.shelf.rows("passage_texts", ids=list(ids))}
        for row in map(rows.__getitem__, ids):
            if len(row["text"]) > MOST_CHARACTERS_PER_TOKEN * self.left:
                continue
            excerpt = _excerpt([Sentence(row["id"], row["start"], row["text"], 0)])
            if excerpt.tokens <= self.left and self._claim(row["id"], excerpt.text):
                self._keep(excerpt)

    def add_sentences(self, runs: Sequence[Sequence[Sentence]]) -> None:
        """The best first, each with its surroundings. Those that meet become one excerpt."""
        chosen: list[set[int]] = [set() for _ in runs]
        places = [(number, at) for number, run in enumerate(runs) for at in range(len(run))]
        left, misfits = self.left, 0
        for number, at in sorted(places, key=lambda place: -runs[place[0]][place[1]].score):
            run = runs[number]
            new = [
                index for index in _widened(run, at, chosen[number]) if index not in chosen[number]
            ]
            text = "".join(run[index].text for index in new)
            if (tokens := count_tokens(text)) > left:
                if (misfits := misfits + 1) > MOST_MISFITS:
                    break
            elif self._claim(run[at].passage_id, text):
                chosen[number].update(new)
                left -= tokens
        pieces = [piece for each in zip(runs, chosen, strict=True) for piece in _unbroken(*each)]
        pieces.sort(key=lambda piece: -max(sentence.score for sentence in piece))
        for excerpt in map(_excerpt, pieces):
            if excerpt.tokens <= self.left:
                self._keep(excerpt)

    def _keep(self, excerpt: Excerpt) -> None:
        self.excerpts.append(excerpt)
        self.left -= excerpt.tokens

    def _claim(self, passage_id: int, text: str) -> bool:
        """Note the text as taken, unless another copy has given some of it already."""
        number = passage_id // PASSAGES_PER_BOOK
        if number not in self._works:
            return True
        taken, folded = self._taken_from[self._works[number]], words(text)
        runs = list(zip(*(folded[start:] for start in range(WORDS_OF_A_REPEAT)), strict=False))
        if any(taken.get(run, number) != number for run in runs):
            return False
        taken |= dict.fromkeys(runs, number)
        return True


def _widened(run: Sequence[Sentence], at: int, chosen: set[int]) -> range:
    """A sentence that joins an excerpt needs no more. Any other gets its better neighbours."""
    first = last = at
    length = len(run[at].text)
    while length < SHORTEST_EXCERPT and chosen.isdisjoint((first - 1, last + 1)):
        sides = [index for index in (last + 1, first - 1) if 0 <= index < len(run)]
        if not sides:
            break
        added = max(sides, key=lambda index: run[index].score)
        first, last, length = min(first, added), max(last, added), length + len(run[added].text)
    return range(first, last + 1)


def _unbroken(run: Sequence[Sentence], chosen: set[int]) -> Iterator[list[Sentence]]:
    for is_chosen, indexes in groupby(range(len(run)), chosen.__contains__):
        if is_chosen:
            yield [run[index] for index in indexes]


def _excerpt(sentences: Sequence[Sentence]) -> Excerpt:
    first, last = sentences[0], sentences[-1]
    whole = "".join(sentence.text for sentence in sentences).rstrip()
    text = whole.lstrip()
    start = first.start + len(whole) - len(text)
    return Excerpt(first.passage_id, last.passage_id, start, text, count_tokens(text))

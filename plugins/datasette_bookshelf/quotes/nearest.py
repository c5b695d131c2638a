"""Find the passages that a half-remembered line may be a memory of. They confirm nothing."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from bookshelf_build.text.fold import words
from bookshelf_build.text.index import phrase
from bookshelf_build.text.stems import stems

from ..library.passage_range import PassageRange
from .chance import Chance
from .clues import Clue, cheapest, phrase_clue, runs_of
from .grammar import grammar_of
from .source import Source
from .wording import Range

MAX_NEAREST = 3
MAX_WORDS = 60  # of the quotation, as a memory is short
MAX_KEY_WORDS = 7
MAX_RUNS = 12
FEW_WORDS = 4
MAX_PASSAGES_READ = 80
MAX_PASSAGES_LISTED = 20_000  # a clue that more have tells little
MAX_COST = 6_000_000  # of all the clues: in a large library, the commonest words are not asked for
COST_OF_ANY_FORM = 6  # times that of the word itself, as the index must first merge its forms
KEY_WORD_BITS = 1.5  # a commoner word is not searched for
KEY_WORDS_APART = 10
MIN_ROOT_LETTERS = 4
# A window of the book is scored in bits: the rarity of each remembered word that it has, and more
# for each pair that it has in order, less a little for each word by which it is longer.
BITS_FOR_A_PAIR = 1.5
BITS_FOR_AN_EXTRA_WORD = 0.2
SHARE_FOR_ANOTHER_FORM = 0.8
MIN_SHARE_OF_BITS = 0.35
MIN_SHARE_FOR_ONE_KEY_WORD = 0.6
# The best window may fall this far short of what chance would give, and the others short of it.
BITS_BELOW_CHANCE = 1
BITS_BELOW_BEST = 4
WINDOW_MARGIN_WORDS = 6
SENTENCE_REACH_WORDS = 20


class _Window(NamedTuple):
    score: float
    passage_id: int
    place: Range  # among the passage's words


def nearest_places(chance: Chance, remembered: Sequence[str]) -> list[tuple[Source, Range]]:
    """Up to three places, best first, that have the rarer of these words close together."""
    memory = _Memory(chance, remembered[:MAX_WORDS])
    shelf = chance.index.shelf
    passage_ids = _likeliest(chance, memory.clues())
    windows = [
        window
        for row in shelf.rows("quotation_shortlist", ids=passage_ids, neighbours=0)
        if (window := memory.best_window(row["id"], words(row["text"])))
    ]
    best = max((window.score for window in windows), default=0)
    if best < math.log2(chance.passages(searched=True)) - BITS_BELOW_CHANCE:
        return []
    windows = [window for window in windows if window.score >= best - BITS_BELOW_BEST]
    places: dict[tuple[str, ...], tuple[Source, Range]] = {}
    for window in sorted(windows, key=lambda each: (-each.score, each.passage_id)):
        source, place = _in_context(PassageRange.around(shelf, window.passage_id, 1, 1), window)
        places.setdefault(tuple(source.words[slice(*place)]), (source, place))  # not each edition
        if len(places) == MAX_NEAREST:
            break
    return list(places.values())


def _likeliest(chance: Chance, clues: list[Clue]) -> list[int]:
    """The passages that have the most clues, and the rarest."""
    asked = [clue.expression for clue in cheapest(clues, MAX_COST)]
    bits: dict[int, float] = defaultdict(float)
    for passage_ids in chance.index.matching(asked, MAX_PASSAGES_LISTED):
        if 0 < len(passage_ids) < MAX_PASSAGES_LISTED:
            rarity = math.log2(1 + chance.passages() / len(passage_ids))
            for passage_id in passage_ids:
                bits[passage_id] += rarity
    return heapq.nlargest(MAX_PASSAGES_READ, bits, key=bits.__getitem__)


def _in_context(passages: PassageRange, window: _Window) -> tuple[Source, Range]:
    source = Source(passages)
    own = next(each for each in passages.passages if each["id"] == window.passage_id)
    shift = source.word_at(own["start"] - passages.start)
    first, stop = (shift + index for index in window.place)
    return source, source.whole_sentences(first, stop, SENTENCE_REACH_WORDS)


class _Memory:
    def __init__(self, chance: Chance, remembered: Sequence[str]) -> None:
        self.words, self.counts = remembered, chance.counts
        self.bits = {word: chance.bits(word) for word in remembered}
        self.total_bits = sum(self.bits.values())
        self.meant = cache(self._remembered_form)
        self.pairs = set(pairwise(remembered))
        # In a small library no word is rare, and all are cheap to search for.
        least = KEY_WORD_BITS if chance.passages() > MAX_PASSAGES_READ else 0
        rarest = sorted(self.bits, key=lambda word: (word not in chance.counts, -self.bits[word]))
        language = chance.main_language
        self.grammar = grammar_of(language)
        commonest = self.grammar.listed("commonest_words")
        self.key_words = [w for w in rarest if self.bits[w] >= least and w not in commonest]
        self.roots = {
            word: root
            for word, stem in zip(self.key_words, stems(self.key_words, language), strict=True)
            if len(root := word[: Prefix.similarity(word, stem)]) >= MIN_ROOT_LETTERS
        }

    def clues(self) -> list[Clue]:
        """Any two key words near each other, in any of their forms, or a few words in a row."""
        near = [
            Clue(
                f"NEAR({' '.join(map(self._any_form, pair))}, {KEY_WORDS_APART})",
                COST_OF_ANY_FORM * sum(self.counts.get(word, 0) for word in pair),
            )
            for pair in combinations(self.key_words[:MAX_KEY_WORDS], 2)
        ]
        length = 2 if len(self.words) <= FEW_WORDS else 3
        runs = [run for run in runs_of(self.words, length) if self.counts.keys() >= set(run)]
        runs.sort(key=lambda run: -sum(self.bits[word] for word in run))
        return near + [phrase_clue(run, self.counts) for run in runs[:MAX_RUNS]]

    def _any_form(self, word: str) -> str:
        return phrase([self.roots[word]]) + "*" if word in self.roots else phrase([word])

    def best_window(self, passage_id: int, text: list[str]) -> _Window | None:
        hits = [(index, form) for index, word in enumerate(text) if (form := self.meant(word))]
        width = len(self.words) + WINDOW_MARGIN_WORDS
        best = None
        for number, (first, _) in enumerate(hits):
            worth: dict[str, float] = {}
            pairs = set()
            for index, word in hits[number : number + width]:
                if index - first >= width:
                    break
                share = 1 if text[index] == word else SHARE_FOR_ANOTHER_FORM
                worth[word] = max(worth.get(word, 0), share * self.bits[word])
                if index > first and (self.meant(text[index - 1]), word) in self.pairs:
                    pairs.add((text[index - 1], word))
                score = sum(worth.values()) + BITS_FOR_A_PAIR * len(pairs)
                score -= BITS_FOR_AN_EXTRA_WORD * (index + 1 - first - len(worth))
                if (not best or score > best.score) and self._is_enough(worth, len(pairs), score):
                    best = _Window(score, passage_id, (first, index + 1))
        return best

    def _is_enough(self, worth: dict[str, float], pairs: int, score: float) -> bool:
        """One key word alone is no likeness, unless a neighbour is right too."""
        shared = sum(word in worth for word in self.key_words)
        least_share = MIN_SHARE_OF_BITS if shared > 1 else MIN_SHARE_FOR_ONE_KEY_WORD
        return shared + pairs > 1 and shared > 0 and score >= least_share * self.total_bits

    def _remembered_form(self, word: str) -> str | None:
        """The remembered word that a word of the book is, or is another form of."""
        if word in self.bits:
            return word
        for remembered, root in self.roots.items():
            if word.startswith(root) and (
                self.grammar.share_stem(word, remembered)
                or self.grammar.differ_in_ending(word, remembered)
            ):
                return remembered
        return None

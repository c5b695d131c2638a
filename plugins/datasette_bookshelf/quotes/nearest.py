"""Find the passages that a half-remembered line may be a memory of. They confirm nothing."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from os.path import commonprefix
from typing import NamedTuple

from bookshelf_build.text.fold import words
from bookshelf_build.text.index import phrase
from bookshelf_build.text.stems import stems

from ..library.passage_range import PassageRange
from .chance import Chance
from .clues import runs_of
from .source import Source
from .wording import Range

MAX_NEAREST = 3
MAX_WORDS = 60  # of the quotation, as a memory is short
MAX_KEY_WORDS = 7
MAX_TRIPLES = 12
MAX_PASSAGES_READ = 80
KEY_WORD_BITS = 1.5  # a commoner word is not searched for
KEY_WORDS_APART = 10
MIN_ROOT_LETTERS = 4
MAX_ENDING_LETTERS = 4
# A window of the book is scored in bits: the rarity of each remembered word that it has, and more
# for each pair that it has in order, less a little for each word by which it is longer.
BITS_FOR_A_PAIR = 1.5
BITS_FOR_AN_EXTRA_WORD = 0.2
SHARE_FOR_ANOTHER_FORM = 0.8
MIN_SHARE_OF_BITS = 0.3
MIN_KEY_WORDS_SHARED = 2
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
    passage_ids = chance.index.best_matching(memory.expressions(), MAX_PASSAGES_READ)
    windows = [
        window
        for row in shelf.rows("quotation_shortlist", ids=passage_ids, margin=0)
        if (window := memory.best_window(row["id"], words(row["text"])))
    ]
    places: dict[tuple[str, ...], tuple[Source, Range]] = {}
    for window in sorted(windows, key=lambda each: (-each.score, each.passage_id)):
        source, place = _in_context(PassageRange.around(shelf, window.passage_id, 1, 1), window)
        places.setdefault(tuple(source.words[slice(*place)]), (source, place))  # not each edition
        if len(places) == MAX_NEAREST:
            break
    return list(places.values())


def _in_context(passages: PassageRange, window: _Window) -> tuple[Source, Range]:
    source = Source(passages)
    own = next(each for each in passages.passages if each["id"] == window.passage_id)
    shift = source.word_at(own["start"] - passages.start)
    first, stop = (shift + index for index in window.place)
    return source, source.whole_sentences(first, stop, SENTENCE_REACH_WORDS)


class _Memory:
    def __init__(self, chance: Chance, remembered: Sequence[str]) -> None:
        self.words = remembered
        self.known = [word for word in dict.fromkeys(remembered) if word in chance.counts]
        self.bits = {word: chance.bits(word) for word in remembered}
        self.pairs = set(pairwise(remembered))
        # In a small library no word is rare, and all are cheap to search for.
        least = KEY_WORD_BITS if chance.passages() > MAX_PASSAGES_READ else 0
        rarest = sorted(self.bits, key=lambda word: (word not in chance.counts, -self.bits[word]))
        self.key_words = [word for word in rarest if self.bits[word] >= least]
        language = chance.main_language
        self.roots = {
            word: root
            for word, stem in zip(self.key_words, stems(self.key_words, language), strict=True)
            if len(root := commonprefix([word, stem])) >= MIN_ROOT_LETTERS
        }

    def expressions(self) -> list[str]:
        """Any two key words near each other, in any of their forms, or any three words in a row."""
        terms = [
            phrase([self.roots[word]]) + "*" if word in self.roots else phrase([word])
            for word in self.key_words[:MAX_KEY_WORDS]
        ]
        triples = [run for run in runs_of(self.words, 3) if set(run) <= set(self.known)]
        triples.sort(key=lambda run: -sum(self.bits[word] for word in run))
        return [
            *(f"NEAR({one} {other}, {KEY_WORDS_APART})" for one, other in combinations(terms, 2)),
            *map(phrase, triples[:MAX_TRIPLES]),
        ]

    def best_window(self, passage_id: int, text: list[str]) -> _Window | None:
        meant = {word: self._remembered_form(word) for word in set(text)}
        hits = [(index, form) for index, word in enumerate(text) if (form := meant[word])]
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
                if index > first and (meant[text[index - 1]], word) in self.pairs:
                    pairs.add((text[index - 1], word))
                score = sum(worth.values()) + BITS_FOR_A_PAIR * len(pairs)
                score -= BITS_FOR_AN_EXTRA_WORD * (index + 1 - first - len(worth))
                if (not best or score > best.score) and self._is_enough(worth, score):
                    best = _Window(score, passage_id, (first, index + 1))
        return best

    def _is_enough(self, worth: dict[str, float], score: float) -> bool:
        shared = sum(word in worth for word in self.key_words)
        return shared >= MIN_KEY_WORDS_SHARED and score >= MIN_SHARE_OF_BITS * sum(
            self.bits.values()
        )

    def _remembered_form(self, word: str) -> str | None:
        """The remembered word that a word of the book is, or is another form of."""
        if word in self.bits:
            return word
        for remembered, root in self.roots.items():
            if word.startswith(root) and len(word) - len(root) <= MAX_ENDING_LETTERS:
                return remembered
        return None

"""Broken and fused words, in any language, as the book's own vocabulary gives them away."""

from collections import Counter
from itertools import pairwise

SHORTEST_WHOLE = 5
COMMONEST = 12
CHANCE_COMPOUNDS = 7  # a sample of good text has a few, such as "within" and "tonight"


class Vocabulary:
    def __init__(self, sample: str) -> None:
        self._words = sample.split()
        self._counts = Counter(self._words)
        self._rare = [word for word, count in self._counts.items() if count == 1]

    def hyphenated(self) -> list[str]:
        """Such as "har-bour", in a book that has "harbour" but no "bour"."""
        halves = (word.partition("-") for word in self._rare if "-" in word)
        return [
            f"{head}-{tail}"
            for head, _, tail in halves
            if self._is_whole(head + tail) and tail.isalpha() and tail not in self._counts
        ]

    def split(self) -> list[str]:
        """Such as "har bour", in a book that has "harbour" and neither half anywhere else."""
        counts = self._counts
        return [
            f"{head} {tail}"
            for head, tail in pairwise(self._words)
            if head + tail in counts
            and counts[head] == counts[tail] == 1
            and self._is_whole(head + tail)
        ]

    def fused(self) -> list[str]:
        """Such as "theharbour": one of the commonest words, and another that the book uses."""
        commonest = [word for word, _ in self._counts.most_common(COMMONEST) if len(word) > 1]
        # Korean, like other scripts without capitals, joins its particles to words.
        starts = tuple(
            word for word in commonest if word.isalpha() and word.upper() != word.lower()
        )
        fused = [
            word
            for word in self._rare
            if word.startswith(starts)
            and word.isalpha()
            and any(self._counts[word.removeprefix(start)] > 2 for start in starts)
        ]
        return fused if len(fused) > CHANCE_COMPOUNDS else []

    def _is_whole(self, word: str) -> bool:
        return len(word) >= SHORTEST_WHOLE and word in self._counts and word.isalpha()

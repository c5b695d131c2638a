"""Tell a match that means something from one that chance would give in so much text."""

import math
from collections.abc import Sequence
from functools import cached_property

from bookshelf_build.text.index import phrase

from ..search.vocabulary import characters_by_language, characters_in_library
from .candidates import Index
from .clues import Counts
from .judge import Judgement
from .quotation import SHORT_QUOTATION_WORDS, Quotation

CHARACTERS_PER_PASSAGE = 1000
# Evidence is counted in bits: a word that one passage in 2**n holds is worth n.
BITS_FOR_WORD_ORDER = 1  # for each word, as it is also in its right place
BITS_BEYOND_CHANCE = 3
# Set phrases are short, so each word after the first few tells much more than its rarity does.
SET_PHRASE_WORDS = 4
BITS_PAST_A_SET_PHRASE = 6
# A small library cannot show that short words are rare, so there very few count as common.
VERY_FEW_WORDS = 3
SHORT_WORD_LETTERS = 5
SMALL_LIBRARY_PASSAGES = 2000
MANY_WORKS = 3


class Chance:
    """How rare a quotation's words are, against the amount of text that `index` searches."""

    def __init__(self, index: Index, counts: Counts) -> None:
        self.index, self.counts = index, counts

    @cached_property
    def _in_library(self) -> dict[str | None, int]:
        return characters_in_library(self.index.shelf)

    @cached_property
    def _searched(self) -> dict[str | None, int]:
        if not self.index.book_ids:
            return self._in_library
        return characters_by_language(self.index.shelf, self.index.scope)

    @property
    def main_language(self) -> str:
        """The language that most of the text searched is in."""
        return max(self._searched, key=self._searched.__getitem__, default=None) or ""

    def passages(self, language: str | None = None, searched: bool = False) -> float:
        """About how many passages there are in a language, in the library or the books searched."""
        sizes = self._searched if searched else self._in_library
        characters = sizes.get(language, 0) if language else sum(sizes.values())
        return max(1.0, characters / CHARACTERS_PER_PASSAGE)

    def bits(self, word: str, language: str | None = None) -> float:
        return max(0, math.log2(self.passages(language) / self.counts.get(word, 1)))

    def would_give(self, judgement: Judgement) -> bool:
        """Whether a misquotation has so little right that some passage was likely to have it."""
        if judgement.verdict != "distorted":
            return False
        return self.are_common(judgement.agreeing_words, judgement.source.grammar.code)

    def proves_nothing(self, quotation: Quotation) -> bool:
        """Whether a true quotation is a few common words that many different works have."""
        if not self.are_common(quotation.words):
            return False
        expression = " AND ".join(phrase(piece.words) for piece in quotation.pieces)
        works = self.index.shelf.rows("works_matching", expression=expression, limit=MANY_WORKS)
        return len(works) == MANY_WORKS

    def are_common(self, words: Sequence[str], language: str | None = None) -> bool:
        """Whether some passage is likely to have these words, in this order, by chance."""
        if len(words) >= SHORT_QUOTATION_WORDS:
            return False
        are_short = all(len(word) <= SHORT_WORD_LETTERS for word in words)
        if (
            are_short
            and len(words) <= VERY_FEW_WORDS
            and self.passages(language) < SMALL_LIBRARY_PASSAGES
        ):
            return True
        searched = self.passages(language, searched=True)
        evidence = sum(self.bits(word, language) + BITS_FOR_WORD_ORDER for word in words)
        evidence += BITS_PAST_A_SET_PHRASE * max(0, len(words) - SET_PHRASE_WORDS)
        return evidence < math.log2(searched) + BITS_BEYOND_CHANCE

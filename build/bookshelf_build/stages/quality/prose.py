"""A book's text as the checks read it: one string, its words, and the block at each place."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import accumulate, filterfalse
from typing import NamedTuple

from ...book import Chapter
from ...document import Block
from ...language import Language
from ..unstyled import text_without

PLACES_NAMED = 4
_EXAMPLE_REACH = 16  # characters on each side
_MOST_TOKENS_SOUGHT_SINGLY = 50  # beyond this, one pass over all the tokens is quicker
_COUNTED_AT_ONCE = 10_000  # characters
_TOKEN = re.compile(r"[^ \n\t]+")
_PUNCTUATION = ",.;:!?\"'“”‘’«»()—"


class Sign(NamedTuple):
    """One piece of evidence for a fault."""

    position: int
    example: str


class Prose:
    """Code is left out, so that a book about HTML is not blamed for its examples.

    A token is what stands between two spaces, and its word is that without the punctuation
    around it. Most checks look at each distinct token once, which lets them read everything.
    """

    def __init__(self, chapters: list[Chapter], language: Language) -> None:
        self.language = language
        self.blocks = [block for chapter in chapters for block in chapter.blocks]
        self._chapter_titles = [chapter.title for chapter in chapters for _ in chapter.blocks]
        texts = [
            _without_code(block) if block.styles or block.kind == "code" else block.text
            for block in self.blocks
        ]
        self._starts = list(accumulate([len(text) + 1 for text in texts], initial=0))
        self.text = "\n".join(texts)
        # The same with only spaces between its tokens, and one more at each end.
        self.spaced = " ".join(["", *texts, ""]).replace("\n", " ").replace("\t", " ")
        self.counts = _tally(self.spaced)  # in the order of first use
        self._vocabulary = "\n".join(["", *self.counts, ""])
        # The tokens that are more than letters, each with its word.
        self.punctuated = {
            token: token.strip(_PUNCTUATION) for token in filterfalse(str.isalpha, self.counts)
        }
        self._punctuated_words = frozenset(self.punctuated.values())

    def tokens_like(self, pattern: str) -> list[str]:
        """The distinct tokens that match a pattern, which must not match a line feed."""
        return re.findall(rf"\n({pattern})(?=\n)", self._vocabulary)

    def matches(self, pattern: re.Pattern[str]) -> list[Sign]:
        return [self.sign(*found.span()) for found in pattern.finditer(self.text)]

    def sign(self, start: int, end: int) -> Sign:
        around = self.text[max(0, start - _EXAMPLE_REACH) : end + _EXAMPLE_REACH]
        return Sign(start, around)

    def signs_of(self, tokens: Collection[str]) -> list[Sign]:
        """Every occurrence of these tokens."""
        if len(tokens) > _MOST_TOKENS_SOUGHT_SINGLY:
            wanted = frozenset(tokens)
            found = _TOKEN.finditer(self.text)
            return [Sign(each.start(), each[0]) for each in found if each[0] in wanted]
        signs = []
        for token in set(tokens):
            position = -1
            for _ in range(self.counts[token]):
                position = self.spaced.index(f" {token} ", position + 1)
                signs.append(Sign(position, token))
        return sorted(signs)

    def tokens_among(self, words: Collection[str]) -> list[str]:
        """The distinct tokens that are one of these words, with any punctuation around it."""
        bare = list(filter(self.counts.__contains__, words))
        if found := self._punctuated_words.intersection(words):
            return bare + [token for token, word in self.punctuated.items() if word in found]
        return bare

    def block_index(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def describe_places(self, signs: Iterable[Sign]) -> str:
        """Such as "on p. 3, p. 17 and 12 more pages", or the same with chapters."""
        indexes = sorted({self.block_index(sign.position) for sign in signs})
        pages = [self.blocks[index].page for index in indexes]
        if all(page and page != "?" for page in pages):
            opening, unit, places = "on", "pages", [f"p. {page}" for page in pages]
        else:
            titles = [f"“{self._chapter_titles[index]}”" for index in indexes]
            opening, unit, places = "in", "chapters", titles
        places = list(dict.fromkeys(places))
        others = len(places) - PLACES_NAMED
        named = ", ".join(places[:PLACES_NAMED] if others > 1 else places)
        return f"{opening} {named}" + (f" and {others:,} more {unit}" if others > 1 else "")


def _tally(spaced: str) -> Counter[str]:
    """Piece by piece, as a list of all a book's tokens would overflow the processor's cache."""
    counts: Counter[str] = Counter()
    start = 1
    while start < len(spaced):
        end = spaced.find(" ", min(start + _COUNTED_AT_ONCE, len(spaced) - 1))
        counts.update(spaced[start:end].split(" "))
        start = end + 1
    return counts


def _without_code(block: Block) -> str:
    return "…" if block.kind == "code" else text_without(block, "code")

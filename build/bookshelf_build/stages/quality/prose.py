"""A book's text as the checks read it: one string, its words, and the block at each place."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import accumulate, compress, count, repeat
from typing import NamedTuple

from ...book import Chapter
from ...document import Block
from ...language import Language

PLACES_NAMED = 4
_EXAMPLE_REACH = 16  # characters on each side
_PUNCTUATION = ",.;:!?\"'“”‘’«»()—"


class Sign(NamedTuple):
    """One piece of evidence for a fault."""

    position: int
    example: str


class Prose:
    """Code is left out, so that a book about HTML is not blamed for its examples."""

    def __init__(self, chapters: list[Chapter], language: Language) -> None:
        self.language = language
        self.blocks = [block for chapter in chapters for block in chapter.blocks]
        self._chapter_titles = [chapter.title for chapter in chapters for _ in chapter.blocks]
        texts = list(map(_without_code, self.blocks))
        self._starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        self.text = "\n".join(texts)
        self.tokens = self.text.replace("\n", " ").replace("\t", " ").split(" ")
        # Most checks look at each distinct token once, which is what lets them read everything.
        self.counts = Counter(self.tokens)
        self.words = list(map(str.strip, self.counts, repeat(_PUNCTUATION)))  # in the same order

    def matches(self, pattern: re.Pattern[str]) -> list[Sign]:
        return [self.sign(*found.span()) for found in pattern.finditer(self.text)]

    def sign(self, start: int, end: int) -> Sign:
        around = self.text[max(0, start - _EXAMPLE_REACH) : end + _EXAMPLE_REACH]
        return Sign(start, around)

    def signs_of(self, tokens: Collection[str]) -> list[Sign]:
        """Every occurrence of these tokens."""
        if not tokens:
            return []
        signs, position, passed = [], 0, 0
        for index in compress(count(), map(frozenset(tokens).__contains__, self.tokens)):
            position += len("".join(self.tokens[passed:index])) + index - passed
            passed = index
            signs.append(Sign(position, self.tokens[index]))
        return signs

    def tokens_among(self, words: Collection[str]) -> list[str]:
        """The distinct tokens that are one of these words, with any punctuation around it."""
        return list(compress(self.counts, map(frozenset(words).__contains__, self.words)))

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


def _without_code(block: Block) -> str:
    if block.kind == "code":
        return "…"
    text = block.text
    for start, end, kind in block.styles:
        if kind == "code":
            text = text[:start] + "…" * (end - start) + text[end:]
    return text

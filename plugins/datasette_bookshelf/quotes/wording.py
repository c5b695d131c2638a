"""A text as a row of folded words that remembers what stands between them."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.language.sentences import sentence_ends
from bookshelf_build.text import fold
from bookshelf_build.text.markup import BLOCK_BREAK, MARKER, one_line, plain

from .grammar import Grammar, grammar_of

Range = tuple[int, int]  # of words: the first, and the one after the last

APOSTROPHES = frozenset("'’‘ʼ´′")
HYPHENS = frozenset("-‐‑–")
DASHES = re.compile("[-‐‑–—―−]+")
# A Japanese negation is several characters, so one may lie partly outside the words in question.
NEGATION_CONTEXT_WORDS = 3
LONGEST_SENTENCE_WORDS = 80

_IN_NUMBER = frozenset(["", *".,:/．⁄'’"]) | HYPHENS
_MAY_GLUE = re.compile(rf"[^\W_A-Za-z]|[{re.escape(''.join(APOSTROPHES | HYPHENS))}]")
_NOT_PLAIN = re.compile(r"[^A-Za-z\s,;:.!?'\"‘’“”—()*-]")
_EMPHASIS = str.maketrans("", "", "*`\\")
_CLAUSE_MARK = re.compile(r"[,;:—―()，、；：،؛]|--|\s[–-]\s|[.!?…]\W*\s")
_SENTENCE_GOES_ON = re.compile("[,;:，、；：]")


@lru_cache(maxsize=2**10)
def _without_markup(joint: str) -> str:
    return MARKER.sub(" ", joint).translate(_EMPHASIS)


class Negation(NamedTuple):
    first: int
    stop: int
    text: str  # folded


class Wording:
    """Words are counted as the index counts them, so "can't" is two. `is_glued` joins them again.

    A joint is what stands between a word and the one before it.
    """

    def __init__(self, text: str, offset: int = 0, grammar: Grammar | None = None) -> None:
        self.text = text
        self.offset = offset  # of this text in a longer one
        self.grammar = grammar or grammar_of(None)
        self.words = fold.words(text)

    @cached_property
    def spans(self) -> list[fold.Span]:
        return fold.spans(self.text)

    def spelled(self, index: int) -> str:
        """A word as it is printed, with its case and accents."""
        return self.text[slice(*self.spans[index])].translate(_EMPHASIS)

    def extent(self, first: int, stop: int) -> fold.Span:
        """Where some words are in the text. An empty range is just after the word before it."""
        if first < stop:
            return self.spans[first][0], self.spans[stop - 1][1]
        position = self.spans[first - 1][1] if first else self.spans[0][0]
        return position, position

    def word_at(self, position: int) -> int:
        """The index of the first word that starts at or after a position in the text."""
        return bisect_left(self.spans, (position, 0))

    def shown(self, first: int, stop: int) -> str:
        """Some words as a reader sees them, on one line."""
        return one_line(plain(self.text, *self.extent(first, stop)))

    def joint_extent(self, index: int) -> fold.Span:
        start = self.spans[index - 1][1] if index else 0
        return start, self.spans[index][0] if index < len(self.words) else len(self.text)

    def raw_joint(self, index: int) -> str:
        start, end = self.joint_extent(index)
        return self.text[start:end]

    def joint(self, index: int) -> str:
        """The joint before a word, without markers and emphasis."""
        return _without_markup(self.raw_joint(index))

    def is_glued(self, index: int) -> bool:
        """Whether a word continues a contraction, a number or a negated compound."""
        if not 0 < index < len(self.words) or (joint := self.joint(index)) == " ":
            return False
        before, word = self.words[index - 1 : index + 1]
        if before[-1].isdigit() and word[0].isdigit():
            return joint in _IN_NUMBER
        if joint in HYPHENS:
            is_number = self.grammar.is_number(before) and self.grammar.is_number(word)
            return is_number or before in self.grammar.listed("hyphenated_negations")
        return joint in APOSTROPHES and not UNSPACED.search(before + word)

    def whole_words(self, first: int, stop: int) -> int:
        """How many words a reader would count in this range."""
        if not _MAY_GLUE.search(self.text, *self.extent(first, stop)):
            return stop - first
        return sum(index == first or not self.is_glued(index) for index in range(first, stop))

    def is_plain(self, first: int, stop: int) -> bool:
        """Whether these words, and what is around them, have no accent, digit or sign."""
        start, end = self.joint_extent(first)[0], self.joint_extent(stop)[1]
        return not _NOT_PLAIN.search(self.text, start, end)

    def starts_sentence(self, index: int) -> bool:
        if not 0 < index < len(self.words):
            return True
        if (joint := self.joint(index)) == " ":
            return False
        if BLOCK_BREAK in joint and not _SENTENCE_GOES_ON.match(joint):
            return True
        before = self.spelled(index - 1)
        if self.is_glued(index - 1):  # the s of "Ahab's." is no initial
            before = f"'{before}"
        pair = before + joint + self.spelled(index)
        return any(end < len(pair) for end in sentence_ends(pair, self.grammar.code))

    def starts_clause(self, index: int) -> bool:
        if not 0 < index < len(self.words):
            return True
        joint = self.joint(index)
        if joint.rstrip() == ".":  # which may only mark an abbreviation
            return self.starts_sentence(index) or self.spelled(index)[0].islower()
        return bool(_CLAUSE_MARK.search(joint)) or self.starts_sentence(index)

    def whole_sentences(self, first: int, stop: int, reach: int = LONGEST_SENTENCE_WORDS) -> Range:
        """A range widened to whole sentences, by at most `reach` words on either side."""
        start = next(filter(self.starts_sentence, range(first, first - reach, -1)), first - reach)
        end = next(filter(self.starts_sentence, range(stop, stop + reach)), stop + reach)
        return start, end

    def line(self, first: int, stop: int) -> str:
        """Folded words with their apostrophes, which is how a language's patterns see them."""
        opening = "'" * (self.joint(first)[-1:] in APOSTROPHES)
        closing = "'" * (self.joint(stop)[:1] in APOSTROPHES)
        return opening + "".join(self._with_separators(first, stop))[1:] + closing

    def negations(self, first: int, stop: int, grammar: Grammar | None = None) -> list[Negation]:
        """The negations that are wholly or partly in a range."""
        grammar = grammar or self.grammar
        start = max(0, first - NEGATION_CONTEXT_WORDS)
        parts = self._with_separators(start, min(len(self.words), stop + NEGATION_CONTEXT_WORDS))
        ends = list(accumulate(map(len, parts)))
        found = [
            Negation(
                start + bisect_right(ends, match.start()),
                start + bisect_left(ends, match.end()) + 1,
                match[0],
            )
            for match in grammar.negation.finditer("".join(parts))
            if not match["lookalike"]
        ]
        return [
            each
            for each in found
            if each.first < stop
            and each.stop > first
            and not grammar.only_looks_negative(self.spelled(each.first))
        ]

    def _with_separators(self, first: int, stop: int) -> list[str]:
        """Each folded word, after a space, an apostrophe or, in an unspaced script, nothing."""
        parts = []
        for index in range(first, stop):
            joint = self.joint(index) if index > first else " "
            is_unspaced = not joint.strip() and index > first and UNSPACED.match(self.words[index])
            separator = "'" if joint in APOSTROPHES else "" if is_unspaced else " "
            parts.append(separator + self.words[index])
        return parts

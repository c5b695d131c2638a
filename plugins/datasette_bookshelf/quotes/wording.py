"""A text as a row of folded words that remembers what stands between them."""

import re
from functools import cached_property

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text import fold
from bookshelf_build.text.markup import BLOCK_BREAK, MARKER, one_line, plain

from .meaning import HYPHENED_NEGATIONS, is_number

APOSTROPHES = frozenset("'’‘ʼ´′")
HYPHENS = frozenset("-‐‑–")
_IN_NUMBER = frozenset(["", *".,:/．⁄'’"]) | HYPHENS
_MAY_GLUE = re.compile(rf"[^\W_A-Za-z]|[{re.escape(''.join(APOSTROPHES | HYPHENS))}]")
_NOT_PLAIN = re.compile(r"[^A-Za-z\s,;:.!?'\"‘’“”—()*-]")
_EMPHASIS = str.maketrans("", "", "*`\\")
_FULL_STOP = re.compile(r"[.!?…][^\w,;]*\s|[。！？]")
_SURE_STOP = re.compile(r"(?<!\.)\.(?!\.)|[。！？]|[!?]\W*\n\n")
_ABBREVIATIONS = frozenset(
    "capt cf col dr etc gen hr lt messrs mlle mme mr mrs ms prof rev sgt sr sra st viz vs".split()
)


class Wording:
    """Words are counted as the index counts them, so "can't" is two. `is_glued` knows better."""

    def __init__(self, text: str, offset: int = 0) -> None:
        self.text = text
        self.offset = offset  # of this text in a longer one
        self.words = fold.words(text)

    @cached_property
    def spans(self) -> list[fold.Span]:
        return fold.spans(self.text)

    def spelled(self, index: int) -> str:
        return self.text[slice(*self.spans[index])].translate(_EMPHASIS)

    def extent(self, first: int, stop: int) -> fold.Span:
        """Where some words are in the text. No words are just after the word before."""
        if first < stop:
            return self.spans[first][0], self.spans[stop - 1][1]
        position = self.spans[first - 1][1] if first else self.spans[0][0]
        return position, position

    def shown(self, first: int, stop: int) -> str:
        return one_line(plain(self.text, *self.extent(first, stop)))

    def raw_joint(self, index: int) -> str:
        """All that stands between a word and the one before it."""
        start = self.spans[index - 1][1] if index else 0
        return self.text[start : self.spans[index][0] if index < len(self.words) else None]

    def joint(self, index: int) -> str:
        joint = self.raw_joint(index)
        return joint if joint == " " else MARKER.sub(" ", joint).translate(_EMPHASIS)

    def is_glued(self, index: int) -> bool:
        """Whether a word continues a contraction, a number or a negated compound."""
        if not 0 < index < len(self.words) or (joint := self.joint(index)) == " ":
            return False
        before, word = self.words[index - 1 : index + 1]
        if before[-1].isdigit() and word[0].isdigit():
            return joint in _IN_NUMBER
        if joint in HYPHENS:
            return before in HYPHENED_NEGATIONS or (is_number(before) and is_number(word))
        return joint in APOSTROPHES and not UNSPACED.search(before + word)

    def whole_words(self, first: int, stop: int) -> int:
        if not _MAY_GLUE.search(self.text, *self.extent(first, stop)):
            return stop - first
        return sum(index == first or not self.is_glued(index) for index in range(first, stop))

    def is_plain(self, first: int, stop: int) -> bool:
        """Whether these words, and what is around them, have no accent, digit or sign."""
        start = self.spans[first - 1][1] if first else 0
        end = self.spans[stop][0] if stop < len(self.words) else len(self.text)
        return not _NOT_PLAIN.search(self.text, start, end)

    def starts_sentence(self, index: int) -> bool:
        if not 0 < index < len(self.words) or BLOCK_BREAK in (joint := self.joint(index)):
            return True
        before = self.words[index - 1]
        initial = len(before) == 1 and before != "i" and not self.is_glued(index - 1)
        abbreviated = joint.startswith(".") and (initial or before in _ABBREVIATIONS)
        return bool(_FULL_STOP.search(joint)) and not (
            abbreviated or self.spelled(index)[0].islower()
        )

    def surely_starts_sentence(self, index: int) -> bool:
        """Not so after what could be an interjection, as "alas!", or an abbreviation, as "Vol."."""
        if not self.starts_sentence(index) or not (stop := _SURE_STOP.search(self.joint(index))):
            return False
        before = self.spelled(index - 1)
        is_short = len(before) <= 4 and (before[0].isupper() or not before.isascii())
        return stop[0] != "." or not (is_short or self.words[index][0].isdigit())

    def starts_clause(self, index: int) -> bool:
        return self.starts_sentence(index) or bool(re.search("[,;:—，、；：]", self.joint(index)))

    def negatable(self, first: int, stop: int) -> list[str]:
        """Words with an apostrophe put back, which tells n't and n' from the letters T and N."""
        return [
            ("'" if self.joint(index) in APOSTROPHES else "")
            + self.words[index]
            + ("'" if self.joint(index + 1) in APOSTROPHES else "")
            if self.words[index] in ("t", "n", "ne")
            else self.words[index]
            for index in range(first, stop)
        ]

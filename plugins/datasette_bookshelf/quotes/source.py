"""A book's text around a possible place, with the asides that a quotation may run across.

An aside is printed among the words but is no part of them: a note, a heading, a caption, a stage
direction, a speaker's name or a number. The quoter may copy each one or leave it out.
"""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import pairwise

from bookshelf_build.text.fold import fold
from bookshelf_build.text.markup import (
    FIGURE_END,
    HEADING_BLOCK,
    MARKER,
    NOTE_BLOCK,
    UNIT_MARKER,
    blank,
)

from ..library.passage_range import Aside, PassageRange
from ..library.shelf import Shelf
from .grammar import grammar_of, joined
from .wording import Wording

WORDS_PER_PASSAGE = 150
# Where passages are short or full of notes, so many more may be read to reach enough words.
MAX_WIDENING = 8
MAX_PASSAGES_OF_NOTES = 40
MIN_ABBREVIATION_LETTERS = 3

# Each has a mark that the text must hold, which is far quicker to look for than the pattern.
_MARKED_UP_ASIDES = [
    ("note", "[^", NOTE_BLOCK),
    ("heading", "#", HEADING_BLOCK),
    ("caption", "![", re.compile(rf"^!\[.*{FIGURE_END.pattern}", re.MULTILINE)),
    # The number of a list item, and a note call that the book itself spells out as [12].
    ("number", ". ", re.compile(r"^[ >]*\d{1,4}\. ", re.MULTILINE)),
    ("number", "\\[", re.compile(r"\\\[\d{1,4}\\\]")),
]
# Where a library was upgraded and not rebuilt, a verse's number is still in its text.
_VERSE_NUMBER = re.compile(r"(?:^|(?<=[.,;:?!)] ))(\d{1,3}):(\d{1,3})(?= )", re.MULTILINE)
_COLON_IN_NUMBER = re.compile(r":\d")
# Each view of the text leaves out more kinds of aside than the one before.
_LEFT_OUT_BY_VIEW = [
    {"note", "caption"},
    {"note", "caption", "heading", "direction", "number"},
    {"note", "caption", "heading", "direction", "number", "speaker"},
]
_NUMBER = re.compile(r"\d+")


class Source(Wording):
    """Positions are those of `passages.text`, also in a view that has blanks for some asides."""

    def __init__(self, passages: PassageRange, text: str | None = None) -> None:
        grammar = grammar_of(passages.passages[0]["language"])
        super().__init__(text or passages.text, grammar=grammar)
        self.passages = passages

    @cached_property
    def asides(self) -> list[Aside]:
        text = self.passages.text
        marked_up = [
            Aside(*found.span(), kind)
            for kind, mark, pattern in _MARKED_UP_ASIDES
            if mark in text
            for found in pattern.finditer(text)
        ]
        return [*self.passages.asides, *marked_up, *_verse_numbers(text)]

    def views(self) -> Iterator["Source"]:
        """The text without its notes, and so on until it has no asides at all."""
        previous = self.text
        for kinds in _LEFT_OUT_BY_VIEW:
            if (text := self._without(kinds)) != previous:
                previous = text
                view = Source(self.passages, text)
                view.asides = self.asides
                yield view

    def _without(self, kinds: Collection[str]) -> str:
        text = self.text
        for start, end, kind in self.asides:
            if kind in kinds:
                text = text[:start] + " " * len(text[start:end]) + text[end:]
        return text

    def asides_in(self, start: int, end: int) -> list[Aside]:
        return [aside for aside in self.asides if aside.start < end and aside.end > start]

    def aside_kinds(self, first: int, stop: int) -> set[str]:
        """The kinds of aside that these words are, if they are nothing but whole asides."""
        asides = self.asides_in(*self.extent(first, stop))
        covered = {
            index
            for aside in asides
            for index in range(self.word_at(aside.start), self.word_at(aside.end))
        }
        return {aside.kind for aside in asides} if covered == set(range(first, stop)) else set()

    def is_numbered(self, index: int, copied: list[str]) -> bool:
        """Whether these digits are the verse or line number that the book prints before a word.

        They may be its last part alone, and a line's number may be copied at the end of that line.
        """
        start, end = self.joint_extent(index)
        if "\n" in self.text[start:end]:
            start = self.text.rfind("\n", 0, start) + 1
        labels = map(_NUMBER.findall, UNIT_MARKER.findall(self.text, start, end))
        return any(label[-len(copied) :] == copied for label in labels)

    def shortens_aside(self, first: int, stop: int, copied: list[str]) -> bool:
        """Whether these words are a speaker or a number, which was copied in another form."""
        kinds, printed = self.aside_kinds(first, stop), self.words[first:stop]
        if kinds == {"speaker"}:
            shorter, longer = sorted([joined(copied), joined(printed)], key=len)
            return len(shorter) >= MIN_ABBREVIATION_LETTERS and longer.startswith(shorter)
        return kinds == {"number"} and printed[-len(copied) :] == copied


def passages_for(words: int) -> int:
    """How many passages usually hold at least so many words."""
    return words // WORDS_PER_PASSAGE + 1


def source_around(shelf: Shelf, passage_id: int, reach: int) -> Source:
    """A passage with at least `reach` words on either side, not counting notes."""
    least = passages_for(reach)
    count = least
    while True:
        passages = PassageRange.around(shelf, passage_id, count, count)
        own = next(passage for passage in passages.passages if passage["id"] == passage_id)
        text = blank(NOTE_BLOCK, passages.text) if "[^" in passages.text else passages.text
        start = own["start"] - passages.start
        enough_before = passages.starts_book or _has_words(text[:start], reach)
        enough_after = passages.ends_book or _has_words(text[start + len(own["text"]) :], reach)
        if (enough_before and enough_after) or count > least * MAX_WIDENING + MAX_PASSAGES_OF_NOTES:
            return Source(passages)
        count *= 2


def _has_words(text: str, count: int) -> bool:
    return len(fold(text).split(maxsplit=count)) >= count


def _verse_numbers(text: str) -> set[Aside]:
    """Since 10:30 could be a time, a verse's number must be next to the one before or after."""
    if not _COLON_IN_NUMBER.search(text):
        return set()
    found = set()
    for one, other in pairwise(_VERSE_NUMBER.finditer(blank(MARKER, text))):
        chapter, verse = int(one[1]), int(one[2])
        if (int(other[1]), int(other[2])) in ((chapter, verse + 1), (chapter + 1, 1)):
            found |= {Aside(*one.span(), "number"), Aside(*other.span(), "number")}
    return found

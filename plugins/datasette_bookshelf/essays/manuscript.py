"""A manuscript as the checker sees it, whatever its format: paragraphs, notes and places."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from .citing.citation import Work

# An "entry" is in a list of works. An "indented" paragraph may be a block quotation, or may not.
# A "row" has "|" between its cells. A "label" is a citation on a line of its own above a quotation.
ParagraphKind = Literal[
    "prose", "heading", "item", "row", "entry", "quotation", "indented", "label"
]


class Landmark(NamedTuple):
    """Where the text from `position` on is, as the manuscript's author would look for it."""

    position: int
    line: int  # or the number of the paragraph, in a format that has no lines
    name: str  # such as "line 12", "footnote 2" or "page 3, paragraph 1"


class Call(NamedTuple):
    position: int
    note: str


@dataclass
class Paragraph:
    """Its text is as long as its part of the manuscript's: spaces stand for what is not prose."""

    text: str
    start: int
    kind: ParagraphKind = "prose"
    note: str | None = None  # the note that it belongs to
    number: str | None = None  # of an item in a numbered list
    stands_alone: bool = False  # it does not carry on a block quotation just before it

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def between(self, start: int, end: int) -> str:
        """Its text between two positions of the manuscript."""
        return self.text[max(0, start - self.start) : max(0, end - self.start)]


@dataclass
class Manuscript:
    """Every position counts characters of `text`, and every list is in that order."""

    text: str = ""
    paragraphs: list[Paragraph] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    italics: list[tuple[int, int]] = field(default_factory=list)
    # Where a note is called or starts, with its number, if that is not typed in the text.
    note_numbers: list[Call] = field(default_factory=list)
    works: list[Work] = field(default_factory=list)  # from a .bib file
    bib_files: list[str] = field(default_factory=list)  # that it names
    unread: list[str] = field(default_factory=list)  # a sentence for each part that is left out

    def number_notes(self) -> None:
        starts = {each.note: each.start for each in reversed(self.paragraphs) if each.note}
        self.note_numbers = sorted([*self.calls, *(Call(at, note) for note, at in starts.items())])

    def landmark(self, position: int) -> Landmark:
        index = bisect_right(self.landmarks, position, key=lambda each: each.position)
        return self.landmarks[max(index - 1, 0)]

    def reading_order(self, position: int) -> tuple[int, int]:
        """A key that sorts what is in a note to the place of its call."""
        index = bisect_right(self.paragraphs, position, key=lambda each: each.start)
        paragraph = self.paragraphs[index - 1] if index else None
        note = paragraph.note if paragraph and position <= paragraph.end else None
        return self._calls_by_note.get(note or "", position), position

    @cached_property
    def _calls_by_note(self) -> dict[str, int]:
        return {call.note: call.position for call in reversed(self.calls)}

    def calls_between(self, start: int, end: int) -> list[Call]:
        first = bisect_left(self.calls, start, key=lambda call: call.position)
        return self.calls[first : bisect_right(self.calls, end, key=lambda call: call.position)]

    def italics_between(self, start: int, end: int) -> list[tuple[int, int]]:
        first = bisect_right(self.italics, start, key=lambda span: span[1])
        stop = bisect_left(self.italics, end, key=lambda span: span[0])
        return [(max(a, start), min(b, end)) for a, b in self.italics[first:stop]]

    def with_italics(self, paragraph: Paragraph, start: int = 0, end: int | None = None) -> str:
        """Part of a paragraph as one would type it, with asterisks around its italics."""
        start = max(start, paragraph.start)
        end = max(start, paragraph.end if end is None else min(end, paragraph.end))
        cuts = [start, *chain(*self.italics_between(start, end)), end]
        return "*".join(paragraph.between(a, b) for a, b in pairwise(cuts))

"""The places where a chapter might begin, by the book's contents or by its headings."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Protocol

from ...document import Role
from ...legacy import Block
from ...text.markup import one_line, plain
from .labels import Label, Rank, label_of, without_caption
from .titles import role_of_title

# Sizes are in bytes of UTF-8, which say about as much in one script as in another.
WORD = 6
LONGEST_TITLE = 400  # characters

_INLINE_MARKUP = re.compile(r"[\\*`\[]")


@dataclass(eq=False)
class Mark:
    start: int  # a block's place in the book
    title: str
    depth: int
    stated_role: Role | None = None  # by the source, not by the title
    label: Label | None = field(init=False)

    def __post_init__(self) -> None:
        self.title = without_caption(self.title)
        if self.title.startswith("* ") and self.title.endswith(" *"):
            self.title = self.title.strip("* ") or self.title
        self.label = label_of(self.title)

    @property
    def rank(self) -> Rank | None:
        return self.label.rank if self.label else None

    @property
    def series(self) -> str | None:
        return self.label.series if self.label else None

    @property
    def number(self) -> int | None:
        return self.label.number if self.label else None

    @property
    def role(self) -> Role | None:
        if self.stated_role not in (None, "body"):
            return self.stated_role
        return role_of_title(self.title) or self.stated_role

    @property
    def is_numeral(self) -> bool:
        return self.label is not None and self.rank in ("bare", "section") and not self.label.rest

    @property
    def is_epilogue(self) -> bool:
        return self.role == "body" and bool(re.search("pílog|pilog|пилог", self.title.lower()))

    def opens_story(self, title: "Mark") -> bool:
        """Whether this is the section `I` under a title such as `IV. The Wreck`."""
        return (
            self.is_numeral and self.number == 1 and title.rank == "bare" and not title.is_numeral
        )

    def follows(self, other: "Mark") -> bool:
        return other.number is not None and (self.series, self.number) == (
            other.series,
            other.number + 1,
        )


class Text:
    """A book's blocks, with the amount of text, headings aside, between any two of them."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self._before = [0, *accumulate(map(_size, blocks))]
        self.end = len(blocks)
        self.total = self._before[-1]

    def size(self, start: int, end: int) -> int:
        return self._before[end] - self._before[start]

    def sizes(self, places: Sequence["Placed"]) -> list[int]:
        """From each to the next, and from the last to the end of the book."""
        starts = [*(each.start for each in places), self.end]
        return [self.size(start, end) for start, end in pairwise(starts)]


class Placed(Protocol):
    start: int


def opening_of(block: Block, length: int) -> str:
    """At most so many characters of what a reader sees of a block, on one line."""
    text = block.text[: 2 * length]
    if block.kind not in ("heading", "paragraph") or _INLINE_MARKUP.search(text):
        text = plain(text)
    return one_line(text)[:length]


def title_of(block: Block) -> str:
    return opening_of(block, LONGEST_TITLE)


def joined_title(label: str, name: str) -> str:
    is_spaced_script = label[-1] < "\u2e80"
    return f"{label}: {name}" if label[-1].isalnum() and is_spaced_script else f"{label} {name}"


def by_series(marks: Iterable[Mark]) -> dict[str, list[Mark]]:
    series: dict[str, list[Mark]] = {}
    for mark in marks:
        if mark.label:
            series.setdefault(mark.label.series, []).append(mark)
    return series


def from_contents(text: Text) -> list[Mark]:
    marks = []
    for place, block in enumerate(text.blocks):
        if block.entries:
            *outer, (title, depth) = block.entries
            marks += [
                Mark(place, each.title[:LONGEST_TITLE], each.depth) for each in outer if each.title
            ]
            marks.append(Mark(place, _full_title(title, block), depth, block.role))
        elif block.role in ("notes", "back", "contents") and block.kind == "heading":
            marks.append(Mark(place, title_of(block), 1, block.role))
    return marks


def from_headings(text: Text) -> list[Mark]:
    marks: list[Mark] = []
    role = None
    for place, block in enumerate(text.blocks):
        if block.kind == "heading" and re.search(r"\w", title := title_of(block)):
            marks.append(Mark(place, title, block.level, block.role or role))
        role = None if block.kind == "heading" else block.role
    return marks


def _size(block: Block) -> int:
    return 0 if block.kind in ("heading", "rule") else len(block.text.encode())


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _full_title(entry: str, block: Block) -> str:
    """Contents often leave out the number that the heading has."""
    if block.kind == "heading" and "[^" in block.text and _letters(entry) == _letters(block.text):
        return title_of(block)  # the entry has the number of a note among its words
    if entry and (block.kind != "heading" or label_of(entry)):
        return entry[:LONGEST_TITLE]
    heading = title_of(block)
    label = label_of(heading)
    if not entry or (label and label.rest.lower() == entry.lower().rstrip(".")):
        return heading
    return joined_title(heading, entry) if label and not label.rest else entry[:LONGEST_TITLE]

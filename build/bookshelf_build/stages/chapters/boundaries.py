"""The places where a chapter might begin, and the sizes of the text between them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Protocol

from ...document import Block, Role
from ...language.labels import Label, Rank, joined_title, label_of
from ...language.scripture import scripture_book
from ...language.titles import Matter, matter_of
from ...text.markup import one_line

# Sizes are in bytes of UTF-8, which say about as much in one script as in another.
WORD = 6
LONGEST_TITLE = 400  # characters

_AFTER_CAPTION = re.compile(r"[.!?”\"] ?([^\W\d]+ [\dIVXLC]+\.?)$")


@dataclass(eq=False)
class Boundary:
    """A heading, or a line like one."""

    start: int  # a block's place in the book
    title: str
    depth: int
    stated_role: Role | None = None  # by the source, not by the title
    label: Label | None = field(init=False)
    matter: Matter | None = field(init=False)

    def __post_init__(self) -> None:
        self.title = _without_ornament(self.title)
        self.label, self.matter = label_of(self.title), matter_of(self.title)
        if self.label and self.rank == "bare" and scripture_book(self.title):  # 1 Timothy
            self.label = None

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
        is_stated = self.stated_role not in (None, "body")
        return self.matter.role if self.matter and not is_stated else self.stated_role

    @property
    def is_numeral(self) -> bool:
        """Whether it is a small division with a number and no name."""
        return self.label is not None and self.rank in ("bare", "section") and not self.label.rest

    def is_titled(self, *names: str) -> bool:
        return self.matter is not None and self.matter.name in names

    def opens_story(self, title: "Boundary") -> bool:
        """Whether this is the section `I` under a title such as `IV. The Wreck`."""
        return (
            self.is_numeral and self.number == 1 and title.rank == "bare" and not title.is_numeral
        )

    def follows(self, other: "Boundary") -> bool:
        """Whether it has the next number in the other's series."""
        if other.number is None:
            return False
        return self.series == other.series and self.number == other.number + 1


class Placed(Protocol):
    start: int


class Text:
    """A book's blocks, with the amount of text, headings aside, between any two of them."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self._before = [0, *accumulate(_sizes(blocks))]
        self.end = len(blocks)
        self.total = self._before[-1]

    def size(self, start: int, end: int) -> int:
        return self._before[end] - self._before[start]

    def sizes(self, places: Sequence[Placed]) -> list[int]:
        """From each to the next, and from the last to the end of the book."""
        starts = [*(each.start for each in places), self.end]
        return [self.size(start, end) for start, end in pairwise(starts)]


def title_of(block: Block) -> str:
    return one_line(block.text[:LONGEST_TITLE])


def by_series(boundaries: Iterable[Boundary]) -> dict[str, list[Boundary]]:
    series: dict[str, list[Boundary]] = {}
    for boundary in boundaries:
        if boundary.label:
            series.setdefault(boundary.label.series, []).append(boundary)
    return series


def from_contents(text: Text) -> list[Boundary]:
    found = []
    for place, block in enumerate(text.blocks):
        if block.entries:
            *outer, (title, depth) = block.entries
            found += [Boundary(place, t[:LONGEST_TITLE], level) for t, level in outer if t]
            found.append(Boundary(place, _full_title(title, block), depth, block.role))
        elif block.role in ("notes", "back", "contents") and block.kind == "heading":
            found.append(Boundary(place, title_of(block), 1, block.role))
    return found


def from_headings(text: Text) -> list[Boundary]:
    found = []
    role = None
    for place, block in enumerate(text.blocks):
        if block.kind == "heading" and any(map(str.isalnum, title := title_of(block))):
            found.append(Boundary(place, title, block.level, block.role or role))
        role = None if block.kind == "heading" else block.role
    return found


def _sizes(blocks: list[Block]) -> list[int]:
    texts = ["" if block.kind == "heading" else block.text for block in blocks]
    return [len(text if text.isascii() else text.encode()) for text in texts]


def _without_ornament(title: str) -> str:
    """Drop the stars around a title, and the caption of a picture that is set in its heading."""
    if title.startswith("* ") and title.endswith(" *"):
        return title.strip("* ") or title
    found = _AFTER_CAPTION.search(title)
    label = label_of(found[1]) if found else None
    if found and label and label.rank == "chapter" and not label_of(title[: found.start()]):
        return found[1]
    return title


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _full_title(entry: str, block: Block) -> str:
    """Contents often leave out the number that the heading has, or add that of its note."""
    heading, is_heading = title_of(block), block.kind == "heading"
    calls_note = any(mark.kind == "call" for mark in block.marks)
    if not entry or (is_heading and calls_note and _letters(entry) == _letters(heading)):
        return heading
    label = label_of(heading) if is_heading and not label_of(entry) else None
    if label and label.rest.lower() == entry.lower().rstrip("."):
        return heading
    return joined_title(heading, entry) if label and not label.rest else entry[:LONGEST_TITLE]

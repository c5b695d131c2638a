"""The places where a chapter might begin, by the book's contents or by its headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from ..document import Block, Role
from ..text.markup import one_line, plain
from .labels import Label, closing_label, label_of
from .titles import role_of_title

# Sizes are in bytes of UTF-8, which say about as much in one script as in another.
WORD = 6
LONGEST_TITLE = 400  # characters


@dataclass
class Mark:
    start: int  # a block's place in the book
    title: str
    depth: int
    stated_role: Role | None = None  # by the source, not by the title
    label: Label | None = field(init=False)

    def __post_init__(self) -> None:
        self.title = closing_label(self.title) or self.title
        self.label = label_of(self.title)

    @property
    def rank(self) -> str | None:
        return self.label.rank if self.label else None

    @property
    def role(self) -> Role | None:
        if self.stated_role not in (None, "body"):
            return self.stated_role
        return role_of_title(self.title) or self.stated_role


class Text:
    """A book's blocks, with the amount of text, headings aside, between any two of them."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        sizes = (
            0 if each.kind in ("heading", "rule") else len(each.text.encode()) for each in blocks
        )
        self._before = [0, *accumulate(sizes)]
        self.end = len(blocks)
        self.total = self._before[-1]

    def size(self, start: int, end: int) -> int:
        return self._before[end] - self._before[start]

    def sizes(self, marks: Sequence[Mark]) -> list[int]:
        """From each mark to the next."""
        ends = [*(mark.start for mark in marks[1:]), self.end]
        return [self.size(mark.start, end) for mark, end in zip(marks, ends, strict=False)]


def title_of(block: Block) -> str:
    return one_line(plain(block.text[: 2 * LONGEST_TITLE]))[:LONGEST_TITLE]


def joined_title(label: str, name: str) -> str:
    spaced = label[-1].isascii() or label[-1].lower() != label[-1].upper()
    return f"{label}: {name}" if label[-1].isalnum() and spaced else f"{label} {name}"


def from_contents(text: Text) -> list[Mark]:
    marks = []
    for place, block in enumerate(text.blocks):
        for entry in block.entries:
            title = entry.title[:LONGEST_TITLE] or title_of(block)
            marks.append(Mark(place, title, entry.depth))
        if block.entries:
            marks[-1].stated_role = block.role
        elif block.role in ("notes", "back", "contents") and block.kind == "heading":
            marks.append(Mark(place, title_of(block), 1, block.role))
    return marks


def from_headings(text: Text) -> list[Mark]:
    marks: list[Mark] = []
    role = None
    for place, block in enumerate(text.blocks):
        if block.kind == "heading" and re.search(r"\w", title := title_of(block)):
            marks.append(Mark(place, title, block.level, block.role or role))
        role = block.role
    return marks

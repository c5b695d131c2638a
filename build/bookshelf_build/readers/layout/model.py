"""Lines, pages and paragraphs, as the steps of the layout hand them on.

Lengths are in points, or in ems where a name or comment says so: an em is the size of the type.
Every page is turned or mirrored so that its text runs from left to right, and `y` grows downwards.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple, TypeVar

from ...document import Entry, Mark
from ...language.sentences import ends_sentence

_Value = TypeVar("_Value")

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TO_LEVEL_DIGITS = str.maketrans(RAISED_DIGITS, "0123456789")
USUAL_SIZE = 10.0

# Shares of the body's size:
SMALL_TYPE = 0.96
LARGE_TYPE = 1.12
DROP_CAP = 1.7
# In ems:
PROSE_WIDTH = 9  # a narrower line may be the cell of a table
MONO_WIDTH = 0.6  # of a letter of fixed width
SAME_ROW = 0.5  # baselines that differ by less are level

_NOT_LETTER = re.compile(r"[\W_]+")
_SAMPLED_PAGES = 60
_PROSE_WEIGHT = 5  # against listings, which can outweigh the prose of a manual
_USUAL_LEADING, _LEAST_LEADING, _MOST_LEADING = 1.2, 0.8, 3


@dataclass(slots=True, eq=False)
class Line:
    """A printed line. Until the columns are found, it may be only the part between wide gaps."""

    text: str  # a raised number is written with raised digits
    left: float
    right: float
    y: float  # of the baseline
    size: float
    bold: bool = False
    mono: bool = False
    typeface: str = ""
    has_drop_cap: bool = False  # its first letter, which may or may not be a whole word
    marks: tuple[Mark, ...] = ()
    page: int = 0  # its page's place in reading order
    margin: float = 0  # where the lines of its column start
    edge: float = 0  # and where the full ones end
    entries: tuple[Entry, ...] = ()
    is_title: bool = False  # the outline quotes it

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def indent(self) -> float:
        return self.left - self.margin

    @property
    def is_finished(self) -> bool:
        """Whether it ends a sentence, or a clause that announces something."""
        if self.text[-1:].isalpha():
            return False
        text = self.text.rstrip(f"{RAISED_DIGITS}*†‡ ")
        return text.endswith((":", "：")) or ends_sentence(text)

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.y - other.y) < SAME_ROW * max(self.size, other.size)

    def remove(self, start: int, end: int, mark: Mark | None = None) -> None:
        """Take out some characters, and perhaps leave a mark in their place."""
        self.text = self.text[:start] + self.text[end:]
        moved = [
            each._replace(position=min(each.position, max(start, each.position - (end - start))))
            for each in self.marks
        ]
        self.marks = tuple(
            sorted([*moved, mark] if mark else moved, key=lambda each: each.position)
        )


class Transform(NamedTuple):
    """Takes a point of the file to the page as it is read."""

    xx: float = 1
    xy: float = 0
    x0: float = 0
    yx: float = 0
    yy: float = 1
    y0: float = 0

    def apply(self, x: float, y: float) -> tuple[float, float]:
        return self.xx * x + self.xy * y + self.x0, self.yx * x + self.yy * y + self.y0


@dataclass(slots=True, eq=False)
class Page:
    sheet: int  # its index in the file
    width: float
    height: float
    transform: Transform
    lines: list[Line]
    angled_lines: list[Line] = field(default_factory=list)  # set at an angle to the rest
    is_recognised: bool = False  # its text comes from OCR
    label: str = ""  # what the file calls it
    folio: str | None = None  # its printed number
    prints_folio: bool = False  # and does not merely count


ParagraphKind = Literal["paragraph", "heading", "item", "code", "contents", "verse", "note"]


@dataclass(slots=True, eq=False)
class Paragraph:
    kind: ParagraphKind
    lines: list[Line]
    level: int = 0  # of a heading
    note: int = 0  # of a note: its number, which is unique in the book

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


class BodyType(NamedTuple):
    """The type in which most of a book is set."""

    size: float
    leading: float  # from one baseline to the next, in ems
    bold: bool
    mono: bool

    def is_size_of(self, line: Line) -> bool:
        return SMALL_TYPE * self.size <= line.size <= self.size / SMALL_TYPE


def body_type(pages: list[Page]) -> BodyType:
    lines = [line for page in pages[:: len(pages) // _SAMPLED_PAGES + 1] for line in page.lines]
    lines = lines or [line for page in pages for line in page.lines]
    styles = Counter[tuple[float, bool, bool]]()
    for line in lines:
        weight = 1 if line.mono else _PROSE_WEIGHT
        styles[line.size, line.bold, line.mono] += len(line.text) * weight
    size, bold, mono = commonest(styles, (USUAL_SIZE, False, False))
    running = [line for line in lines if not line.text.isdecimal()]
    steps = (
        round((below.y - above.y) / size, 1)
        for above, below in pairwise(running)
        if above.size == below.size == size and not above.is_finished
    )
    leadings = (step for step in steps if _LEAST_LEADING < step < _MOST_LEADING)
    return BodyType(size, commonest(leadings, _USUAL_LEADING), bold, mono)


def letters_of(text: str) -> str:
    return _NOT_LETTER.sub("", text).casefold()


def commonest(values: Iterable[_Value], default: _Value) -> _Value:
    counts = Counter(values)
    return counts.most_common(1)[0][0] if counts else default

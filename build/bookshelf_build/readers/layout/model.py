"""Lines, pages and paragraphs, as the steps of the layout hand them on.

Lengths are in points, or in ems where a name or comment says so: an em is the size of the type.
Every page is turned or mirrored so that its text runs from left to right, and `y` grows downwards.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeVar

from ...document import Caution, Entry, Mark
from ...language import language
from ...language.sentences import ends_sentence

_Value = TypeVar("_Value")

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TO_LEVEL_DIGITS = str.maketrans(RAISED_DIGITS, "0123456789")
USUAL_SIZE = 10.0
THICKEST_RULE = 3  # points; a thicker shape is a box
FULL_PAGE = 0.8  # of a page's area; a larger picture is a ground, a cover or a scan

# Shares of the body's size:
SMALL_TYPE = 0.96
LARGE_TYPE = 1.12
DROP_CAP = 1.7
# In ems:
PROSE_WIDTH = 9  # a narrower line may be the cell of a table
MONO_WIDTH = 0.6  # of a letter of fixed width
SAME_ROW = 0.5  # baselines that differ by less are level
_ASCENT, _DESCENT = 0.75, 0.2
_WIDE_GAP, NUMBER_GAP = 0.9, 0.55

_NOT_LETTER = re.compile(r"[\W_]+")
_SAMPLED_PAGES = 60
_PROSE_WEIGHT = 5  # against listings, which can outweigh the prose of a manual
_USUAL_LEADING, _LEAST_LEADING, _MOST_LEADING = 1.2, 0.8, 3


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def middle_y(self) -> float:
        return (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def overlaps_across(self, other: "Box") -> bool:
        return self.left < other.right and other.left < self.right

    def overlaps(self, other: "Box") -> bool:
        return self.overlaps_across(other) and self.top < other.bottom and other.top < self.bottom

    def holds(self, line: "Line") -> bool:
        """Whether the middle of a line is inside."""
        is_level = self.top < line.middle_y <= self.bottom
        return is_level and self.left < (line.left + line.right) / 2 < self.right


class Tag(NamedTuple):
    """What a tagged file says of some text. The numbers tell elements of one page apart."""

    paragraph: int = 0
    heading_level: int = 0
    table: int = 0
    row: int = 0
    cell: int = 0
    alt_text: str = ""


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
    has_math: bool = False
    frame: int = 0  # which of its page's boxes it is in, from 1
    is_formula: bool = False  # its parts stood on several levels
    is_in_verse: bool = False  # nearly all the lines of its column start with a capital
    spans_gutter: bool = False  # it was joined from two runs of words that stand far apart
    tag: Tag | None = None
    marks: tuple[Mark, ...] = ()
    cautions: frozenset[Caution] = frozenset()
    page: int = 0  # its page's place in reading order
    margin: float = 0  # where the lines of its column start
    edge: float = 0  # and where the full ones end
    entries: tuple[Entry, ...] = ()
    is_title: bool = False  # the outline quotes it

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def box(self) -> Box:
        return Box(
            self.left, self.y - _ASCENT * self.size, self.right, self.y + _DESCENT * self.size
        )

    @property
    def middle_y(self) -> float:
        return self.y - (_ASCENT - _DESCENT) / 2 * self.size

    @property
    def indent(self) -> float:
        return self.left - self.margin

    @property
    def starts_in_lower_case(self) -> bool:
        return self.text.lstrip("–— ([“‘«„\"'")[:1].islower()

    @property
    def is_finished(self) -> bool:
        """Whether it ends a sentence, or a clause that announces something."""
        if self.text[-1:].isalpha():
            return False
        text = self.text.rstrip(f"{RAISED_DIGITS}*†‡ ")
        if text.endswith(".") and text[:-1].rpartition(" ")[2].lower() in _abbreviations():
            return False
        return text.endswith((":", "：")) or ends_sentence(text)

    def is_level_with(self, other: "Line") -> bool:
        step = abs(self.y - other.y)
        return step < SAME_ROW * self.size or step < SAME_ROW * other.size

    def shares_column_with(self, other: "Line") -> bool:
        return self.page == other.page and self.margin == other.margin

    def shares_tag_with(self, other: "Line") -> bool:
        return self.tag is not None and self.tag == other.tag and self.page == other.page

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
        xx, xy, x0, yx, yy, y0 = self
        return xx * x + xy * y + x0, yx * x + yy * y + y0

    def box(self, x1: float, y1: float, x2: float, y2: float) -> Box:
        """The box between two opposite corners."""
        (x1, y1), (x2, y2) = self.apply(x1, y1), self.apply(x2, y2)
        left, right = (x1, x2) if x1 < x2 else (x2, x1)
        return Box(left, y1, right, y2) if y1 < y2 else Box(left, y2, right, y1)

    def undo(self, x: float, y: float) -> tuple[float, float]:
        x, y, scale = x - self.x0, y - self.y0, self.xx * self.yy - self.xy * self.yx
        return (self.yy * x - self.xy * y) / scale, (self.xx * y - self.yx * x) / scale


class Illustration(NamedTuple):
    box: Box
    alt_text: str


class Float(NamedTuple):
    """A table, a figure or a side note, with its caption."""

    box: Box
    paragraphs: list["Paragraph"]
    is_in_margin: bool = False


@dataclass(slots=True, eq=False)
class Page:
    sheet: int  # its index in the file
    width: float
    height: float
    transform: Transform
    lines: list[Line]
    angled_lines: list[Line] = field(default_factory=list)  # set at an angle to the rest
    shapes: list[Box] = field(default_factory=list)
    illustrations: list[Illustration] = field(default_factory=list)
    floats: list[Float] = field(default_factory=list)
    place: int = 0  # in reading order
    doubt: str | None = None  # why it may not have been read rightly
    is_recognised: bool = False  # its text comes from OCR
    label: str = ""  # what the file calls it
    folio: str | None = None  # its printed number
    prints_folio: bool = False  # and does not merely count

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def text(self) -> str:
        return "\r\n".join(line.text for line in self.lines + self.angled_lines)


ParagraphKind = Literal[
    "paragraph",
    "heading",
    "item",
    "code",
    "contents",
    "verse",
    "note",
    "table",
    "figure",
    "formula",
]


@dataclass(slots=True, eq=False)
class Paragraph:
    kind: ParagraphKind
    lines: list[Line]
    level: int = 0  # of a heading
    note: int = 0  # of a note: its number, which is unique in the book
    cells: list[list[list[Line]]] = field(default_factory=list)  # of a table, row by row
    turnovers: frozenset[Line] = frozenset()  # of verse: the lines that only finish the one above
    picture: Box | None = None  # of a figure
    classes: frozenset[str] = frozenset()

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

    def is_prose(self, line: Line) -> bool:
        return line.right - line.left > PROSE_WIDTH * self.size and self.is_size_of(line)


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


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset(language("en").words("abbreviations"))


def least_gap(before: str, after: str) -> float:
    """How many ems it takes to set two parts of a line apart. A line's number may stand close."""
    return NUMBER_GAP if before.isdecimal() or after.isdecimal() else _WIDE_GAP


def box_around(things: Iterable[Box | Line]) -> Box:
    boxes = (each.box if isinstance(each, Line) else each for each in things)
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines that stand level with each other, from the top down and from the left."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if rows and rows[-1][0].is_level_with(line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def letters_of(text: str) -> str:
    return _NOT_LETTER.sub("", text).casefold()


def commonest(values: Iterable[_Value], default: _Value) -> _Value:
    counts = Counter(values)
    return counts.most_common(1)[0][0] if counts else default

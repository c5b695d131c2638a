"""Lines and pages, as the steps of the PDF reader hand them on.

Lengths are in points. Every page is turned or mirrored so that its text runs from left to right,
and `y` grows in the order of its lines.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypeVar

from ...document import Entry

_Value = TypeVar("_Value")

# Noncharacters, which no book's text holds, carry what the layout showed.
BREAK_HYPHEN = "\ufffe"  # ends a line; PDFium's own mark
RAISE, LOWER = "\ufdd0", "\ufdd1"  # enclose a superscript
CALL, END_CALL = "\ufdd2", "\ufdd3"  # enclose the number of a note
AFTER_INITIAL = "\ufdd4"  # follows a drop cap, which may or may not be a whole word

_NOT_LETTER = re.compile(r"[\W_]+")
RAISED = re.compile(f" ?{RAISE}([^{LOWER}]*){LOWER}")
SENTENCE_END = re.compile(rf"[.!?:…。！？：؟][\W_]*(?:[{RAISE}{CALL}]\w+\W*)?$")


@dataclass(slots=True, eq=False)
class Line:
    text: str
    left: float
    right: float
    y: float  # of the baseline
    size: float
    bold: bool = False
    mono: bool = False
    page: int = 0  # its page's place in reading order
    margin: float = 0  # where the lines of its column start
    edge: float = 0  # and where the full ones end
    entries: tuple[Entry, ...] = ()
    is_title: bool = False  # the outline quotes it


class Turn(NamedTuple):
    """Takes a point of the file to the page as it is read."""

    xx: float
    xy: float
    x0: float
    yx: float
    yy: float
    y0: float

    def apply(self, x: float, y: float) -> tuple[float, float]:
        return self.xx * x + self.xy * y + self.x0, self.yx * x + self.yy * y + self.y0


@dataclass(slots=True, eq=False)
class Page:
    sheet: int  # its index in the file
    width: float
    height: float
    turn: Turn
    lines: list[Line]
    asides: list[Line] = field(default_factory=list)  # set at an angle to the rest
    is_reset: bool = False  # PDFium's bare text has it out of order, or with what is not read
    is_recognised: bool = False  # its text comes from OCR
    label: str = ""  # what the file calls it
    folio: str | None = None  # its printed number
    prints_folio: bool = False  # and does not merely count


class Body(NamedTuple):
    """The type in which most of a book is set."""

    size: float
    leading: float  # from one baseline to the next, in sizes
    bold: bool
    mono: bool


def body_type(pages: list[Page]) -> Body:
    lines = [line for page in pages[:: len(pages) // 60 + 1] for line in page.lines]
    lines = lines or [line for page in pages for line in page.lines]
    styles = Counter[tuple[float, bool, bool]]()
    for line in lines:
        # Listings can outweigh the prose of a manual.
        styles[line.size, line.bold, line.mono] += len(line.text) * (1 if line.mono else 5)
    size, bold, mono = commonest(styles, (10.0, False, False))
    steps = (
        round((below.y - above.y) / size, 1)
        for above, below in pairwise(lines)
        if above.size == below.size == size and not SENTENCE_END.search(above.text[-6:])
    )
    return Body(size, commonest((step for step in steps if 0.8 < step < 3), 1.2), bold, mono)


def letters_of(text: str) -> str:
    return _NOT_LETTER.sub("", text).casefold()


def commonest(values: Iterable[_Value], default: _Value) -> _Value:
    counts = Counter(values)
    return counts.most_common(1)[0][0] if counts else default

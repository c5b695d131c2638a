"""Attach each entry of the outline to the line that it leads to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...document import Entry
from .model import LARGE_TYPE, BodyType, Line, Page, letters_of

Point = tuple[float | None, float | None]  # in the file's own coordinates, where it gives them

_NUMBERING = re.compile(r"(?:\w+ )?(?:[\dA-Z]+(?:\.\d+)*|第.{1,5}[章节節部])\W+")
_TITLE_LINES = 4
_LINES_BEFORE, _LINES_AFTER = 2, 4  # so far from the point a title need not stand out
_LABEL_LENGTH = 20  # of a line such as "Chapter Twenty-one" above a title


class Bookmark(NamedTuple):
    entry: Entry
    sheet: int
    point: Point


def attach_outline(outline: Sequence[Bookmark], pages: list[Page], body: BodyType) -> None:
    on_sheet = defaultdict[int, list[int]](list)
    for index, page in enumerate(pages):
        on_sheet[page.sheet].append(index)
    for entry, sheet, point in outline:
        if indexes := on_sheet.get(sheet):
            titled = (_titled(pages[index], entry.title, point, body) for index in indexes)
            line = next(filter(None, titled), None)
            if line := line or _first_from(pages, indexes[0], entry.title, point, body):
                line.entries += (entry,)


def _start(page: Page, point: Point) -> int:
    """The index of the first line at or below a point."""
    if point[1] is None or page.transform.yx:
        return 0
    x, y = page.transform.apply(point[0] or 0, point[1])
    below = [index for index, line in enumerate(page.lines) if line.y > y - 1]
    in_column = (index for index in below if page.lines[index].edge > x)
    return next(in_column, below[0] if below else len(page.lines))


def _titled(page: Page, title: str, point: Point, body: BodyType) -> Line | None:
    """The line nearest to the point that prints the title, or the label above that line."""
    lines, start = page.lines, _start(page, point)
    wanted = letters_of(title)
    for index in sorted(range(len(lines)), key=lambda index: (abs(index - start), index < start)):
        is_near = -_LINES_BEFORE <= index - start <= _LINES_AFTER or point[1] is None
        if not (is_near or _stands_out(lines[index], body)):
            continue
        if count := _lines_that_print(wanted, lines[index : index + _TITLE_LINES]):
            for line in lines[index : index + count]:
                line.is_title = True
            while index and _is_label(lines[index - 1], lines[index], body):
                index -= 1
            return lines[index]
    return None


def _lines_that_print(wanted: str, lines: list[Line]) -> int:
    first = lines[0].text
    numbering = _NUMBERING.match(first)
    for printed in (first, first[numbering.end() :]) if numbering else (first,):
        letters = letters_of(printed)
        for count, following in enumerate([*lines[1:], None], 1):
            if wanted and letters == wanted:
                return count
            if not (following and letters and wanted.startswith(letters)):
                break
            letters += letters_of(following.text)
    return 0


def _is_label(line: Line, title: Line, body: BodyType) -> bool:
    is_short = len(line.text) <= _LABEL_LENGTH and not (line.entries or line.is_title)
    is_numbering = _NUMBERING.fullmatch(line.text + " ") or line.text.isupper()
    return is_short and bool(is_numbering) and _stands_out(line, body) and line.y < title.y + 1


def _stands_out(line: Line, body: BodyType) -> bool:
    return line.size > LARGE_TYPE * body.size or (line.bold and not body.bold)


def _first_from(
    pages: list[Page], index: int, title: str, point: Point, body: BodyType
) -> Line | None:
    if rest := pages[index].lines[_start(pages[index], point) :]:
        return rest[0]
    following = next((page for page in pages[index + 1 :] if page.lines), None)
    if following is None:
        return None
    return _titled(following, title, (None, None), body) or following.lines[0]

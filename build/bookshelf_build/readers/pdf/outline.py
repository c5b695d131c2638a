"""Attach each entry of the outline to the line that it leads to.

PDFium reads an outline about ten times as fast as pypdf.
"""

import ctypes
import re
from collections import defaultdict

import pypdfium2
import pypdfium2.raw as pdfium

from ...document import Entry
from .model import Body, Line, Page, letters_of
from .strings import string_from

_Point = tuple[float | None, float | None]

_NUMBERING = re.compile(r"(?:\w+ )?(?:[\dA-Z]+(?:\.\d+)*|第.{1,5}[章节節部])\W+")
_TITLE_LINES = 4
_LABEL_LENGTH = 20  # of a line such as "Chapter Twenty-one" above a title


def attach_outline(pdf: pypdfium2.PdfDocument, pages: list[Page], body: Body) -> None:
    on_sheet = defaultdict[int, list[int]](list)
    for index, page in enumerate(pages):
        on_sheet[page.sheet].append(index)
    for bookmark in pdf.get_toc():
        title = string_from(pdfium.FPDFBookmark_GetTitle, bookmark)
        destination = bookmark.get_dest()
        if title and destination and (indexes := on_sheet.get(destination.get_index())):
            point = _point(destination)
            found = (_titled(pages[index], title, point, body) for index in indexes)
            line = next(filter(None, found), None) or _first_from(
                pages, indexes[0], title, point, body
            )
            if line:
                line.entries += (Entry(title, bookmark.level + 1),)


def _point(destination: pypdfium2.PdfDest) -> _Point:
    mode, values = destination.get_view()
    if mode == pdfium.PDFDEST_VIEW_XYZ:
        has_x, has_y, has_zoom = (ctypes.c_int() for _ in range(3))
        x, y, zoom = (ctypes.c_float() for _ in range(3))
        pdfium.FPDFDest_GetLocationInPage(destination, has_x, has_y, has_zoom, x, y, zoom)
        return x.value if has_x else None, y.value if has_y else None
    if mode in (pdfium.PDFDEST_VIEW_FITH, pdfium.PDFDEST_VIEW_FITBH) and values:
        return None, values[0] or None
    return None, None


def _start(page: Page, point: _Point) -> int:
    """The index of the first line at or below a point."""
    if point[1] is None or page.turn.yx:
        return 0
    x, y = page.turn.apply(point[0] or 0, point[1])
    below = [index for index, line in enumerate(page.lines) if line.y > y - 1]
    in_column = (index for index in below if page.lines[index].edge > x)
    return next(in_column, below[0] if below else len(page.lines))


def _titled(page: Page, title: str, point: _Point, body: Body) -> Line | None:
    """The line nearest to the point that prints the title, or the label above that line."""
    lines, start = page.lines, _start(page, point)
    wanted = letters_of(title)
    for index in sorted(range(len(lines)), key=lambda index: abs(index - start - 0.4)):
        is_near = -2 <= index - start <= 4 or point[1] is None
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
            if letters == wanted != "":
                return count
            if not (following and letters and wanted.startswith(letters)):
                break
            letters += letters_of(following.text)
    return 0


def _is_label(line: Line, title: Line, body: Body) -> bool:
    is_short = len(line.text) <= _LABEL_LENGTH and not (line.entries or line.is_title)
    is_numbering = _NUMBERING.fullmatch(line.text + " ") or line.text.isupper()
    return is_short and bool(is_numbering) and _stands_out(line, body) and line.y < title.y + 1


def _stands_out(line: Line, body: Body) -> bool:
    return line.size > 1.1 * body.size or line.bold > body.bold


def _first_from(
    pages: list[Page], index: int, title: str, point: _Point, body: Body
) -> Line | None:
    if rest := pages[index].lines[_start(pages[index], point) :]:
        return rest[0]
    following = next((page for page in pages[index + 1 :] if page.lines), None)
    if following is None:
        return None
    return _titled(following, title, (None, None), body) or following.lines[0]

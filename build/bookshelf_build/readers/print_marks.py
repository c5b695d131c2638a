"""What a text file keeps of its printing: running heads, page numbers and line numbers."""

import re
from collections import Counter
from statistics import median

from ..document import Mark
from ..language.labels import label_of
from ..text.markup import UNNUMBERED
from .text_lines import Line, is_finished, lines_of

_PAGE_NUMBER = re.compile(
    r"^[-–\[ ]*(?:Page )?(\d{1,4})(?:[-–\] ]*$|\s{3})|(?:\s{3}|\[?Page )(\d{1,4})\]?$"
)
_LINE_NUMBER = re.compile(r"   (\d{1,5})$")
_EDGE_LINES = 2  # at the top of a page, and at its foot
_LONGEST_PAGE = 6000  # characters; some files have a form feed only before each chapter
_LONGEST_RUNNING_HEAD = 140  # columns
_SHORTEST_FULL_LINE = 40  # characters
_LEAST_REPEATS = 3
_LEAST_SHARE_OF_PAGES = 0.25
_LEAST_SHARE_AT_EDGE = 0.7  # of a running head's copies; a speaker's name recurs all over the page
_LINE_NUMBER_STEP = 5
_LEAST_SHARE_IN_STEP = 0.8


def lines_across_pages(text: str) -> list[Line]:
    """Join the pages that form feeds divide. Running heads go, and page numbers become marks."""
    sheets = text.split("\f")
    if len(sheets) < _LEAST_REPEATS or median(map(len, sheets)) > _LONGEST_PAGE:
        return lines_of(text)
    pages = [lines_of(sheet) for sheet in sheets]
    numbers, furniture = _find_furniture(pages)
    if not furniture:
        return lines_of(text)
    lines: list[Line] = []
    for sheet, page in enumerate(pages):
        if kept := [line for at, line in enumerate(page) if (sheet, at) not in furniture]:
            is_counted = bool(numbers) and sheet >= min(numbers)
            marks = (Mark(0, "page", numbers.get(sheet, UNNUMBERED)),) if is_counted else ()
            goes_on = lines and _goes_on(lines[-1], kept[0])
            lines += [kept[0]._replace(gap=0 if goes_on else 1, marks=marks), *kept[1:]]
    return lines


def with_line_numbers_marked(lines: list[Line]) -> list[Line]:
    """Verse has a number on every fifth or tenth line, where a table has one on each."""
    lone = {at: found for at in range(len(lines)) if (found := _lone_number(lines, at))}
    in_step = {at: found for at, found in lone.items() if int(found[1]) % _LINE_NUMBER_STEP == 0}
    if len(in_step) < max(_LEAST_REPEATS, _LEAST_SHARE_IN_STEP * len(lone)):
        return lines
    lines = lines.copy()
    for at, found in in_step.items():
        line = lines[at]
        text = line.text[: found.start()].rstrip()
        width, marks = line.indent + len(text), (*line.marks, Mark(0, "unit", found[1]))
        lines[at] = line._replace(text=text, width=width, marks=marks)
    return lines


def _lone_number(lines: list[Line], at: int) -> re.Match[str] | None:
    """The number at the end of a stanza's line, if the lines beside it have none."""
    if not lines[at].text[-1].isdigit():
        return None
    above = lines[at - 1 : at] if not lines[at].gap else []
    neighbours = above + [below for below in lines[at + 1 : at + 2] if not below.gap]
    is_lone = neighbours and not any(line.text[-1].isdigit() for line in neighbours)
    return _LINE_NUMBER.search(lines[at].text) if is_lone else None


def _find_furniture(pages: list[list[Line]]) -> tuple[dict[int, str], set[tuple[int, int]]]:
    """The printed number of each sheet, and the sheet and place of each line that is not text."""
    edges = {
        (sheet, at): line.text
        for sheet, page in enumerate(pages)
        for at, line in enumerate(page)
        if min(at, len(page) - 1 - at) < _EDGE_LINES and line.width < _LONGEST_RUNNING_HEAD
    }
    printed = {place: number for place, text in edges.items() if (number := _page_number(text))}
    offsets = Counter(number - sheet for (sheet, _), number in printed.items())
    least = max(_LEAST_REPEATS, _LEAST_SHARE_OF_PAGES * len(pages))
    numbered = {place for place, number in printed.items() if offsets[number - place[0]] >= least}
    everywhere = Counter(line.text for page in pages for line in page)
    heads = {
        text
        for text, count in Counter(edges.values()).items()
        if count >= max(least, _LEAST_SHARE_AT_EDGE * everywhere[text])
        and any(map(str.isalpha, text))
    }
    numbers = {place[0]: str(printed[place]) for place in numbered}
    return numbers, numbered | {place for place, text in edges.items() if text in heads}


def _page_number(line: str) -> int | None:
    found = _PAGE_NUMBER.search(line)
    label = label_of(line) if found else None
    is_heading = label is not None and label.rank != "bare" and not label.rest
    return int(found[1] or found[2]) if found and not is_heading else None


def _goes_on(last: Line, first: Line) -> bool:
    """Whether a paragraph runs from the last line of one page to the first of the next."""
    is_open = len(last.text) >= _SHORTEST_FULL_LINE and not is_finished(last.text)
    return is_open and not label_of(first.text)

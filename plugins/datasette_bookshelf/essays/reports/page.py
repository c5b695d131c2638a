"""A report as one page of HTML that needs no other file, with the manuscript marked."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader

from ...library.data import TEMPLATES
from .report import Entry, Report

_STYLE_SHEETS = ("site.css", "check.css")


def write(report: Report) -> bytes:
    environment = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    styles = [(TEMPLATES / "bookshelf/static" / name).read_text("utf-8") for name in _STYLE_SHEETS]
    page = environment.get_template("bookshelf/report.html")
    html = page.render(report=report, marked=list(marked_text(report)), styles=styles)
    return html.encode(errors="replace")


class Piece(NamedTuple):
    """Some of the manuscript's text."""

    text: str
    entry: Entry | None = None  # the one that is about it
    note_number: str | None = None  # that follows it


def marked_text(report: Report) -> Iterator[Piece]:
    manuscript, position = report.manuscript, 0
    placed = sorted((each for each in report.entries if each.end), key=lambda each: each.start)
    limits = [*(each.start for each in placed[1:]), len(manuscript.text)]
    numbers = deque(manuscript.note_numbers)

    def unmarked(start: int, end: int) -> Iterator[Piece]:
        while numbers and numbers[0].position <= end:
            at, number = numbers.popleft()
            yield Piece(manuscript.text[start:at], note_number=number)
            start = max(start, at)
        yield Piece(manuscript.text[start:end])

    for entry, limit in zip(placed, limits, strict=False):
        yield from unmarked(position, entry.start)
        # A quotation that never closes may seem to hold the next one.
        position = min(entry.end, limit)
        yield Piece(manuscript.text[entry.start : position], entry)
    yield from unmarked(position, len(manuscript.text))

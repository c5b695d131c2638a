"""A report as one page of HTML that needs no other file, with the manuscript marked."""

from collections.abc import Iterator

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


def marked_text(report: Report) -> Iterator[tuple[str, Entry | None]]:
    """Each stretch of the manuscript, with the entry that is about it."""
    text, position = report.manuscript.text, 0
    placed = sorted((each for each in report.entries if each.end), key=lambda each: each.start)
    limits = [*(each.start for each in placed[1:]), len(text)]
    for entry, limit in zip(placed, limits, strict=False):
        # A quotation that never closes may seem to hold the next one.
        end = min(entry.end, limit)
        yield text[position : entry.start], None
        yield text[entry.start : end], entry
        position = end
    yield text[position:], None

"""A block's text, styles and marks as HTML. Only these tags are written, so text stays text."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise

from bookshelf_build.document import Mark
from bookshelf_build.text.markup import UNNUMBERED

# For each kind of range, from the innermost element to the outermost.
_TAGS = {
    "highlight": ("<mark>", "</mark>"),
    "code": ("<code>", "</code>"),
    "italic": ("<em>", "</em>"),
    "bold": ("<strong>", "</strong>"),
    "direction": ('<span class="direction">', "</span>"),
}

Range = tuple[int, int, str]


@dataclass
class Notes:
    """The notes of one page of the reader, and the calls to them so far."""

    here: Collection[int]
    url: Callable[[str], str]  # of a note that is on another page
    called: set[int] = field(default_factory=set)

    def call(self, number: int) -> str:
        url = f"#note-{number}" if number in self.here else self.url(str(number))
        anchor = "" if number in self.called else f' id="call-{number}"'
        self.called.add(number)
        return (
            f'<a class="call" role="doc-noteref" aria-label="Note {number}" href="{escape(url)}"'
            f' data-note="{number}"{anchor}></a>'
        )


@dataclass
class Inline:
    text: str
    ranges: Sequence[Range]
    marks: Sequence[Mark]
    notes: Notes

    def html(self, start: int, end: int) -> str:
        """Of one line or cell, with the marks at both its edges."""
        for first, stop, kind in self.ranges:
            if kind == "speaker" and first == start < stop <= end:
                name, speech = self._styled(start, stop), self._styled(stop, end, is_rest=True)
                return f'<span class="speaker">{name}</span>{speech}'
        return self._styled(start, end)

    def _styled(self, start: int, end: int, is_rest: bool = False) -> str:
        marks = [mark for mark in self.marks if start + is_rest <= mark.position <= end]
        ranges = [each for each in self.ranges if each[0] < end and each[1] > start]
        edges = {edge for each in ranges for edge in each[:2] if start < edge < end}
        cuts = sorted({start, end, *edges, *(mark.position for mark in marks)})
        parts = []
        for first, stop in pairwise([*cuts, end]):
            parts.append(self._marks([mark for mark in marks if mark.position == first]))
            kinds = {kind for begins, ends, kind in ranges if begins <= first < ends}
            html = escape(self.text[first:stop])
            for kind in filter(kinds.__contains__, _TAGS) if html else ():
                html = html.join(_TAGS[kind])
            parts.append(html)
        return "".join(parts)

    def _marks(self, marks: list[Mark]) -> str:
        """The stylesheet prints their labels, so that they are never selected with the text."""
        calls = [self.notes.call(int(mark.label)) for mark in marks if mark.kind == "call"]
        pages = [_folio(mark.label) for mark in marks if mark.kind == "page"]
        units = [_unit(mark.label) for mark in marks if mark.kind == "unit"]
        return "".join([*calls, *pages[-1:], *units])


def _folio(page: str) -> str:
    if page == UNNUMBERED:
        return '<span class="folio" data-page=""></span>'
    label = escape(page)
    named = f'role="doc-pagebreak" title="Page {label}"'
    return f'<span class="folio" {named} data-page="{label}"></span>'


def _unit(label: str) -> str:
    return f'<span class="unit" data-unit="{escape(label)}"></span>'

"""The stored Markdown inside a line, as HTML.

A general Markdown parser forgets where each character came from, and a highlight is given in
those positions. This one writes only its own tags, so no text can become HTML or a link.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from bookshelf_build.text.markup import NOTE_CALL, PAGE_MARKER, UNNUMBERED

_SYNTAX = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<ticks>`+)(?P<code>.+?)(?P=ticks)"
    rf"|(?P<pages>{PAGE_MARKER.pattern}(?: {PAGE_MARKER.pattern})*)"
    rf"|(?P<call>{NOTE_CALL.pattern})"
    r"|(?P<stars>\*+)"
)


class Piece(NamedTuple):
    """Markdown, and how many characters of the book come before it."""

    text: str
    start: int

    def cut(self, first: int, stop: int | None = None) -> "Piece":
        return Piece(self.text[first:stop], self.start + first)

    def split(self, separator: str) -> list["Piece"]:
        pieces, start = [], self.start
        for text in self.text.split(separator):
            pieces.append(Piece(text, start))
            start += len(text) + len(separator)
        return pieces


@dataclass
class Inline:
    mark: range  # the characters of the book to highlight
    notes_here: Collection[str]
    note_url: Callable[[str], str]  # for notes that are on another page
    called: set[str] = field(default_factory=set)
    styles: set[str] = field(default_factory=set)  # emphasis can run over a block's lines

    def html(self, line: Piece) -> str:
        parts, position = [], 0
        for found in _SYNTAX.finditer(line.text):
            parts += [self.text(line.cut(position, found.start())), self._syntax(line, found)]
            position = found.end()
        return "".join(parts) + self.text(line.cut(position))

    def text(self, piece: Piece) -> str:
        """Characters that stand for themselves."""
        first, stop = (max(0, edge - piece.start) for edge in (self.mark.start, self.mark.stop))
        before, marked, after = piece.text[:first], piece.text[first:stop], piece.text[stop:]
        html = escape(before) + (marked and f"<mark>{escape(marked)}</mark>") + escape(after)
        for tag in sorted(self.styles) if html else ():
            html = f"<{tag}>{html}</{tag}>"
        return html

    def _syntax(self, line: Piece, found: re.Match[str]) -> str:
        if found["escaped"]:
            return self.text(line.cut(*found.span("escaped")))
        if found["code"]:
            return f"<code>{self.text(line.cut(*found.span('code')))}</code>"
        if found["pages"]:
            return folio(PAGE_MARKER.findall(found[0])[-1])
        if found["call"]:
            return self._call(found[0].strip("[^]"))
        # The book's own stars are escaped, so each of these opens or closes.
        bold, italic = divmod(len(found[0]), 2)
        self.styles ^= {tag for tag, turns in (("strong", bold), ("em", italic)) if turns % 2}
        return ""

    def _call(self, number: str) -> str:
        url = f"#note-{number}" if number in self.notes_here else self.note_url(number)
        anchor = "" if number in self.called else f' id="call-{number}"'
        self.called.add(number)
        return (
            f'<a class="call" role="doc-noteref" aria-label="Note {number}" href="{escape(url)}"'
            f' data-note="{number}"{anchor}></a>'
        )


def folio(page: str) -> str:
    """The stylesheet prints the number, so that it is never selected along with the text."""
    if page == UNNUMBERED:
        return '<span class="folio" data-page=""></span>'
    label = escape(page)
    named = f'role="doc-pagebreak" title="Page {label}"'
    return f'<span class="folio" {named} data-page="{label}"></span>'

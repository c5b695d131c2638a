"""What each form of element adds to a book's blocks."""

import re
import sys
from collections.abc import Sequence
from functools import cache

from ...document import Block
from ...limits import MAX_MARKUP_DEPTH
from ...text.markup import one_line
from ..parsing import Element, local_name, text_of
from . import figures
from .addresses import Landmarks, Page
from .inline import BOLD, BREAK, ITALIC, SOFT_BREAK, text_line
from .meaning import Form, Meanings
from .traversal import Traversal

_HEADINGS = [f"{{*}}h{level}" for level in range(1, 7)]
_CALLS_PER_LEVEL = 8
_LONGEST_HEADING = 600
_QUOTATION_MARKS = tuple("\"'“‘«„")


def walk(pages: Sequence[Page], landmarks: Landmarks | None = None) -> list[Block]:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _CALLS_PER_LEVEL * MAX_MARKUP_DEPTH))
    walker = _Walker(pages, landmarks or Landmarks())
    meanings_under = cache(Meanings)
    for page in pages:
        own_css = [style.text or "" for style in page.root.iter("{*}style")]
        walker.meanings = meanings_under("\n".join([*page.stylesheets, *own_css]))
        walker.visit([page.root])
        walker.out.end_paragraph()
        walker.out.role = None  # a page with only a picture must not pass its role on
    return walker.out.blocks


class _Walker(Traversal):
    def __init__(self, pages: Sequence[Page], landmarks: Landmarks) -> None:
        super().__init__(pages, landmarks)
        self._styles: set[str] = set()
        self._counters: list[int | None] = []  # of each open list

    def block(self, element: Element) -> None:
        out = self.out
        if out.in_stanza:
            self.line(element)
            return
        out.end_paragraph()
        if len(element):
            self.inline(element)
            out.end_paragraph()
        elif line := text_line(element.text or ""):
            out.add_lines([line])

    def line(self, element: Element) -> None:
        self.out.run.mark(SOFT_BREAK)
        self.inline(element)
        self.out.run.mark(SOFT_BREAK)

    def line_break(self, element: Element) -> None:
        self.out.run.mark(BREAK)
        self.inline(element)

    def stanza(self, element: Element) -> None:
        self.out.end_paragraph()
        outer, self.out.in_stanza = self.out.in_stanza, True
        self.inline(element)
        self.out.in_stanza = outer
        self.out.end_paragraph()

    def quote(self, element: Element) -> None:
        self.out.end_paragraph()
        self.out.quote_depth += 1
        self.block(element)
        self.out.quote_depth -= 1

    def heading(self, element: Element) -> None:
        """An `hgroup` is one heading, with a colon between its number and its name."""
        first = next(element.iter(*_HEADINGS), None)
        if first is None or len(text_of(element)) > _LONGEST_HEADING:
            self.block(element)
            return
        self.out.end_paragraph()
        outer, self._styles = self._styles, {ITALIC, BOLD}
        parts = [figures.unbroken(block) for block in self.capture([element])]
        self._styles = outer
        if element is not first and len(parts) > 1 and parts[0][-1].isalnum():
            parts[0] += ":"
        self.out.add_heading(" ".join(parts), int(local_name(first)[1]))

    def listing(self, element: Element) -> None:
        self.out.end_paragraph()
        start = element.get("start", "1")
        first = int(start) if re.fullmatch(r"[0-9]{1,8}", start) else 1
        self._counters.append(first if local_name(element) == "ol" else None)
        self.block(element)
        self._counters.pop()
        self.out.end_list()

    def item(self, element: Element) -> None:
        self.out.end_paragraph()
        number = self._counters[-1] if self._counters else None
        if number is not None:
            self._counters[-1] = number + 1
        self.out.bullets.append("- " if number is None else f"{number}. ")
        self.block(element)
        self.out.bullets.pop()

    def table(self, element: Element) -> None:
        rows = figures.data_rows(element)
        if rows is None:
            self.block(element)
            return
        self.out.end_paragraph()
        self.visit(element.iterfind("{*}caption"))
        texts = []
        for row, cells in rows.items():
            self.take_hints(row)
            if self._is_seen(row):
                captured = [self.capture([cell]) for cell in cells if self._is_seen(cell)]
                texts.append([" ".join(map(figures.unbroken, blocks)) for blocks in captured])
        self.out.end_paragraph()
        self.out.add(figures.table_markdown(texts), "table")

    def preformatted(self, element: Element) -> None:
        self.out.end_paragraph()
        text = self._verbatim(element)
        self.out.add(figures.code_block(text), "code")
        self.out.end_paragraph()

    def rule(self, element: Element) -> None:
        self.out.end_paragraph()
        self.out.blocks.append(Block("---", "rule"))
        self.inline(element)

    def italic(self, element: Element) -> None:
        self._styled(element, ITALIC)

    def bold(self, element: Element) -> None:
        self._styled(element, BOLD)

    def code(self, element: Element) -> None:
        text, run = self._verbatim(element), self.out.run
        if text[:1].isspace():
            run.pieces.append(" ")
        if text.strip():
            run.literal(figures.code_span(one_line(text)))
        if text[-1:].isspace():
            run.pieces.append(" ")

    def raised(self, element: Element) -> None:
        if len(element):
            self.inline(element)
        else:
            self.out.run.pieces.append(figures.raised(element.text or ""))

    def quoted(self, element: Element) -> None:
        marks = ("", "") if text_of(element).startswith(_QUOTATION_MARKS) else ("“", "”")
        self.out.run.pieces.append(marks[0])
        self.inline(element)
        self.out.run.pieces.append(marks[1])

    def image(self, element: Element) -> None:
        """An illuminated initial is part of its word. Other pictures are left out."""
        initial, rest = element.get("alt", "").strip(), (element.tail or "").lstrip()
        if not rest and (following := element.getnext()) is not None:
            rest = text_of(following)
        if re.fullmatch(r"\W?[^\W\d_]", initial) and rest and not rest.startswith(initial):
            self.out.run.pieces.append(initial)

    def math(self, element: Element) -> None:
        text = figures.formula(element) or element.get("alttext", "")
        self.out.run.pieces.append(f" {text} " if element.get("display") == "block" else text)

    def margin(self, element: Element) -> None:
        """A side note waits for the end of its paragraph, and a line's number is dropped."""
        if not text_of(element).isdigit():
            self.out.asides += self.capture([element])

    def page_break(self, element: Element) -> None:
        self.turn_page(figures.page_label_of(element))
        if figures.holds_only_folio(element):
            self.unseen(element)
        elif local_name(element) in ("div", "p"):
            self.block(element)
        else:
            self.inline(element)

    def _is_seen(self, element: Element) -> bool:
        return self.meanings.of(element).form is not Form.UNSEEN

    def _verbatim(self, element: Element) -> str:
        pieces = [element.text or ""]
        for child in element:
            self.take_hints(child)
            form = self.meanings.of(child).form
            if form is Form.PAGE_BREAK and figures.holds_only_folio(child):
                self.turn_page(figures.page_label_of(child))
            elif form is not Form.UNSEEN:
                pieces += [
                    "\n" if form in (Form.LINE_BREAK, Form.BLOCK) else "",
                    self._verbatim(child),
                ]
            pieces.append(child.tail or "")
        return "".join(pieces)

    def _styled(self, element: Element, style: str) -> None:
        if style in self._styles:
            self.inline(element)
            return
        self._styles.add(style)
        self.out.run.mark(style[0])
        self.inline(element)
        self.out.run.mark(style[1])
        self._styles.remove(style)

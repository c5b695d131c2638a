"""What each form of element adds to a book's blocks."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ...document import Block
from ...editing import Edit, apply_edits
from ...limits import MAX_MARKUP_DEPTH
from ..parsing import Element, local_name, text_of
from ..raised import raised_digits
from .addresses import Landmarks, Page
from .formulas import formula_text, spaced_from
from .meaning import PAGE_BREAK_CLASSES, Form, Meanings
from .output import on_one_line
from .page_numbers import holds_only_page_number, page_in_anchor, page_label, page_label_of
from .pictured_text import add_pictured_text
from .tables import data_rows, table_block
from .traversal import Traversal

_HEADINGS = [f"{{*}}h{level}" for level in range(1, 7)]
_CALLS_PER_LEVEL = 8  # of Python's stack, for each level of markup
_LONGEST_HEADING = 600  # characters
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


def _whole_number(attribute: str | None, default: int) -> int:
    return int(attribute) if attribute and re.fullmatch(r"[0-9]{1,8}", attribute) else default


class _Walker(Traversal):
    def __init__(self, pages: Sequence[Page], landmarks: Landmarks) -> None:
        super().__init__(pages, landmarks)
        self._counters: list[int | None] = []  # of each open list

    def block(self, element: Element) -> None:
        out = self.out
        if out.in_stanza:
            self.line(element)
            return
        out.end_paragraph()
        self.inline(element)
        out.end_paragraph()

    def line(self, element: Element) -> None:
        self.out.paragraph.break_line(is_explicit=False)
        self.inline(element)
        self.out.paragraph.break_line(is_explicit=False)

    def line_break(self, element: Element) -> None:
        """Two in a row end a paragraph."""
        if self.out.paragraph.break_line() > 1:
            self.out.end_paragraph()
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
        parts = self.capture([element])
        if element is not first and len(parts) > 1 and parts[0].text[-1:].isalnum():
            end = len(parts[0].text)
            parts[0] = apply_edits(parts[0], [Edit(end, end, ":")])
        line = on_one_line(parts)
        styles = tuple(style for style in line.styles if style.kind == "code")
        self.out.add(replace(line, kind="heading", level=int(local_name(first)[1]), styles=styles))

    def listing(self, element: Element) -> None:
        self.out.end_paragraph()
        first = _whole_number(element.get("start"), 1)
        self._counters.append(first if local_name(element) == "ol" else None)
        self.block(element)
        self._counters.pop()
        self.out.end_list()

    def item(self, element: Element) -> None:
        self.out.end_paragraph()
        number = self._counters[-1] if self._counters else None
        if number is not None:
            number = _whole_number(element.get("value"), number)
            self._counters[-1] = number + 1
        self.out.item_labels.append("" if number is None else str(number))
        self.block(element)
        self.out.item_labels.pop()

    def table(self, element: Element) -> None:
        rows = data_rows(element)
        if rows is None:
            self.block(element)
            return
        self.out.end_paragraph()
        self.visit(element.iterfind("{*}caption"))
        read_rows = []
        for row, cells in rows.items():
            self.take_hints(row)
            if self._is_seen(row):
                seen = filter(self._is_seen, cells)
                read_rows.append([on_one_line(self.capture([cell])) for cell in seen])
        self.out.end_paragraph()
        self.out.add(table_block(read_rows))

    def preformatted(self, element: Element) -> None:
        self.out.end_paragraph()
        lines = self._verbatim(element).strip("\r\n").rstrip().splitlines()
        self.out.add(Block("\n".join(map(str.rstrip, lines)), "code"))
        self.out.end_paragraph()

    def rule(self, element: Element) -> None:
        self.out.end_paragraph()
        self.out.blocks.append(Block("", "rule"))
        self.inline(element)

    def code(self, element: Element) -> None:
        self.out.paragraph.pieces.append(self._verbatim(element))

    def raised(self, element: Element) -> None:
        if len(element):
            self.inline(element)
        else:
            self.out.paragraph.pieces.append(raised_digits(element.text or ""))

    def quoted(self, element: Element) -> None:
        marks = ("", "") if text_of(element).startswith(_QUOTATION_MARKS) else ("“", "”")
        self.out.paragraph.pieces.append(marks[0])
        self.inline(element)
        self.out.paragraph.pieces.append(marks[1])

    def image(self, element: Element) -> None:
        add_pictured_text(element, self.out.paragraph)

    def math(self, element: Element) -> None:
        paragraph = self.out.paragraph
        text = formula_text(element) or element.get("alttext", "")
        text = spaced_from(paragraph.last_character(), text)
        paragraph.pieces.append(f" {text} " if element.get("display") == "block" else text)

    def margin(self, element: Element) -> None:
        """A side note waits for the end of its paragraph, and a line's number is dropped."""
        if not text_of(element).isdigit():
            self.out.waiting += self.capture([element])

    def page_break(self, element: Element) -> None:
        self.turn_page(page_label_of(element))
        if holds_only_page_number(element):
            self.unseen(element)
        elif local_name(element) in ("div", "p"):
            self.block(element)
        else:
            self.inline(element)

    def possible_page_break(self, element: Element) -> None:
        """A list of contents, or an index, marks the pages that it cites in the same way."""
        label, text = page_label_of(element), text_of(element)
        if label is None or (text and page_label(text) != label):
            self.inline(element)
            return
        is_classed = PAGE_BREAK_CLASSES.intersection(element.get("class", "").split())
        says_so = text and (text[0] in "[{" or page_in_anchor(element) == label)
        cites = element.get("href", "#") not in ("#", f"#{element.get('id')}")
        if is_classed or (not cites and (says_so or self.is_next_page(label))):
            self.page_break(element)
        else:
            self.inline(element)

    def _is_seen(self, element: Element) -> bool:
        return self.meanings.of(element).form is not Form.UNSEEN

    def _verbatim(self, element: Element) -> str:
        """The text inside an element, with its own spaces and line ends."""
        pieces = [element.text or ""]
        for child in element:
            self.take_hints(child)
            form = self.meanings.of(child).form
            if form is Form.PAGE_BREAK and holds_only_page_number(child):
                self.turn_page(page_label_of(child))
            elif form is not Form.UNSEEN:
                line_end = "\n" if form in (Form.LINE_BREAK, Form.BLOCK) else ""
                pieces += [line_end, self._verbatim(child)]
            pieces.append(child.tail or "")
        return "".join(pieces)

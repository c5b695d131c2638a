"""What each form of element adds to a book's blocks."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import ClassVar, NamedTuple

from ...document import Block, Document, Metadata
from ...editing import Edit, apply_edits
from ...limits import MAX_MARKUP_DEPTH
from ..asides import with_asides_after_paragraphs
from ..hidden_text import hidden_text_notices
from ..paragraph import collapsed
from ..parsing import Element, local_name, text_of
from ..raised import lowered_text, raised_text
from . import margins
from .addresses import Landmarks, Page
from .css import page_sheets
from .drama import is_dialogue, read_speaker
from .figures import Figures, ReadFile, with_captions
from .formulas import keep_one_of_each_formula, readable_formula, spaced_from
from .lists import ItemCounter
from .meaning import Form, Meaning, Meanings, Purpose
from .output import on_one_line
from .page_numbers import holds_only_page_number, page_label_of
from .pictured_text import add_pictured_text
from .tables import holds_data, rows_of, table_block
from .traversal import Traversal

_HEADINGS = [f"{{*}}h{level}" for level in range(1, 7)]
_CALLS_PER_LEVEL = 8  # of Python's stack, for each level of markup
_LONGEST_HEADING = 600  # characters
_QUOTATION_MARKS = tuple("\"'“‘«„")

_VERSE_CLASSES = frozenset(["poem", "poetry", "verse", "verseblock", "stanza"])


class Walk(NamedTuple):
    blocks: list[Block]
    hidden_texts: list[str]

    def as_document(
        self, format_name: str, metadata: Metadata, crude_text: str, hidden: Sequence[str] = ()
    ) -> Document:
        """`hidden` is what the reader itself left out as unseen."""
        notices = hidden_text_notices([*hidden, *self.hidden_texts])
        return Document(format_name, metadata, self.blocks, crude_text, notices)


def walk(
    pages: Sequence[Page],
    landmarks: Landmarks | None = None,
    read_file: ReadFile = lambda name: None,
    pictures: bool = False,
) -> Walk:
    """Read pages in order. `read_file` gives the style sheets and pictures that they link to."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _CALLS_PER_LEVEL * MAX_MARKUP_DEPTH))
    # The selectors and properties that matter are ASCII.
    read_css = cache(lambda name: (read_file(name) or b"").decode(errors="ignore"))
    sheets_of = cache(lambda page: page_sheets(page.name, page.root, read_css))
    meanings_under = cache(Meanings)

    def meanings_on(page: Page) -> Meanings:
        meanings = meanings_under(sheets_of(page))
        meanings.cascade.turn_to(page.root)
        return meanings

    for page in pages:
        keep_one_of_each_formula(page.root)
    figures = Figures(pages, read_file if pictures else None)
    walker = _Walker(pages, landmarks or Landmarks(), meanings_on, figures)
    for page in pages:
        walker.read_page(page, meanings_on(page))
    blocks = with_asides_after_paragraphs(with_captions(walker.out.blocks))
    for block in blocks:
        if block.styles and "struck" in [style.kind for style in block.styles]:
            block.cautions |= {"struck-text"}
    return Walk(blocks, walker.hidden_texts)


def _read_hidden(walk: Traversal, element: Element, meaning: Meaning) -> bool:
    if is_hidden := walk.is_hidden(element, meaning):
        walk.unseen(element)
    return is_hidden


class _Walker(Traversal):
    purpose_readers: ClassVar = {
        Purpose.PAGE_BREAK: margins.read_page_break,
        Purpose.POSSIBLE_PAGE_BREAK: margins.read_possible_page_break,
        Purpose.UNIT_NUMBER: margins.read_unit_number,
        Purpose.INLINE_NOTE: margins.read_inline_note,
        Purpose.HIDDEN: _read_hidden,
        Purpose.SPEAKER: read_speaker,
        Purpose.ASIDE: margins.read_aside,
        Purpose.PLACED: margins.read_placed_text,
    }

    def __init__(
        self,
        pages: Sequence[Page],
        landmarks: Landmarks,
        meanings_on: Callable[[Page], Meanings],
        figures: Figures,
    ) -> None:
        super().__init__(pages, landmarks, meanings_on)
        self._figures = figures
        self._page_name = ""
        self._open_lists: list[ItemCounter] = []

    def read_page(self, page: Page, meanings: Meanings) -> None:
        self._page_name, self.meanings = page.name, meanings
        self.visit([page.root])
        self.out.end_paragraph()
        self.out.release_waiting()
        self.out.role = None  # a page with only a picture must not pass its role on

    def block(self, element: Element) -> None:
        out = self.out
        if out.in_stanza:
            self.line(element)
            return
        paragraph, speaker = out.paragraph, out.speaker
        if paragraph.pieces or paragraph.is_started:
            out.end_paragraph()
        has_context = out.quote_depth or out.item_labels or speaker or out.waiting
        if not (len(element) or has_context or paragraph.is_started):  # as most paragraphs are
            if text := collapsed(element.text or ""):
                out.add(Block(text))
            return
        self.inline(element)
        out.end_paragraph()
        out.speaker = speaker

    def line(self, element: Element) -> None:
        """An empty line ends a stanza."""
        out = self.out
        if element.text and element.text.isspace() and not len(element):
            out.end_paragraph()
        out.paragraph.break_line(is_explicit=False)
        outer, out.in_line = out.in_line, True
        self.inline(element)
        out.in_line = outer
        out.paragraph.break_line(is_explicit=False)

    def line_break(self, element: Element) -> None:
        self._break_line()
        if element.text or len(element):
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
        is_group = local_name(element) == "hgroup"
        first = next(element.iter(*_HEADINGS), None) if is_group else element
        if first is None or len(text_of(element)) > _LONGEST_HEADING:
            self.block(element)
            return
        self.out.end_paragraph()
        self.out.speaker = None
        parts = self.capture([element])
        if is_group and len(parts) > 1 and parts[0].text[-1:].isalnum():
            end = len(parts[0].text)
            parts[0] = apply_edits(parts[0], [Edit(end, end, ":")])
        line = on_one_line(parts)
        styles = tuple(style for style in line.styles if style.kind in ("code", "struck"))
        self.out.add(Block(line.text, "heading", styles, line.marks, int(local_name(first)[1])))
        self.out.end_paragraph()

    def listing(self, element: Element) -> None:
        self.out.end_paragraph()
        self._open_lists.append(ItemCounter(element, self.meanings.cascade))
        self.block(element)
        self._open_lists.pop()
        self.out.end_list()

    def item(self, element: Element) -> None:
        self.out.end_paragraph()
        label = self._open_lists[-1].label_of(element) if self._open_lists else ""
        self.out.item_labels.append(label)
        self.block(element)
        self.out.item_labels.pop()

    def table(self, element: Element) -> None:
        rows = rows_of(element)
        if not rows or is_dialogue(list(rows.values())) or not holds_data(element, rows):
            self.block(element)
            return
        self.out.end_paragraph()
        self.visit(element.iterfind("{*}caption"))
        read_rows = []
        for row, cells in rows.items():
            self.take_hints(row)
            if self._is_seen(row):
                seen = filter(self._is_seen, cells)
                read_rows.append({cell: on_one_line(self.capture([cell])) for cell in seen})
        self.out.add(table_block(read_rows))
        self.out.end_paragraph()

    def preformatted(self, element: Element) -> None:
        self.out.end_paragraph()
        lines = self._verbatim(element).strip("\r\n").rstrip().splitlines()
        if _VERSE_CLASSES.isdisjoint(self.out.classes):
            self.out.add(Block("\n".join(map(str.rstrip, lines)), "code"))
        else:
            for line in lines:
                self.out.paragraph.pieces.append(line)
                self._break_line()
        self.out.end_paragraph()

    def rule(self, element: Element) -> None:
        self.out.end_paragraph()
        self.out.blocks.append(Block("", "rule"))
        self.inline(element)

    def code(self, element: Element) -> None:
        self.out.paragraph.pieces.append(self._verbatim(element))

    def raised(self, element: Element) -> None:
        self._off_the_line(element, raised_text)

    def lowered(self, element: Element) -> None:
        self._off_the_line(element, lowered_text)

    def quoted(self, element: Element) -> None:
        marks = ("", "") if text_of(element).startswith(_QUOTATION_MARKS) else ("“", "”")
        self.out.paragraph.pieces.append(marks[0])
        self.inline(element)
        self.out.paragraph.pieces.append(marks[1])

    def image(self, element: Element) -> None:
        if add_pictured_text(element, self.out.paragraph):
            return
        if figure := self._figures.figure_of(element, self._page_name, self.out.classes):
            self.out.add_figure(figure)

    def math(self, element: Element) -> None:
        paragraph = self.out.paragraph
        text = spaced_from(paragraph.last_character(), readable_formula(element))
        paragraph.pieces.append(f" {text} " if element.get("display") == "block" else text)

    def _off_the_line(self, element: Element, write: Callable[[str, str], str]) -> None:
        text, paragraph = "".join(element.itertext()), self.out.paragraph
        written = write(paragraph.last_character(), text)
        if written == text or self.holds_call(element):
            self.inline(element)
        else:
            self.unseen(element)
            paragraph.pieces.append(written)

    def _break_line(self) -> None:
        """Two line breaks in a row end a paragraph."""
        if self.out.paragraph.break_line() > 1:
            self.out.end_paragraph()

    def _is_seen(self, element: Element) -> bool:
        meaning = self.meanings.of(element)
        return meaning.form is not Form.UNSEEN and not self.is_hidden(element, meaning)

    def _verbatim(self, element: Element) -> str:
        """The text inside an element, with its own spaces and line ends, but no line numbers."""
        pieces = [element.text or ""]
        for child in element:
            self.take_hints(child)
            meaning = self.meanings.of(child)
            is_number = Purpose.UNIT_NUMBER in meaning.purposes and text_of(child).isdecimal()
            if Purpose.PAGE_BREAK in meaning.purposes and holds_only_page_number(child):
                self.turn_page(page_label_of(child))
            elif not is_number and self._is_seen(child):
                starts_line = meaning.form is Form.LINE_BREAK or local_name(child) in ("p", "div")
                pieces += ["\n" if starts_line else "", self._verbatim(child)]
            pieces.append(child.tail or "")
        return "".join(pieces)

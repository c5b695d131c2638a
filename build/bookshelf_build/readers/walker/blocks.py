"""What each form of element adds to a book's blocks."""

import re
import sys
from collections.abc import Sequence
from functools import cache

from ...legacy import Block
from ...limits import MAX_MARKUP_DEPTH
from ...text.markup import one_line
from ..aozora import rare_character
from ..parsing import Element, local_name, text_of
from . import figures
from .addresses import Landmarks, Page
from .inline import BOLD, BREAK, ITALIC, SOFT_BREAK, text_line
from .meaning import FOLIO_CLASSES, Form, Meanings
from .traversal import Traversal

_HEADINGS = [f"{{*}}h{level}" for level in range(1, 7)]
_CALLS_PER_LEVEL = 8
_LONGEST_HEADING = 600
_INITIAL = re.compile(r"\W?[^\W\d_]")
# Old editions have pictures for Greek and Hebrew words, and for fractions.
_PICTURED_WORD = re.compile(r"[\u0370-\u03ff\u1f00-\u1fff\u0590-\u05ff]+|[¼-¾⅐-⅞]|\d\d?/\d\d?")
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


def _lend_initial(image: Element, letter: str) -> None:
    """An initial in a box of its own goes to the next paragraph, if that starts in mid-word."""
    for paragraph in image.xpath("following::*[1][local-name()='p']"):
        rest = text_of(paragraph).partition(" ")[0]
        is_cut = rest[:1].islower() or (len(rest) > 1 and rest.isupper())
        if is_cut and rest[0].isalpha() and not rest.startswith(letter[-1]):
            paragraph.text = letter + (paragraph.text or "").lstrip()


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
        """A picture of a letter or a word is part of its sentence. Others are left out."""
        alt, run = element.get("alt", "").strip(), self.out.run
        if alt.startswith("※"):
            run.pieces.append(rare_character(alt))
        elif _PICTURED_WORD.fullmatch(alt) and run.has_text():
            run.pieces.append(figures.set_apart(run.pieces[-1], alt))
        elif _INITIAL.fullmatch(alt):
            self._initial(element, alt)

    def _initial(self, image: Element, letter: str) -> None:
        rest = (image.tail or "").lstrip()
        if not rest and (following := image.getnext()) is not None:
            rest = text_of(following)
        if rest and not rest.startswith(letter):
            self.out.run.pieces.append(letter)
        elif not rest and not self.out.run.has_text():
            _lend_initial(image, letter)

    def math(self, element: Element) -> None:
        text = figures.formula(element) or element.get("alttext", "")
        text = figures.set_apart("".join(self.out.run.pieces[-1:]), text)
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

    def folio(self, element: Element) -> None:
        """A list of contents, or an index, dresses the pages that it cites in the same way."""
        label, text = figures.page_label_of(element), text_of(element)
        if label is None or (text and figures.page_label(text) != label):
            self.inline(element)
            return
        is_classed = FOLIO_CLASSES.intersection(element.get("class", "").split())
        says_so = text and (text[0] in "[{" or figures.page_named_by(element) == label)
        cites = element.get("href", "#") not in ("#", f"#{element.get('id')}")
        if is_classed or (not cites and (says_so or self.is_next_page(label))):
            self.page_break(element)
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

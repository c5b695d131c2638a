"""Walk the elements of a book's pages in reading order."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from ...document import Block, Entry, Role
from ...text.markup import note_call, one_line, page_marker
from ..parsing import Element, local_name, text_of
from . import figures
from .addresses import Address, Landmarks, Page, Targets
from .inline import BOLD, BREAK, ITALIC, SOFT_BREAK, text_line
from .meaning import Form, Meanings
from .notes import Notes, without_label
from .output import Output

_LONGEST_PAGE_MARK = 24
_LONGEST_HEADING = 600


def walk(pages: Sequence[Page], landmarks: Landmarks | None = None) -> list[Block]:
    walker = _Walker(pages, landmarks or Landmarks())
    meanings_under = cache(Meanings)
    for page in pages:
        inline_css = [style.text or "" for style in page.root.iter("{*}style")]
        walker.meanings = meanings_under("\n".join([*page.stylesheets, *inline_css]))
        walker.visit_all([page.root])
        walker.out.end_paragraph()
    return walker.out.blocks


class _Walker:
    def __init__(self, pages: Sequence[Page], landmarks: Landmarks) -> None:
        targets = Targets(pages)
        self.out = Output()
        self.meanings = Meanings("")
        self.notes = Notes(pages, targets)
        self.entries: dict[Element, tuple[Entry, ...]] = {}
        for address, entry in landmarks.contents:
            if (target := _first_found(targets, address)) is not None:
                self.entries[target] = (*self.entries.get(target, ()), entry)
        self.printed_pages = {targets[address]: label for address, label in landmarks.printed_pages}
        self.roles: dict[Element | None, Role] = {targets[at]: role for at, role in landmarks.roles}
        self.skipped = {*self.notes.links_back}.union(*self.notes.run_ons.values())
        self.special = self.skipped.union(
            self.entries, self.printed_pages, self.roles, self.notes.calls, self.notes.numbers
        )
        self.styles: set[str] = set()
        self.in_stanza = False
        self.counters: list[int | None] = []  # of each open list
        self.page: str | None = None

    def visit_all(self, elements: Iterable[Element]) -> None:
        for element in elements:
            if element not in self.special or not self._visit_special(element):
                form, role = self.meanings.of(element)
                if role:
                    self.out.end_paragraph()
                    self.out.role = role
                _HANDLERS[form](self, element)
            if tail := element.tail:
                pieces = self.out.run.pieces
                if pieces or not tail.isspace():
                    pieces.append(tail)

    def inline(self, element: Element) -> None:
        if element.text:
            self.out.run.pieces.append(element.text)
        if len(element):
            self.visit_all(element)

    def block(self, element: Element) -> None:
        if self.in_stanza:
            return self.line(element)
        out = self.out
        out.end_paragraph()
        if len(element):
            if element.text:
                out.run.pieces.append(element.text)
            self.visit_all(element)
            out.end_paragraph()
        elif line := text_line(element.text or ""):
            out.add_lines([line])
        return None

    def line(self, element: Element) -> None:
        self.out.run.mark(SOFT_BREAK)
        self.inline(element)
        self.out.run.mark(SOFT_BREAK)

    def line_break(self, element: Element) -> None:
        self.out.run.mark(BREAK)
        self.inline(element)

    def stanza(self, element: Element) -> None:
        self.out.end_paragraph()
        outer, self.in_stanza = self.in_stanza, True
        self.inline(element)
        self.in_stanza = outer
        self.out.end_paragraph()

    def quote(self, element: Element) -> None:
        self.out.end_paragraph()
        self.out.quote_depth += 1
        self.block(element)
        self.out.quote_depth -= 1

    def heading(self, element: Element) -> None:
        headings = [each for each in element.iter() if re.fullmatch(r"h[1-6]", local_name(each))]
        if not headings or len(text_of(element)) > _LONGEST_HEADING:
            return self.block(element)
        self.out.end_paragraph()
        outer, self.styles = self.styles, {ITALIC, BOLD}
        parts = [_unbroken(block) for block in self._capture([element])]
        self.styles = outer
        if element is not headings[0] and len(parts) > 1 and parts[0][-1].isalnum():
            parts[0] += ":"
        self.out.add(" ".join(parts), "heading", int(local_name(headings[0])[1]))
        return None

    def list(self, element: Element) -> None:
        self.out.end_paragraph()
        start = element.get("start", "1")
        first = int(start) if re.fullmatch(r"\d{1,8}", start) else 1
        self.counters.append(first if local_name(element) == "ol" else None)
        self.block(element)
        self.counters.pop()
        self.out.end_list()

    def item(self, element: Element) -> None:
        self.out.end_paragraph()
        number = self.counters[-1] if self.counters else None
        if number is not None:
            self.counters[-1] = number + 1
        self.out.bullets.append("- " if number is None else f"{number}. ")
        self.block(element)
        self.out.bullets.pop()

    def table(self, element: Element) -> None:
        rows = figures.data_rows(element)
        if rows is None:
            return self.block(element)
        self.out.end_paragraph()
        self.visit_all(element.iterfind("{*}caption"))
        cells = []
        for row in rows:
            parent = row[0].getparent() if row else None
            if parent is None or self.meanings.of(parent).form is Form.UNSEEN:
                continue
            self._take_hints(parent)
            cells.append([" ".join(map(_unbroken, self._capture([cell]))) for cell in row])
        self.out.add(figures.table_markdown(cells), "table")
        return None

    def preformatted(self, element: Element) -> None:
        self.out.end_paragraph()
        text = self._verbatim(element)
        self.out.end_paragraph()
        self.out.add(figures.code_block(text), "code")

    def rule(self, element: Element) -> None:
        self.out.end_paragraph()
        self.out.blocks.append(Block("---", "rule"))
        self.inline(element)

    def italic(self, element: Element) -> None:
        self._styled(element, ITALIC)

    def bold(self, element: Element) -> None:
        self._styled(element, BOLD)

    def code(self, element: Element) -> None:
        text = self._verbatim(element)
        if not text.strip():
            return self.out.run.pieces.append(text)
        self.out.run.pieces.append(" " if text[0].isspace() else "")
        self.out.run.literal(figures.code_span(one_line(text)))
        return self.out.run.pieces.append(" " if text[-1].isspace() else "")

    def raised(self, element: Element) -> None:
        if len(element):
            self.inline(element)
        else:
            self.out.run.pieces.append(figures.raised(element.text or ""))

    def quoted(self, element: Element) -> None:
        self.out.run.pieces.append("“")
        self.inline(element)
        self.out.run.pieces.append("”")

    def image(self, element: Element) -> None:
        """An illuminated initial is part of its word."""
        letter, rest = element.get("alt", "").strip(), element.tail or ""
        initial = re.fullmatch(r"\W?[^\W\d_]", letter) and not rest.lstrip().startswith(letter)
        if initial and (rest.strip() or element.getnext() is not None):
            self.out.run.pieces.append(letter)

    def math(self, element: Element) -> None:
        text = figures.formula(element) or element.get("alttext", "")
        self.out.run.pieces.append(f" {text} " if element.get("display") == "block" else text)

    def margin(self, element: Element) -> None:
        """A side note waits for the end of its paragraph, and a line number is dropped."""
        if not text_of(element).isdigit():
            self.out.asides += self._capture([element])

    def page_break(self, element: Element) -> None:
        self._turn_page(figures.page_label_of(element))
        if len(text_of(element)) > _LONGEST_PAGE_MARK:
            self.inline(element)
        else:
            self.unseen(element)

    def unseen(self, element: Element) -> None:
        """Notes are often hidden until they are called, and links may lead to hidden anchors."""
        for child in element:
            if child in self.notes.numbers:
                self._note(child)
            else:
                self._take_hints(child)
                self.unseen(child)

    def _visit_special(self, element: Element) -> bool:
        """Attend to an element that something links to. True if nothing of it is left to do."""
        self._take_hints(element)
        if element in self.notes.calls:
            self._call(element)
        elif element in self.notes.numbers:
            self._note(element)
        elif element not in self.skipped:
            label = self.printed_pages.get(element)
            return (
                label is not None
                and figures.page_label(text_of(element)[:50]) == label != ""
                and local_name(element) in ("a", "span")
            )
        return True

    def _take_hints(self, element: Element) -> None:
        if element in self.entries or element in self.roles:
            if self.out.run.pieces[-1:] == [BREAK] or local_name(element) not in ("a", "span") or (
                self.out.run.has_text()
                and not text_of(element)
                and not (element.tail or "").strip()
            ):
                self.out.end_paragraph()
            self.out.entries += self.entries.pop(element, ())
            self.out.role = self.roles.pop(element, self.out.role)
        self._turn_page(self.printed_pages.get(element))

    def _turn_page(self, label: str | None) -> None:
        if label and label != self.page:
            self.page = label
            self.out.run.page(page_marker(label))

    def _call(self, link: Element) -> None:
        pieces = self.out.run.pieces
        while pieces and pieces[-1].isspace():
            pieces.pop()
        if pieces and pieces[-1].endswith("[") and (link.tail or "").startswith("]"):
            pieces[-1], link.tail = pieces[-1][:-1], (link.tail or "")[1:]
        if pieces:
            pieces[-1] = pieces[-1].rstrip()
        self.out.run.literal(note_call(self.notes.calls[link]))

    def _note(self, element: Element) -> None:
        number = self.notes.numbers[element]
        blocks = self._capture([element, *self.notes.run_ons[element]])
        lines = (line for block in blocks for line in _note_lines(block))
        text = without_label("\n".join(lines), self.notes.labels.get(number))
        self.out.asides.append(Block(f"{note_call(number)}: {text}", "note"))
        if not self.out.run.has_text():
            self.out.end_paragraph()
            self.out.blocks[-1].entries, self.out.entries = self.out.entries, ()
            self.out.blocks[-1].role, self.out.role = self.out.role, None

    def _capture(self, elements: Iterable[Element]) -> Sequence[Block]:
        """The blocks inside some elements, apart from the flow. Their hints and notes stay in it."""
        outer, self.out = self.out, Output()
        in_stanza, self.in_stanza = self.in_stanza, False
        for element in elements:
            self._take_hints(element)
            self.inline(element)
            self.out.end_paragraph()
        inner, self.out, self.in_stanza = self.out, outer, in_stanza
        for block in (*inner.blocks, inner):
            outer.entries += block.entries
            outer.role = outer.role or block.role
        outer.asides += [block for block in inner.blocks if block.kind == "note"]
        return [
            Block(block.text, block.kind)
            for block in inner.blocks
            if block.kind not in ("note", "rule")
        ]

    def _verbatim(self, element: Element) -> str:
        pieces = [element.text or ""]
        for child in element:
            self._take_hints(child)
            form = self.meanings.of(child).form
            if form is Form.PAGE_BREAK:
                self._turn_page(figures.page_label_of(child))
            elif form is not Form.UNSEEN:
                pieces += ["\n" if form is Form.LINE_BREAK else "", self._verbatim(child)]
            pieces.append(child.tail or "")
        return "".join(pieces)

    def _styled(self, element: Element, style: str) -> None:
        if style in self.styles:
            return self.inline(element)
        self.styles.add(style)
        self.out.run.mark(style[0])
        self.inline(element)
        self.out.run.mark(style[1])
        return self.styles.remove(style)


_HANDLERS: dict[Form, Callable[[_Walker, Element], None]] = {
    form: getattr(_Walker, form.name.lower()) for form in Form
}


def _first_found(targets: Targets, address: Address) -> Element | None:
    """A contents entry whose anchor is missing still leads to its page."""
    target = targets[address]
    return targets[Address(address.page, "")] if target is None else target


def _unbroken(block: Block) -> str:
    return one_line(block.text)


def _note_lines(block: Block) -> Sequence[str]:
    return [block.text]

"""Go through elements in reading order, and attend to those that links lead to or from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from ...document import Block, Entry, Role, StyleKind
from ..parsing import Element, local_name, text_of
from .addresses import Address, Landmarks, Page, Targets
from .hidden import is_hidden
from .meaning import Form, Meaning, Meanings, Purpose
from .notes import Notes
from .output import Output
from .page_numbers import holds_only_page_number, page_label

_ANCHORS = ("a", "span")
_MOST_BLANK_PAGES = 2
_MOST_PAGE_DIGITS = 5
_FLOATING = ("note", "figure")
_BRACKETS = ("[]", "()")


class Traversal:
    """A subclass has one method for each `Form`, which it is named after."""

    # Each reads an element that may have the purpose, and says whether it had.
    purpose_readers: ClassVar[Mapping[Purpose, Callable[["Traversal", Element, Meaning], bool]]]

    def __init__(
        self, pages: Sequence[Page], landmarks: Landmarks, meanings_on: Callable[[Page], Meanings]
    ) -> None:
        targets = Targets(pages)
        self.out = Output()
        self.meanings = Meanings()
        self.hidden_texts: list[str] = []
        self.line_top: str | None = None  # of the last text that had a fixed place
        self.notes = Notes(pages, targets, meanings_on)
        self.printed_pages = _printed_pages(landmarks, targets)
        self._page: str | None = None
        self._has_page_list = bool(self.printed_pages)
        self._entries = _entries_by_target(landmarks, targets)
        self._roles: dict[Element | None, Role] = {targets[at]: r for at, r in landmarks.roles}
        self._skipped = self.notes.links_back.union(*self.notes.run_ons.values())
        self._linked = self._skipped.union(
            self._entries, self.printed_pages, self._roles, self.notes.calls, self.notes.numbers
        )
        # Bound methods would make a cycle, which keeps the pages' trees in memory after the walk.
        self._handlers: dict[Form, Callable[[Traversal, Element], None]] = {
            form: getattr(type(self), form.name.lower()) for form in Form
        }

    def visit(self, elements: Iterable[Element]) -> None:
        linked, meaning_of, handlers = self._linked, self.meanings.of, self._handlers
        for element in elements:
            if element not in linked or not self._visit_linked(element):
                meaning = meaning_of(element)
                if meaning.is_bare:
                    handlers[meaning.form](self, element)
                elif meaning.emphasis and not len(element):
                    self.out.paragraph.add_styled(element.text or "", meaning.emphasis)
                elif not (meaning.purposes and self._read_for_purpose(element, meaning)):
                    self.lay_out(element, meaning)
            if tail := element.tail:
                paragraph = self.out.paragraph
                if paragraph.pieces or paragraph.is_started or not tail.isspace():
                    paragraph.pieces.append(tail)

    def inline(self, element: Element) -> None:
        if text := element.text:
            self.out.paragraph.pieces.append(text)
        if len(element):
            self.visit(element)

    def unseen(self, element: Element) -> None:
        """Notes are often hidden until they are called, and links may lead to hidden anchors."""
        for child in element:
            if child in self.notes.numbers:
                self.note(child)
            else:
                self.take_hints(child)
                self.unseen(child)

    def capture(
        self, elements: Iterable[Element], classes: frozenset[str] = frozenset()
    ) -> list[Block]:
        """Return the blocks inside some elements. Hints, notes and figures stay in the flow."""
        outer, self.out = self.out, Output(self.out.classes | classes)
        for element in elements:
            self.take_hints(element)
            self.inline(element)
            self.out.end_paragraph()
        self.out.release_waiting()
        inner, self.out = self.out, outer
        for block in inner.blocks:
            outer.hint(block.entries, block.role)
            block.entries, block.role = (), None
        outer.hint(inner.entries, inner.role)
        outer.waiting += [block for block in inner.blocks if block.kind in _FLOATING]
        return [block for block in inner.blocks if block.kind not in (*_FLOATING, "rule")]

    def take_hints(self, element: Element) -> None:
        """Take the contents entries, the role and the printed page that lead to an element."""
        if element in self._entries or element in self._roles:
            if self._starts_new_paragraph(element):
                self.out.end_paragraph()
            self.out.hint(self._entries.pop(element, ()), self._roles.pop(element, None))
        self.turn_page(self.printed_pages.pop(element, None))

    def turn_page(self, label: str | None) -> None:
        if label and label != self._page:
            self._page = label
            self.out.paragraph.mark("page", label)

    def is_next_page(self, label: str) -> bool:
        """Whether a number comes soon after the present page's, in a book with no page list."""
        if self._has_page_list or not (self._page and self._page.isdecimal() and label.isdecimal()):
            return False
        return (
            len(label) <= _MOST_PAGE_DIGITS
            and 0 < int(label) - int(self._page) <= _MOST_BLANK_PAGES + 1
        )

    def _starts_new_paragraph(self, target: Element) -> bool:
        """Whether the text before a chapter's anchor belongs to the chapter before."""
        if local_name(target) not in _ANCHORS or self.out.paragraph.last_character() == "\n":
            return True
        is_last = target.getnext() is None and not (target.tail or "").strip()
        return is_last and not text_of(target) and self.out.paragraph.has_text()

    def is_hidden(self, element: Element, meaning: Meaning) -> bool:
        """Whether a reader cannot see the element. If so, its text is noted as left out."""
        may_be_hidden = Purpose.HIDDEN in meaning.purposes
        cascade = self.meanings.cascade
        if not may_be_hidden or not is_hidden(element, meaning.look, cascade):
            return False
        if not any(each in self.notes.numbers for each in element.iter()):
            self.hidden_texts.append(text_of(element))
        return True

    def holds_call(self, element: Element) -> bool:
        return any(link in self.notes.calls for link in element.iter("{*}a"))

    def lay_out(self, element: Element, meaning: Meaning) -> None:
        """Visit an element that gives a role, classes or styles to what is inside it."""
        out, role, classes = self.out, meaning.role, self.out.classes
        paragraph = out.paragraph
        if role or meaning.classes:
            if (role or not out.in_stanza) and (paragraph.pieces or paragraph.is_started):
                out.end_paragraph()
            out.role, out.classes = role or out.role, classes | meaning.classes
        opened: tuple[StyleKind, ...] = ()
        for style in meaning.styles:
            if not paragraph.has_style(style):
                paragraph.toggle_style(style)
                opened += (style,)
        self._handlers[meaning.form](self, element)
        for style in opened:
            paragraph.toggle_style(style)
        out.classes = classes
        if role:
            out.role = None

    def _read_for_purpose(self, element: Element, meaning: Meaning) -> bool:
        readers = (self.purpose_readers[purpose] for purpose in meaning.purposes)
        return any(read(self, element, meaning) for read in readers)

    def _visit_linked(self, element: Element) -> bool:
        """True if that leaves nothing to do for the element."""
        page = self.printed_pages.get(element)
        self.take_hints(element)
        if element in self.notes.calls:
            self.call(element, self.notes.calls[element])
        elif element in self.notes.numbers:
            self.note(element)
        elif page and self._only_marks_page(element, page):
            self.unseen(element)
        else:
            return element in self._skipped
        return True

    def _only_marks_page(self, element: Element, page: str) -> bool:
        if Purpose.PAGE_BREAK in self.meanings.of(element).purposes:
            return holds_only_page_number(element)
        return local_name(element) in _ANCHORS and page_label(text_of(element)) == page

    def call(self, link: Element, note: Element) -> None:
        paragraph, tail = self.out.paragraph, link.tail or ""
        if paragraph.pieces and paragraph.pieces[-1][-1:] + tail[:1] in _BRACKETS:
            paragraph.pieces[-1], link.tail = paragraph.pieces[-1][:-1], tail[1:]
        paragraph.mark("call", str(self.notes.numbers[note]))
        if not (link.tail or "")[:1].isalnum():
            paragraph.drop_space()

    def note(self, element: Element) -> None:
        blocks = self.capture([element, *self.notes.run_ons.get(element, ())])
        note = self.notes.block_of(element, blocks)
        if self.out.paragraph.has_text():
            self.out.waiting.append(note)
        else:
            self.out.end_paragraph()
            self.out.add(note)


def _printed_pages(landmarks: Landmarks, targets: Targets) -> dict[Element | None, str]:
    """Project Gutenberg's page lists also take in the links of a table of contents."""
    pages = {targets[address]: label for address, label in landmarks.printed_pages}
    return {mark: label for mark, label in pages.items() if mark is None or not _cites_page(mark)}


def _cites_page(mark: Element) -> bool:
    link = mark.find("{*}a[@href]") if local_name(mark) == "span" else None
    return link is not None and link.get("href", "").partition("#")[2] not in mark.xpath(".//@id")


def _entries_by_target(landmarks: Landmarks, targets: Targets) -> dict[Element, tuple[Entry, ...]]:
    """An entry whose anchor is missing leads to its page, unless another already does."""
    entries: dict[Element, tuple[Entry, ...]] = {}
    pages_reached = set()
    for address, entry in landmarks.contents:
        target = targets[address]
        if target is None and address.page not in pages_reached:
            target = targets[Address(address.page, "")]
        if target is not None:
            entries[target] = (*entries.get(target, ()), entry)
        pages_reached.add(address.page)
    return entries

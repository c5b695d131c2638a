"""Pair the links that call notes with the notes that they call."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise, takewhile

from ...document import Block
from ...editing import Edit, apply_edits, join_blocks
from ...language import roman, words_of_any_language
from ..parsing import Element, local_name, text_of
from .addresses import Page, Targets, resolve
from .meaning import Form, Meanings, types_of
from .output import on_one_line

_CALL_CLASS = re.compile(r"note[-_]?(?:ref|anchor|link)|fn[-_]?(?:anchor|ref)|footnotetag", re.I)
_NOTE_CLASS = re.compile(r"(?:^|[\s_-])(?:(?:foot|end|rear)?note|foot|fn(?:div|ote)?)\b", re.I)
_NOTE_ID = re.compile(r"note|(?<![a-z])(?:fn|ftn|edn|n)[-_:.]?\d", re.IGNORECASE)
_NOTE_TYPES = frozenset(["footnote", "endnote", "rearnote", "note"])
_ENDNOTE_TYPES = frozenset(["endnote", "endnotes", "rearnote", "rearnotes"])
_NOTE_WORD = "|".join(words_of_any_language("note_words"))
_NUMBER = rf"\d{{1,4}}|[A-Za-z]|{roman.PATTERN.lower()}"
_LABEL = re.compile(rf"\s*([\[({{]?)\s*({_NUMBER}|[*†‡§¶]{{1,3}})\s*[\])}}]?\s*")
_LEAD_IN = re.compile(rf"\W*(?:(?:{_NOTE_WORD})\s*)?(?:{_NUMBER})?\W*", re.IGNORECASE)
_OPENING_LABEL = re.compile(
    rf"[\[(]*(?:(?:{_NOTE_WORD}) )?(?P<label>\d+(?![.,]?\d)|[^\W\d_]+|[*†‡§¶]+)"
    r"(?P<closing>[\]).:]*)",
    re.IGNORECASE,
)
_LEFT_BY_LABEL = re.compile(r"(?:\s|\(\s*\)|\[\s*\]|[.:](?=\s)|[⁰¹²³⁴-⁹]+(?=\s))*")
_IN_BRACKETS = re.compile(r"\[\s*([^\[]*?)\s*\]")
_BOXES = frozenset(["p", "div", "li", "aside", "dd", "dt", "blockquote", "section", "td", "tr"])
_HEADINGS = ("{*}h1", "{*}h2", "{*}h3")
_LABEL_HEADINGS = ("h3", "h4", "h5", "h6")  # Texinfo heads each note with its number
_NOTE_TEXT = ("p", "pre", "blockquote", "ul", "ol", "dl", "table")
_LONGEST_LEAD_IN = 20  # characters before the anchor of a note
_MOST_WRAPPERS = 3  # of a call, as in <sup><small><span><a>
_LONGEST_RUN_ON = 30  # paragraphs
_LONGEST_UNTYPED_NOTE = 30_000  # characters


class Notes:
    """The notes of a book, numbered in the order of their first calls."""

    def __init__(
        self, pages: Sequence[Page], targets: Targets, meanings_on: Callable[[Page], Meanings]
    ) -> None:
        self.calls: dict[Element, Element] = {}  # the note that each link calls
        self.numbers: dict[Element, int] = {}
        self.labels: dict[Element, str] = {}  # as printed, where the call shows one
        self.run_ons: dict[Element, list[Element]] = {}  # later siblings that belong to a note
        self.links_back: set[Element] = set()
        self._targets = targets
        self._page_numbers = {page.root: number for number, page in enumerate(pages)}
        self._meanings_on = meanings_on
        links = [
            (page, link)
            for page in pages
            for link in page.root.iter("{*}a")
            if "#" in link.get("href", "")
        ]
        candidates = [(page, link) for page, link in links if self._may_call(page, link)]
        for page, link in candidates:
            self._pair(page, link)
        for note in self.numbers:
            self.run_ons[note] = list(self._run_on(note))
        if self.numbers:
            self._find_links_back(links)

    def add(self, note: Element) -> None:
        self.numbers.setdefault(note, len(self.numbers) + 1)

    def block_of(self, note: Element, blocks: list[Block]) -> Block:
        """A note's blocks as one. It starts with its printed label, unless that is its number."""
        number, label = self.numbers[note], self.labels.get(note, "")
        lines = [on_one_line([each]) if each.kind in ("code", "table") else each for each in blocks]
        text = _without_label(join_blocks(lines or [Block("")], "\n"), label)
        if label.isalnum() and label != str(number):
            text = join_blocks([Block(f"({label})"), text])
        classes = blocks[0].classes if blocks else frozenset()
        is_endnote = not _ENDNOTE_TYPES.isdisjoint([*types_of(note), *classes])
        classes |= {"endnote" if is_endnote else "footnote"}
        return Block(text.text, "note", text.styles, text.marks, note=number, classes=classes)

    def _may_call(self, page: Page, link: Element) -> bool:
        label = _label_of(link)
        if label and (label[1] or self._is_marked_as_call(page, link)):
            return True
        return "noteref" in types_of(link)

    def _is_marked_as_call(self, page: Page, link: Element) -> bool:
        named = _CALL_CLASS.search(link.get("class", "")) or link.get("type") == "note"
        if named or _NOTE_ID.search(link.get("href", "").partition("#")[2]):
            return True
        around = [*islice(link.iterancestors(), _MOST_WRAPPERS), *link.iter()]
        meanings = self._meanings_on(page)
        return any(meanings.of(each).form is Form.RAISED for each in around)

    def _pair(self, page: Page, link: Element) -> None:
        target = self._targets[resolve(page.name, link.get("href", ""))]
        note = None if target is None else _note_around(target)
        if note is None or note is link or note in link.iterancestors():
            return
        if "noteref" not in types_of(link) and note not in self.numbers:
            leads_back = self._place(note) < self._place(link) or _opens_box(link) is not None
            if leads_back or not (self._is_marked_as_call(page, link) or _looks_like_note(note)):
                return
        self.add(note)
        self.calls[link] = note
        if label := _label_of(link):
            self.labels.setdefault(note, label[2])

    def _place(self, element: Element) -> list[int]:
        """A key that sorts elements in reading order."""
        path = [*reversed(list(element.iterancestors())), element]
        page = next(self._page_numbers[each] for each in path if each in self._page_numbers)
        return [page, *(parent.index(child) for parent, child in pairwise(path))]

    def _run_on(self, note: Element) -> Iterator[Element]:
        """A note that is one paragraph among others goes on up to the next note."""
        after = note.getnext()
        is_defined = local_name(note) == "dt" and after is not None and local_name(after) == "dd"
        if after is not None and is_defined and after not in self.numbers:
            yield after
        if local_name(note) in _LABEL_HEADINGS:
            yield from takewhile(lambda each: local_name(each) in _NOTE_TEXT, note.itersiblings())
        if local_name(note) != "p":
            return
        following: list[Element] = []
        for sibling in note.itersiblings():
            if sibling in self.numbers:
                if _NOTE_CLASS.search(note.get("class", "")):
                    yield from following
                return
            alike = local_name(sibling) == "p" and sibling.get("class") == note.get("class")
            if not alike or len(following) == _LONGEST_RUN_ON:
                return
            following.append(sibling)

    def _find_links_back(self, links: list[tuple[Page, Element]]) -> None:
        for page, link in links:
            note = next((box for box in link.iterancestors() if box in self.numbers), None)
            if note is None or link in self.calls or self._is_own_label(link, note):
                continue
            target = self._targets[resolve(page.name, link.get("href", ""))]
            if target is None:
                continue
            around = (target, target.getnext(), target.getparent(), *target[:1])
            if any(each in self.calls for each in around):
                self.links_back.add(link)

    def _is_own_label(self, link: Element, note: Element) -> bool:
        """A note may open with a link that names its line or repeats its phrase: "Line 20"."""
        text = text_of(link)
        words = re.findall(r"\w+", text)
        is_call_label = self.labels.get(note) in words[-1:]
        return bool(words) and not is_call_label and text_of(note).startswith(text)


def is_note(element: Element) -> bool:
    return not _NOTE_TYPES.isdisjoint(types_of(element))


def _without_label(note: Block, label: str) -> Block:
    start, end = _label_length(note, label), len(note.text)
    if left := _LEFT_BY_LABEL.match(note.text, start):
        start = left.end()
    if bracketed := _IN_BRACKETS.fullmatch(note.text, start):
        start, end = bracketed.span(1)
    return apply_edits(note, [Edit(0, start), Edit(end, len(note.text))])


def _label_length(note: Block, label: str) -> int:
    """A letter counts only if it is set off, as the note may well start with `A` or `I`."""
    found = _OPENING_LABEL.match(note.text)
    if not found or found["label"] != label:
        return 0
    is_set_off = found["closing"] or any(style.end == found.end() for style in note.styles)
    return found.end() if is_set_off or not found["label"].isalpha() else 0


def _label_of(link: Element) -> re.Match[str] | None:
    return _LABEL.fullmatch(text_of(link))


def _looks_like_note(box: Element) -> bool:
    """`(1)` may as well lead to an equation, which has no link back."""
    links_back = any(_label_of(link) for link in box.iterfind(".//{*}a[@href]"))
    return is_note(box) or links_back or bool(_NOTE_CLASS.search(box.get("class", "")))


def _note_around(target: Element) -> Element | None:
    """The element that holds a whole note, given the one that its call leads to."""
    if is_note(target):
        return target
    heading = target.getparent()
    if heading is not None and local_name(heading) in _LABEL_HEADINGS and target.get("href"):
        return heading if _label_of(heading) else None
    box = target if local_name(target) in _BOXES else _opens_box(target)
    if box is not None and not text_of(box):
        box = box.getnext()
    if box is None or local_name(box) not in _BOXES or len(text_of(box)) > _LONGEST_UNTYPED_NOTE:
        return None
    if next(box.iter(*_HEADINGS), None) is not None and not _NOTE_ID.search(box.get("id", "")):
        return None
    while (parent := box.getparent()) is not None and _holds_only(parent, box):
        box = parent
    return box


def _holds_only(parent: Element, first: Element) -> bool:
    """Whether an element is the wrapper of the note that starts with `first`."""
    if parent[0] is not first or (parent.text or "").strip():
        return False
    if is_note(parent) or local_name(parent) in ("li", "tr"):
        return True
    later_anchors = (each.xpath("(@id|*/@id|*/@name)[1]") for each in first.itersiblings())
    return bool(_NOTE_CLASS.search(parent.get("class", ""))) and not any(later_anchors)


def _opens_box(inline: Element) -> Element | None:
    """The block that an inline element stands at the start of, after a label at most."""
    before = ""
    while (parent := inline.getparent()) is not None:
        for sibling in inline.itersiblings(preceding=True):
            before = text_of(sibling) + (sibling.tail or "").strip() + before
            if len(before) > _LONGEST_LEAD_IN:
                break
        before = (parent.text or "").strip() + before
        if len(before) > _LONGEST_LEAD_IN or not _LEAD_IN.fullmatch(before):
            standing_alone = not text_of(inline) and not (inline.tail or "").strip()
            following = inline.getnext() if standing_alone else None
            return following if following is not None and local_name(following) in _BOXES else None
        if local_name(parent) in _BOXES:
            return parent
        inline = parent
    return None

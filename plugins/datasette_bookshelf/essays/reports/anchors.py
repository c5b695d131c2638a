"""Find a quotation's words in a Word document's XML, and fasten a comment to them."""

import re
from bisect import bisect_right
from copy import deepcopy
from itertools import accumulate
from typing import NamedTuple

from docx.document import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from bookshelf_build.readers.parsing import Element, parse_xml

CONTEXT_CHARACTERS = 30
# A formula or hidden text inside a quotation is in only one of the two texts that are compared.
OPENING_LETTERS = 16

_LETTER = re.compile(r"[^\W_]")
_NOT_LETTERS = re.compile(r"[\W_]+")
_UNSEEN = ("{*}moveFrom", "{*}del", "{*}Fallback", "{*}rt")


class Anchor(NamedTuple):
    """A range of the main text's letters, or else a whole run. With neither, the first run."""

    start: int = 0
    end: int = 0
    run: Element | None = None

    @property
    def is_on_words(self) -> bool:
        return self.end > self.start


class _Story:
    """The letters and digits of the main text or of the notes, which every reader agrees on."""

    def __init__(self, root: Element) -> None:
        self.texts = [
            each
            for each in root.iter(qn("w:t"))
            if next(each.iterancestors(*_UNSEEN), None) is None
        ]
        letters = [_NOT_LETTERS.sub("", each.text or "") for each in self.texts]
        self.letters = "".join(letters)
        self.starts = [0, *accumulate(map(len, letters))]
        self.cursor = 0

    def find(self, context: str, wanted: str) -> int:
        at = self.letters.find(context + wanted, max(0, self.cursor - len(context)))
        if at >= 0:
            self.cursor = at + len(context) + 1
        return at + len(context) if at >= 0 else -1

    def text_at(self, letter: int) -> tuple[Element, int]:
        """The element that holds a letter, and the letter's offset in it."""
        index = bisect_right(self.starts, letter) - 1
        letters = list(_LETTER.finditer(self.texts[index].text or ""))
        return self.texts[index], letters[letter - self.starts[index]].start()


class Anchors:
    def __init__(self, document: Document, text: str) -> None:
        self._text = text
        self._body: Element = document.element.body
        self._main = _Story(self._body)
        self._notes = [
            _Story(parse_xml(link.target_part.blob))
            for link in document.part.rels.values()
            if link.reltype.endswith(("/footnotes", "/endnotes"))
        ]
        self._references: set[Element] = set()
        self._cuts: list[tuple[Element, int, int, list[Element]]] = []

    def find(self, start: int, end: int) -> Anchor:
        """Where the manuscript's text between two positions is. Ask in the order of the text."""
        wanted = _NOT_LETTERS.sub("", self._text[start:end])
        before = self._text[max(0, start - CONTEXT_CHARACTERS) : start].rpartition("\n")[2]
        context = _NOT_LETTERS.sub("", before)
        for lead, words in ((context, wanted), ("", wanted), ("", wanted[:OPENING_LETTERS])):
            for story in [self._main, *self._notes]:
                if words and (at := story.find(lead, words)) >= 0:
                    return self._anchor(story, at, at + len(words))
        return Anchor()

    def add(self, anchor: Anchor, comment_id: int) -> None:
        opening, closing, reference = (
            OxmlElement(f"w:comment{name}", {qn("w:id"): str(comment_id)})
            for name in ("RangeStart", "RangeEnd", "Reference")
        )
        self._references.add(reference)
        (call := OxmlElement("w:r")).append(reference)
        if anchor.is_on_words:
            (first, start), (last, end) = map(self._main.text_at, (anchor.start, anchor.end - 1))
            self._cuts += [
                (first, anchor.start, start, [opening]),
                (last, anchor.end, end + 1, [closing, call]),
            ]
            return
        run = next(self._body.iter(qn("w:r")), None) if anchor.run is None else anchor.run
        if run is not None:
            run.addprevious(opening)
            _put_after(run, [closing, call])

    def write(self) -> None:
        """From the end backwards, so that one cut does not move the next."""
        for text, _, offset, marks in sorted(self._cuts, key=lambda cut: cut[1:3], reverse=True):
            _put_after(_cut_run(text, offset), marks)
        for kind in ("footnote", "endnote"):
            self._keep_clear_of_first_notes(qn(f"w:{kind}Reference"))

    def _keep_clear_of_first_notes(self, call_tag: str) -> None:
        """LibreOffice 7.4 loses every note if a comment is referred to between the first two.

        So such a reference goes after the second call. The comment's range stays on its words.
        """
        passed_first = False
        between: list[Element] = []
        for element in list(self._body.iter(call_tag, qn("w:commentReference"))):
            run = next(element.iterancestors())
            if element.tag == call_tag and passed_first:
                _put_after(run, between)
                break
            if passed_first and element in self._references:
                between.append(run)
            passed_first = passed_first or element.tag == call_tag

    def _anchor(self, story: _Story, start: int, end: int) -> Anchor:
        """A comment inside a note or a text box is not shown, so it goes on their anchor."""
        text = story.text_at(start)[0]
        if story is not self._main:
            note = next(text.iterancestors("{*}footnote", "{*}endnote"))
            calls = self._body.iter(f"{note.tag!s}Reference")
            call = next(
                (each for each in calls if each.get(qn("w:id")) == note.get(qn("w:id"))), None
            )
            return Anchor(run=None if call is None else call.getparent())
        runs = list(text.iterancestors(qn("w:r")))
        return Anchor(run=runs[-1]) if len(runs) > 1 else Anchor(start, end)


def _cut_run(text: Element, offset: int) -> Element:
    """Divide a run in two that look alike, and give the first."""
    run = next(text.iterancestors())
    words, index = text.text or "", run.index(text)
    rest = deepcopy(run)
    for child in list(rest)[:index]:
        if child.tag != qn("w:rPr"):
            rest.remove(child)
    del run[index + 1 :]
    for element, part in (
        (text, words[:offset]),
        (next(rest.iterchildren(qn("w:t"))), words[offset:]),
    ):
        element.text = part
        element.set(qn("xml:space"), "preserve")
    run.addnext(rest)
    return run


def _put_after(run: Element, elements: list[Element]) -> None:
    for element in reversed(elements):
        run.addnext(element)

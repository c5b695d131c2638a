"""The formal citations of a manuscript in their order, with each "ibid." resolved."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from .citing.citation import Citation
from .citing.formal import (
    ITALIC,
    MAX_CITATION_CHARACTERS,
    QUOTED_TITLE,
    read_citation,
    read_citations,
)
from .citing.works import Works
from .manuscript import Manuscript, Paragraph
from .vocabulary import CAPITAL, has_saying_verb

MAX_LOOSE_WORDS = 8

_BRACKETS = re.compile(
    r"\((?:[^()]|\([^()]*\)){1,300}\)|\[[^\[\]]{0,200}@[^\[\]]{1,200}\]"
    r"|\[[A-Z*][^\[\]\d]{1,80}\d[^\[\]]{0,30}\]|\[\w{1,4}(?:[.:]\w{1,4}){1,2}(?:[–-]\d+)?\]"
)
_NUMBERED_ENTRY = re.compile(r"\[(\d{1,3})([,:] [^\[\]]{1,40})?\]")
_END_OF_NOTE_CITATION = re.compile(
    rf"(?:(?<=[\d)])|(?<=[Ii]bid))\.\s+(?={CAPITAL}[\w ]|[“\"])"
    rf"|(?:(?<=[*_])|(?<=\w{{6}}))\.\s+(?={CAPITAL}\w* [a-z]+[ ,:]|[“\"])"
)


class Reference(NamedTuple):
    """A citation in brackets, or the call of a note that holds one."""

    start: int
    end: int
    citations: list[Citation]  # any of which may be meant
    antecedent: int | None = None  # of an "ibid.": where the citation that it repeats is


class Trail:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self.works = Works(manuscript.works)
        self._notes: dict[str, list[Paragraph]] = defaultdict(list)
        for paragraph in manuscript.paragraphs:
            if paragraph.note:
                self._notes[paragraph.note].append(paragraph)
        self._last: Reference | None = None
        self._by_note: dict[str | None, list[Reference]] = defaultdict(list)
        self.of_note: dict[str, Reference] = {}
        for paragraph in manuscript.paragraphs:
            if not paragraph.note:
                self._read(paragraph)

    def first_after(self, paragraph: Paragraph, position: int) -> Reference | None:
        """The next in the paragraph."""
        references = self._by_note[paragraph.note]
        index = bisect_left(references, position, key=lambda each: each.start)
        following = references[index : index + 1]
        return next((each for each in following if each.start <= paragraph.end), None)

    def _read(self, paragraph: Paragraph) -> None:
        calls = self._manuscript.calls_between(paragraph.start, paragraph.end)
        called = [(call.position, call.position, call.note) for call in calls if not paragraph.note]
        for start, end, note in sorted([*called, *self._brackets(paragraph)]):
            citations = self._in_note(note) if note else self._in_brackets(paragraph, start, end)
            if citations:
                self._last = self._resolved(Reference(start, end, citations))
                self._by_note[paragraph.note].append(self._last)
                if note:
                    self.of_note[note] = self._last
            elif note:
                self._last = None  # what an "ibid." after a note of another kind means is unknown
            for each in self._notes.get(note, ()):
                last = self._last
                self._read(each)
                self._last = last or self._last

    def _brackets(self, paragraph: Paragraph) -> Iterator[tuple[int, int, str]]:
        for pattern in (_BRACKETS, _NUMBERED_ENTRY):
            for found in pattern.finditer(paragraph.text):
                yield paragraph.start + found.start(), paragraph.start + found.end(), ""

    def _in_brackets(self, paragraph: Paragraph, start: int, end: int) -> list[Citation]:
        text = self._manuscript.with_italics(paragraph, start, end)
        if numbered := _NUMBERED_ENTRY.fullmatch(text):
            places = read_citation(numbered[2] or "").citation.places
            return [Citation(text, places=places, key=numbered[1])]
        citation, loose_words = read_citation(text)
        is_labelled = any(place.unit != "number" for place in citation.places)
        has_proof = citation.key or citation.is_ibid or is_labelled or citation.year
        claims = citation.names or citation.places or citation.is_own_translation
        return read_citations(text) if has_proof or (claims and not loose_words) else []

    def _in_note(self, note: str) -> list[Citation]:
        """The citation that a note opens with."""
        text = " ".join(map(self._manuscript.with_italics, self._notes.get(note, ()))).strip()
        sentences = _END_OF_NOTE_CITATION.split(text[:MAX_CITATION_CHARACTERS])
        opening = re.split(r":\s+[“\"‘]", sentences[0])[0].rstrip(". ")
        citation, loose_words = read_citation(opening)
        unmarked = ITALIC.sub("", QUOTED_TITLE.sub("", opening))
        is_remark = loose_words and (has_saying_verb(unmarked) or not _opens_with_name(citation))
        if len(loose_words) > MAX_LOOSE_WORDS or (is_remark and not citation.key):
            return []
        return read_citations(opening) if citation.is_formal or citation.names else []

    def _resolved(self, reference: Reference) -> Reference:
        citations, antecedent = [], None
        for citation in reference.citations:
            self.works.learn_from(citation)
            if citation.is_ibid and self._last:
                antecedent = self._last.start
                citations += [_repeated(citation, each) for each in self._last.citations]
            else:
                citations.append(citation)
        return reference._replace(citations=citations, antecedent=antecedent)


def _opens_with_name(citation: Citation) -> bool:
    return citation.is_ibid or any(name.strength == "cited" for name in citation.names[:1])


def _repeated(ibid: Citation, earlier: Citation) -> Citation:
    """With no place of its own, an "ibid." repeats that too."""
    return replace(earlier, text=ibid.text, places=ibid.places or earlier.places, is_ibid=True)

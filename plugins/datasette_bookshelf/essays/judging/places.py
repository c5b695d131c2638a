"""Judge the page, chapter, scene, line or verse that a citation gives."""

import re
from collections.abc import Iterator

from bookshelf_build.language.labels import label_of

from ...library.places import page_range, reference_range
from ..citing.citation import Citation, Numbers, Place
from ..citing.places import cited_unit, labelled_places, page_number
from .finding import Finding, right
from .source import Source, contributors_of

# Editions of one poem count its lines a little differently.
LINES_OF_TOLERANCE = 2

# Those that a chapter may be numbered within.
_LARGER_UNITS = ("volume", "part", "book")
_NO_LINES = "This library’s copy numbers no lines."
_NEVER_HEADINGS = ("line", "paragraph", "location")


def judge_places(citation: Citation, source: Source) -> Iterator[Finding]:
    """A unit may be cited more than once, as in "pp. 4, 9", and then any one may be right."""
    judge = _PlaceJudge(citation, source)
    for unit in dict.fromkeys(place.unit for place in citation.places):
        findings = [judge.judge(place) for place in citation.places if place.unit == unit]
        yield min(findings, key=lambda each: ("right", "unchecked", "wrong").index(each.verdict))


class _PlaceJudge:
    def __init__(self, citation: Citation, source: Source) -> None:
        self._source = source
        self._match = match = source.match
        self._cited_units = {place.unit for place in citation.places}
        self._first = _numbers_of(match["reference"])
        self._last = _numbers_of(match["end_reference"]) or self._first
        self._divisions = _divisions([*match["headings"], match["chapter_title"]])
        titles = (name.text for name in citation.names if name.role == "title")
        self._is_in_cited_piece = any(map(source.has_heading, titles))
        self._is_play = bool({"act", "scene"} & self._divisions.keys())
        if source.scripture_book:
            self._divisions = {"chapter": self._first[0]}
            if source.scripture_book == "Psalms":
                self._divisions["psalm"] = self._first[0]
        elif self._is_play:
            self._divisions |= dict(zip(("act", "scene"), self._first, strict=False))

    def judge(self, place: Place) -> Finding:
        if place.unit == "reference":
            return self._reference(place)
        if place.unit == "number":
            return self._number(place)
        if place.unit == "page":
            return self._page(place)
        if len(place.first) > 1:
            return self._reference(place)
        if place.unit in ("line", "verse") and self._counts_lines:
            lines = place._replace(
                first=self._first[:-1] + place.first, last=self._first[:-1] + place.last
            )
            return self._reference(lines)._replace(topic=place.unit)
        return self._division(place)

    @property
    def _counts_lines(self) -> bool:
        """Whether the last number of the reference is a line's or a verse's, and no heading's."""
        reference = self._match["reference"]
        if self._is_play:
            return len(self._first) > len({"act", "scene"} & self._divisions.keys())
        is_numbered_heading = any(str(reference) in each for each in self._match["headings"])
        return bool(self._first and not is_numbered_heading and not self._divisions.get("article"))

    def _number(self, place: Place) -> Finding:
        """A bare number is a page, unless the book is one that is cited in another way."""
        if self._source.scripture_book:
            return self._reference(place)
        if self._match["page"] is None and self._counts_lines and not self._is_play:
            line = self.judge(place._replace(unit="line"))
            if line.verdict == "right":
                return line
        return self._page(place)

    def _page(self, place: Place) -> Finding:
        match = self._match
        first = page_number(match["page"] or "")
        if first is None or "doubtful-page" in match["cautions"]:
            reason = "has no printed page numbers here" if first is None else "may have wrong pages"
            return Finding("unchecked", "page", f"This library’s copy {reason}.")
        is_same = _overlaps(place, first, page_number(match["end_page"] or "") or first)
        if match["page_from"] and not is_same:
            sentence = f"This copy prints no pages; in another it is {page_range(match)}."
            return Finding("unchecked", "page", sentence)
        if is_same:
            return Finding("right", "page", varies_by_edition=True)
        cited = place.written if place.unit == "page" else f"p. {place.written}"
        return Finding(
            "wrong", "page", f"it is {page_range(match)}.", cited, varies_by_edition=True
        )

    def _reference(self, place: Place) -> Finding:
        first, last, actual = self._first, self._last, reference_range(self._match)
        if not first:
            return self._by_headings(place)
        # A part of a longer work may be cited without the part's own number.
        skipped = len(first) - len(place.first)
        may_skip = skipped > 0 and not self._is_play and not self._source.scripture_book
        is_within_part = may_skip and _overlaps(place, first[skipped:], last[skipped:])
        if _overlaps(place, first, last) or is_within_part:
            if len(place.first) > len(first):
                topic = "scene" if self._is_play else "reference"
                return Finding("right", topic, _NO_LINES)
            return Finding("right", "reference", varies_by_edition=self._lines_vary)
        sentence = f"it is {actual}."
        is_line = (
            self._counts_lines and len(place.first) == len(first) and place.first[:-1] == first[:-1]
        )
        if not is_line or self._source.scripture_book:
            return Finding("wrong", "reference", sentence, place.written)
        distance = max(place.first[-1] - last[-1], first[-1] - place.last[-1])
        if distance <= LINES_OF_TOLERANCE:
            sentence += " Editions may differ by so little."
            return Finding("unchecked", "line", sentence, place.written)
        return Finding("wrong", "line", sentence, place.written, self._lines_vary)

    @property
    def _lines_vary(self) -> bool:
        """The lines of a play are counted through its prose, and a translation has its own."""
        is_translation = bool(contributors_of(self._source.book, "translator"))
        may_vary = (self._is_play or is_translation) and not self._source.scripture_book
        return may_vary and self._counts_lines

    def _by_headings(self, place: Place) -> Finding:
        """With no reference of its own, "2.3" can still be the third chapter of the second part."""
        numbers = tuple(self._divisions.values())
        paragraphs = self._source.paragraph_numbers
        if numbers and paragraphs and len(place.first) == len(numbers) + 1:
            first, last = (*numbers, paragraphs[0]), (*numbers, paragraphs[-1])
            if _overlaps(place, first, last):
                return Finding("right", "reference", varies_by_edition=True)
            sentence = f"it is {self._described}, paragraph {paragraphs[0]}."
            may_vary = place.first[:-1] == numbers  # editions divide a chapter differently
            return Finding("wrong", "reference", sentence, place.written, may_vary)
        if numbers and _overlaps(place, numbers, numbers):
            if len(numbers) >= len(place.first):
                return right("reference")
            if self._is_play:
                return Finding("right", "scene", _NO_LINES)
            sentence = f"It is in {self._described}, but this copy marks no {place.written}."
            return Finding("unchecked", "reference", sentence)
        if self._is_play or (len(numbers) == len(place.first) > 1) or "canto" in self._divisions:
            return Finding("wrong", "reference", f"it is {self._described}.", place.written)
        return Finding("unchecked", "reference", f"This library’s copy marks no {place.written}.")

    def _division(self, place: Place) -> Finding:
        unit, divisions = place.unit, self._divisions
        number = divisions.get(unit)
        is_last_number = self._last and _overlaps(place, self._last[-1:], self._last[-1:])
        if number is None and unit in ("section", "article", "stanza") and is_last_number:
            return right(unit)
        if number is None and unit not in _NEVER_HEADINGS and unit not in _LARGER_UNITS:
            # A heading that is only a number may be a chapter's, a canto's or a poem's.
            bare = divisions.get("number")
            is_chapter = unit in ("chapter", "canto") and len(divisions) <= 2 and not self._is_play
            is_certain = is_chapter or (unit == "section" and self._is_in_cited_piece)
            number = bare if is_certain or (bare and _overlaps(place, (bare,), (bare,))) else None
        if number is None:
            return Finding("unchecked", unit, f"This library’s copy numbers no {unit} here.")
        if _overlaps(place, (number,), (number,)):
            return right(unit)
        sentence = f"it is {self._described}."
        is_cited_within = not self._cited_units.isdisjoint(_LARGER_UNITS)
        if unit == "chapter" and is_cited_within and divisions.keys().isdisjoint(_LARGER_UNITS):
            sentence += " This copy numbers its chapters straight through."
            return Finding("unchecked", unit, sentence, place.written)
        return Finding("wrong", unit, sentence, place.written)

    @property
    def _described(self) -> str:
        if self._source.scripture_book:
            return str(reference_range(self._match))
        named = (f"{unit} {number}" for unit, number in self._divisions.items())
        return ", ".join(named)


def _numbers_of(reference: str | None) -> Numbers:
    """Those after any name: 3 and 10 of "1 Timothy 3:10"."""
    return tuple(map(int, re.findall(r"\d+", (reference or "").rpartition(" ")[2])))


def _divisions(headings: list[str]) -> dict[str, int]:
    """The number of each division that holds a place, by its unit, outermost first."""
    found: dict[str, int] = {}
    for heading in dict.fromkeys(headings):
        label = label_of(heading)
        numbered = heading.removesuffix(label.rest) if label and label.rest else heading
        for _, _, place in labelled_places(numbered) if label else ():
            found.setdefault(place.unit, place.first[0])
        if label and label.number:
            found.setdefault(cited_unit(label.series) or label.unit, label.number)
    return found


def _overlaps(place: Place, first: Numbers, last: Numbers) -> bool:
    """Compared on as many numbers as both have."""
    is_one_roman = len(place.first) != len(first) and 0 in (place.first[0], first[0])
    if place.unit in ("page", "number") and is_one_roman:
        return False
    depth = min(len(place.first), len(first))
    return place.first[:depth] <= last[:depth] and first[:depth] <= place.last[:depth]

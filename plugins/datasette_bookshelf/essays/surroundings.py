"""Find the citation that belongs to a quotation, and the sentence that leads into it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from bookshelf_build.language.sentences import ends_sentence, sentence_ends
from bookshelf_build.text.fold import words

from .citing.citation import Citation
from .citing.formal import read_citation, read_citations
from .citing.prose import read_lead_in, read_tag
from .finder import LONGEST_LEAD_IN, Quoted, introduces
from .manuscript import Manuscript, Paragraph
from .marks import OPENING_MARKS, outermost_pairs
from .trail import Reference, Trail
from .vocabulary import CAPITAL

_LONGEST_ABBREVIATION = 8  # with its stop and the space after it
_ONLY_PUNCTUATION = re.compile(r"[\s.,;:!?*_”\"’'»)]*")
_ABBREVIATION = re.compile(r"\b[^\W\d]{1,5}\.\s[\d(]\Z")
_BARE_CITATION = re.compile(rf"[* ]*(?:\d )?{CAPITAL}[^“\"‘«]*\d[:.]\d[^“\"‘«]*(?<!:)")
_NAME_AND_NUMBER = re.compile(r"[^\W\d].*\d")
_NEXT_LINE = re.compile(r"\s*.*\n")
_DASHED = re.compile(
    rf"[\s.,*_]*(?:[—–―~]|--?) ?(?P<cited>[*_]?(?:\d )?{CAPITAL}[^\n]{{0,200}})(?:\n|\Z)"
)


class Surroundings:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self.trail = Trail(manuscript)

    def reference_beside(self, quoted: Quoted) -> Reference | None:
        """The citation that follows a quotation with only punctuation between."""
        reference = self.trail.first_after(quoted.paragraph, quoted.end)
        between = reference and quoted.paragraph.between(quoted.end, reference.start)
        return reference if _ONLY_PUNCTUATION.fullmatch(between or "") else None

    def reference_in_sentence(self, quoted: Quoted) -> Reference | None:
        """The citation further on in a quotation's sentence."""
        reference = self.trail.first_after(quoted.paragraph, quoted.end)
        if reference is None or quoted.is_block:
            return None
        between = quoted.paragraph.between(quoted.end + 1, reference.start).rstrip()
        has_ended = ends_sentence(quoted.text) and between.lstrip()[:1].isupper()
        if has_ended or any(end < len(between) for end in _sentence_ends(between)):
            return None
        # A name or a year alone in brackets explains the word before it.
        first = reference.citations[0]
        is_citation = first.places or first.key or first.is_ibid or (first.names and first.year)
        return reference if is_citation or reference.start == reference.end else None

    def reference_before(self, quoted: Quoted) -> Reference | None:
        """The citation that ends the words which introduce a quotation, before their colon."""
        paragraph, end = _introduction(quoted)
        position, last = max(paragraph.start, end - LONGEST_LEAD_IN), None
        while (found := self.trail.first_after(paragraph, position)) and found.end <= end:
            last, position = found, found.end + 1
        if not last or not paragraph.between(0, end).rstrip().endswith(":"):
            return None
        is_of_earlier = paragraph.between(0, last.start).rstrip().endswith(("”", '"'))
        is_at_end = _ONLY_PUNCTUATION.fullmatch(paragraph.between(last.end, end))
        return last if is_at_end and not is_of_earlier else None

    def unbracketed_citation(self, quoted: Quoted) -> list[Citation]:
        """One that ends a block, has a line or a cell to itself, or is the rest of a note."""
        paragraph, with_italics = quoted.paragraph, self._manuscript.with_italics
        if quoted.ending and quoted.ending.citation:
            cited = with_italics(paragraph, paragraph.start + quoted.ending.start)
            return read_citations(cited.strip(" \n.—–―-~"))
        if quoted.signature:
            return read_citations(with_italics(quoted.signature))
        if paragraph.kind == "row":
            return self._citation_in_row(quoted)
        if following := self._citation_following(quoted):
            return following
        introduction, _ = _introduction(quoted)
        if introduction.kind == "label":
            return read_citations(with_italics(introduction).strip(" *_"))
        of_note = self.trail.of_note.get(paragraph.note or "")
        is_introduced = quoted.text_before.rstrip().endswith(":")
        return [c if is_introduced else c.as_hint() for c in of_note.citations] if of_note else []

    def _citation_following(self, quoted: Quoted) -> list[Citation]:
        paragraph = quoted.paragraph
        after = self._manuscript.with_italics(paragraph, quoted.end, quoted.end + LONGEST_LEAD_IN)
        after = after.lstrip("”\"’'»")
        # In a list that starts with a citation, the next line belongs to the next quotation.
        if paragraph.text.lstrip(" *_").startswith(OPENING_MARKS):
            after = after.lstrip()
        dashed = _DASHED.match(after)
        cited = (dashed["cited"] if dashed else after.partition("\n")[0]).strip(" .,;")
        citation, loose_words = read_citation(cited.strip("*"))
        is_apart = dashed or paragraph.note or (_BARE_CITATION.fullmatch(cited) and citation.names)
        return read_citations(cited) if citation.is_formal and is_apart and not loose_words else []

    def _citation_in_row(self, quoted: Quoted) -> list[Citation]:
        """From the cells after a quotation's own, up to another quotation, and those before it."""
        row, with_italics = quoted.paragraph, self._manuscript.with_italics
        before = with_italics(row, end=quoted.opening).split("|")[:-1]
        after = with_italics(row, quoted.end + 1).split("|")
        cited = list(takewhile(_has_no_quotation, after))
        if all(map(_has_no_quotation, before)):
            # There a bare name may be the row's subject, and a bare number its place in the table.
            cited += [cell for cell in before if _NAME_AND_NUMBER.search(cell)]
        cells = [_cell_citation(each.strip()) for each in cited]
        text = ", ".join(each.text for each in cells if each.names or each.places)
        return [replace(reduce(Citation.completed_by, cells), text=text)] if text else []

    def lead_in(self, quoted: Quoted, earlier: Quoted | None) -> str:
        """The sentence before a quotation, from after any other quotation that it holds."""
        paragraph, end = _introduction(quoted)
        start = max(paragraph.start, end - LONGEST_LEAD_IN)
        if earlier and start <= earlier.end < end:
            reference = self.reference_beside(earlier)
            start = min(end, reference.end if reference else earlier.end + 1)
            if not reference and self.unbracketed_citation(earlier):
                line = _NEXT_LINE.match(paragraph.between(start, end))
                start += line.end() if line else 0
        text = paragraph.between(start, end)
        # A capital stands in for the quotation, so that a stop just before it ends a sentence.
        text = f"{text}X" if paragraph is quoted.paragraph else text.rstrip()
        start += max((stop for stop in _sentence_ends(text) if stop < len(text)), default=0)
        return self._manuscript.with_italics(paragraph, start, end)

    def stated_in_prose(
        self, quoted: Quoted, earlier: Quoted | None, later: Quoted | None
    ) -> Citation:
        lead_in = self.lead_in(quoted, earlier)
        stated = read_lead_in(lead_in)
        # The paragraph before is only the setting, unless it runs on into the quotation.
        is_apart = _introduction(quoted)[0] is not quoted.paragraph
        if is_apart and not introduces(quoted.before):
            stated = stated.as_hint()
        has_sayer = any(name.is_subject for name in stated.firm_names)
        if quoted.interruption:
            tag = read_tag(quoted.interruption)
        elif has_sayer or quoted.is_block or quoted.text.endswith("."):
            return stated
        else:
            tag = read_tag(self._rest_of_sentence(quoted, later))
        both = tag.completed_by(stated.as_hint() if has_sayer and tag.firm_names else stated)
        return replace(both, text=" … ".join(filter(None, [stated.text, tag.text])))

    def _rest_of_sentence(self, quoted: Quoted, later: Quoted | None) -> str:
        paragraph = quoted.paragraph
        reference = self.reference_beside(quoted)
        start = reference.end if reference else quoted.end + 1
        end = min(paragraph.end, start + LONGEST_LEAD_IN)
        if later and start < later.start <= end:
            end = later.start - 1
        text = self._manuscript.with_italics(paragraph, start, end)
        return text[: next(_sentence_ends(text), len(text))]


def _sentence_ends(text: str) -> Iterator[int]:
    """The stop of "p. 4", "Matt. 5:5" or "et al. (2019)" ends none, nor does one in brackets."""
    for end in sentence_ends(text):
        is_in_brackets = text.rfind("(", 0, end) > text.rfind(")", 0, end)
        is_abbreviation = _ABBREVIATION.search(text, max(0, end - _LONGEST_ABBREVIATION), end + 1)
        if not is_in_brackets and not is_abbreviation:
            yield end


def _introduction(quoted: Quoted) -> tuple[Paragraph, int]:
    """The paragraph that holds the words before a quotation, and where they end."""
    if quoted.before and not words(quoted.text_before):
        return quoted.before, quoted.before.end
    return quoted.paragraph, quoted.opening


def _cell_citation(cell: str) -> Citation:
    """A name with no place may be the row's theme, so it counts only where there is evidence."""
    citation, loose_words = read_citation(cell)
    if loose_words:
        return Citation()
    return citation if citation.places else citation.as_stated()


def _has_no_quotation(cell: str) -> bool:
    return not outermost_pairs(cell)

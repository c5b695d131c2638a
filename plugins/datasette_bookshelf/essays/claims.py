"""Put each quotation together with what the manuscript says of its source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from .citing.citation import Citation
from .exemptions import (
    SCARE_QUOTES,
    Exemption,
    exemption_of,
    is_introduced_as_speech,
    may_be_coined,
)
from .finder import TOO_SHORT, Quoted, find_quotations
from .manuscript import Manuscript
from .splits import joined_across_interruptions
from .surroundings import Surroundings
from .vocabulary import any_of, has_any, has_saying_verb

EMPHASIS = "it is in italics, but is in no book here and may be the writer’s own"
OWN_WORDS = "it is set like a quotation, but is in no book here and may be the writer’s own"


@dataclass(frozen=True)
class Claim:
    quoted: Quoted
    citations: Sequence[Citation] = ()  # any of which may be meant
    skipped: str | None = None  # why it is not looked up
    doubt: str | None = None  # why it is skipped if nothing like it is found
    inside: Sequence["Claim"] = ()  # those to check in its place, if it is skipped


def find_claims(manuscript: Manuscript) -> list[Claim]:
    """In the order of reading, where a note comes at its call."""
    claims = _ClaimReader(manuscript).read(find_quotations(manuscript))
    return sorted(claims, key=lambda each: manuscript.reading_order(each.quoted.start))


class _ClaimReader:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self._around = Surroundings(manuscript)
        self._last_uncited = -1  # where the last quotation with no formal citation starts

    def read(self, found: Iterable[Quoted]) -> Iterator[Claim]:
        joined = joined_across_interruptions(self._manuscript, filter(self._may_be_quoted, found))
        exempted = [(quoted, self._exemption(quoted)) for quoted in joined]
        # Titles and single words are part of the sentence around a quotation; these are not.
        ahead = [q for q, exempt in reversed(exempted) if not (exempt or q.skipped or q.is_short)]
        earlier = None
        for quoted, exemption in exempted:
            current = ahead.pop() if ahead and ahead[-1] is quoted else None
            if quoted.skipped or (exemption and exemption.is_sure):
                yield Claim(quoted, skipped=exemption.reason if exemption else quoted.skipped)
            else:
                claim = self._claim(quoted, earlier, ahead[-1] if ahead else None)
                yield replace(claim, doubt=exemption.reason) if exemption else claim
            earlier = current or earlier

    def _may_be_quoted(self, quoted: Quoted) -> bool:
        """Most italics are only emphasis. Those that count are said by somebody, or cited."""
        if not quoted.is_italic:
            return True
        reference = self._around.reference_beside(quoted)
        is_cited = reference and any(each.places or each.key for each in reference.citations)
        is_signed = self._around.unbracketed_citation(quoted)
        return bool(is_cited or is_signed) or is_introduced_as_speech(quoted)

    def _exemption(self, quoted: Quoted) -> Exemption | None:
        reference = self._around.reference_beside(quoted)
        return exemption_of(quoted, bool(reference and reference.citations[0].places))

    def _claim(self, quoted: Quoted, earlier: Quoted | None, later: Quoted | None) -> Claim:
        prose = self._around.stated_in_prose(quoted, earlier, later)
        formal = self._formal_citations(quoted, later)
        merged = [_merged(each, prose) for each in formal] or [prose]
        citations = [each for one in merged for each in self._around.trail.works.expand(one)]
        claim = Claim(quoted, citations)
        if quoted.is_guess:
            is_sure = self._is_announced(quoted, earlier, prose, formal)
            inside = list(self.read(quoted.inside))
            return replace(claim, doubt=None if is_sure else OWN_WORDS, inside=inside)
        if quoted.is_italic:
            return claim if is_introduced_as_speech(quoted) else replace(claim, doubt=EMPHASIS)
        if not quoted.is_short:
            is_scare = not formal and may_be_coined(quoted, self._around.lead_in(quoted, earlier))
            return replace(claim, doubt=SCARE_QUOTES) if is_scare else claim
        if not any(each.is_formal for each in citations):
            return replace(claim, skipped=TOO_SHORT)
        is_cited = (
            quoted.is_block
            or self._around.reference_beside(quoted)
            or (formal and prose.firm_names)
            or any(each.places for each in self._around.unbracketed_citation(quoted))
        )
        return claim if is_cited else replace(claim, doubt=TOO_SHORT)

    def _formal_citations(self, quoted: Quoted, later: Quoted | None) -> list[Citation]:
        around = self._around
        reference = around.reference_beside(quoted)
        if not reference and (unbracketed := around.unbracketed_citation(quoted)):
            return unbracketed
        reference = (
            reference or around.reference_in_sentence(quoted) or around.reference_before(quoted)
        )
        if not reference:
            if not quoted.is_short and not quoted.paragraph.note:
                self._last_uncited = max(self._last_uncited, quoted.start)
            return []
        # A citation after two quotations may be the second's alone, and an "ibid." may mean a
        # work that only a sentence has named.
        is_shared = later and quoted.end < later.start < reference.start
        antecedent = reference.antecedent
        is_vague = antecedent is not None and antecedent < self._last_uncited < reference.start
        return [each.as_hint() if is_shared or is_vague else each for each in reference.citations]

    def _is_announced(
        self, quoted: Quoted, earlier: Quoted | None, prose: Citation, formal: list[Citation]
    ) -> bool:
        """Whether more than its place says that a paragraph is a quotation."""
        if any(not each.is_short for each in quoted.inside):
            return False
        lead_in = self._around.lead_in(quoted, earlier).rstrip(" *_\n")
        sayers = re.findall(rf"{any_of('source_words')}(?: \w+){{1,3}}", lead_in)
        is_said = (
            prose.firm_names
            or prose.places
            or any(map(has_saying_verb, sayers))
            or has_any(lead_in, "announcing_phrases", "passage_nouns")
        )
        # A dash and one name may be a signature.
        is_cited = any(each.places or each.key or len(each.firm_names) > 1 for each in formal)
        return is_cited or bool(is_said and lead_in.endswith((":", "：")))


def _merged(formal: Citation, prose: Citation) -> Citation:
    """A formal citation has the last word on the place, and on which work is meant."""
    if prose.key and (formal.key or formal.names):
        prose = Citation()
    both = formal.completed_by(prose.as_stated() if formal.key or formal.cited_names else prose)
    return replace(both, text=" … ".join(filter(None, [prose.text, formal.text])))

"""Judge what a quotation's ellipses and brackets stand for."""

from dataclasses import dataclass

from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import NOTE_CALL

from .align import Range
from .difference import HONEST, Difference, Kind
from .meaning import NEGATING_AFFIXES, count_negations, states_number
from .quotation import Edit, Gap
from .wording import Wording


@dataclass(frozen=True)
class Editing:
    source: Wording
    language: str | None

    def before(self, gap: Gap, first: int) -> Range:
        """What brackets at the start of a quotation most likely stand for."""
        written = _written(gap)
        start = max(0, first - len(written))
        if self.source.words[start:first] != written and not all(map(_is_in_word, gap)):
            start = first
            while first - start <= len(written) and not self.source.starts_clause(start):
                start -= 1
        while self.source.is_glued(start):
            start -= 1
        return start, first

    def after(self, gap: Gap, stop: int) -> Range:
        written = _written(gap)
        end = min(len(self.source.words), stop + len(written))
        if self.source.words[stop:end] != written and not all(map(_is_in_word, gap)):
            end = stop
            while end - stop <= len(written) and not self.source.starts_clause(end):
                end += 1
        while self.source.is_glued(end):
            end += 1
        return stop, end

    def judge(self, gap: Gap, hidden: Range, at_edge: bool) -> Difference | None:
        """None if the gap has only what the source has, such as the book's own brackets."""
        if self.source.words[slice(*hidden)] == _written(gap) or self._is_note_call(gap, hidden):
            return None
        kind = self._kind(gap, hidden, at_edge)
        start, end = gap[0].start, gap[-1].start + len(gap[-1].text)
        return Difference(kind, start, end, self.source.shown(*hidden), int(kind not in HONEST))

    def _kind(self, gap: Gap, hidden: Range, at_edge: bool) -> Kind:
        brackets = [edit.inside for edit in gap if edit.inside]
        elides = len(brackets) < len(gap)
        for edit in filter(_is_in_word, gap):
            if fault := self._inflection_fault(edit, gap, hidden):
                return fault
        added = sum(self._negations(_as_word(edit)) for edit in gap if edit.inside)
        cut = count_negations(self.source.negatable(*hidden), self.language)
        if added > cut or (cut > added and (not elides or self._hides_negation(hidden))):
            return "negation"
        present = set(self.source.words[slice(*hidden)])
        if any(states_number(word) and word not in present for word in _written(gap)):
            return "number"
        if not at_edge and self.source.whole_words(*hidden) > sum(e.most_words for e in gap):
            return "too long"
        return "ellipsis" if elides else "bracket"

    def _inflection_fault(self, edit: Edit, gap: Gap, hidden: Range) -> Kind | None:
        """A bracket inside a word may change its ending, but not which word it is."""
        head, tail = ("".join(words(part)) for part in (edit.head, edit.tail))
        written = "".join(_as_word(edit).words)
        candidates = self.source.words[slice(*hidden)]
        if edit is gap[-1] and len(gap) > 1:
            candidates = candidates[-1:]
        elif edit is gap[0]:
            candidates = candidates[:1]
        for word in candidates:
            if word.startswith(head) and word.endswith(tail):
                changed = {each.removeprefix(head).removesuffix(tail) for each in (word, written)}
                negates = word != written and changed & NEGATING_AFFIXES - {"a" if head else ""}
                return "negation" if negates else None
        return "replaced"

    def _hides_negation(self, hidden: Range) -> bool:
        """Cut from a sentence that is quoted on both sides, or from right beside quoted words."""
        first, stop = hidden
        breaks = [index for index in range(first, stop + 1) if self.source.starts_sentence(index)]
        if not breaks:
            return True
        touching: list[str] = []
        if not self.source.starts_clause(first):
            touching += self.source.negatable(first, first + 1)
        if not self.source.starts_clause(stop):
            touching += self.source.negatable(stop - 1, stop)
        return count_negations(touching, self.language) > 0

    def _negations(self, wording: Wording) -> int:
        return count_negations(wording.negatable(0, len(wording.words)), self.language)

    def _is_note_call(self, gap: Gap, hidden: Range) -> bool:
        numbers = all(word.isdigit() for word in _written(gap))
        calls = NOTE_CALL.search(self.source.raw_joint(hidden[0]))
        return numbers and bool(calls) and all(edit.inside for edit in gap) and _is_empty(hidden)


def _is_empty(place: Range) -> bool:
    return place[0] == place[1]


def _is_in_word(edit: Edit) -> bool:
    return bool(edit.head or edit.tail)


def _as_word(edit: Edit) -> Wording:
    return Wording(edit.head + (edit.inside.text if edit.inside else "") + edit.tail)


def _written(gap: Gap) -> list[str]:
    return [word for edit in gap for word in _as_word(edit).words]

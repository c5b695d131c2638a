"""Judge what a quotation's ellipses and brackets stand for."""

from dataclasses import dataclass

from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import NOTE_CALL

from .align import Range
from .difference import HONEST, Difference, Kind
from .meaning import (
    are_opposites,
    count_affirming_idioms,
    count_negations,
    is_number,
    states_number,
)
from .quotation import MAX_BRACKET_WORDS, Edit, Gap
from .wording import Wording

# A Japanese negation is several characters, and a cut can fall among them.
CONTEXT_WORDS = 3
MAX_SUBJECT_WORDS = 12


@dataclass(frozen=True)
class Editing:
    source: Wording
    language: str | None

    def before(self, gap: Gap, first: int) -> Range:
        """What brackets at the start of a quotation most likely stand for."""
        written = _written(gap)
        start = max(0, first - len(written))
        if self.source.words[start:first] != written and not all(map(_is_in_word, gap)):
            clause = first
            while first - clause < MAX_SUBJECT_WORDS and not self.source.starts_clause(clause):
                clause -= 1
            # They may also stand for a negation close by, or for a subject that opens with one.
            reachable = [clause, *range(max(clause, first - MAX_BRACKET_WORDS - 1), first)]
            negations = [at for at in reachable if at < first and self._count((at, at + 1))]
            start = min([max(clause, start), *negations])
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
        if self._changes_negation(gap, hidden):
            return "negation"
        if self._changes_number(gap, hidden):
            return "number"
        if not all(self._inflects(edit, gap, hidden) for edit in filter(_is_in_word, gap)):
            return "replaced"
        if not at_edge and self.source.whole_words(*hidden) > sum(e.most_words for e in gap):
            return "too long"
        return "ellipsis" if _elides(gap) else "bracket"

    def _changes_negation(self, gap: Gap, hidden: Range) -> bool:
        written, cut = _written(gap), self.source.words[slice(*hidden)]
        if any(are_opposites(new, old) for new in set(written) - set(cut) for old in cut):
            return True
        if count_affirming_idioms(written) > count_affirming_idioms(cut):
            return self._count(hidden) > 0 or self._count(hidden, gap) > 0
        added, removed = self._count(hidden, gap), self._count(hidden)
        return added > removed or (removed > added and (not _elides(gap) or self._hides(hidden)))

    def _count(self, place: Range, instead: Gap | None = None) -> int:
        """The negations that some words bring to their place, or that a gap's would instead."""
        first, stop = place
        left = self.source.negatable(max(0, first - CONTEXT_WORDS), first)
        right = self.source.negatable(stop, min(len(self.source.words), stop + CONTEXT_WORDS))
        if instead is None:
            middle = self.source.negatable(first, stop)
        else:
            wordings = map(_as_word, instead)
            middle = [word for each in wordings for word in each.negatable(0, len(each.words))]
        whole, *sides = (
            count_negations(each, self.language) for each in (left + middle + right, left, right)
        )
        return max(0, whole - sum(sides))

    def _hides(self, hidden: Range) -> bool:
        """Cut from a sentence that is quoted on both sides, or from right beside quoted words."""
        first, stop = hidden
        source = self.source
        splices = not (source.starts_sentence(first) or source.starts_sentence(stop))
        if splices and not any(map(source.surely_starts_sentence, range(first, stop))):
            return True
        edges = ((first, (first, first + 1)), (stop, (stop - 1, stop)))
        return any(self._count(word) for edge, word in edges if not source.starts_clause(edge))

    def _changes_number(self, gap: Gap, hidden: Range) -> bool:
        written, cut = _written(gap), self.source.words[slice(*hidden)]
        counts = is_number if any(map(states_number, cut)) else states_number
        stated = list(filter(counts, written))
        if stated and stated != list(filter(counts, cut)):
            return True
        return bool(cut) and _elides(gap) and any(map(self._is_inside_number, hidden))

    def _is_inside_number(self, index: int) -> bool:
        """As between the words of "two hundred"."""
        pair = self.source.words[max(0, index - 1) : index + 1]
        return len(pair) == 2 and all(map(is_number, pair)) and not self.source.joint(index).strip()

    def _inflects(self, edit: Edit, gap: Gap, hidden: Range) -> bool:
        """A bracket inside a word may change its ending, but not which word it is."""
        head, tail = ("".join(words(part)) for part in (edit.head, edit.tail))
        candidates = self.source.words[slice(*hidden)]
        if edit is gap[0]:
            candidates = candidates[:1]
        elif edit is gap[-1]:
            candidates = candidates[-1:]
        return any(word.startswith(head) and word.endswith(tail) for word in candidates)

    def _is_note_call(self, gap: Gap, hidden: Range) -> bool:
        numbers = all(word.isdigit() for word in _written(gap))
        calls = NOTE_CALL.search(self.source.raw_joint(hidden[0]))
        return numbers and bool(calls) and not _elides(gap) and hidden[0] == hidden[1]


def _elides(gap: Gap) -> bool:
    return any(edit.inside is None for edit in gap)


def _is_in_word(edit: Edit) -> bool:
    return bool(edit.head or edit.tail)


def _as_word(edit: Edit) -> Wording:
    return Wording(edit.head + (edit.inside.text if edit.inside else "") + edit.tail)


def _written(gap: Gap) -> list[str]:
    return [word for edit in gap for word in _as_word(edit).words]

"""Compare one unedited piece of a quotation with the source, word by word."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from bookshelf_build.text.markup import one_line

from . import signs
from .align import Range
from .asides import is_aside
from .difference import Difference, Kind
from .meaning import are_opposites, count_negations
from .spelling import Speller, accents, variants
from .wording import APOSTROPHES, HYPHENS, Wording

MAX_RESPELLED_WORDS = 12
# How many words of the quotation and of the source one respelling may take.
_RESPELLINGS = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1))
_SHIFTS = (0, 1, -1, 2, -2)
_ELIDED_ARTICLES = frozenset(["l", "d", "qu", "un", "all", "dell", "nell"])


class Region(NamedTuple):
    quoted: Range
    source: Range


@dataclass(frozen=True)
class Comparison:
    piece: Wording
    source: Wording
    speller: Speller

    def best(self, place: Range, bounds: Range) -> tuple[Range, list[Difference]]:
        """The differences at this place, once its edges take in whole and joined words."""
        first, stop = place
        # Of equally good edges, one that takes no word from the next sentence.
        if first < stop and self.piece.words[0] != self.source.words[first]:
            first = min(
                (first + shift for shift in _SHIFTS if bounds[0] <= first + shift < stop),
                key=lambda at: (self._faults((at, stop)), self.source.starts_sentence(at + 1)),
                default=first,
            )
        if first < stop and self.piece.words[-1] != self.source.words[stop - 1]:
            stop = min(
                (stop - shift for shift in _SHIFTS if first < stop - shift <= bounds[1]),
                key=lambda at: (self._faults((first, at)), self.source.starts_sentence(at - 1)),
                default=stop,
            )
        place = self._whole((first, stop))
        return place, list(self._differences(place))

    def _faults(self, place: Range) -> int:
        found = self._differences(self._whole(place))
        return sum(difference.words for difference in found if difference.kind != "spelling")

    def _whole(self, place: Range) -> Range:
        first, stop = place
        if first == stop:
            return place
        # A bracket can take half of a word's place: [Ahab]'s, l'[enfant].
        possessive = self.piece.text[:1] in APOSTROPHES and self.piece.words[0] == "s"
        elided = self.piece.text[-1:] in APOSTROPHES
        while self.source.is_glued(first) and not (self._follows_article(first) or possessive):
            first -= 1
        while self.source.is_glued(stop) and not (elided and self._follows_article(stop)):
            stop += 1
        return first, stop

    def _follows_article(self, index: int) -> bool:
        """The "homme" of "l'homme" is a whole word."""
        elided = self.source.joint(index) in APOSTROPHES and self.speller.language in ("fr", "it")
        return elided and self.source.words[index - 1] in _ELIDED_ARTICLES

    def _differences(self, place: Range) -> Iterator[Difference]:
        quoted, source = 0, place[0]
        for same in [*self._shared(place), Region((len(self.piece.words),) * 2, (place[1],) * 2)]:
            if quoted < same.quoted[0] or source < same.source[0]:
                yield from self._unshared(
                    Region((quoted, same.quoted[0]), (source, same.source[0]))
                )
            yield from self._inside_shared(same)
            quoted, source = same.quoted[1], same.source[1]

    def _shared(self, place: Range) -> Iterator[Region]:
        """Runs of the same whole words."""
        piece, source = self.piece, self.source
        edits = Levenshtein.editops(piece.words, source.words[slice(*place)])
        for block in edits.as_matching_blocks():
            first, stop, shift = block.a, block.a + block.size, place[0] + block.b - block.a
            while first < stop and (
                piece.is_glued(first)
                or (first + shift > place[0] and source.is_glued(first + shift))
            ):
                first += 1
            while first < stop and (
                piece.is_glued(stop) or (stop + shift < place[1] and source.is_glued(stop + shift))
            ):
                stop -= 1
            if first < stop:
                yield Region((first, stop), (first + shift, stop + shift))

    def _inside_shared(self, same: Region) -> Iterator[Difference]:
        """Folding hides accents, signs and decimal points, and any of them can differ."""
        if self.piece.is_plain(*same.quoted) and self.source.is_plain(*same.source):
            return
        for quoted, source in zip(range(*same.quoted), range(*same.source), strict=True):
            one, other = self.piece.spelled(quoted), self.source.spelled(source)
            last = quoted + 1 == len(self.piece.words)
            if self._joints_conflict(quoted, source):
                yield self._with_joint(quoted, source)
            elif last and self._joints_conflict(quoted + 1, source + 1):
                yield self._with_joint(quoted + 1, source + 1)
            elif one != other and accents(one) != accents(other):
                yield self._difference(
                    "spelling", Region((quoted, quoted + 1), (source, source + 1))
                )

    def _joints_conflict(self, quoted: int, source: int) -> bool:
        return signs.conflict(self.piece, quoted, self.source, source)

    def _unshared(self, region: Region) -> Iterator[Difference]:
        quoted, source = (stop - first for first, stop in region)
        if not quoted and is_aside(self.source, region.source):
            return
        if max(quoted, source) <= MAX_RESPELLED_WORDS and self._respelled(region):
            yield self._difference("spelling", region)
        else:
            kind: Kind = "replaced" if quoted and source else "added" if quoted else "dropped"
            yield self._difference(kind, region)

    def _respelled(self, region: Region) -> bool:
        (quoted, quoted_stop), (source, source_stop) = region
        if quoted == quoted_stop or source == source_stop:
            return quoted == quoted_stop and source == source_stop
        return any(
            self._same_words(Region((quoted, quoted + one), (source, source + other)))
            and self._respelled(Region((quoted + one, quoted_stop), (source + other, source_stop)))
            for one, other in _RESPELLINGS
            if quoted + one <= quoted_stop and source + other <= source_stop
        )

    def _same_words(self, region: Region) -> bool:
        (quoted, quoted_stop), (source, source_stop) = region
        if self._joints_conflict(quoted, source):
            return False
        if quoted_stop - quoted > 1:
            return self._joins_into(self.piece, region.quoted, self.source.words[source])
        if source_stop - source > 1:
            return self._joins_into(self.source, region.source, self.piece.words[quoted])
        return self.speller.same_word(self.piece.spelled(quoted), self.source.spelled(source))

    def _joins_into(self, wording: Wording, parts: Range, whole: str) -> bool:
        """To-day is today. But "not able" is not notable, nor we're were, nor 1.5 15."""
        words = wording.words[slice(*parts)]
        joints = [wording.joint(index) for index in range(parts[0] + 1, parts[1])]
        if "".join(words) not in {whole, *variants(whole)}:
            return False
        if not whole.isalpha():
            thousands = all(len(word) == 3 and word.isdigit() for word in words[1:])
            return thousands and {joint.strip() for joint in joints} <= {",", ""}
        if APOSTROPHES.intersection(joints):
            return self.speller.is_unknown(whole)
        apart, joined = (count_negations(each, self.speller.language) for each in (words, [whole]))
        if all(joint.strip() in HYPHENS for joint in joints):
            return apart <= joined
        is_spaced = not any(joint.strip() for joint in joints)
        return is_spaced and apart == joined and not are_opposites(whole, "".join(words[1:]))

    def _difference(self, kind: Kind, region: Region) -> Difference:
        start, end = (self.piece.offset + at for at in self.piece.extent(*region.quoted))
        words = max(self.piece.whole_words(*region.quoted), self.source.whole_words(*region.source))
        # "In it" for "in't" is one change, though it is two words for one.
        parts = self.piece.words[slice(*region.quoted)], self.source.words[slice(*region.source)]
        words = min(words, max(1, Levenshtein.distance(*parts)))
        return Difference(kind, start, end, self.source.shown(*region.source), words)

    def _with_joint(self, quoted: int, source: int) -> Difference:
        """A sign or a point, with what touches it on either side."""
        start, end = _around_joint(self.piece, quoted)
        shown = one_line(self.source.text[slice(*_around_joint(self.source, source))])
        return Difference("replaced", self.piece.offset + start, self.piece.offset + end, shown, 1)


def _around_joint(wording: Wording, index: int) -> tuple[int, int]:
    joint = wording.raw_joint(index)
    start = wording.spans[index - 1][1] if index else 0
    end = start + len(joint)
    if index and (not joint[:1].isspace() or index == len(wording.words)):
        start = wording.spans[index - 1][0]
    else:
        start += len(joint) - len(joint.lstrip())
    return start, wording.spans[index][1] if index < len(wording.words) else end

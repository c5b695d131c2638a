"""Compare one unedited piece of a quotation with the source, word by word."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from bookshelf_build.text.markup import one_line

from . import signs
from .difference import Difference, Kind
from .source import Source
from .spelling import Speller, accents
from .wording import APOSTROPHES, Range, Wording

MAX_RESPELLED_WORDS = 12
# How many words of the quotation and of the source one respelling may take.
_RESPELLINGS = sorted(product((1, 2, 3), repeat=2), key=sum)
_EDGE_SHIFTS = (0, 1, -1, 2, -2)


class Region(NamedTuple):
    """Words of the quotation, and the words of the source that stand in their place."""

    quoted: Range
    source: Range


@dataclass(frozen=True)
class Comparison:
    piece: Wording
    source: Source
    speller: Speller
    # Trying other edges meets the same regions again.
    _judged: dict[Region, Difference | None] = field(default_factory=dict, compare=False)

    def differences_near(self, place: Range, bounds: Range) -> tuple[Range, list[Difference]]:
        """The differences at this place, once its edges take in whole and joined words."""
        first, stop = place
        # Of equally good edges, one that takes no word from the next sentence.
        if first < stop and self.piece.words[0] != self.source.words[first]:
            first = min(
                (first + shift for shift in _EDGE_SHIFTS if bounds[0] <= first + shift < stop),
                key=lambda at: (self._wrong_words((at, stop)), self.source.starts_sentence(at + 1)),
                default=first,
            )
        if first < stop and self.piece.words[-1] != self.source.words[stop - 1]:
            stop = min(
                (stop - shift for shift in _EDGE_SHIFTS if first < stop - shift <= bounds[1]),
                key=lambda at: (
                    self._wrong_words((first, at)),
                    self.source.starts_sentence(at - 1),
                ),
                default=stop,
            )
        place = self._whole_words((first, stop))
        return place, list(self._differences(place))

    def _wrong_words(self, place: Range) -> int:
        found = self._differences(self._whole_words(place))
        return sum(difference.words for difference in found if difference.kind != "spelling")

    def _whole_words(self, place: Range) -> Range:
        first, stop = place
        if first == stop:
            return place
        # A bracket can take the rest of a word's place, as in l'[enfant].
        elided = self.piece.text[-1:] in APOSTROPHES
        while self.source.is_glued(first) and not self._follows_elided_word(first):
            first -= 1
        while self.source.is_glued(stop) and not (elided and self._follows_elided_word(stop)):
            stop += 1
        return first, stop

    def _follows_elided_word(self, index: int) -> bool:
        """The "homme" of "l'homme" is a whole word."""
        elided = self.source.grammar.listed("elided_words")
        return self.source.joint(index) in APOSTROPHES and self.source.words[index - 1] in elided

    def _differences(self, place: Range) -> Iterator[Difference]:
        quoted, source = 0, place[0]
        for same in [*self.shared(place), Region((len(self.piece.words),) * 2, (place[1],) * 2)]:
            if quoted < same.quoted[0] or source < same.source[0]:
                region = Region((quoted, same.quoted[0]), (source, same.source[0]))
                if region not in self._judged:
                    self._judged[region] = self._unshared(region)
                if difference := self._judged[region]:
                    yield difference
            yield from self._inside_shared(same)
            quoted, source = same.quoted[1], same.source[1]

    def shared(self, place: Range) -> Iterator[Region]:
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
                is_same = self.speller.differ_only_in_accents(one, other, self.piece.text)
                word = Region((quoted, quoted + 1), (source, source + 1))
                yield self._difference("spelling" if is_same else "replaced", word)

    def _joints_conflict(self, quoted: int, source: int) -> bool:
        return signs.conflict(self.piece, quoted, self.source, source)

    def _unshared(self, region: Region) -> Difference | None:
        quoted, source = (stop - first for first, stop in region)
        if self._is_aside(region):
            return None
        if max(quoted, source) <= MAX_RESPELLED_WORDS and self._respelled(region):
            return self._difference("spelling", region)
        kind: Kind = "replaced" if quoted and source else "added" if quoted else "dropped"
        return self._difference(kind, region)

    def _is_aside(self, region: Region) -> bool:
        """Whether the only difference is in how an aside was copied, or that it was not."""
        copied = self.piece.words[slice(*region.quoted)]
        first, stop = region.source
        if not copied:
            return bool(self.source.aside_kinds(first, stop))
        if first == stop:
            return self.source.is_numbered(first, copied)
        return self.source.shortens_aside(first, stop, copied)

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
        piece, book, speller = self.piece, self.source, self.speller
        if speller.is_elision(piece.line(*region.quoted), book.line(*region.source)):
            return True
        if quoted_stop - quoted > 1:
            is_one = source_stop - source == 1
            return is_one and speller.joins_into(piece, region.quoted, book.words[source])
        if source_stop - source > 1:
            return speller.joins_into(book, region.source, piece.words[quoted])
        return speller.same_word(piece.spelled(quoted), book.spelled(source))

    def _difference(self, kind: Kind, region: Region) -> Difference:
        start, end = (self.piece.offset + at for at in self.piece.extent(*region.quoted))
        words = max(self.piece.whole_words(*region.quoted), self.source.whole_words(*region.source))
        # "Do not" for "don't" counts as its edit distance, if that is less.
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
    start, end = wording.joint_extent(index)
    if index and (not joint[:1].isspace() or index == len(wording.words)):
        start = wording.spans[index - 1][0]
    else:
        start += len(joint) - len(joint.lstrip())
    return start, wording.spans[index][1] if index < len(wording.words) else end

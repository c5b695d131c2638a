"""Ask the index which passages may hold a quotation, and how much each must differ from it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypeVar

from rapidfuzz import fuzz

from bookshelf_build.text.fold import words
from bookshelf_build.text.format import PASSAGES_PER_BOOK

from ..library.shelf import Shelf
from .clues import Clue
from .quotation import Quotation
from .source import passages_for

CHARACTERS_PER_WORD = 7  # a generous average, with punctuation and markup
MAX_WORDS_ALIGNED = 64  # beyond which rapidfuzz is slower, and only approximate

Item = TypeVar("Item")


class Candidate(NamedTuple):
    passage_id: int
    differences: int = 0  # the fewest that a place in it can have
    without_asides: int = 0  # the same, if what lies between its words should prove to be asides


@dataclass(frozen=True)
class Index:
    """The full-text index of some books, or with no `book_ids` of them all."""

    shelf: Shelf
    book_ids: Sequence[str] = ()
    _listed: dict[tuple[str, int], list[int]] = field(default_factory=dict)

    @property
    def scope(self) -> list[str] | None:
        """The `book_ids` parameter of the named queries."""
        return list(self.book_ids) or None

    @property
    def is_one_book(self) -> bool:
        return len(self.book_ids) == 1

    def matching(self, expressions: list[str], limit: int) -> list[list[int]]:
        """For each expression, the first passages on the shelf that match it."""
        if new := [
            each for each in dict.fromkeys(expressions) if (each, limit) not in self._listed
        ]:
            rows = self.shelf.rows(
                "quotation_candidates", expressions=new, book_ids=self.scope, limit=limit
            )
            self._listed.update({(row["expression"], limit): row["ids"] for row in rows})
        return [self._listed[each, limit] for each in expressions]

    def likeliest_first(self, passage_ids: list[int], quotation: Quotation) -> list[Candidate]:
        """Among equals, books take turns, and plays and other much quoted numbered texts lead."""
        rows = self.shelf.rows(
            "quotation_shortlist",
            ids=passage_ids,
            neighbours=passages_for(quotation.reach),
            margin=quotation.most_words * CHARACTERS_PER_WORD,
        )
        rows.sort(key=lambda row: -row["is_citable"])
        likeness = _Likeness(quotation)
        found = [
            Candidate(row["id"], *likeness.differences(words(row["text"])))
            for row in by_turns(rows, lambda row: book_of(row["id"]))
        ]
        return sorted(found, key=lambda each: (each.without_asides, each.differences))


class _Likeness:
    """A quick comparison of a text with a quotation, which errs towards too few differences."""

    def __init__(self, quotation: Quotation) -> None:
        self._most = quotation.most_differences
        self._longest = max(quotation.piece_words, key=len)[:MAX_WORDS_ALIGNED]
        self._is_one_phrase = quotation.is_short and 1 < len(self._longest) == quotation.length
        self._single_words = [piece[0] for piece in quotation.piece_words if len(piece) == 1]
        self._pairs = [list(pairwise(piece)) for piece in quotation.piece_words]
        self._wanted = {pair for of_piece in self._pairs for pair in of_piece}

    def differences(self, text: list[str]) -> tuple[int, int]:
        """As a `Candidate` has them: with the words in a row, and with its pairs anywhere."""
        by_pairs = self._broken_pairs(text) + self._lacking_single_words(text)
        if by_pairs > self._most:
            return by_pairs, by_pairs
        unlike = 1 - fuzz.partial_ratio(self._longest, text) / 100
        return max(by_pairs, round(unlike * len(self._longest))), by_pairs

    def _lacking_single_words(self, text: list[str]) -> int:
        """How many of the pieces that are only one word the text lacks."""
        held = set(text) if self._single_words else set()
        return sum(word not in held for word in self._single_words)

    def _broken_pairs(self, text: list[str]) -> int:
        """How many changes it takes to break the pairs of words that the text lacks."""
        held = self._wanted.intersection(pairwise(text))
        if self._is_one_phrase and not held:
            return len(self._longest)  # as good as nothing of it is there
        # A plus for each pair that the text has, a minus for each other, and a space for a cut.
        marks = " ".join(
            "".join(["+" if pair in held else "-" for pair in of_piece]) for of_piece in self._pairs
        )
        readings = [marks]
        # A long note may put the smaller part of a true quotation beyond the text that was read.
        if marks.count("+") + 1 >= marks.count("-"):
            readings += [f"- {marks.lstrip('- ')}", f"{marks.rstrip('- ')} -"]
        # One wrong word breaks the pairs on both sides of it.
        return min(each.count("-") - each.count("--") for each in readings)


class Tally:
    """Which of a quotation's clues are in or near each passage.

    Each passage has a bit mask of its clues. A clue has one bit for each difference that its
    absence proves, so the bits that a passage lacks are the fewest differences it can have.
    """

    def __init__(self, index: Index, quotation: Quotation, most_listed: int) -> None:
        self._index, self._most_listed = index, most_listed
        self._block = passages_for(quotation.reach)  # a quotation may span so many passages
        self._held: dict[int, int] = defaultdict(int)
        self._bits = 0
        self._counted = 0  # the bits of the clues whose passages are all listed

    def add(self, clues: Sequence[Clue]) -> None:
        found = self._index.matching([clue.expression for clue in clues], self._most_listed + 1)
        for clue, passage_ids in zip(clues, found, strict=True):
            bits = (2**clue.differences - 1) << self._bits
            self._bits += clue.differences
            if len(passage_ids) <= self._most_listed:
                self._counted |= bits
            for passage_id in passage_ids:
                self._held[passage_id] |= bits

    @property
    def differences_elsewhere(self) -> int:
        """The fewest that a place can have, if it is in none of these passages."""
        return self._counted.bit_count()

    def ranks(self) -> Iterator[tuple[int, list[int]]]:
        """The passages by the fewest differences that a place in them can have, the best first."""
        blocks = self._held
        if self._block > 1:
            blocks = defaultdict(int)
            for passage_id, bits in self._held.items():
                blocks[passage_id // self._block] |= bits
        ranks = defaultdict(list)
        for passage_id in self._held:
            block = passage_id // self._block
            near = blocks[block] | blocks.get(block - 1, 0) | blocks.get(block + 1, 0)
            ranks[(self._counted & ~near).bit_count()].append(passage_id)
        for differences in sorted(ranks):
            turns = by_turns(ranks[differences], book_of)
            yield differences, sorted(turns, key=lambda each: -self._held[each].bit_count())


def book_of(passage_id: int) -> int:
    """The number of the book that a passage is in."""
    return passage_id // PASSAGES_PER_BOOK


def by_turns(items: Sequence[Item], group: Callable[[Item], Hashable]) -> list[Item]:
    """The first of each group, then the second of each, and so on."""
    seen: Counter[Hashable] = Counter()
    turns = []
    for key in map(group, items):
        turns.append(seen[key])
        seen[key] += 1
    return [items[index] for index in sorted(range(len(items)), key=turns.__getitem__)]

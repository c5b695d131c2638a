"""Ask the index which passages may hold a quotation, and how much each must differ from it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

from bookshelf_build.text.fold import words
from bookshelf_build.text.format import PASSAGES_PER_BOOK

from ..library.shelf import Shelf
from .clues import Clue
from .quotation import Quotation
from .source import passages_for

CHARACTERS_PER_WORD = 7  # a generous average, with punctuation and markup

Item = TypeVar("Item")


class Candidate(NamedTuple):
    differences: int  # the fewest that a place in it can have
    passage_id: int


@dataclass(frozen=True)
class Index:
    """The full-text index of some books, or with no `book_ids` of them all."""

    shelf: Shelf
    book_ids: Sequence[str] = ()

    @property
    def scope(self) -> list[str] | None:
        """The `book_ids` parameter of the named queries."""
        return list(self.book_ids) or None

    def matching(self, expressions: list[str], limit: int) -> list[list[int]]:
        """For each expression, the first passages on the shelf that match it."""
        rows = self.shelf.rows(
            "quotation_candidates", expressions=expressions, book_ids=self.scope, limit=limit
        )
        return [row["ids"] for row in rows]

    def likeliest_first(self, passage_ids: list[int], quotation: Quotation) -> list[Candidate]:
        """Read passages for the quotation's pairs of words.

        Among equals, books take turns, and plays and other much quoted numbered texts lead.
        """
        rows = self.shelf.rows(
            "quotation_shortlist",
            ids=passage_ids,
            neighbours=passages_for(quotation.reach),
            margin=quotation.reach * CHARACTERS_PER_WORD,
        )
        rows.sort(key=lambda row: -row["is_citable"])
        pieces = quotation.piece_words
        pairs = [list(pairwise(piece)) for piece in pieces]
        wanted = {pair for of_piece in pairs for pair in of_piece}
        found = []
        for row in by_turns(rows, lambda row: book_of(row["id"])):
            text = words(row["text"])
            held = wanted.intersection(pairwise(text))
            differences = sum(piece[0] not in text for piece in pieces if len(piece) == 1)
            differences += _fewest_differences([[pair in held for pair in each] for each in pairs])
            found.append(Candidate(differences, row["id"]))
        return sorted(found, key=lambda each: each.differences)


class Tally:
    """Which of a quotation's clues are in or near each passage, with a bit for each difference."""

    def __init__(self, index: Index, quotation: Quotation, most_listed: int) -> None:
        self._index, self._most_listed = index, most_listed
        self._block = passages_for(quotation.reach)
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


def _fewest_differences(pieces: list[list[bool]]) -> int:
    """How many changes would break the pairs that are not held. One word is in two pairs."""
    marks = " ".join("".join("+" if is_held else "-" for is_held in piece) for piece in pieces)
    # A long note may put the smaller part of a true quotation beyond the text that was read.
    if marks.count("+") >= marks.count("-") - 1 > 0:
        marks = min(f"- {marks.lstrip('- ')}", f"{marks.rstrip('- ')} -", marks, key=_changes)
    return _changes(marks)


def _changes(marks: str) -> int:
    return marks.count("-") - marks.count("--")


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

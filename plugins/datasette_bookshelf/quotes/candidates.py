"""Ask the index which passages may hold a quotation, and put the likeliest first."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from bookshelf_build.text.fold import words
from bookshelf_build.text.format import PASSAGES_PER_BOOK

from ..library.shelf import Shelf
from .clues import Words, runs_of

MAX_PASSAGES_PER_CLUE = 2000
MAX_SHORTLIST = 300
FEW_CANDIDATES = 4  # so few are quicker to judge than to rank
MAX_PAIRS_COUNTED = 100
SEPARATOR_CHARACTERS = 2  # a generous average, with punctuation and markup

Item = TypeVar("Item")


class Candidate(NamedTuple):
    passage_id: int
    share: float  # of the quotation's pairs of words that are in it or next to it


@dataclass(frozen=True)
class Index:
    """The full-text index of some books, or with no `book_ids` of them all."""

    shelf: Shelf
    book_ids: Sequence[str] = ()

    @property
    def scope(self) -> list[str] | None:
        """The `book_ids` parameter of the named queries."""
        return list(self.book_ids) or None

    def matching(self, expressions: list[str]) -> list[list[int]]:
        """For each expression, the first passages on the shelf that match it."""
        rows = self.shelf.rows(
            "quotation_candidates",
            expressions=expressions,
            book_ids=self.scope,
            limit=MAX_PASSAGES_PER_CLUE,
        )
        return [row["ids"] for row in rows]

    def best_matching(self, expressions: list[str], limit: int) -> list[int]:
        """The passages that match the most and the rarest, wherever they are on the shelf."""
        if not expressions:
            return []
        rows = self.shelf.rows(
            "quotation_candidates_by_rank",
            expression=" OR ".join(expressions),
            book_ids=self.scope,
            limit=limit,
        )
        return [row["id"] for row in rows]

    def likeliest_first(self, passage_ids: list[int], pieces: Sequence[Words]) -> list[Candidate]:
        """Among equals, books take turns, and plays and other much quoted numbered texts lead."""
        if len(passage_ids) <= FEW_CANDIDATES:
            return [Candidate(passage_id, 1) for passage_id in passage_ids]
        pairs = [f" {' '.join(run)} " for piece in pieces for run in runs_of(piece, 2)]
        margin = sum(len(word) + SEPARATOR_CHARACTERS for piece in pieces for word in piece)
        pairs = pairs[:: len(pairs) // MAX_PAIRS_COUNTED + 1]
        shortlist = passage_ids[:MAX_SHORTLIST]
        ranked = []
        for row in self.shelf.rows("quotation_shortlist", ids=shortlist, margin=margin):
            text = f" {' '.join(words(row['text']))} "
            share = sum(map(text.__contains__, pairs)) / len(pairs)
            ranked.append((Candidate(row["id"], share), row["is_citable"]))
        ranked.sort(key=lambda each: (-each[0].share, -each[1]))
        candidates = by_turns([each for each, _ in ranked], lambda each: book_of(each.passage_id))
        return sorted(candidates, key=lambda each: -each.share)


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

"""Search a library for a quotation: word for word first, then for anything like it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import TypeVar

from bookshelf_build.text.fold import words
from bookshelf_build.text.format import PASSAGES_PER_BOOK

from ..library.passage_range import PassageRange
from ..library.shelf import Row, Shelf
from ..search.vocabulary import word_counts
from . import clues
from .align import Aligner
from .asides import views, without_notes
from .judge import CONFIRMED, Judgement, judge
from .quotation import Quotation
from .spelling import Speller

MAX_PASSAGES_PER_CLUE = 2000
MAX_EXACT_CANDIDATES = 200
MAX_NEAR_CANDIDATES = 12
MANY_EDITIONS = 3
MAX_RESPELLINGS = 16
MAX_WORDS_READ = 300_000
WORDS_PER_PASSAGE = 150
MAX_PASSAGES_OF_NOTES = 40

Item = TypeVar("Item")


@dataclass(frozen=True)
class Finding:
    judgement: Judgement
    stretch: PassageRange

    @property
    def book_id(self) -> str:
        return str(self.stretch.passages[0]["book_id"])

    @cached_property
    def extent(self) -> tuple[int, int]:
        """In the stretch's text."""
        return self.judgement.source.extent(*self.judgement.place)

    def overlaps(self, other: "Finding") -> bool:
        if self.book_id != other.book_id:
            return False
        (start, end), shift = self.extent, self.stretch.start - other.stretch.start
        return start + shift < other.extent[1] and other.extent[0] < end + shift

    @property
    def passage_ids(self) -> range:
        first, last = (self.stretch.passage_at(position)["id"] for position in self.extent)
        return range(first, last + 1)


def locate(shelf: Shelf, readings: list[Quotation], filters: Row, limit: int) -> list[Finding]:
    """The best places, each book's best before any book's second."""
    hunt = _Hunt(shelf, filters, limit)
    edited, *literal = readings
    counts = word_counts(shelf, (w for each in readings for p in each.pieces for w in p.words))
    for quotation in [*literal, edited]:
        hunt.word_for_word(quotation, [piece.words for piece in quotation.pieces], counts)
    short = edited.length < clues.SHORT_QUOTATION
    if short and len(edited.pieces) == 1 and not hunt.confirmed:
        hunt.respelled(edited, counts)
    # Beside a true quotation, a near miss is news only if it is long enough to be another edition.
    enough = hunt.confirmed if short else hunt.books > max(limit, MANY_EDITIONS)
    if not (hunt.is_done or enough):
        for quotation in readings:
            hunt.anything_like(quotation, counts)
    return hunt.best(with_near_misses=not short)


class _Hunt:
    def __init__(self, shelf: Shelf, filters: Row, limit: int) -> None:
        self.shelf, self.filters, self.limit = shelf, filters, limit
        self.findings: list[Finding] = []
        self.words_read = 0
        # Where each reading has been judged whole, so that looking again would add nothing.
        self.settled: set[tuple[Quotation, int]] = set()
        self.in_library = cache(lambda word: bool(word_counts(shelf, [word])))

    @property
    def confirmed(self) -> list[Finding]:
        return [each for each in self.findings if each.judgement.verdict in CONFIRMED]

    @property
    def books(self) -> int:
        return len({each.book_id for each in self.findings})

    @property
    def is_done(self) -> bool:
        exact = [each.book_id for each in self.findings if each.judgement.verdict == "exact"]
        return len(set(exact)) >= self.limit or len(exact) >= self.limit * 4

    def word_for_word(
        self, quotation: Quotation, pieces: Sequence[clues.Words], counts: clues.Counts
    ) -> None:
        if not all(word in counts for piece in pieces for word in piece):
            return
        found = self._passages(clues.anchors(pieces, counts))
        votes = clues.vote(found) if len(found) > 1 else {}
        candidates = _by_turns(found[0], (each // PASSAGES_PER_BOOK for each in found[0]))
        candidates.sort(key=lambda passage_id: -votes.get(passage_id, 0))
        self._examine(quotation, Aligner(quotation, pieces), candidates[:MAX_EXACT_CANDIDATES])

    def respelled(self, quotation: Quotation, counts: clues.Counts) -> None:
        """In a few words, one other spelling can leave too little to go by."""
        typed = quotation.pieces[0].words
        choices = clues.respellings(typed, counts)
        known = word_counts(self.shelf, (w for choice in choices for each in choice for w in each))

        def spellings(index: int) -> Iterator[list[str]]:
            if index == len(choices):
                yield []
                return
            possible = [each for each in choices[index] if all(word in known for word in each)]
            for spelled in possible:
                for rest in spellings(index + choices[index][spelled]):
                    yield [*spelled, *rest]

        others = [each for each in islice(spellings(0), MAX_RESPELLINGS**2) if each != typed]
        for spelling in sorted(others, key=len)[:MAX_RESPELLINGS]:
            self.word_for_word(quotation, [spelling], known)

    def anything_like(self, quotation: Quotation, counts: clues.Counts) -> None:
        aligner = Aligner(quotation)
        found: list[list[int]] = []
        tried: set[int] = set()
        for expressions in clues.rounds_of_clues([p.words for p in quotation.pieces], counts):
            found += self._passages(expressions)
            votes = clues.vote(found)
            ranked = sorted(votes.keys() - tried, key=lambda each: (-votes[each], each))
            best = max(votes.values(), default=0)
            for passage_id in ranked[:MAX_NEAR_CANDIDATES]:
                if self.findings and votes[passage_id] < best / 2:
                    break
                tried.add(passage_id)
                if (quotation, passage_id) not in self.settled:
                    self._examine(quotation, aligner, [passage_id])
            if self.findings:
                return

    def best(self, with_near_misses: bool) -> list[Finding]:
        confirmed_in = {each.book_id for each in self.confirmed}
        kept = [
            each
            for each in self.findings
            if each.judgement.verdict in CONFIRMED
            or not confirmed_in
            or (with_near_misses and each.book_id not in confirmed_in)
        ]
        kept.sort(key=lambda each: (each.judgement.rank, each.stretch.passages[0]["id"]))
        kept = _by_turns(kept, (each.book_id for each in kept))
        return sorted(kept, key=lambda each: each.judgement.rank[:2])[: self.limit]

    def _passages(self, expressions: list[str]) -> list[list[int]]:
        rows = self.shelf.rows(
            "quotation_candidates",
            expressions=expressions,
            limit=MAX_PASSAGES_PER_CLUE,
            **self.filters,
        )
        return [row["ids"] for row in rows]

    def _examine(self, quotation: Quotation, aligner: Aligner, candidates: list[int]) -> None:
        for passage_id in candidates:
            if self.is_done or self.words_read > MAX_WORDS_READ:
                return
            self.shelf.check_time()
            stretch = _surroundings(self.shelf, passage_id, quotation.reach)
            self.words_read += quotation.reach * 2
            speller = Speller(stretch.passages[0]["language"], self.in_library)
            for source in views(stretch.text):
                placements = aligner.placements(source.words)
                judged = [judge(quotation, source, rough, speller) for rough in placements]
                for judgement in judged:
                    finding = Finding(judgement, stretch)
                    self._keep(finding)
                    if passage_id in finding.passage_ids:
                        self.settled |= {(quotation, each) for each in finding.passage_ids}
                if any(judgement.verdict in CONFIRMED for judgement in judged):
                    break

    def _keep(self, new: Finding) -> None:
        rivals = [old for old in self.findings if old.overlaps(new)]
        better = all(new.judgement.rank < old.judgement.rank for old in rivals)
        if better and new.judgement.verdict != "not_found":
            self.findings = [*(old for old in self.findings if old not in rivals), new]


def _surroundings(shelf: Shelf, passage_id: int, reach: int) -> PassageRange:
    """A passage with this many words on either side, not counting notes."""
    least = reach // WORDS_PER_PASSAGE + 1
    count = least
    while True:
        stretch = PassageRange.around(shelf, passage_id, count, count)
        own = next(passage for passage in stretch.passages if passage["id"] == passage_id)
        start, text = own["start"] - stretch.start, without_notes(stretch.text)
        enough_before = stretch.starts_book or len(words(text[:start])) >= reach
        enough_after = stretch.ends_book or len(words(text[start + len(own["text"]) :])) >= reach
        if (enough_before and enough_after) or count > least * 8 + MAX_PASSAGES_OF_NOTES:
            return stretch
        count *= 2


def _by_turns(items: Sequence[Item], groups: Iterable[object]) -> list[Item]:
    """The first of each group, then the second of each, and so on."""
    seen: Counter[object] = Counter()
    turns = []
    for group in groups:
        turns.append(seen[group])
        seen[group] += 1
    return [items[index] for index in sorted(range(len(items)), key=turns.__getitem__)]

"""The second step in answering a question: rank a book's passages by the index alone."""

import heapq
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bookshelf_build.text.index import phrase

from ..library.shelf import Row, Shelf
from . import weights
from .books import ChosenBook
from .matches import passage_ids
from .matching import NOTHING, any_of
from .question import Keyword, Question, as_line, rarity

SHORTLIST = 60  # passages of a book, whose neighbours are then looked at
NEARBY_PASSAGES = 4  # on each side
LEAST_SHARE_OF_A_CHARACTER = 0.1  # of the passages, for one who has the author's name
USUAL_PASSAGE_LENGTH = 1000


class Titled(NamedTuple):
    """A section whose heading has a keyword, or a speech whose speaker does."""

    keyword: int  # its place among the question's
    start: int  # characters of the book
    stop: int
    first_passage: int
    last_passage: int
    is_speech: bool


class Candidate(NamedTuple):
    id: int
    score: float  # all that does not need the passage's text
    guess: float  # at what its text will add
    book: "BookIndex"


class BookIndex:
    """Where one book has a question's keywords, and the share of the question that each is."""

    def __init__(
        self, shelf: Shelf, question: Question, book: ChosenBook, allowed: str | None
    ) -> None:
        """`allowed` is an expression for the passages to rank. None is all with a keyword."""
        self.shelf, self.question, self.book = shelf, question, book
        keywords = question.keywords
        related = [
            any_of(phrase([w]) for w in k.related) if k.related else NOTHING for k in keywords
        ]
        expressions = [*(keyword.expression for keyword in keywords), *related, allowed or NOTHING]
        *lists, matching = passage_ids(shelf, expressions, [book.number])
        self.holding, self.holding_related = lists[: len(keywords)], lists[len(keywords) :]
        self.allowed = matching if allowed else sorted(set[int]().union(*self.holding))
        self.chapters = shelf.rows("chapter_ranges", number=book.number)
        self.size = self.chapters[-1]["last_passage"] - self.chapters[0]["first_passage"] + 1
        self.titled = list(self._titled())
        own = list(map(self._weight, keywords, self.holding))
        self.shares = [weight / (sum(own) or 1) for weight in own]

    def candidates(self, left_out: Collection[int]) -> list[Candidate]:
        own, context = self._own_shares(), self._context_scores()
        starts = [chapter["first_passage"] for chapter in self.chapters]
        of_chapter = list(map(self._chapter_score, self.chapters))
        scores = {
            each: context.get(each, 0) + of_chapter[bisect_right(starts, each) - 1]
            for each in self.allowed
            if each not in left_out
        }
        guesses = {each: weights.UNREAD_PASSAGE * own.get(each, 0) for each in scores}
        best = heapq.nlargest(SHORTLIST, scores, key=lambda each: scores[each] + guesses[each])
        of_book = weights.BOOK * self.book.score
        return [
            Candidate(each, of_book + scores[each] + self._nearby(each), guesses[each], self)
            for each in best
        ]

    def _weight(self, keyword: Keyword, holding: Sequence[int]) -> float:
        """The words that named the book have done their work, and say little of where to look."""
        in_title = keyword.term in self.book.title_terms
        in_author = keyword.term in self.book.author_terms
        is_character = len(holding) >= LEAST_SHARE_OF_A_CHARACTER * self.size
        if (in_author and not is_character) or (in_title and not holding):
            return 0
        weight = rarity(keyword.passages, self.question.library_passages)
        if holding:
            weight += weights.RARITY_IN_BOOK * (rarity(len(holding), self.size) - weight)
        return weight * (weights.WORD_OF_TITLE if in_title or in_author else 1)

    def _own_shares(self) -> dict[int, float]:
        shares: dict[int, float] = defaultdict(float)
        for share, ids in zip(self.shares, self.holding, strict=True):
            for each in ids:
                shares[each] += share
        return shares

    def _context_scores(self) -> dict[int, float]:
        """For related words in place of a keyword, and for headings and speakers that have one."""
        scores: dict[int, float] = defaultdict(float)
        for share, ids, related in zip(
            self.shares, self.holding, self.holding_related, strict=True
        ):
            as_rare = min(1, rarity(len(related), self.size) / rarity(len(ids), self.size))
            for each in set(related).difference(ids):
                scores[each] += (
                    weights.PASSAGE_RELATED_WORDS * weights.UNREAD_NEARNESS * as_rare * share
                )
        under = {
            (titled.keyword, each)
            for titled in self.titled
            for each in range(titled.first_passage, titled.last_passage + 1)
        }
        for keyword, each in sorted(under):
            scores[each] += weights.HEADING_OR_SPEAKER * self.shares[keyword]
        if self.question.asks_for_speech:
            for each, share in self._spoken_shares().items():
                scores[each] += weights.SPEAKER_ASKED_FOR * min(1, share)
        return scores

    def _spoken_shares(self) -> dict[int, float]:
        """About how much of each passage is said by the first speaker that the question names."""
        speeches = [titled for titled in self.titled if titled.is_speech]
        speaker = min((speech.keyword for speech in speeches), default=None)
        shares: dict[int, float] = defaultdict(float)
        for speech in (speech for speech in speeches if speech.keyword == speaker):
            ids = range(speech.first_passage, speech.last_passage + 1)
            for each in ids:
                shares[each] += (speech.stop - speech.start) / len(ids) / USUAL_PASSAGE_LENGTH
        return shares

    def _chapter_score(self, chapter: Row) -> float:
        first, last = chapter["first_passage"], chapter["last_passage"]
        half = weights.HALF_CREDIT_IN_CHAPTER + weights.HALF_CREDIT_PER_PASSAGE * (last - first + 1)
        score = 0 if chapter["kind"] == "body" else weights.FRONT_OR_BACK_MATTER
        for share, ids in zip(self.shares, self.holding, strict=True):
            count = bisect_right(ids, last) - bisect_left(ids, first)
            score += weights.CHAPTER * share * count / (count + half)
        return score

    def _nearby(self, passage_id: int) -> float:
        score = 0.0
        for share, ids in zip(self.shares, self.holding, strict=True):
            at = bisect_left(ids, passage_id - NEARBY_PASSAGES)
            if at < len(ids) and ids[at] <= passage_id + NEARBY_PASSAGES:
                score += weights.NEARBY_PASSAGES * share
                at = bisect_left(ids, passage_id - 1, at)
                if at < len(ids) and ids[at] <= passage_id + 1:
                    score += weights.PASSAGE_AND_NEIGHBOURS * share
        return score

    def _titled(self) -> Iterator[Titled]:
        number = self.book.number
        keywords = defaultdict(list)
        for row in self.shelf.rows("headings_and_speakers", number=number):
            line = as_line(row["title"])
            for index, keyword in enumerate(self.question.keywords):
                if keyword.count_in(line):
                    keywords[row["title"]].append(index)
        if keywords:
            for row in self.shelf.rows("ranges_titled", number=number, titles=list(keywords)):
                yield from (Titled(index, **row) for index in keywords[row.pop("title")])

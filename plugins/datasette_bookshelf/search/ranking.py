"""Put the passages that a search found in order. Every way of searching ranks by this.

They come in tiers, and no passage is in two, so paging loses and repeats nothing:

1. those that have the words side by side, as typed;
2. for a question, the best answers; otherwise those that have each word in the form typed;
3. all the others, by BM25.
"""

import heapq
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain

from ..library.filters import Scope
from ..library.shelf import Row
from . import weights
from .books import choose_books
from .interpretation import Search
from .matches import within
from .matching import in_a_row_expression, passage_expression
from .passages import BookIndex
from .question import read_question
from .sentences import Sentence, score_sentences
from .syntax import Term

PASSAGES_READ = 40  # for a question
PASSAGES_CHECKED_FOR_MATTER = 15  # at the head of a tier
BEST_KEPT_PER_HIT = 40  # at first, as to sort all the matches takes long


class Ranking:
    def __init__(self, search: Search, passages_read: int = PASSAGES_READ) -> None:
        self.search, self.shelf = search, search.finder.shelf
        self._passages_read = passages_read
        self._ranked: set[int] = set()  # the passages of the tiers so far
        # By book, how much each term says. Known only for the books opened for a question.
        self.term_weights: dict[int, dict[Term, float]] = {}

    def page(self, limit: int, offset: int) -> list[int]:
        """The ids of some passages, the best first."""
        wanted = min(offset + limit, self.search.matches.total)
        ids: list[int] = []
        tiers = self._tiers(wanted)
        while offset < wanted and len(ids) < wanted and (tier := next(tiers, None)) is not None:
            ids += tier
        return ids[offset:wanted]

    def in_a_row(self, most: int) -> list[int]:
        """The first tier."""
        expression = in_a_row_expression(self.search.finder, self.search.typed)
        return self._by_bm25(expression, most) if expression else []

    @cached_property
    def answers(self) -> list[list[Sentence]]:
        """The sentences of a question's second tier, in runs that follow each other."""
        search, matches = self.search, self.search.matches
        question = read_question(search.finder, search.text, search.query)
        allowed = matches.expression if search.query.required or search.query.excluded else None
        left_out, candidates = matches.left_out | self._ranked, []
        terms = [keyword.term for keyword in question.keywords]
        for book in choose_books(self.shelf, question, matches):
            index = BookIndex(self.shelf, question, book, allowed)
            candidates += index.candidates(left_out)
            self.term_weights[book.number] = dict(zip(terms, index.shares, strict=True))
        best = heapq.nlargest(self._passages_read, candidates, lambda c: c.score + c.guess)
        return score_sentences(self.shelf, best)

    def _tiers(self, most: int) -> Iterator[list[int]]:
        """Each is worked out only if those before it held fewer than `most` passages."""
        search = self.search
        self._ranked.clear()
        yield self.in_a_row(most)
        if search.query.optional:
            sentences = sorted(chain.from_iterable(self.answers), key=lambda each: -each.score)
            answers = list(dict.fromkeys(sentence.passage_id for sentence in sentences))
            self._ranked.update(answers)
            yield answers
        else:
            yield self._by_bm25(
                passage_expression(search.finder, search.query, as_typed=True), most
            )
        yield self._by_bm25(search.matches.expression, most)

    def _by_bm25(self, expression: str, most: int) -> list[int]:
        matches = self.search.matches
        limit = max(most, PASSAGES_CHECKED_FOR_MATTER)
        ranked = partial(
            self.shelf.rows,
            "search_passages",
            expression=expression,
            crowding=weights.EACH_EARLIER_HIT_OF_BOOK,
            limit=limit,
            **within(Scope(matches.books, matches.left_out | self._ranked)),
        )
        rows = ranked(among=(among := limit * BEST_KEPT_PER_HIT))
        if rows and rows[0]["total"] == among and rows[-1]["score"] <= rows[-1]["least_score"]:
            rows = ranked()  # a few books crowded out the rest
        head = sorted(rows[:PASSAGES_CHECKED_FOR_MATTER], key=_marked_down, reverse=True)
        ids = [row["id"] for row in head + rows[PASSAGES_CHECKED_FOR_MATTER:]][:most]
        self._ranked.update(ids)
        return ids


def _marked_down(row: Row) -> float:
    is_matter = row["kind"] in ("front", "back")
    return float(row["score"] * (weights.FRONT_OR_BACK_MATTER_FACTOR if is_matter else 1))

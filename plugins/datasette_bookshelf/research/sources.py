"""Run searches, merge and rank their hits, and widen the best into numbered sources."""

import re
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import clipped, one_line, plain

from ..library.errors import NotFound
from ..library.links import parse_ref
from ..library.passage_range import Locator
from ..library.places import describe_place, has_phrase
from ..operations.arguments import LEAST_BUDGET
from ..operations.catalogue import book_info
from ..operations.reading import get_passage
from ..operations.searching import find, gather
from .inquiry import Inquiry

Hit = dict[str, Any]

# In reciprocal rank fusion, the larger this is, the less a first place outweighs a later one.
_RANK_OFFSET = 5
# Of a hit that has only some of its search's keywords.
_PARTIAL_WEIGHT = 0.2
_AUTHOR_WEIGHT = 2  # of a hit in a book by the author whom the question names
_SAME_HIT_CHARACTERS = 400
_QUESTION_TOKENS = 1000
_CHARACTERS_PER_TOKEN = 4
_MARGIN = 0.95  # a smaller excerpt aims below the limit, so that one more try is enough
_NOT_A_WORD = re.compile(r"[\"“”„«»「」『』()*]|\b(?:AND|OR|NOT|NEAR)\b|(?<!\S)-+")


class Search(NamedTuple):
    keywords: tuple[str, ...]
    author: str | None = None

    def query(self, operator: str) -> str:
        """In `find`'s syntax, none of which can come from a keyword."""
        bare = [one_line(_NOT_A_WORD.sub(_disarmed, keyword)) for keyword in self.keywords]
        terms = [f'"{keyword}"' if " " in keyword else keyword for keyword in bare]
        return (" OR " if operator == "OR" else " ").join(terms)


def _disarmed(syntax: re.Match[str]) -> str:
    return syntax[0].lower() if syntax[0].isalpha() else " "


# A locator, with `number`, `isbn`, `calibre_id`, `book_url`, `place` in words, and the excerpt as
# `text`. A book's description has no `ref`, `n` or `page`.
Source = dict[str, Any]


class Findings:
    """The hits of all searches so far, each under the ref by which it was first found."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self.tried: dict[Search, int] = {}  # with how many hits had every keyword
        self._hits: dict[str, Hit] = {}
        self._scores: dict[str, float] = {}
        self._full: set[str] = set()
        self._answers: list[str] = []  # the hits of the question itself, best first
        self._overview: str | None = None  # the book that the question is about as a whole
        self.is_planned = False  # whether the model chose any of the searches
        self._described: dict[str, None] = {}  # ids of books whose metadata matched

    async def add_question(self) -> None:
        """Search for the question as it was asked, which the library's own ranking reads best."""
        found = await self.inquiry.call(
            gather, query=self.inquiry.question.text, budget=_QUESTION_TOKENS
        )
        if found["relaxed"] and found["suggestion"]:
            await self.inquiry.trace(found["note"], warning=True)
        for passage in found["passages"][: self.inquiry.tuning.max_hits_per_query]:
            hit = passage | {"snippet": plain(passage["text"])}
            key = self._key(hit)
            self._answers.append(key)
            self._hits.setdefault(key, hit)
        if "overview" in found:
            self._overview = self._hits[self._answers[0]]["book_id"] if self._answers else None

    @property
    def likely_authors(self) -> list[str]:
        """Those of the passages that best answer the question itself."""
        return [author for key in self._answers for author in self._hits[key]["authors"]]

    async def add(self, search: Search) -> None:
        tuning = self.inquiry.tuning
        query = search.query(tuning.keyword_boolean_operator)
        try:
            found = await self.inquiry.call(
                find, query=query, author=search.author, limit=tuning.max_hits_per_query
            )
        except NotFound as error:  # the model named an author whom the library lacks
            self.tried[search] = 0
            await self.inquiry.trace(error.message)
            return
        partial = found["relaxed"]
        weight = (_PARTIAL_WEIGHT if partial else 1) * len(search.keywords)
        weight *= _AUTHOR_WEIGHT if search.author else 1
        for rank, hit in enumerate(found["hits"]):
            key = self._key(hit)
            if key not in self._scores:  # its place is more exact than a whole passage's
                self._hits[key] = hit
            self._scores[key] = self._scores.get(key, 0) + weight / (_RANK_OFFSET + rank)
            if not partial:
                self._full.add(key)
        self._described |= dict.fromkeys(book["id"] for book in found["books"])
        self.tried[search] = 0 if partial else len(found["hits"])
        some = ", with only some of the words" if partial and found["hits"] else ""
        await self.inquiry.trace(f"Hits: {len(found['hits'])}{some}.")

    def _key(self, hit: Hit) -> str:
        """Different searches that reach the same few lines have found one hit."""
        here = parse_ref(hit["ref"])
        for ref in self._hits:
            there = parse_ref(ref)
            is_near = abs(there.position - here.position) < _SAME_HIT_CHARACTERS
            if there.key == here.key and self._hits[ref]["n"] == hit["n"] and is_near:
                return ref
        return str(hit["ref"])

    @property
    def full_hits(self) -> int:
        return len(self._full)

    @property
    def books(self) -> set[str]:
        return {self._hits[key]["book_id"] for key in self._full}

    @property
    def are_enough(self) -> bool:
        tuning = self.inquiry.tuning
        has_books = len(self.books) >= tuning.target_sources
        return has_books and self.full_hits >= tuning.min_hits_required

    def best(self) -> list[Hit]:
        """The question's own hits, and the others by score, with each leading book's best first."""
        tuning = self.inquiry.tuning
        ranked = sorted(self._scores, key=lambda key: (key not in self._full, -self._scores[key]))
        if self._full:  # then a word or two in some other book is a coincidence
            books = self.books
            ranked = [key for key in ranked if self._hits[key]["book_id"] in books]
        leaders: dict[str, str] = {}
        for key in ranked:
            if key in self._full and len(leaders) < tuning.target_sources:
                leaders.setdefault(self._hits[key]["book_id"], key)
        by_keywords = [*leaders.values(), *ranked]
        likely = self.books | {self._hits[key]["book_id"] for key in self._answers[:1]}
        answers = [key for key in self._answers if self._hits[key]["book_id"] in likely]
        # A follow-up means little alone, and a model's searches use words that the question lacks.
        if self.inquiry.question.earlier or self.is_planned:
            in_turn = chain.from_iterable(zip_longest(by_keywords, answers))
            keys = list(dict.fromkeys(filter(None, in_turn)))
        else:
            keys = list(dict.fromkeys([*answers, *by_keywords]))
        return [self._hits[key] for key in keys[: tuning.max_hits_total]]

    async def sources(self, characters: int) -> list[Source]:
        """Excerpts of at most so many characters."""
        most = self.inquiry.tuning.max_excerpts
        records: dict[str, Any] = {}

        async def record(book_id: str) -> Any:
            if book_id not in records:
                records[book_id] = (await self.inquiry.call(book_info, book_id=book_id))["book"]
            return records[book_id]

        excerpts: list[Hit] = []
        for hit in self.best():
            if len(excerpts) < most and not _is_covered(hit, excerpts):
                excerpts.append(hit | {"text": await self._widened(hit, characters)})
        quoted = {excerpt["book_id"] for excerpt in excerpts}
        books = [await record(each) for each in list(self._described)[:most] if each not in quoted]
        descriptions = [_description(book, characters) for book in books if book["description"]]
        # A description that has every keyword says more than a passage that has only some.
        chosen = excerpts + descriptions if self._full else descriptions + excerpts
        if self._overview and (book := await record(self._overview))["description"]:
            others = [each for each in chosen if each.get("ref") or each["book_id"] != book["id"]]
            chosen = [_description(book, characters), *others]
        return [
            _source(number, excerpt, await record(excerpt["book_id"]))
            for number, excerpt in enumerate(chosen[:most], 1)
        ]

    async def _widened(self, hit: Hit, most: int) -> str:
        budget = most if UNSPACED.search(hit["snippet"]) else most // _CHARACTERS_PER_TOKEN
        while True:
            budget = max(budget, LEAST_BUDGET)
            passage = await self.inquiry.call(get_passage, ref=hit["ref"], budget=budget)
            text = plain(passage["text"]).strip()
            if len(text) <= most or budget == LEAST_BUDGET:
                return clipped(text, most)
            budget = int(min(budget, passage["tokens"]) * most / len(text) * _MARGIN)


async def authors_answering(inquiry: Inquiry, search: Search) -> list[str]:
    found = await inquiry.call(gather, query=search.query("AND"), budget=_QUESTION_TOKENS)
    return [author for passage in found["passages"] for author in passage["authors"]]


def _description(book: dict[str, Any], characters: int) -> Hit:
    return {
        "book_id": book["id"],
        "chapter_title": "Description",
        "headings": [],
        "url": book["url"],
        "text": clipped(book["description"], characters),
    }


def _is_covered(hit: Hit, excerpts: Sequence[Hit]) -> bool:
    """Whether an excerpt has the middle of this hit already, if only from another edition."""
    found = words(hit["snippet"])
    middle = " ".join(found[len(found) // 4 : len(found) - len(found) // 4])
    return any(has_phrase(excerpt["text"], middle) for excerpt in excerpts)


def _source(number: int, excerpt: Hit, book: dict[str, Any]) -> Source:
    place: Any = {name: excerpt.get(name) for name in Locator.__annotations__}
    place |= {"book_title": book["title"], "authors": book["authors"]}
    facts = {"isbn": book["isbn"], "calibre_id": book["calibre_id"], "book_url": book["url"]}
    return {
        "number": number,
        **place,
        **facts,
        "place": describe_place(place),
        "text": excerpt["text"],
    }

"""The last step in answering a question: read the best passages, and score their sentences."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from bookshelf_build.language.sentences import sentence_ends
from bookshelf_build.text.markup import BLOCK_BREAK, MARKER

from ..library.shelf import Row, Shelf
from . import weights
from .passages import BookIndex, Candidate
from .question import as_line

# In characters. A shorter sentence is joined to the next, and a longer one is read in parts.
SHORTEST_SENTENCE = 60
LONGEST_SENTENCE = 400
SHORTEST_PART = 120
SENTENCES_BEFORE = 3
SENTENCES_AROUND = 2  # on each side, for related words

_PAUSE = re.compile(r"[;:]\s+|[；：]|\n+")
_FENCE = "```"


class Sentence(NamedTuple):
    passage_id: int
    start: int  # characters of the book
    text: str  # Markdown, with the white space that follows it
    score: float


class _Content(NamedTuple):
    """What a sentence has of the question."""

    repeats: list[int]  # of each keyword
    keywords: int  # a bit for each
    related: dict[int, float]  # by keyword, the nearness of the best word that stands for it
    pairs: int


def score_sentences(shelf: Shelf, candidates: Sequence[Candidate]) -> list[list[Sentence]]:
    """The sentences of these passages, in runs that follow each other within a chapter.

    The runs keep the order of the candidates, and not of the shelf, as that breaks ties later.
    """
    by_id = {candidate.id: candidate for candidate in candidates}
    rows = shelf.rows("passage_texts", ids=sorted(by_id))
    runs = groupby(enumerate(rows), lambda item: (item[1]["id"] - item[0], item[1]["n"]))
    scored = [list(_score_run([row for _, row in run], by_id)) for _, run in runs]
    places = {passage_id: place for place, passage_id in enumerate(by_id)}
    return sorted(scored, key=lambda run: places[run[0].passage_id])


def split_sentences(text: str, code: str | None) -> Iterator[tuple[int, int]]:
    """Ranges that together are the whole of a passage."""
    if _FENCE in text:
        yield 0, len(text)
        return
    text = MARKER.sub(lambda marker: "X" * len(marker[0]), text)  # no sentence ends in "[p. 4]"
    breaks = (found.end() for found in re.finditer(BLOCK_BREAK, text))
    start = 0
    for end in sorted({*sentence_ends(text, code), *breaks, len(text)}):
        while end - start > LONGEST_SENTENCE and (
            pause := _PAUSE.search(text, start + SHORTEST_PART, end - SHORTEST_SENTENCE)
        ):
            yield start, pause.end()
            start = pause.end()
        if end - start >= SHORTEST_SENTENCE or end == len(text):
            yield start, end
            start = end


def _score_run(rows: list[Row], candidates: dict[int, Candidate]) -> Iterator[Sentence]:
    book = candidates[rows[0]["id"]].book
    sentences = [
        Sentence(row["id"], row["start"] + start, row["text"][start:end], 0)
        for row in rows
        for start, end in split_sentences(row["text"], row["language"])
    ]
    contents = [_content(book, sentence) for sentence in sentences]
    of_passage = {}
    for passage_id, group in groupby(
        zip(sentences, contents, strict=True), lambda s: s[0].passage_id
    ):
        totals = map(sum, zip(*(content.repeats for _, content in group), strict=True))
        of_passage[passage_id] = candidates[passage_id].score + weights.PASSAGE * sum(
            share * total / (total + weights.HALF_CREDIT_IN_PASSAGE)
            for share, total in zip(book.shares, totals, strict=True)
        )
    for sentence, score in zip(sentences, _own_scores(book, contents), strict=True):
        yield sentence._replace(score=of_passage[sentence.passage_id] + score)


def _own_scores(book: BookIndex, contents: list[_Content]) -> Iterator[float]:
    bits = [content.keywords for content in contents]

    @cache
    def share_of(keywords: int) -> float:
        return sum(share for index, share in enumerate(book.shares) if keywords >> index & 1)

    def found(first: int, last: int) -> int:
        return reduce(or_, bits[max(0, first) : last + 1])

    for at, content in enumerate(contents):
        first, last = max(0, at - SENTENCES_AROUND), at + SENTENCES_AROUND
        present, nearest = found(first, last), dict[int, float]()
        for each in contents[first : last + 1]:
            for index, nearness in each.related.items():
                if not present >> index & 1:
                    nearest[index] = max(nearness * book.shares[index], nearest.get(index, 0))
        yield (
            weights.SENTENCE_AND_PREVIOUS * share_of(found(at - 1, at))
            + weights.SENTENCE_AND_NEXT * share_of(found(at, at + 1))
            + weights.SENTENCE_AND_THREE_BEFORE * share_of(found(at - SENTENCES_BEFORE, at))
            + weights.SENTENCES_RELATED_WORDS * sum(nearest.values())
            + weights.SENTENCE_WORD_PAIRS * content.pairs / (len(book.question.word_pairs) + 1)
        )


def _content(book: BookIndex, sentence: Sentence) -> _Content:
    line, question = as_line(sentence.text), book.question
    folded = set(line.split())
    repeats = [keyword.count_in(line) for keyword in question.keywords]
    middle = sentence.start + len(sentence.text) // 2
    for titled in book.titled:
        if titled.is_speech and titled.start <= middle < titled.stop:
            repeats[titled.keyword] += 1
    related = {
        index: max(map(keyword.related.__getitem__, found))
        for index, keyword in enumerate(question.keywords)
        if (found := keyword.related.keys() & folded)
    }
    keywords = sum(1 << index for index, count in enumerate(repeats) if count)
    return _Content(repeats, keywords, related, sum(map(line.__contains__, question.word_pairs)))

"""The first step in answering a question: choose the books to look in."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import filterfalse, repeat
from operator import floordiv
from typing import NamedTuple

from bookshelf_build.language.names import family_name
from bookshelf_build.text.format import PASSAGES_PER_BOOK
from bookshelf_build.text.index import phrase

from ..library.shelf import Row, Shelf
from . import weights
from .matches import Matches, passage_ids
from .matching import any_of
from .question import Keyword, Question, as_line, rarity
from .small_words import small_words
from .syntax import Term

MOST_BOOKS = 6
MOST_SCORE_BEHIND = 2.0  # a book that is further behind the best is not opened
# The rarest terms choose the books. Commoner ones are added while all fit in so many passages.
MOST_PASSAGES_COMPARED = 200_000
LEAST_SHARE_OF_UNCAPITALISED_TITLE = 0.6


class ChosenBook(NamedTuple):
    number: int
    score: float = 0
    title_terms: frozenset[Term] = frozenset()
    author_terms: frozenset[Term] = frozenset()


def choose_books(shelf: Shelf, question: Question, matches: Matches) -> list[ChosenBook]:
    """The best first."""
    if not matches.total:
        return []
    named = {book.number: book for book in named_books(shelf, question)}
    by_text = _scores_by_text(shelf, question, matches)
    by_names = _scores_by_names(shelf, question, matches, named.values())
    scores = {
        number: by_text.get(number, 0) + by_names.get(number, 0)
        for number in matches.books_with_own_hits
    }
    for number in named.keys() & scores:
        scores[number] += named[number].score
    best = heapq.nlargest(MOST_BOOKS, scores.values())
    least = max(best[-1], best[0] - MOST_SCORE_BEHIND)
    leaders = [number for number, score in scores.items() if score >= least]
    by_hash = [row["number"] for row in shelf.rows("some_books", books=leaders, limit=-1)]
    return [
        named.get(number, ChosenBook(number))._replace(score=scores[number])
        for number in heapq.nlargest(MOST_BOOKS, by_hash, scores.__getitem__)
    ]


def named_books(shelf: Shelf, question: Question) -> list[ChosenBook]:
    """The books that have a term of the question in their title or an author's name."""
    wanted = any_of(phrase(keyword.term.words) for keyword in question.keywords)
    rows = shelf.rows("books_with_words", expression=f"{{title authors}}: {wanted}")
    return [book for row in rows if (book := _named(question, row)).score]


def _named(question: Question, row: Row) -> ChosenBook:
    def found_in(texts: Iterable[str]) -> list[Keyword]:
        line = as_line(" ".join(texts))
        return [each for each in question.keywords if f" {' '.join(each.term.words)} " in line]

    def sureness(keywords: list[Keyword]) -> float:
        total = sum(rarity(each.passages_as_typed, question.library_passages) for each in keywords)
        return min(1, total / weights.RARITY_OF_A_SURE_NAME)

    in_authors = [keyword for keyword in found_in(row["authors"]) if keyword.may_be_name]
    in_title = found_in([row["title"]])
    title = set(row["title"].split()) - small_words(row["language"] or "")
    share = len(title & {word for each in in_title for word in each.term.words}) / (len(title) or 1)
    if share < LEAST_SHARE_OF_UNCAPITALISED_TITLE or len(title) == 1:
        in_title = [keyword for keyword in in_title if keyword.may_be_name]
    score = weights.BOOK_AUTHOR_NAMED * sureness(in_authors)
    if in_authors and not found_in(map(family_name, row["authors"])):
        score *= weights.AUTHORS_GIVEN_NAME_ALONE
    score += weights.BOOK_TITLE_NAMED * sureness(in_title) * share
    title_terms, author_terms = (frozenset(k.term for k in each) for each in (in_title, in_authors))
    return ChosenBook(row["number"], score, title_terms, author_terms)


def _scores_by_text(shelf: Shelf, question: Question, matches: Matches) -> dict[int, float]:
    """By the terms that a book's best passage has, and by those that the book keeps using.

    If every term is too common for that, by how many of its passages match.
    """
    keywords = _rarest(question)
    if not keywords:
        most = max(matches.by_book.values())
        return {number: passages / most for number, passages in matches.by_book.items()}
    lists = passage_ids(shelf, (keyword.expression for keyword in keywords), matches.books)
    lists = [list(filterfalse(matches.left_out.__contains__, ids)) for ids in lists]
    rarities = [rarity(keyword.passages, question.library_passages) for keyword in keywords]
    best_passage = _best_passages_with_several(lists, rarities)
    whole_text: dict[int, float] = defaultdict(float)
    text_total = 0.0
    for ids, among_passages in zip(lists, rarities, strict=True):
        credits = _credits(ids)
        weight = rarity(len(credits), question.library_books)
        text_total += weight * bool(ids)
        for number, credit in credits.items():
            whole_text[number] += weight * credit
            best_passage[number] = max(best_passage[number], among_passages)
    passage_total = sum(rarities)
    return {
        number: weights.BOOK_BEST_PASSAGE * best / passage_total
        + weights.BOOK_WHOLE_TEXT * whole_text[number] / text_total
        for number, best in best_passage.items()
    }


def _best_passages_with_several(lists: list[list[int]], worth: list[float]) -> dict[int, float]:
    """By book, the most that a passage is worth which is in two of the lists or more."""
    seen: set[int] = set()
    in_several: set[int] = set()
    for ids in lists:
        in_several |= seen.intersection(ids)
        seen.update(ids)
    totals: dict[int, float] = defaultdict(float)
    for ids, weight in zip(lists, worth, strict=True):
        for each in in_several.intersection(ids):
            totals[each] += weight
    in_rising_order = sorted(totals, key=totals.__getitem__)
    return defaultdict(float, {each // PASSAGES_PER_BOOK: totals[each] for each in in_rising_order})


def _credits(ids: list[int]) -> dict[int, float]:
    """By book, up to 1, for how many of these passages it has."""
    counts = Counter(map(floordiv, ids, repeat(PASSAGES_PER_BOOK)))
    return {n: count / (count + weights.HALF_CREDIT_IN_BOOK) for n, count in counts.items()}


def _scores_by_names(
    shelf: Shelf, question: Question, matches: Matches, named: Collection[ChosenBook]
) -> dict[int, float]:
    """By the words typed with a capital. A book may lack the asker's other words, but not these."""
    names = [keyword.term for keyword in _rarest(question) if not keyword.term.typed.islower()]
    scores: dict[int, float] = defaultdict(float)
    total = 0.0
    lists = passage_ids(shelf, (phrase(name.words) for name in names), matches.books)
    for name, ids in zip(names, lists, strict=True):
        credits = _credits(ids) | {
            book.number: 1 for book in named if name in book.title_terms | book.author_terms
        }
        weight = rarity(len(credits), question.library_books) if credits else 0
        total += weight
        for number, credit in credits.items():
            scores[number] += weight * credit
    scale = weights.BOOK_HAS_THE_NAMES / max(total, weights.RARITY_AMONG_BOOKS_OF_A_SURE_NAME)
    return {number: scale * score for number, score in scores.items()}


def _rarest(question: Question) -> list[Keyword]:
    chosen: list[Keyword] = []
    room = MOST_PASSAGES_COMPARED
    for keyword in sorted(question.keywords, key=lambda keyword: keyword.passages):
        room -= keyword.passages
        if keyword.passages and room >= 0:
            chosen.append(keyword)
    return chosen

"""The first step in answering a question: choose the books to look in."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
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
    score: float
    title_terms: frozenset[Term]
    author_terms: frozenset[Term]


def choose_books(shelf: Shelf, question: Question, matches: Matches) -> list[ChosenBook]:
    """The best first."""
    if not matches.total:
        return []
    scores = _scores_by_text(shelf, question, matches)
    named = {book.number: book for book in named_books(shelf, question)}
    repeats = Counter(each // PASSAGES_PER_BOOK for each in matches.repeats)
    by_names = _scores_by_names(shelf, question, matches, named.values())
    books = []
    for row in matches.by_book:
        if row["passages"] > repeats[number := row["number"]]:
            book = named.get(number) or ChosenBook(number, 0, frozenset(), frozenset())
            score = book.score + scores[number] + by_names[number]
            books.append(book._replace(score=score))
    books.sort(key=lambda book: -book.score)
    return [book for book in books[:MOST_BOOKS] if book.score >= books[0].score - MOST_SCORE_BEHIND]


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
        most = max(row["passages"] for row in matches.by_book)
        return {row["number"]: row["passages"] / most for row in matches.by_book}
    left_out = set(matches.left_out)
    of_passage: dict[int, float] = defaultdict(float)
    of_text: dict[int, float] = defaultdict(float)
    passage_total = text_total = 0.0
    lists = passage_ids(shelf, (keyword.expression for keyword in keywords), matches.books)
    for keyword, ids in zip(keywords, lists, strict=True):
        ids = [each for each in ids if each not in left_out] if left_out else ids
        weight = rarity(keyword.passages, question.library_passages)
        passage_total += weight
        for each in ids:
            of_passage[each] += weight
        by_book = Counter(each // PASSAGES_PER_BOOK for each in ids)
        weight = rarity(len(by_book), question.library_books)
        text_total += weight * bool(ids)
        for number, count in by_book.items():
            of_text[number] += weight * count / (count + weights.HALF_CREDIT_IN_BOOK)
    in_rising_order = sorted(of_passage, key=of_passage.__getitem__)
    best = {each // PASSAGES_PER_BOOK: each for each in in_rising_order}
    scores: dict[int, float] = defaultdict(float)
    for number, passage_id in best.items():
        scores[number] = weights.BOOK_BEST_PASSAGE * of_passage[passage_id] / passage_total
        scores[number] += weights.BOOK_WHOLE_TEXT * of_text[number] / text_total
    return scores


def _scores_by_names(
    shelf: Shelf, question: Question, matches: Matches, named: Collection[ChosenBook]
) -> dict[int, float]:
    """By the words typed with a capital. A book may lack the asker's other words, but not these."""
    names = [keyword.term for keyword in _rarest(question) if not keyword.term.typed.islower()]
    scores: dict[int, float] = defaultdict(float)
    total = 0.0
    lists = passage_ids(shelf, (phrase(name.words) for name in names), matches.books)
    for name, ids in zip(names, lists, strict=True):
        counts = Counter(each // PASSAGES_PER_BOOK for each in ids)
        credits = {n: count / (count + weights.HALF_CREDIT_IN_BOOK) for n, count in counts.items()}
        credits |= {
            book.number: 1 for book in named if name in book.title_terms | book.author_terms
        }
        weight = rarity(len(credits), question.library_books) if credits else 0
        total += weight
        for number, credit in credits.items():
            scores[number] += weight * credit
    scale = weights.BOOK_HAS_THE_NAMES / max(total, weights.RARITY_AMONG_BOOKS_OF_A_SURE_NAME)
    return defaultdict(float, {number: scale * score for number, score in scores.items()})


def _rarest(question: Question) -> list[Keyword]:
    chosen: list[Keyword] = []
    room = MOST_PASSAGES_COMPARED
    for keyword in sorted(question.keywords, key=lambda keyword: keyword.passages):
        room -= keyword.passages
        if keyword.passages and room >= 0:
            chosen.append(keyword)
    return chosen

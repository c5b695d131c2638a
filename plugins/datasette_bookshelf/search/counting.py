"""Count exactly the form that was typed: from the index where it can tell, and else from the text.

The index knows neither accents nor punctuation, and it holds "can't" as "can" and "t".
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.language.sentences import sentence_ends
from bookshelf_build.text import fold
from bookshelf_build.text.index import accent_label, phrase
from bookshelf_build.text.markup import BLOCK_BREAK, plain

from ..library.errors import BadArgument
from ..library.filters import Scope
from ..library.shelf import Row, Shelf
from .matches import first_match, matching_books, passage_ids
from .matching import NOTHING, any_of, term_expression, without
from .occurrences import occurrences, range_for
from .syntax import Near, Query, Term, parse

MOST_PASSAGES_READ = 2000  # beyond this, the index does what counting it can
# The index is searched whole, which is worth it unless a filter leaves this small a share.
LEAST_SHARE_FOR_INDEX = 0.02
# A longer phrase is the one meant, whatever its accents and stops.
MOST_WORDS_ALIKE_BY_CHANCE = 4
_PUNCTUATION = re.compile(r"[^\w\s]")


class Spot(NamedTuple):
    """An occurrence, counted in the words of its passage."""

    first: int
    stop: int
    position: int  # roughly, in characters of the book


class BookCount(NamedTuple):
    book: Row  # of the query matches_by_book
    by_passage: dict[int, int]  # in order
    spots: dict[int, list[Spot]]  # of the passages that were read


def counted_terms(text: str) -> list[Term]:
    """Words side by side are a phrase here, with or without quotation marks."""
    query = parse(text)
    if query.excluded or any(isinstance(i, Near) for choice in query.required for i in choice):
        raise BadArgument(
            "query cannot use NEAR or exclusions in a concordance.",
            code="not-countable",
            hint="A search can use them.",
        )
    phrases: list[list[Term]] = [[]]
    for choice in query.required:
        first, *alternatives = Query([choice]).terms
        phrases[-1].append(first)
        phrases += [[term] for term in alternatives]
    if any(term.prefix for parts in phrases for term in parts[:-1]):
        raise BadArgument("query can have a * only at the end of a phrase.", code="not-countable")
    return [
        Term(
            tuple(word for term in parts for word in term.words),
            " ".join(term.typed for term in parts),
            quoted=True,
            prefix=parts[-1].prefix,
        )
        for parts in phrases
        if parts
    ]


class Tally:
    def __init__(self, shelf: Shelf, terms: list[Term], scope: Scope) -> None:
        self.shelf, self.terms, self.scope = shelf, list(dict.fromkeys(terms)), scope
        self.expression = (
            any_of(term_expression(shelf, t) for t in self.terms) if terms else NOTHING
        )
        self.other_spellings: Counter[str] = Counter()  # those met that differ in their accents

    def by_book(self) -> Iterator[BookCount]:
        """In the order of the shelf. A book with no occurrence is left out."""
        books, left_out = self.scope
        rows = matching_books(self.shelf, self.expression, books)
        passages = sum(row["passages"] for row in rows)
        from_index, to_read, books_to_read = {}, self.expression, rows
        if passages > MOST_PASSAGES_READ:
            from_index = self._counts_from_index(passages)
            to_read = self._doubtful() if from_index else self._with_typed_accents()
            books_to_read = matching_books(self.shelf, to_read, books)
        numbers_to_read = {row["number"] for row in books_to_read}
        for row in rows:
            self.shelf.check_time()
            number = row["number"]
            counts = dict(json.loads(from_index.get(number, "[]")))
            is_read = number in numbers_to_read
            ids = passage_ids(self.shelf, [to_read], [number])[0] if is_read else []
            spots = self.spots([each for each in ids if each not in left_out])
            counts |= {each: len(found) for each, found in spots.items()}
            kept = sorted(counts.keys() - left_out)
            if by_passage := {each: counts[each] for each in kept if counts[each]}:
                yield BookCount(row, by_passage, spots)

    def spots(self, ids: list[int]) -> dict[int, list[Spot]]:
        rows = self.shelf.rows("passage_texts", ids=ids) if ids else []
        return {row["id"]: list(self._spots_in(row)) for row in rows}

    def _counts_from_index(self, passages: int) -> dict[int, str]:
        """By book, JSON pairs of a passage and its count. Empty if the text is to be read."""
        is_plain = all(
            len(t.words) == 1 and fold.spelling(t.typed) == t.words[0] for t in self.terms
        )
        if not is_plain:
            return {}
        (everywhere,) = self.shelf.rows("count_matches", expressions=[self.expression])
        if passages < LEAST_SHARE_FOR_INDEX * everywhere["passages"]:
            return {}
        ranges = {(t.words[0], t.words[0] + "\U0010ffff" * t.prefix) for t in self.terms}
        widest = [
            (low, high)
            for low, high in sorted(ranges)
            if not any(a <= low and high <= b for a, b in ranges - {(low, high)})
        ]
        rows = self.shelf.rows("occurrences_by_passage", ranges=widest)
        return {row["number"]: row["counts"] for row in rows}

    def _doubtful(self) -> str:
        """Matches the passages that have a term with an accent, or before a "t"."""
        parts = []
        for term in self.terms:
            star = "*" * term.prefix
            parts.append(phrase([accent_label(term.words[0])]) + star)
            if term.prefix or term.words[0].endswith("n"):
                parts.append(f'{phrase(term.words)}{star} + "t"')
        return any_of(parts)

    def _with_typed_accents(self) -> str:
        """Matches the passages that may have a term. The many with "a" alone cannot have "à"."""
        if not all(fold.ACCENTED_LETTER.search(_first_word(term)) for term in self.terms):
            return self.expression
        labels = any_of(
            phrase([accent_label(t.words[0])]) + "*" * (t.prefix and len(t.words) == 1)
            for t in self.terms
        )
        if unaccented := first_match(self.shelf, without(self.expression, [labels]), self.scope):
            self.spots([unaccented])  # which notes its spelling
        return f"{self.expression} AND {labels}"

    def _spots_in(self, passage: Row) -> Iterator[Spot]:
        text = passage["text"]
        words = fold.words(text)
        own = len(words)
        if any(_may_run_on(term, words) for term in self.terms):
            longer = range_for(self.shelf, passage["id"], self.terms)
            text, words = longer.text, longer.words
        spans: list[fold.Span] = []
        stops: dict[int, int] = {}  # where two terms begin at one word, it counts once
        for term in self.terms:
            found = occurrences(words, term)
            is_one_plain_word = len(term.words) == 1 and term.typed.isascii()
            may_differ = not is_one_plain_word or fold.ACCENTED_LETTER.search(text)
            is_checked = may_differ and len(found) != _times_printed_as_typed(term, text)
            for first, stop, _ in found:
                is_negated = words[stop : stop + 1] == ["t"] and words[stop - 1].endswith("n")
                if first >= own or is_negated:
                    continue
                if is_checked:
                    spans = spans or fold.spans(text)
                    printed = plain(text, spans[first][0], spans[stop - 1][1])
                    if not self._is_as_typed(term, printed, passage["language"]):
                        continue
                stops[first] = max(stop, stops.get(first, 0))
        for first, stop in sorted(stops.items()):
            yield Spot(first, stop, passage["start"] + len(passage["text"]) * first // own)

    def _is_as_typed(self, term: Term, printed: str, code: str | None) -> bool:
        if len(term.words) > MOST_WORDS_ALIKE_BY_CHANCE:
            return True
        is_typed_whole = len(term.words) > 1 and not _PUNCTUATION.search(term.typed.strip("*"))
        if is_typed_whole and _is_broken(printed, code):
            return False
        typed, spelled = _letters(term.typed), _letters(printed)
        if spelled[: len(typed)] == typed if term.prefix else spelled == typed:
            return True
        self.other_spellings[" ".join(printed.lower().split())] += 1
        return False


def _first_word(term: Term) -> str:
    return fold.spelling(term.typed).split()[0]


def _times_printed_as_typed(term: Term, text: str) -> int:
    """If that is every time, the slow look at each occurrence is saved."""
    typed = re.escape(term.typed.lower())
    return len(re.findall(rf"{typed}(?<![\w*]{typed})(?![\w*])", text.lower()))


def _may_run_on(term: Term, words: list[str]) -> bool:
    return len(term.words) > 1 and term.words[0] in words[1 - len(term.words) :]


def _is_broken(printed: str, code: str | None) -> bool:
    """With no spaces between words, any punctuation parts them."""
    if UNSPACED.search(printed) and _PUNCTUATION.search(printed):
        return True
    return BLOCK_BREAK in printed or any(end < len(printed) for end in sentence_ends(printed, code))


def _letters(text: str) -> str:
    """In lower case, with their accents, and with nothing between the words."""
    return "".join(fold.spelling(text).split())

"""Count exactly the form that was typed: from the index where it can tell, and else from the text.

The index knows neither accents nor punctuation, and it holds "can't" as "can" and "t".
"""

import json
import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress
from typing import NamedTuple

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.language.sentences import UNSPACED_STOPS, sentence_ends
from bookshelf_build.text import fold
from bookshelf_build.text.index import accent_label, phrase
from bookshelf_build.text.markup import BLOCK_BREAK, plain

from ..library.errors import BadArgument
from ..library.filters import Scope
from ..library.shelf import Row, Shelf
from .matches import first_match, within
from .matching import NOTHING, any_of, term_expression, without
from .occurrences import range_for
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


class BookCount(NamedTuple):
    number: int
    passages: Sequence[int]  # the ids of those with an occurrence, in order
    earlier: Sequence[int]  # how many occurrences come before each of them, and last, the total
    positions: Sequence[int]  # of each, roughly, in characters. The index gives none.

    @property
    def total(self) -> int:
        return self.earlier[-1]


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
        self._patterns = [_Pattern.of(term) for term in self.terms]

    def by_book(self) -> Iterator[BookCount]:
        """In the order of the shelf. A book with no occurrence is left out."""
        from_index = self._counts_from_index()
        labels = any_of(map(_accent_labels, self.terms)) if self.terms else NOTHING
        accented = self._matches(f"{self.expression} AND {labels}")
        to_read = self._matches(
            any_of([labels, *self._before_t()]) if from_index else self._with_typed_accents()
        )
        for number in sorted(from_index or to_read):
            self.shelf.check_time()
            counts = dict(json.loads(from_index.get(number, "[]")))
            with_accents = set(json.loads(accented.get(number, "[]")))
            positions = []
            for passage in self._passages(json.loads(to_read.get(number, "[]"))):
                folded, found = self._occurrences(passage, passage["id"] in with_accents)
                counts[passage["id"]] = len(found)
                scale = len(passage["text"]) / len(folded)
                positions += [passage["start"] + int(start * scale) for start in found]
            if ids := sorted(filter(counts.get, counts.keys() - self.scope.left_out)):
                earlier = accumulate(map(counts.__getitem__, ids), initial=0)
                placed = [] if from_index else sorted(positions)
                yield BookCount(number, array("q", ids), array("I", earlier), array("I", placed))

    def spots(self, passage_id: int) -> list[Spot]:
        (passage,) = self._passages([passage_id])
        folded, found = self._occurrences(passage, may_have_accents=True)
        lengths = {len(folded[:start].split()): found[start] for start in sorted(found)}
        return [Spot(first, first + length) for first, length in lengths.items()]

    def _matches(self, expression: str) -> dict[int, str]:
        """By book, the ids of the passages as JSON. Millions take much less room so."""
        in_books = within(Scope(self.scope.books))
        rows = self.shelf.rows("passages_by_book", expression=expression, **in_books)
        return {row["number"]: row["passages"] for row in rows}

    def _passages(self, ids: list[int]) -> list[Row]:
        ids = [each for each in ids if each not in self.scope.left_out]
        return self.shelf.rows("passage_texts", ids=ids) if ids else []

    def _counts_from_index(self) -> dict[int, str]:
        """By book, JSON pairs of a passage and its count. Empty if the text is to be read."""
        if not all(len(each.term.words) == 1 and not each.has_accent for each in self._patterns):
            return {}
        if not self._is_worth_the_index():
            return {}
        ranges = {(t.words[0], t.words[0] + "\U0010ffff" * t.prefix) for t in self.terms}
        widest = [
            (low, high)
            for low, high in sorted(ranges)
            if not any(a <= low and high <= b for a, b in ranges - {(low, high)})
        ]
        rows = self.shelf.rows("occurrences_by_passage", ranges=widest, books=self.scope.books)
        return {row["number"]: row["counts"] for row in rows}

    def _is_worth_the_index(self) -> bool:
        (row,) = self.shelf.rows("count_matches", expressions=[self.expression])
        everywhere = chosen = int(row["passages"])
        if self.scope.books is not None:
            chosen = sum(len(json.loads(ids)) for ids in self._matches(self.expression).values())
        return chosen > max(MOST_PASSAGES_READ, LEAST_SHARE_FOR_INDEX * everywhere)

    def _before_t(self) -> Iterator[str]:
        """Expressions for the passages where a term may be half of a word such as "can't"."""
        for term in self.terms:
            if term.prefix or term.words[0].endswith("n"):
                yield f'{phrase(term.words)}{"*" * term.prefix} + "t"'

    def _with_typed_accents(self) -> str:
        """Matches the passages that may have a term. The many with "a" alone cannot have "à"."""
        if not self.terms or not all(map(_starts_with_accent, self.terms)):
            return self.expression
        labels = any_of(map(_accent_labels, self.terms))
        if unaccented := first_match(self.shelf, without(self.expression, [labels]), self.scope):
            self.spots(unaccented)  # which notes its spelling
        return f"{self.expression} AND {labels}"

    def _occurrences(self, passage: Row, may_have_accents: bool) -> tuple[str, dict[int, int]]:
        """The folded text, and by where each occurrence starts in that, how many words it has."""
        text = passage["text"]
        own = folded = fold.fold(text)
        if any(_may_run_on(term, own) for term in self.terms):
            text = range_for(self.shelf, passage["id"], self.terms).text
            folded, may_have_accents = fold.fold(text), True
        lengths: dict[int, int] = {}  # where two terms begin at one word, it counts once
        for pattern in self._patterns:
            found = list(pattern.in_folded.finditer(folded))
            if may_have_accents or not pattern.is_plain_in(text, found):
                found = self._as_typed(pattern.term, found, text, passage["language"])
            for each in found:
                if (start := each.start()) < len(own):
                    lengths[start] = max(len(pattern.term.words), lengths.get(start, 0))
        return own, lengths

    def _as_typed(
        self, term: Term, found: list[re.Match[str]], text: str, code: str | None
    ) -> list[re.Match[str]]:
        """Those of the matches in the folded text that are printed with no accent or stop amiss."""
        is_long = len(term.words) > MOST_WORDS_ALIKE_BY_CHANCE
        if not found or is_long or len(found) == _times_printed_as_typed(term, text):
            return found
        firsts = [len(each.string[: each.start()].split()) for each in found]
        spans = fold.spans(text, firsts[-1] + len(term.words))
        printed = (plain(text, spans[at][0], spans[at + len(term.words) - 1][1]) for at in firsts)
        return list(compress(found, (self._is_as_typed(term, each, code) for each in printed)))

    def _is_as_typed(self, term: Term, printed: str, code: str | None) -> bool:
        is_typed_whole = len(term.words) > 1 and not _PUNCTUATION.search(term.typed.strip("*"))
        if is_typed_whole and _is_broken(printed, code):
            return False
        typed, spelled = _letters(term.typed), _letters(printed)
        if spelled[: len(typed)] == typed if term.prefix else spelled == typed:
            return True
        self.other_spellings[" ".join(printed.lower().split())] += 1
        return False


class _Pattern(NamedTuple):
    term: Term
    in_folded: re.Pattern[str]  # matches the first word, and has the others as its group
    unbroken: str  # that group, where no more than a space or a hyphen is between the words
    has_accent: bool

    @classmethod
    def of(cls, term: Term) -> "_Pattern":
        first, *others = term.words
        rest = "".join(f" +{word}" for word in others)
        end = "[^ ]*+" if term.prefix else "(?![^ ])"
        not_negated = "(?!(?<=n) +t(?![^ ]))"
        # A search is much faster if its pattern starts with plain letters.
        pattern = re.compile(f"{first}(?<![^ ]{first})(?=({rest}){end}{not_negated})")
        joined = ("" if UNSPACED.search(term.typed) else " ").join(term.words)
        unbroken = fold.fold(joined).strip().removeprefix(first)
        return cls(term, pattern, unbroken, _letters(term.typed) != "".join(term.words))

    def is_plain_in(self, text: str, found: list[re.Match[str]]) -> bool:
        """Whether the matches need no closer look, given that the text prints no accent on them.

        A sentence's end folds to two spaces or more, unless it is one of Chinese or Japanese.
        """
        if self.has_accent or any(each[1] != self.unbroken for each in found):
            return False
        has_single_spaces = " " in self.unbroken.replace("  ", "")
        return not (has_single_spaces and any(map(text.__contains__, UNSPACED_STOPS)))


def _accent_labels(term: Term) -> str:
    """Matches the passages that print any of a term's words with an accent."""
    labels = [phrase([accent_label(word)]) for word in term.words]
    return any_of([*labels[:-1], labels[-1] + "*" * term.prefix])


def _starts_with_accent(term: Term) -> bool:
    return bool(fold.ACCENTED_LETTER.search(fold.spelling(term.typed).split()[0]))


def _times_printed_as_typed(term: Term, text: str) -> int:
    """If that is every time, the slow look at each occurrence is saved."""
    typed = re.escape(term.typed.lower())
    return len(re.findall(rf"{typed}(?<![\w*]{typed})(?![\w*])", text.lower()))


def _may_run_on(term: Term, folded: str) -> bool:
    following = len(term.words) - 1
    return bool(following) and term.words[0] in folded.rsplit(None, following)[-following:]


def _is_broken(printed: str, code: str | None) -> bool:
    """With no spaces between words, any punctuation parts them."""
    if UNSPACED.search(printed) and _PUNCTUATION.search(printed):
        return True
    return BLOCK_BREAK in printed or any(end < len(printed) for end in sentence_ends(printed, code))


def _letters(text: str) -> str:
    """In lower case, with their accents, and with nothing between the words."""
    return "".join(fold.spelling(text).split())

"""Other ways that a book may spell a quotation, to look for when its own words lead nowhere."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from bookshelf_build.language import all_languages
from bookshelf_build.language.spellings import other_spellings, without_elisions
from bookshelf_build.text.fold import words

from ..library.shelf import Shelf
from ..search.vocabulary import word_counts
from .clues import Counts
from .quotation import Quotation
from .spelling import slips
from .wording import Wording

MAX_RESPELLINGS = 60
MAX_CORRECTIONS = 4
MAX_WORDS_CORRECTED = 12
MAX_WORD_LETTERS = 30
MAX_WORDS_JOINED = 3
MIN_LETTERS_AFTER_ONE = 3  # as in a-going and x-ray


class _Substitution(NamedTuple):
    start: tuple[int, int]  # a piece, and the first of its words that is replaced
    stop: tuple[int, int]
    words: tuple[str, ...]


def respellings(shelf: Shelf, quotation: Quotation, counts: Counts) -> list[Quotation]:
    """The quotation with one or two words respelled, in words that the library has."""
    possible = {
        each
        for number, piece in enumerate(quotation.pieces)
        for first in range(len(piece.words))
        for each in _substitutions(piece, number, first, counts)
    }
    known = {*counts, *_count_words(shelf, possible)}
    usable = sorted(each for each in possible if known.issuperset(each.words))
    apart = (pair for pair in combinations(usable, 2) if pair[0].stop <= pair[1].start)
    spellings = (_apply(quotation, each) for each in chain(combinations(usable, 1), apart))
    found = (
        each for each in spellings if known.issuperset(each.words) and each.words != quotation.words
    )
    return list(islice(found, MAX_RESPELLINGS))


def corrections(shelf: Shelf, quotation: Quotation, counts: Counts) -> list[Quotation]:
    """The quotation with a word of the library for each word that it lacks, the commonest first."""
    unknown = [
        (piece, number, first)
        for number, piece in enumerate(quotation.pieces)
        for first, word in enumerate(piece.words)
        if word not in counts
    ]
    if not 0 < len(unknown) <= MAX_WORDS_CORRECTED:
        return []
    choices = []
    for piece, number, first in unknown:
        possible = set(_substitutions(piece, number, first, counts))
        found = _count_words(shelf, possible)
        passages = {
            each: min(found[word] for word in each.words)
            for each in sorted(possible)
            if each.stop == (number, first + 1) and found.keys() >= set(each.words)
        }
        if not passages:
            return []
        choices.append(sorted(passages, key=passages.__getitem__, reverse=True))
    return [_apply(quotation, each) for each in islice(product(*choices), MAX_CORRECTIONS)]


def _count_words(shelf: Shelf, substitutions: Iterable[_Substitution]) -> Counts:
    return word_counts(shelf, (word for each in substitutions for word in each.words))


def _apply(quotation: Quotation, substitutions: Sequence[_Substitution]) -> Quotation:
    pieces = [list(piece) for piece in quotation.piece_words]
    for (number, first), (_, stop), others in reversed(substitutions):
        pieces[number][first:stop] = others
    return replace(quotation, respelled=pieces)


def _substitutions(
    piece: Wording, number: int, first: int, counts: Counts
) -> Iterator[_Substitution]:
    """Those that start at one word of the piece with this number."""

    def up_to(stop: int, others: Iterable[str]) -> _Substitution:
        return _Substitution((number, first), (number, stop), tuple(others))

    word, codes = piece.words[first], _languages_with_spellings()
    if len(word) > MAX_WORD_LETTERS:
        return
    others = {other for code in codes for other in other_spellings(word, code)}
    for other in others | (set() if word in counts else slips(word)):
        yield up_to(first + 1, [other])
    for parts in _halves(word, word in counts, codes):
        yield up_to(first + 1, parts)
    for stop in range(first + 2, min(first + MAX_WORDS_JOINED, len(piece.words)) + 1):
        yield up_to(stop, ["".join(piece.words[first:stop])])
    stop = first + 1 + piece.is_glued(first + 1)
    line = piece.line(first, stop)
    for full in {each for code in codes for each in without_elisions(line, code)} - {line}:
        yield up_to(stop, words(full))


def _halves(word: str, is_known: bool, codes: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A word as two: to-day and lov'd, and don't for a word that is none without its apostrophe."""
    for cut in range(1, len(word)):
        head, tail = word[:cut], word[cut:]
        if not is_known or len(tail) >= (MIN_LETTERS_AFTER_ONE if cut == 1 else 2):
            yield head, tail
        if tail[1:] and any(word in without_elisions(f"{head}'{tail[1:]}", each) for each in codes):
            yield head, tail[1:]


@cache
def _languages_with_spellings() -> list[str]:
    keys = ("spelling_pairs", "spelling_endings", "spelling_rules", "elisions")
    return [each.code for each in all_languages() if any(map(each.has, keys))]

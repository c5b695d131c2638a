"""Other ways that a book may spell a short quotation, in which one such word hides the rest."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, islice
from typing import NamedTuple

from bookshelf_build.language import all_languages
from bookshelf_build.language.spellings import other_spellings, without_elisions
from bookshelf_build.text.fold import words

from ..library.shelf import Shelf
from ..search.vocabulary import word_counts
from .clues import Counts
from .spelling import slips
from .wording import Wording

MAX_RESPELLINGS = 60
MAX_WORD_LETTERS = 30
MAX_WORDS_JOINED = 3
MIN_LETTERS_AFTER_ONE = 3  # as in a-going and x-ray


class _Substitution(NamedTuple):
    first: int
    stop: int
    words: tuple[str, ...]


def respellings(shelf: Shelf, piece: Wording, counts: Counts) -> list[list[str]]:
    """The piece with one or two words respelled, in words that the library has."""
    possible = list(dict.fromkeys(_substitutions(piece, counts)))
    known = {*counts, *word_counts(shelf, (word for each in possible for word in each.words))}
    usable = sorted(each for each in possible if known.issuperset(each.words))
    apart = (pair for pair in combinations(usable, 2) if pair[0].stop <= pair[1].first)
    spellings = (_apply(piece.words, each) for each in chain(combinations(usable, 1), apart))
    found = (each for each in spellings if known.issuperset(each) and each != piece.words)
    return list(islice(found, MAX_RESPELLINGS))


def _apply(typed: list[str], substitutions: tuple[_Substitution, ...]) -> list[str]:
    spelled = list(typed)
    for first, stop, others in reversed(substitutions):
        spelled[first:stop] = others
    return spelled


def _substitutions(piece: Wording, counts: Counts) -> Iterator[_Substitution]:
    codes = _languages_with_spellings()
    for first, word in enumerate(piece.words):
        if len(word) > MAX_WORD_LETTERS:
            continue
        others = {other for code in codes for other in other_spellings(word, code)}
        for other in others | (set() if word in counts else slips(word)):
            yield _Substitution(first, first + 1, (other,))
        for parts in _halves(word, word in counts, codes):
            yield _Substitution(first, first + 1, parts)
        for stop in range(first + 2, min(first + MAX_WORDS_JOINED, len(piece.words)) + 1):
            yield _Substitution(first, stop, ("".join(piece.words[first:stop]),))
        stop = first + 1 + piece.is_glued(first + 1)
        line = piece.line(first, stop)
        for full in {each for code in codes for each in without_elisions(line, code)} - {line}:
            yield _Substitution(first, stop, tuple(words(full)))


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

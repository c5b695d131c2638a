"""A question as the ranking sees it: its telling terms, each with the words that stand for it."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from bookshelf_build.language import lexicon, words_of_any_language
from bookshelf_build.text.fold import words
from bookshelf_build.text.stems import stems

from ..library.memory import remembered
from ..library.shelf import Row, Shelf
from .forms import FormFinder
from .matching import term_expression
from .small_words import small_words
from .syntax import Query, Term

MOST_RELATED_WORDS = 8  # of one term
LANGUAGE_OF_RELATED_WORDS = "en"


@dataclass(frozen=True)
class Keyword:
    term: Term
    expression: str  # matches it in any form
    spellings: frozenset[str]  # those forms, with a space between the words of each
    passages: int  # how many in the library have it
    passages_as_typed: int  # for a name: Locke is rare, though "locked" is not
    related: dict[str, float]  # words of like meaning, with how well each stands for it, up to 1
    may_be_name: bool

    def count_in(self, line: str) -> int:
        """How often it is in a text that `as_line` has made."""
        return len(self._pattern.findall(line))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(
            f" (?:{'|'.join(sorted(self.spellings))}){'' if self.term.prefix else '(?= )'}"
        )


@dataclass(frozen=True)
class Question:
    keywords: list[Keyword]
    word_pairs: list[str]  # each two neighbouring words of the question, the small ones too
    asks_for_speech: bool
    library_books: int
    library_passages: int


def read_question(finder: FormFinder, text: str, query: Query) -> Question:
    shelf, terms = finder.shelf, list(dict.fromkeys(query.terms))
    expressions = [term_expression(shelf, term, finder.forms(term)) for term in terms]
    counts = [row["passages"] for row in shelf.rows("count_matches", expressions=expressions)]
    library = _library_size(shelf)
    spellings = [
        frozenset(" ".join(each) for each in (term.words, *(f.words for f in finder.forms(term))))
        for term in terms
    ]
    related = _related_words(finder, spellings, counts, library["passages"])
    # Someone who types capitals at all gives them to names.
    may_be_names = [text.islower() or not term.typed.islower() for term in terms]
    as_typed = [
        count if len(term.words) > 1 else sum(row["passages"] for row in finder.entries(term.words))
        for term, count in zip(terms, counts, strict=True)
    ]
    keywords = list(
        map(Keyword, terms, expressions, spellings, counts, as_typed, related, may_be_names)
    )
    pairs = list(dict.fromkeys(f" {first} {second} " for first, second in pairwise(words(text))))
    is_speech = not set(words_of_any_language("speech_words")).isdisjoint(words(text))
    return Question(keywords, pairs, is_speech, library["books"], library["passages"])


def as_line(text: str) -> str:
    """Folded words, each with one space before it and one after."""
    return f" {' '.join(words(text))} "


def rarity(holding: int, among: int) -> float:
    """BM25's inverse document frequency, in the form that is never negative."""
    return math.log(1 + (max(0, among - holding) + 0.5) / (holding + 0.5))


@remembered
def _library_size(shelf: Shelf) -> Row:
    return shelf.rows("library_size")[0]


def _related_words(
    finder: FormFinder, spellings: Sequence[frozenset[str]], counts: Sequence[int], passages: int
) -> list[dict[str, float]]:
    """For each term, the library's forms of the words that the lexicon puts near it."""
    code = LANGUAGE_OF_RELATED_WORDS
    nearest = [_nearest_stems(forms, code) for forms in spellings]
    by_stem: dict[str, dict[str, int]] = defaultdict(dict)
    for row in finder.shelf.rows("word_forms", stems={code: sorted(set().union(*nearest))}):
        by_stem[row["stem"]][row["word"]] = row["passages"]
    taken = small_words(code).union(*spellings)
    found = []
    for near, count in zip(nearest, counts, strict=True):
        related: dict[str, float] = {}
        for stem in [stem for stem in near if stem in by_stem][:MOST_RELATED_WORDS]:
            # A word that is commoner than the term says that much less.
            share = min(1, rarity(sum(by_stem[stem].values()), passages) / rarity(count, passages))
            related |= {word: near[stem] * share for word in by_stem[stem] if word not in taken}
        found.append(related)
    return found


def _nearest_stems(forms: frozenset[str], code: str) -> dict[str, float]:
    """By the shortest form that the lexicon has, which is nearly always the dictionary's."""
    for form in sorted(forms, key=lambda form: (len(form), form)):
        if related := lexicon.related_words(form, code):
            found: dict[str, float] = {}
            for word, nearness in related.items():
                for stem in stems([word, *lexicon.irregular_forms(word, code)], code):
                    found.setdefault(stem, nearness)
            return found
    return {}

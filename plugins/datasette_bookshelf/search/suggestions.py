"""What a query that found too little may have meant: other spellings, or the nearest phrase."""

import string
from itertools import groupby

from bookshelf_build.language import lexicon
from bookshelf_build.text.index import phrase
from bookshelf_build.text.markup import one_line

from ..library.filters import Scope
from ..library.passage_range import PassageRange
from ..library.shelf import Shelf
from .forms import FormFinder
from .matches import within
from .matching import any_of
from .question import LANGUAGE_OF_RELATED_WORDS
from .syntax import Query, Term
from .vocabulary import one_edit_away, word_counts

LEAST_RESPELLED_LETTERS = 4
LEAST_LETTERS_FOR_TWO_EDITS = 7
MOST_RESPELLED_LETTERS = 30
MOST_RESPELLED_WORDS = 8
MOST_SPELLINGS_COMPARED = 6
LEAST_PHRASE_WORDS = 3
MOST_PHRASE_WORDS_SOUGHT = 12
MOST_WORDS_IN_PLACE_OF_ONE = 2
MOST_PHRASE_PLACES = 20
LEAST_PHRASE_SIMILARITY = 70  # out of 100, by letters


def respellings(finder: FormFinder, query: Query) -> dict[Term, str]:
    """For each word that the library lacks in every form, the nearest that it has."""
    lone = [term for term in query.terms if len(term.words) == 1 and not term.prefix]
    absent = [term for term in lone if not finder.is_known(term)]
    context = [phrase(term.words) for term in query.terms if term not in absent]
    found = {
        term: _nearest_word(finder.shelf, term.words[0], context)
        for term in absent[:MOST_RESPELLED_WORDS]
    }
    return {term: meant for term, meant in found.items() if meant}


def is_surely_misspelt(term: Term) -> bool:
    """A word that the dictionary has was probably meant, though no book uses it."""
    return term.is_loose and not lexicon.related_words(term.words[0], LANGUAGE_OF_RELATED_WORDS)


def respelled(text: str, meant: dict[Term, str]) -> str:
    for term, word in meant.items():
        typed = term.typed.strip(string.punctuation)
        text = text.replace(typed, word.capitalize() if typed.istitle() else word, 1)
    return text


def with_nearest_phrases(shelf: Shelf, text: str, query: Query, scope: Scope) -> str:
    """The query, with each quoted phrase as a book has it, if one differs by a word."""
    for term in query.terms[:MOST_RESPELLED_WORDS]:
        is_phrase = term.quoted and not term.prefix and len(term.words) >= LEAST_PHRASE_WORDS
        if is_phrase and (nearest := _nearest_phrase(shelf, term.words, scope)):
            text = text.replace(term.typed, nearest, 1)
    return text


def _nearest_word(shelf: Shelf, word: str, context: list[str]) -> str | None:
    """Best is one that is found with the query's other words, then one of the same letters."""
    if not word.isalpha() or not LEAST_RESPELLED_LETTERS <= len(word) <= MOST_RESPELLED_LETTERS:
        return None
    counts = word_counts(shelf, one_edit_away(word))
    if not counts and len(word) >= LEAST_LETTERS_FOR_TWO_EDITS:
        from rapidfuzz.distance import OSA

        rows = shelf.rows("words_like", word=word)
        counts = {r["word"]: r["passages"] for r in rows if OSA.distance(word, r["word"]) <= 2}
    near = sorted(counts, key=lambda each: (_letters(each) != _letters(word), -counts[each], each))
    near = near[:MOST_SPELLINGS_COMPARED]
    if len(near) < 2 or not context:
        return next(iter(near), None)
    expressions = [f"{phrase([each])} AND {any_of(context)}" for each in near]
    rows = shelf.rows("count_matches", expressions=expressions)
    together = {each: row["passages"] for each, row in zip(near, rows, strict=True)}
    return min(near, key=lambda each: not together[each])


def _letters(word: str) -> list[str]:
    """The same for a word with a letter doubled or two swapped, the commonest slips."""
    return sorted(letter for letter, _ in groupby(word))


def _nearest_phrase(shelf: Shelf, words: tuple[str, ...], scope: Scope) -> str | None:
    from rapidfuzz import fuzz, process

    sought = words[:MOST_PHRASE_WORDS_SOUGHT]
    around_each_word = any_of(
        f"NEAR({phrase(before)} {phrase(after)}, {MOST_WORDS_IN_PLACE_OF_ONE})"
        if before and after
        else phrase(before or after)
        for before, after in ((sought[:at], sought[at + 1 :]) for at in range(len(sought)))
    )
    rows = shelf.rows(
        "search_passages", expression=around_each_word, limit=MOST_PHRASE_PLACES, **within(scope)
    )
    texts = [PassageRange.around(shelf, row["id"], after=1) for row in rows]
    runs = {
        (text, first, first + length - 1): " ".join(text.words[first : first + length])
        for text in texts
        for length in (len(words), len(words) + 1, len(words) - 1)
        for first in range(min(text.words_in_first, len(text.words) - length + 1))
    }
    best = process.extractOne(
        " ".join(words), runs, scorer=fuzz.ratio, score_cutoff=LEAST_PHRASE_SIMILARITY
    )
    if not best or best[0] == " ".join(words):
        return None
    text, first, last = best[2]
    printed = one_line(text.plain(text.spans[first][0], text.spans[last][1]))
    return printed.translate(dict.fromkeys(map(ord, '"“”„«»「」『』')))

"""What the library's own words say about a typed one: its forms, and what it may have meant."""

import string
from collections.abc import Iterable

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.stems import stems

from ..library.shelf import Shelf
from .syntax import Query, Term

MIN_CORRECTED_LETTERS = 4
MAX_CORRECTED_LETTERS = 30
MAX_CORRECTIONS = 8
_ALPHABETS = (string.ascii_lowercase, "абвгдежзийклмнопрстуфхцчшщъыьэюя")


def word_counts(shelf: Shelf, words: Iterable[str]) -> dict[str, int]:
    """How many passages hold each of these folded words. Absent words are left out."""
    rows = shelf.rows("word_counts", words=sorted(set(words)))
    return {row["word"]: row["passages"] for row in rows}


def forms(shelf: Shelf, term: Term) -> dict[str, int]:
    """The words that share a lone word's stem, with their counts. Phrases have none."""
    word = term.words[0]
    if len(term.words) > 1 or not term.is_loose or UNSPACED.match(word):
        return {}
    spelled = "".join(filter(str.isalpha, term.typed.lower())) if word.isalpha() else word
    languages = [row["language"] for row in shelf.rows("word_languages")]
    stem_by_language = {language: stems([spelled], language)[0] for language in languages}
    rows = shelf.rows("word_forms", word=word, stems=stem_by_language)
    return {row["word"]: row["passages"] for row in rows}


def one_edit_away(word: str) -> set[str]:
    alphabet = next((letters for letters in _ALPHABETS if word[0] in letters), word)
    edits = set()
    for index in range(len(word) + 1):
        head, tail = word[:index], word[index:]
        edits |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        edits |= {head + letter + rest for letter in alphabet for rest in (tail, tail[1:])}
    return edits - {word}


def suggestion(shelf: Shelf, text: str, query: Query) -> str | None:
    """The query with each word that the library lacks respelled, if any can be."""
    lone = [term for term in query.terms if len(term.words) == 1 and not term.prefix]
    known = word_counts(shelf, (term.words[0] for term in lone))
    absent = [term for term in lone if term.words[0] not in known]
    suggested = text
    for term in absent[:MAX_CORRECTIONS]:
        if not forms(shelf, term) and (meant := _nearest(shelf, term.words[0])):
            suggested = suggested.replace(term.typed.strip(string.punctuation), meant, 1)
    return suggested if suggested != text else None


def _nearest(shelf: Shelf, word: str) -> str | None:
    if not word.isalpha() or not MIN_CORRECTED_LETTERS <= len(word) <= MAX_CORRECTED_LETTERS:
        return None
    near = word_counts(shelf, one_edit_away(word))
    if not near and len(word) > 2 * MIN_CORRECTED_LETTERS - 2:
        from rapidfuzz.distance import OSA

        rows = shelf.rows("words_like", word=word)
        near = {r["word"]: r["passages"] for r in rows if OSA.distance(word, r["word"]) <= 2}
    return max(near, key=near.__getitem__, default=None)

"""What the library's own words say about a typed one: how common it is, and what it may mean."""

import string
from collections.abc import Iterable

from ..library.memory import remembered
from ..library.shelf import Shelf

_ALPHABETS = (string.ascii_lowercase, "абвгдежзийклмнопрстуфхцчшщъыьэюя")


def word_counts(shelf: Shelf, words: Iterable[str]) -> dict[str, int]:
    """How many passages hold each of these folded words. Absent words are left out."""
    rows = shelf.rows("word_counts", words=sorted(set(words)))
    return {row["word"]: row["passages"] for row in rows}


def characters_by_language(shelf: Shelf, book_ids: list[str] | None) -> dict[str | None, int]:
    rows = shelf.rows("characters_by_language", book_ids=book_ids)
    return {row["language"]: row["characters"] for row in rows}


@remembered
def characters_in_library(shelf: Shelf) -> dict[str | None, int]:
    return characters_by_language(shelf, None)


def one_edit_away(word: str) -> set[str]:
    alphabet = next((letters for letters in _ALPHABETS if word[0] in letters), word)
    edits = set()
    for index in range(len(word) + 1):
        head, tail = word[:index], word[index:]
        edits |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        edits |= {head + letter + rest for letter in alphabet for rest in (tail, tail[1:])}
    return edits - {word}

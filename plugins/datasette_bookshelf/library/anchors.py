"""A short checksum of some words, by which a ref or a link finds them again in an edited book."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from bookshelf_build.text import fold

from .errors import BadArgument

ANCHOR_WORDS = 8
ANCHOR_PATTERN = "[0-9]{1,7}x[0-9a-f]{8}"

_ANCHOR_CHARACTERS = 160  # enough to hold ANCHOR_WORDS and more
_NUMBER = "([0-9]{1,12})"
_HIGHLIGHT = re.compile(f"{_NUMBER}-{_NUMBER}(?:-{_NUMBER}-({ANCHOR_PATTERN}))?")


class Highlight(NamedTuple):
    """The value of a link's `mark`. Older links have only its start and stop."""

    start: int
    stop: int
    words: int = 0
    anchor: str | None = None

    @classmethod
    def of(cls, text: str, start: int, end: int, offset: int) -> "Highlight":
        """Of `text[start:end]`, where the text is `offset` characters into its book."""
        marked = fold.words(text[start:end])
        anchor = _checksum(marked) if len(marked) >= ANCHOR_WORDS else anchor_of(text, start)
        return cls(offset + start, offset + end, len(marked), anchor)

    @classmethod
    def parse(cls, value: str) -> "Highlight":
        found = _HIGHLIGHT.fullmatch(value)
        if not found or int(found[1]) > int(found[2]):
            raise BadArgument("mark must be a range of characters in the book, such as 120-180.")
        return cls(int(found[1]), int(found[2]), int(found[3] or 0), found[4])

    def __str__(self) -> str:
        return "-".join(map(str, self if self.anchor else self[:2]))


def anchor_of(text: str, start: int) -> str:
    """Of the first few words from a position."""
    words = fold.words(text[start : start + _ANCHOR_CHARACTERS])
    is_cut = start + _ANCHOR_CHARACTERS < len(text)
    return _checksum(words[: min(ANCHOR_WORDS, max(0, len(words) - is_cut))])


def words_in(anchor: str) -> int:
    return int(anchor.partition("x")[0])


def starts_with(words: Sequence[str], anchor: str) -> bool:
    return _checksum(words[: words_in(anchor)]) == anchor


def _checksum(words: Sequence[str]) -> str:
    return f"{len(words)}x{crc32(' '.join(words).encode()):08x}"

"""What a page needs to know of a text's language: its name, and which way it runs."""

import unicodedata
from collections import Counter

from bookshelf_build.language import language

_SAMPLE_CHARACTERS = 300


def language_name(code: str) -> str:
    return language(code).text("english_name") or code


def direction(text: str) -> str | None:
    """That of most letters. `dir="auto"` goes by the first, which may start a foreign name."""
    sample = text[:: len(text) // _SAMPLE_CHARACTERS + 1]
    kinds = Counter(map(unicodedata.bidirectional, sample))
    leftward = kinds["R"] + kinds["AL"]
    return "rtl" if leftward > kinds["L"] else "ltr" if kinds["L"] > 1 else None

"""Where sentences end."""

import re
from collections.abc import Iterator

from . import language

SPACED_STOPS = ".!?…؟۔।॥։።"
UNSPACED_STOPS = "。！？"
CLOSERS = "\"'”’»«“)\\]」』）"

_END = re.compile(
    rf"(?P<stop>[{SPACED_STOPS}]+)[{CLOSERS}]*(?:\s+|—\s*|\Z)|[{UNSPACED_STOPS}]+[{CLOSERS}]*\s*"
)
_AT_END = re.compile(rf"[{SPACED_STOPS}{UNSPACED_STOPS}][{CLOSERS}\s]*\Z")
_LAST_WORD = re.compile(r"(?<![\w'’])\w+\Z")
_LONGEST_ABBREVIATION = 12
_LONGEST_ENDING = 12  # characters of a stop and its closing marks


def ends_sentence(text: str) -> bool:
    """Whether the text ends in a stop, with or without closing marks after it."""
    return bool(_AT_END.search(text, max(0, len(text) - _LONGEST_ENDING)))


def sentence_ends(text: str, code: str | None = None) -> Iterator[int]:
    """In plain text, the offset after each sentence and the white space that follows it."""
    abbreviations = language(code or "en").words("abbreviations")
    for end in _END.finditer(text):
        if end["stop"] and text[end.end() : end.end() + 1].islower():
            continue
        if end[0].rstrip().removesuffix("—") == "." and end.end() < len(text):
            word = _LAST_WORD.search(text, max(0, end.start() - _LONGEST_ABBREVIATION), end.start())
            if word and (word[0].lower() in abbreviations or _is_initial(word[0])):
                continue
        yield end.end()


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.isupper() and word != "I"

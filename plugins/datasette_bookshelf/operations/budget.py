"""Cut text to a number of tokens, at the most natural place that fits."""

import re
from collections.abc import Iterable

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.language.sentences import sentence_ends
from bookshelf_build.text.markup import BLOCK_BREAK, MARKER
from bookshelf_build.text.tokens import count_tokens, encoding

# Ordinary text has about 4 characters to a token, so this many is more than any budget can hold.
CHARACTERS_PER_TOKEN = 12

_LOOKAHEAD = 40  # characters past a cut that show whether it is in a marker, or ends a sentence


def head(text: str, budget: int, more: bool = False) -> str:
    """As much of a text's start as fits, and never nothing. With `more`, its end is no cut."""
    tokens = encoding().encode_ordinary(text)
    if len(tokens) <= budget and not more:
        return text
    for allowed in range(min(budget, len(tokens)), 0, -1):
        room = len(encoding().decode(tokens[:allowed], errors="ignore"))
        piece = text[: _last_cut(text, room)].rstrip()
        if piece and count_tokens(piece) <= budget:
            return piece
    return text[:1]


def tail(text: str, budget: int) -> str:
    """As much of the end of a text as fits."""
    tokens = encoding().encode_ordinary(text)
    if len(tokens) <= budget:
        return text
    room = len(encoding().decode(tokens[len(tokens) - budget :], errors="ignore"))
    ending = _masked(text)[len(text) - room :]
    choices = ((_paragraph_ends, room // 2), (_sentence_ends, room // 2), (_word_ends, room))
    for ends, latest in choices:
        if fitting := [end for end in ends(ending) if end <= latest]:
            return text[len(text) - room + min(fitting) :]
    return ""


def _last_cut(text: str, room: int) -> int:
    masked = _masked(text[: room + _LOOKAHEAD])
    latest = len(masked) - len(masked[room:].lstrip())  # white space is not kept, so takes no room
    choices = (
        (_paragraph_ends, room // 2),
        (_sentence_ends, room // 2),
        (_word_ends, 1),
        (_punctuation_ends, 1),
    )
    for ends, earliest in choices:
        if fitting := [end for end in ends(masked) if earliest < end <= latest]:
            return max(fitting)
    return room


def _paragraph_ends(text: str) -> Iterable[int]:
    return _ends(BLOCK_BREAK, text)


def _sentence_ends(text: str) -> Iterable[int]:
    """Or those of lines. Emphasis can close after a stop, as a quotation does."""
    return [*sentence_ends(text.replace("*", '"')), *_ends("\n", text)]


def _word_ends(text: str) -> Iterable[int]:
    return _ends(rf"\s+|{UNSPACED.pattern}(?=\w)", text)


def _punctuation_ends(text: str) -> Iterable[int]:
    return _ends(r"[^\w\\'’](?=\w)", text)


def _ends(pattern: str, text: str) -> Iterable[int]:
    return map(re.Match.end, re.finditer(pattern, text))


def _masked(text: str) -> str:
    """A page marker holds a space, but must not be cut."""
    return MARKER.sub(lambda marker: "_" * len(marker[0]), text)

"""Cut text to a number of tokens, at the most natural place that fits."""

import re

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.markup import MARKER
from bookshelf_build.text.tokens import count_tokens, encoding

# Ordinary text has about 4 characters to a token, so this many is more than any budget can hold.
CHARACTERS_PER_TOKEN = 12

# Places to cut, best first. Each match ends where the next piece would start.
_PARAGRAPH = re.compile(r"\n\n")
_SENTENCE = re.compile(r"[.!?][’”»\"')*]*\s+|[。！？][」』”]*|\n")
_WORD = re.compile(rf"\s+|{UNSPACED.pattern}(?=\w)")
_PUNCTUATION = re.compile(r"[^\w\\'’](?=\w)")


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
    for boundary in (_PARAGRAPH, _SENTENCE):
        if cut := boundary.search(ending, 0, room // 2):
            return text[len(text) - room + cut.end() :]
    cut = _WORD.search(ending)
    return text[len(text) - room + cut.end() :] if cut else ""


def _last_cut(text: str, room: int) -> int:
    masked = _masked(text[: room + 40])
    choices = ((_PARAGRAPH, room // 2), (_SENTENCE, room // 2), (_WORD, 1), (_PUNCTUATION, 1))
    for boundary, earliest in choices:
        cuts = [cut.start() + len(cut[0].rstrip()) for cut in boundary.finditer(masked, earliest)]
        if fitting := [cut for cut in cuts if cut <= room]:
            return fitting[-1]
    return room


def _masked(text: str) -> str:
    """A page marker holds a space, but must not be cut."""
    return MARKER.sub(lambda marker: "_" * len(marker[0]), text)

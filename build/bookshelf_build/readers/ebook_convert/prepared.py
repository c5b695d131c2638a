"""A word processor's file as Calibre gets it, and how its notes find their way back.

Calibre leaves a note's number in the sentence as plain text. So each note is moved to the end of
the file beforehand, and both ends of it are tagged with private-use characters.
"""

import re
from typing import NamedTuple

from ...legacy import Block
from ...text.markup import note_call

_CALL, _NOTE, _END = "\uf8f0", "\uf8f1", "\uf8f2"
_TAGGED_CALL = re.compile(f" ?{_CALL}(\\d+){_END}")
_TAGGED_NOTE = re.compile(f"{_NOTE}(\\d+){_END}")


def call_tag(number: int) -> str:
    return f"{_CALL}{number}{_END}"


def note_tag(number: int) -> str:
    """The whole text of the paragraph before a note's own."""
    return f"{_NOTE}{number}{_END}"


class Prepared(NamedTuple):
    data: bytes
    crude_text: str


def with_notes(blocks: list[Block]) -> list[Block]:
    """Turn the tags into note calls and note blocks."""
    body: list[Block] = []
    notes: dict[int, list[str]] = {}
    for block in blocks:
        block.text = _TAGGED_CALL.sub(lambda call: note_call(int(call[1])), block.text)
        if tag := _TAGGED_NOTE.search(block.text):
            notes[int(tag[1])] = []
        elif notes:
            next(reversed(notes.values())).append(block.text)
        else:
            body.append(block)
    texts = {note_call(number): "\n".join(lines) for number, lines in notes.items()}
    return body + [Block(f"{call}: {text}", "note") for call, text in texts.items()]

"""A word processor's file as Calibre gets it, and how its notes find their way back.

Calibre leaves a note's number in the sentence as plain text. So each note is moved to the end of
the file beforehand, and both ends of it are tagged with private-use characters.
"""

import re
from itertools import groupby
from typing import NamedTuple

from ...document import Block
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

    @staticmethod
    def with_notes(blocks: list[Block]) -> list[Block]:
        """Turn the tags into note calls and note blocks."""
        number = 0

        def note_number(block: Block) -> int:
            nonlocal number
            block.text = _TAGGED_CALL.sub(lambda call: note_call(int(call[1])), block.text)
            if tag := _TAGGED_NOTE.search(block.text):
                number = int(tag[1])
            return number

        result: list[Block] = []
        for note, run in groupby(blocks, note_number):
            if note:
                text = "\n".join(block.text for block in list(run)[1:])
                result.append(Block(f"{note_call(note)}: {text}", "note"))
            else:
                result += run
        return result

"""Notes that are only typed, not linked: `[1]` in a sentence, and later a block that starts `[1]`."""

import re

from ..document import Block
from ..text.markup import NOTE_CALL, PAGE_MARKER, note_call

_LABEL = r"\d{1,4}|[A-Z]|\\\*"
_CALL = re.compile(rf"\\\[({_LABEL})\\\]")
_NOTE = re.compile(
    rf"(?:> )*(?P<page>{PAGE_MARKER.pattern} )?"
    rf"\\\[(?:(?P<label>{_LABEL})\\\]:?|Footnote (?P<boxed>{_LABEL}):)\s+(?=\S)"
)
_PROSE = ("paragraph", "verse", "quote", "heading", "list")
_LONGEST_NOTE = 20  # blocks


def link_typed_notes(blocks: list[Block]) -> list[Block]:
    """Pair each note with the last call of its label. A call with no note stays as typed."""
    taken = [NOTE_CALL.match(block.text) for block in blocks if block.kind == "note"]
    number = max((int(call[1]) for call in taken if call), default=0)
    waiting: dict[str, list[tuple[int, int]]] = {}  # label -> its calls: block, position
    linked: dict[int, dict[int, int]] = {}  # block -> position of a call -> number
    notes: dict[int, int] = {}  # block -> number
    for place, block in enumerate(blocks):
        if "\\[" not in block.text or block.kind not in _PROSE:
            continue
        note = _NOTE.match(block.text)
        if note and (calls := waiting.get(note["label"] or note["boxed"])):
            number = notes[place] = number + 1
            caller, position = calls.pop(0 if _gathered(calls, blocks) else -1)
            linked.setdefault(caller, {})[position] = number
        for call in _CALL.finditer(block.text, note.end() if note else 1):
            waiting.setdefault(call[1], []).append((place, call.start()))
    for place, numbers in linked.items():
        blocks[place].text = _with_calls(blocks[place].text, numbers)
    for place, number in notes.items():
        _make_note(blocks, place, number)
    return [block for block in blocks if block.text] if notes else blocks


def _gathered(calls: list[tuple[int, int]], blocks: list[Block]) -> bool:
    """Notes that are numbered afresh in each chapter, and printed at the end, come in order."""
    return len(calls) > 1 and calls[-1][0] - calls[0][0] > _LONGEST_NOTE


def _with_calls(text: str, numbers: dict[int, int]) -> str:
    def call(found: re.Match[str]) -> str:
        number = numbers.get(found.end() - len(found[0].lstrip()))
        return note_call(number) if number else found[0]

    return re.sub(f" ?{_CALL.pattern}", call, text)


def _make_note(blocks: list[Block], place: int, number: int) -> None:
    block = blocks[place]
    note = _NOTE.match(block.text)
    assert note
    lines = [block.text[note.end() :]]
    if note["boxed"]:
        rest = blocks[
            place + 1 : place + _closing_distance(blocks[place : place + _LONGEST_NOTE]) + 1
        ]
        lines += [each.text for each in rest]
        for each in rest:
            each.text = ""
    text = "\n".join(lines)
    text = text.removesuffix("\\]").rstrip() if note["boxed"] else text
    block.text, block.kind = f"{note_call(number)}: {note['page'] or ''}{text}", "note"


def _closing_distance(blocks: list[Block]) -> int:
    """How many blocks after the first the bracket of `[Footnote 1: …]` closes."""
    open_brackets = 0
    for distance, block in enumerate(blocks):
        if distance and (block.kind not in _PROSE[:3] or block.entries or _NOTE.match(block.text)):
            break
        open_brackets += block.text.count("\\[") - block.text.count("\\]")
        if open_brackets <= 0:
            return distance
    return 0

"""Link notes that are only typed: `[1]` in a sentence, and later a block that starts with `[1]`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ..document import Block
from ..text.markup import NOTE_CALL, PAGE_MARKER, note_call

_LABEL = r"\d{1,4}|[A-Z]|\\\*"
_CALL = re.compile(rf" ?\\\[({_LABEL})\\\]")
_NOTE = re.compile(
    rf"(?:> )*(?P<page>{PAGE_MARKER.pattern} )?"
    rf"\\\[(?:(?P<label>{_LABEL})\\\]:?|Footnote (?P<boxed>{_LABEL}):)\s+(?=\S)"
)
_BIBLIOGRAPHY = re.compile(r"references|bibliogra|literatur|works cited|литератур|文献", re.I)
_PROSE = ("paragraph", "verse", "quote")
_LONGEST_NOTE = 20  # blocks
_LONGEST_TITLE = 40


class _Place(NamedTuple):
    is_note: bool
    block: int
    position: int
    section: int  # how many headings come before it


def link_typed_notes(blocks: list[Block]) -> list[Block]:
    """A label whose calls and notes cannot be paired with confidence stays as it was typed."""
    pairs = sorted(pair for places in _places_by_label(blocks).values() for pair in _pairs(places))
    if not pairs:
        return blocks
    taken = (NOTE_CALL.match(block.text) for block in blocks if block.kind == "note")
    first = max((int(call[1]) for call in taken if call), default=0) + 1
    numbers: dict[int, dict[int, int]] = defaultdict(dict)  # by block, then position
    for number, (call, _) in enumerate(pairs, first):
        numbers[call.block][call.position] = number
    for place, by_position in numbers.items():
        blocks[place].text = _with_calls(blocks[place].text, by_position)
    for number, (_, note) in enumerate(pairs, first):
        _make_note(blocks, note.block, number)
    return [block for block in blocks if block.text]


def _places_by_label(blocks: list[Block]) -> dict[str, list[_Place]]:
    places: dict[str, list[_Place]] = defaultdict(list)
    section, in_bibliography = 0, False
    for n, block in enumerate(blocks):
        if block.kind == "heading":
            section += 1
            in_bibliography = bool(_BIBLIOGRAPHY.search(block.text[:_LONGEST_TITLE]))
        if "\\" not in block.text or block.kind in ("code", "note") or in_bibliography:
            continue
        note = _NOTE.match(block.text) if block.kind in _PROSE else None
        if note:
            places[note["label"] or note["boxed"]].append(_Place(True, n, 0, section))
        for call in _CALL.finditer(block.text, note.end() if note else 1):
            places[call[1]].append(_Place(False, n, call.start(), section))
    return places


def _pairs(places: list[_Place]) -> Iterator[tuple[_Place, _Place]]:
    runs = [list(run) for _, run in groupby(places, lambda place: place.is_note)]
    for calls, notes in pairwise(runs):
        if calls[0].is_note:
            continue
        if len(calls) == len(notes):
            yield from zip(calls, notes, strict=True)
        elif notes[0].section - calls[-1].section <= 1 and _stands_alone(notes):
            yield calls[-1], notes[0]


def _stands_alone(notes: list[_Place]) -> bool:
    return len(notes) == 1 or notes[1].section != notes[0].section


def _with_calls(text: str, numbers: dict[int, int]) -> str:
    def call(found: re.Match[str]) -> str:
        return note_call(numbers[found.start()]) if found.start() in numbers else found[0]

    return _CALL.sub(call, text)


def _make_note(blocks: list[Block], place: int, number: int) -> None:
    block = blocks[place]
    note = _NOTE.match(block.text)
    if note is None:
        return
    lines = [block.text[note.end() :]]
    for later in _rest_of_box(blocks[place : place + _LONGEST_NOTE]) if note["boxed"] else ():
        lines.append(later.text)
        later.text = ""
    text = "\n".join(lines).replace("\n> ", "\n")
    text = text.removesuffix("\\]").rstrip() if note["boxed"] else text
    block.text, block.kind = f"{note_call(number)}: {note['page'] or ''}{text}", "note"


def _rest_of_box(blocks: list[Block]) -> list[Block]:
    """The blocks after the first, up to the bracket that closes `[Footnote 1: …]`."""
    open_brackets = 0
    for end, block in enumerate(blocks, 1):
        if end > 1 and (block.kind not in _PROSE or block.entries or _NOTE.match(block.text)):
            break
        open_brackets += block.text.count("\\[") - block.text.count("\\]")
        if open_brackets <= 0:
            return blocks[1:end]
    return []

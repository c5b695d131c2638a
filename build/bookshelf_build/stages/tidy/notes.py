"""Link notes that are only typed: `[1]` in a sentence, and later a block that starts with `[1]`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ...legacy import Block, without_empty
from ...readers.walker.inline import text_line
from ...text.markup import NOTE_CALL, PAGE_MARKER, note_call
from .code import code_of


class _Style(NamedTuple):
    sign: str  # that every call and note has
    call: re.Pattern[str]
    note: re.Pattern[str]


def _style(sign: str, call: str, note: str) -> _Style:
    opening = rf"(?:> )*(?P<page>{PAGE_MARKER.pattern} )?"
    return _Style(sign, re.compile(f" ?{call}"), re.compile(rf"{opening}{note}\s+(?=\S)"))


_LABEL = r"\d{1,4}|[A-Za-z]|\\\*"
_SQUARE = _style(
    "\\",
    rf"\\\[({_LABEL})\\\](?!(?<=[a-z]\\\])\w)",
    rf"\\\[(?:Footnote )?(?P<label>{_LABEL})(?:\\\]:?|(?P<boxed>:))",
)
_CURLY = _style("{", r"\{(\d{1,4})\}", r"\{(?P<label>\d{1,4})\}")
_ROUND = _style("(", r"\((\d{1,3})\)", r"\((?P<label>\d{1,3})\)")
# Project Gutenberg's notes with a link back, once a conversion has lost the links.
_RETURNING = _style(
    "",
    r"(?<![\d^])(?<!\d[.,:])(?<!\[p\. )(?<!\[p\.)(?:\\\[)?(\d{1,4})(?:\\\]|(?![\w\]]|[.,:]\d))",
    r"(?P<label>\d{1,4}) \(return\)",
)
_RETURN_LABEL = re.compile(r"\*?(\d{1,4} \(return\))\*?")
_FENCED_NOTE = re.compile(r"`+\n\s*\(\d{1,3}\) ")
_BRACKETED = re.compile(r"\A(\*?)\\\[ ?(.*?) ?\\\](\*?)\Z", re.DOTALL)
_LEAST_ROUND_NOTES = 3
_BIBLIOGRAPHY = re.compile(r"references|bibliogra|literatur|works cited|литератур|文献", re.I)
_PROSE = ("paragraph", "verse", "quote")
_LONGEST_NOTE = 20  # blocks
_LONGEST_TITLE = 40


class _Place(NamedTuple):
    is_note: bool
    block: int
    position: int
    section: int  # how many headings come before it


_Pair = tuple[_Place, _Place]  # a call and its note


def link_typed_notes(blocks: list[Block]) -> list[Block]:
    """A label whose calls and notes cannot be paired with confidence stays as it was typed."""
    blocks = _linked(blocks, _SQUARE, _all_pairs(blocks, _SQUARE))
    openings = [block.text[:40] for block in blocks if block.text[0] in "{(`*123456789"]
    if any(map(_CURLY.note.match, openings)):
        blocks = _linked(blocks, _CURLY, _pairs_if_usual(blocks, _CURLY))
    if any(map(_RETURN_LABEL.match, openings)):
        blocks = _with_labels_joined(blocks)
        blocks = _linked(blocks, _RETURNING, list(_returning_pairs(blocks)))
    rounds = [text for text in openings if text[0] in "(`"]
    if any(map(_FENCED_NOTE.match, rounds)) or _count(_ROUND, rounds) >= _LEAST_ROUND_NOTES:
        unfenced = [each for block in blocks for each in _unfenced(block)]
        pairs = _pairs_if_usual(unfenced, _ROUND)
        if _are_calls(unfenced, pairs):
            blocks = _linked(unfenced, _ROUND, pairs)
    return blocks


def _all_pairs(blocks: list[Block], style: _Style) -> list[_Pair]:
    places = _places_by_label(blocks, style)
    return sorted(pair for each in places.values() for pair in _pairs(each))


def _pairs_if_usual(blocks: list[Block], style: _Style) -> list[_Pair]:
    """These brackets also number lists and pages, so most such blocks must have a call."""
    pairs = _all_pairs(blocks, style)
    notes = _count(style, [block.text for block in blocks if style.sign in block.text])
    return pairs if len(pairs) > 0.7 * notes else []


def _count(style: _Style, texts: list[str]) -> int:
    return sum(map(bool, map(style.note.match, texts)))


def _are_calls(blocks: list[Block], pairs: list[_Pair]) -> bool:
    """Calls often end a clause, where the `(1)` of a list has its item after it."""
    ends = (blocks[call.block].text[call.position :][:9].partition(")")[2] for call, _ in pairs)
    closing = sum(not re.match(r" [^\W\d]", end) or end[1].isupper() for end in ends)
    return len(pairs) >= _LEAST_ROUND_NOTES and closing > len(pairs) / 2


def _with_labels_joined(blocks: list[Block]) -> list[Block]:
    for label, note in pairwise(blocks):
        if (found := _RETURN_LABEL.fullmatch(label.text)) and note.kind in _PROSE:
            label.text, note.text = "", f"{found[1]} {note.text}"
    return without_empty(blocks)


def _returning_pairs(blocks: list[Block]) -> Iterator[_Pair]:
    """The call is a bare number, so it must be the only such in the paragraph before the note."""
    before = None
    for n, block in enumerate(blocks):
        if not (note := _RETURNING.note.match(block.text)):
            before = n if block.kind != "code" else None
        elif before is not None:
            numbers = _RETURNING.call.finditer(blocks[before].text)
            calls = [call for call in numbers if call[1] == note["label"]]
            if len(calls) == 1:
                yield _Place(False, before, calls[0].start(), 0), _Place(True, n, 0, 0)


def _unfenced(block: Block) -> list[Block]:
    """Notes that were indented in a text file are often preformatted in its HTML."""
    if block.kind != "code" or block.entries or not _FENCED_NOTE.match(block.text):
        return [block]
    notes = re.split(r"\n\s*\n(?=\s*\(\d{1,3}\) )", code_of(block))
    return [Block(text_line(note)) for note in notes]


def _linked(blocks: list[Block], style: _Style, pairs: list[_Pair]) -> list[Block]:
    if not pairs:
        return blocks
    taken = (NOTE_CALL.match(block.text) for block in blocks if block.kind == "note")
    first = max((int(call[1]) for call in taken if call), default=0) + 1
    numbers: dict[int, dict[int, int]] = defaultdict(dict)  # by block, then position
    for number, (call, _) in enumerate(pairs, first):
        numbers[call.block][call.position] = number
    for place, by_position in numbers.items():
        blocks[place].text = _with_calls(blocks[place].text, by_position, style)
    for number, (_, note) in enumerate(pairs, first):
        _make_note(blocks, note.block, number, style)
    return [block for block in blocks if block.text]


def _places_by_label(blocks: list[Block], style: _Style) -> dict[str, list[_Place]]:
    places: dict[str, list[_Place]] = defaultdict(list)
    section, in_bibliography = 0, False
    for n, block in enumerate(blocks):
        if block.kind == "heading":
            section += 1
            in_bibliography = bool(_BIBLIOGRAPHY.search(block.text[:_LONGEST_TITLE]))
        if style.sign not in block.text or block.kind in ("code", "note") or in_bibliography:
            continue
        note = style.note.match(block.text) if block.kind in _PROSE else None
        if note:
            places[note["label"]].append(_Place(True, n, 0, section))
        for call in style.call.finditer(block.text, note.end() if note else 1):
            places[call[1]].append(_Place(False, n, call.start(), section))
    return places


def _pairs(places: list[_Place]) -> Iterator[_Pair]:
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


def _with_calls(text: str, numbers: dict[int, int], style: _Style) -> str:
    def call(found: re.Match[str]) -> str:
        return note_call(numbers[found.start()]) if found.start() in numbers else found[0]

    return style.call.sub(call, text)


def _make_note(blocks: list[Block], place: int, number: int, style: _Style) -> None:
    block = blocks[place]
    note = style.note.match(block.text)
    if note is None:
        return
    is_boxed = note.groupdict().get("boxed")
    lines = [block.text[note.end() :]]
    for later in _rest_of_box(blocks[place : place + _LONGEST_NOTE]) if is_boxed else ():
        lines.append(later.text)
        later.text = ""
    text = "\n".join(lines).replace("\n> ", "\n")
    text = text.removesuffix("\\]").rstrip() if is_boxed else text
    if style is _RETURNING:
        text = _BRACKETED.sub(r"\1\2\3", text)
    block.text, block.kind = f"{note_call(number)}: {note['page'] or ''}{text}", "note"


def _rest_of_box(blocks: list[Block]) -> list[Block]:
    """The blocks after the first, up to the bracket that closes `[Footnote 1: …]`."""
    open_brackets = 0
    for end, block in enumerate(blocks, 1):
        if end > 1 and (
            block.kind not in _PROSE or block.entries or _SQUARE.note.match(block.text)
        ):
            break
        open_brackets += block.text.count("\\[") - block.text.count("\\]")
        if open_brackets <= 0:
            return blocks[1:end]
    return []

"""Link notes that are only typed: `[1]` in a sentence, and later a block that starts with `[1]`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from ...document import Block, Mark
from ...editing import Edit, apply_edits, expand, join_blocks, substitute, with_marks
from ...language.titles import is_titled
from ...text.markup import one_line


class _Notation(NamedTuple):
    """One way of typing calls and notes. Each pattern's first group is the label."""

    sign: str  # that every call and note has
    call: re.Pattern[str]
    note: re.Pattern[str]


def _notation(sign: str, call: str, note: str) -> _Notation:
    return _Notation(sign, re.compile(f" ?{call}"), re.compile(rf"{note}\s+(?=\S)"))


_LABEL = r"\d{1,4}|[A-Za-z]|\*"
_SQUARE = _notation(
    "[", rf"\[({_LABEL})\](?!(?<=[a-z]\])\w)", rf"\[(?:Footnote )?({_LABEL})(?:\]:?|(?P<boxed>:))"
)
_CURLY = _notation("{", r"\{(\d{1,4})\}", r"\{(\d{1,4})\}")
_ROUND = _notation("(", r"\((\d{1,3})\)", r"\((\d{1,3})\)")
# Project Gutenberg's notes with a link back, once a conversion has lost the links.
_RETURNING = _notation(
    "", r"(?<![\d^])(?<!\d[.,:])\[?(\d{1,4})(?:\]|(?![\w\]]|[.,:]\d))", r"(\d{1,4}) \(return\)"
)
_NOTE_OPENINGS = "[{(123456789 "
_RETURN_LABEL = re.compile(r"\d{1,4} \(return\)")
_OUTER_BRACKETS = re.compile(r"\A\[ ?(?=.*\]\Z)| ?\]\Z", re.DOTALL)
_CLOSING_BRACKET = re.compile(r"\s*\]\Z")
_BEFORE_ROUND_NOTE = re.compile(r"\n\s*\n(?=\s*\(\d{1,3}\) )")
_LIST_ITEM_FOLLOWS = re.compile(r" [^\W\d]")
_LEAST_ROUND_NOTES = 3
_SHARE_OF_NOTES_CALLED = 0.7
_PROSE = ("paragraph", "verse", "quote")
_LONGEST_NOTE = 20  # blocks


class _Place(NamedTuple):
    """Where a call or a note's label is typed."""

    is_note: bool
    block: int
    found: re.Match[str]
    section: int = 0  # how many headings come before it


_Pair = tuple[_Place, _Place]  # a call and its note


def link_typed_notes(blocks: list[Block]) -> list[Block]:
    """A label whose calls and notes cannot be paired with confidence stays as it was typed."""
    openings = [block.text for block in blocks if block.text[:1] in _NOTE_OPENINGS]
    if any(map(_SQUARE.note.match, openings)):
        blocks = _linked(blocks, _all_pairs(blocks, _SQUARE))
    if any(map(_CURLY.note.match, openings)):
        blocks = _linked(blocks, _pairs_if_most_are_called(blocks, _CURLY))
    if any(map(_RETURN_LABEL.match, openings)):
        blocks = _with_return_labels_joined(blocks)
        blocks = _linked(blocks, list(_returning_pairs(blocks)))
    if any(_ROUND.note.match(text.lstrip()) for text in openings):
        reflowed = expand(blocks, "code", _reflow_round_notes)
        pairs = _pairs_if_most_are_called(reflowed, _ROUND)
        if _are_calls(pairs):
            blocks = _linked(reflowed, pairs)
    return blocks


def _all_pairs(blocks: list[Block], notation: _Notation) -> list[_Pair]:
    pairs = [pair for each in _places_by_label(blocks, notation).values() for pair in _pairs(each)]
    return sorted(pairs, key=lambda pair: (pair[0].block, pair[0].found.start()))


def _pairs_if_most_are_called(blocks: list[Block], notation: _Notation) -> list[_Pair]:
    """These brackets also number lists and pages, so most such blocks must have a call."""
    pairs = _all_pairs(blocks, notation)
    notes = sum(bool(notation.note.match(block.text)) for block in blocks)
    return pairs if len(pairs) > _SHARE_OF_NOTES_CALLED * notes else []


def _are_calls(pairs: list[_Pair]) -> bool:
    """Calls often end a clause, where the `(1)` of a list has its item after it."""
    items = [_LIST_ITEM_FOLLOWS.match(call.found.string, call.found.end()) for call, _ in pairs]
    closing = sum(not item or item[0].isupper() for item in items)
    return len(pairs) >= _LEAST_ROUND_NOTES and closing > len(pairs) / 2


def _with_return_labels_joined(blocks: list[Block]) -> list[Block]:
    joined: list[Block] = []
    for block in blocks:
        if joined and block.kind in _PROSE and _RETURN_LABEL.fullmatch(joined[-1].text):
            block = replace(join_blocks([joined.pop(), block]), kind=block.kind)
        joined.append(block)
    return joined


def _returning_pairs(blocks: list[Block]) -> Iterator[_Pair]:
    """The call is a bare number, so it must be the only such in the paragraph before the note."""
    before = None
    for place, block in enumerate(blocks):
        if not (note := _RETURNING.note.match(block.text)):
            before = place if block.kind != "code" else None
        elif before is not None:
            numbers = _RETURNING.call.finditer(blocks[before].text)
            calls = [call for call in numbers if call[1] == note[1]]
            if len(calls) == 1:
                yield _Place(False, before, calls[0]), _Place(True, place, note)


def _reflow_round_notes(block: Block) -> list[Block]:
    """Notes that were indented in a text file are often preformatted in its HTML."""
    if block.entries or not _ROUND.note.match(block.text.lstrip()):
        return [block]
    return [Block(one_line(note)) for note in _BEFORE_ROUND_NOTE.split(block.text)]


def _places_by_label(blocks: list[Block], notation: _Notation) -> dict[str, list[_Place]]:
    places: dict[str, list[_Place]] = defaultdict(list)
    section, in_bibliography = 0, False
    for place, block in enumerate(blocks):
        if block.kind == "heading":
            section += 1
            in_bibliography = is_titled(block.text.lstrip("0123456789"), "bibliography")
        if notation.sign not in block.text or block.kind in ("code", "note") or in_bibliography:
            continue
        note = notation.note.match(block.text) if block.kind in _PROSE else None
        if note:
            places[note[1]].append(_Place(True, place, note, section))
        code = [style for style in block.styles if style.kind == "code"]
        for call in notation.call.finditer(block.text, note.end() if note else 1):
            if not any(start < call.end() <= end for start, end, _ in code):
                places[call[1]].append(_Place(False, place, call, section))
    return places


def _pairs(places: list[_Place]) -> Iterator[_Pair]:
    """Pair each run of calls of one label with the run of its notes that follows."""
    runs = [list(run) for _, run in groupby(places, lambda place: place.is_note)]
    for calls, notes in pairwise(runs):
        if calls[0].is_note:
            continue
        is_only_note = len(notes) == 1 or notes[1].section != notes[0].section
        if len(calls) == len(notes):
            yield from zip(calls, notes, strict=True)
        elif notes[0].section - calls[-1].section <= 1 and is_only_note:
            yield calls[-1], notes[0]


def _linked(blocks: list[Block], pairs: list[_Pair]) -> list[Block]:
    """Turn each typed call into a mark, and each typed note into a block of kind "note"."""
    if not pairs:
        return blocks
    first = max((block.note for block in blocks), default=0) + 1
    linked, edits = list(blocks), defaultdict[int, list[Edit]](list)
    for number, (call, note) in enumerate(pairs, first):
        mark = Mark(call.found.start(), "call", str(number))
        linked[call.block] = with_marks(linked[call.block], [mark])
        edits[call.block].append(Edit(*call.found.span()))
        edits[note.block].append(Edit(*note.found.span()))
    for place, each in edits.items():
        linked[place] = apply_edits(linked[place], sorted(each))
    absorbed: set[int] = set()
    for number, (_, (_, start, label, _)) in enumerate(pairs, first):
        is_boxed = label.groupdict().get("boxed")
        end = start + (_length_of_box(blocks[start : start + _LONGEST_NOTE]) if is_boxed else 1)
        whole = join_blocks(linked[start:end], "\n")
        if is_boxed or label.re is _RETURNING.note:
            whole = substitute(whole, _CLOSING_BRACKET if is_boxed else _OUTER_BRACKETS, "")
        linked[start] = replace(whole, kind="note", note=number, quote_depth=0)
        absorbed.update(range(start + 1, end))
    return [block for place, block in enumerate(linked) if place not in absorbed]


def _length_of_box(blocks: list[Block]) -> int:
    """How many blocks there are up to the bracket that closes `[Footnote 1: …]`."""
    open_brackets = 0
    for count, block in enumerate(blocks, 1):
        is_foreign = block.kind not in _PROSE or block.entries or _SQUARE.note.match(block.text)
        if count > 1 and is_foreign:
            break
        open_brackets += block.text.count("[") - block.text.count("]")
        if open_brackets <= 0:
            return count
    return 1

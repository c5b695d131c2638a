"""Make and change blocks, keeping the offsets of their styles and marks true."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from .document import Block, BlockKind, Caution, Entry, Mark, MarkKind, Style

# A run of white space, unless it is one plain space or line feed between words.
_LOOSE_SPACE = re.compile(r"\s(?:\s+|(?<![ \n])|\Z|(?<=\A.))", re.DOTALL)


class Edit(NamedTuple):
    """Put `text` in the place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str = ""


def apply_edits(block: Block, edits: Sequence[Edit]) -> Block:
    """A copy with these edits, which are in order and do not overlap.

    An offset inside a replaced range moves to the end of its replacement.
    """
    if not edits:
        return block
    pieces, shifts, position = [], [0], 0
    for start, end, text in edits:
        pieces += [block.text[position:start], text]
        shifts.append(shifts[-1] + len(text) - (end - start))
        position = end
    starts = [edit.start for edit in edits]

    def moved(offset: int) -> int:
        passed = bisect_left(starts, offset)
        return (max(offset, edits[passed - 1].end) if passed else offset) + shifts[passed]

    edited = block.copy()
    edited.text = "".join(pieces) + block.text[position:]
    if block.styles:
        styles = (Style(moved(start), moved(end), kind) for start, end, kind in block.styles)
        edited.styles = tuple(style for style in styles if style.start < style.end)
    if block.marks:
        edited.marks = tuple(mark.at(moved(mark.position)) for mark in block.marks)
    return edited


def substitute(
    block: Block, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]
) -> Block:
    """Like `pattern.sub`, but a string is put in as it stands."""
    if not pattern.search(block.text):
        return block
    edits = [
        Edit(*found.span(), new if isinstance(new, str) else new(found))
        for found in pattern.finditer(block.text)
    ]
    return apply_edits(block, edits)


def collapse_spaces(block: Block) -> Block:
    """Trim the text and its lines, drop empty lines, and leave one plain space between words."""

    def tightened(found: re.Match[str]) -> str:
        if found.start() == 0 or found.end() == len(block.text):
            return ""
        return "\n" if "\n" in found[0] else " "

    return substitute(block, _LOOSE_SPACE, tightened)


def slice_block(block: Block, start: int, end: int | None = None) -> Block:
    """Part of a block. Slices that meet share out its marks, and the first keeps its hints."""
    stop = len(block.text) if end is None else end

    def is_inside(mark: Mark) -> bool:
        if mark.kind == "call":  # it belongs to the word before it
            return start < mark.position <= stop or mark.position == start == 0
        return start <= mark.position < stop or mark.position == stop == len(block.text)

    part = block.copy()
    part.text = block.text[start:stop]
    part.styles = tuple(
        Style(max(first, start) - start, min(last, stop) - start, kind)
        for first, last, kind in block.styles
        if first < stop and last > start
    )
    part.marks = tuple(mark.at(mark.position - start) for mark in block.marks if is_inside(mark))
    if start:
        part.entries, part.role, part.sections = (), None, ()
    return part


def split_lines(block: Block) -> list[Block]:
    """A block for each line. A mark at the end of a line stays with that line."""
    lines, start = [], 0
    for line in block.text.split("\n"):
        end = start + len(line)
        marks = (mark for mark in block.marks if start <= mark.position <= end)
        lines.append(slice_block(block, start, end))
        lines[-1].marks = tuple(mark.at(mark.position - start) for mark in marks)
        start = end + 1
    return lines


def join_blocks(blocks: Sequence[Block], separator: str = " ") -> Block:
    """One block with the text of all, and the kind and other fields of the first."""
    text = ""
    styles: list[Style] = []
    marks: list[Mark] = []
    entries: tuple[Entry, ...] = ()
    cautions: frozenset[Caution] = frozenset()
    for block in blocks:
        text += separator if text and block.text else ""
        shift = len(text)
        for start, end, kind in block.styles:
            styles.append(Style(start + shift, end + shift, kind))
        for mark in block.marks:
            marks.append(mark.at(mark.position + shift))
        text += block.text
        entries += block.entries
        cautions |= block.cautions
    joined = blocks[0].copy()
    joined.text, joined.styles, joined.marks = text, tuple(styles), tuple(marks)
    joined.entries, joined.cautions = entries, cautions
    return joined


def with_marks(block: Block, marks: Iterable[Mark]) -> Block:
    """A copy that has these marks too."""
    marked = block.copy()
    marked.marks = tuple(sorted([*block.marks, *marks], key=lambda mark: mark.position))
    return marked


def without_marks(block: Block, kind: MarkKind) -> Block:
    unmarked = block.copy()
    unmarked.marks = tuple(mark for mark in block.marks if mark.kind != kind)
    return unmarked


def expand(
    blocks: list[Block], kind: BlockKind, split: Callable[[Block], Iterable[Block]]
) -> list[Block]:
    """The blocks, with what `split` makes of each block of one kind in its place."""
    expanded: list[Block] = []
    for block in blocks:
        if block.kind == kind:
            expanded += split(block)
        else:
            expanded.append(block)
    return expanded


def without_empty(blocks: Iterable[Block]) -> list[Block]:
    """Drop the blocks that hold nothing. Each passes its contents entries and role to the next."""
    kept = []
    emptied: Block | None = None
    for block in blocks:
        if emptied:
            entries = emptied.entries + block.entries
            block = replace(block, entries=entries, role=block.role or emptied.role)
        if block.text or block.marks or block.kind in ("rule", "figure"):
            kept.append(block)
            emptied = None
        else:
            emptied = block
    return kept

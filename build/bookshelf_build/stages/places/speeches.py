"""Give each speech of a play a block of its own, however the source ran them together."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise

from ...document import Block
from ...editing import join_blocks, slice_block
from ...language.labels import label_of
from .bylines import LONGEST_NAME_LINE
from .cues import cue_at, cue_of
from .dialogues import LEAST_SPEECHES
from .lines import LINE_KINDS
from .speakers import mark_speakers

_LINE_START = re.compile(r"\n[ \t]*")
# Where a conversion has run two paragraphs together, a name or a title in capitals follows a stop.
_BEFORE_CAPITALS = re.compile(r" (?<=[^\w\s,] )(?=[A-ZА-Я]{2})")


def mark_speeches(blocks: list[Block]) -> list[Block]:
    """Like `mark_speakers`, but first give each speech a block, and undo headings that are cues."""
    starts = _cues_on_lines(blocks)
    if _has_cues_in_capitals(blocks, starts):
        blocks = [piece for block in blocks for piece in _cut(block, _scene_titles_in(block))]
        starts = _cues_on_lines(blocks)
        for place, block in enumerate(blocks):
            starts[place] = sorted(starts.get(place, []) + _cues_after_stops(block))
    pieces = {place: _cut(blocks[place], cuts) for place, cuts in starts.items() if cuts}
    for place, block in enumerate(blocks):
        if block.kind == "heading" and _may_be_cue(block):
            pieces[place] = [replace(block, kind="paragraph", level=0)]
    unmarked = [each for place, block in enumerate(blocks) for each in pieces.get(place, [block])]
    marked = mark_speakers(unmarked)
    if marked is unmarked:
        return blocks
    remaining = iter(marked)
    kept = []
    for place, block in enumerate(blocks):
        if place in pieces:
            kept += _confirmed(block, list(islice(remaining, len(pieces[place]))))
        else:
            kept.append(next(remaining))
    return kept


def _has_cues_in_capitals(blocks: list[Block], starts: dict[int, list[int]]) -> bool:
    """Whether two names are each set so at the start of several speeches."""
    names = (
        cue.key
        for place, block in enumerate(blocks)
        if place in starts or (block.text[:2].isupper() and cue_at(block, 0))
        for start in (0, *(starts.get(place) or _cues_after_stops(block)))
        if (cue := cue_at(block, start)) and cue.form.letters == "capitals"
    )
    counts: Counter[str] = Counter()
    regular = 0
    for name in names:
        counts[name] += 1
        regular += counts[name] == LEAST_SPEECHES
        if regular > 1:
            return True
    return False


def _may_be_cue(heading: Block) -> bool:
    """A reader may take a name in capitals or in bold for a heading."""
    return len(heading.text) < LONGEST_NAME_LINE and not heading.entries and bool(cue_of(heading))


def _cues_on_lines(blocks: list[Block]) -> dict[int, list[int]]:
    """For each block of several lines, where its later lines start with a cue."""
    return {
        place: _cues_among(block, [found.end() for found in _LINE_START.finditer(block.text)])
        for place, block in enumerate(blocks)
        if "\n" in block.text
    }


def _cues_after_stops(block: Block) -> list[int]:
    return _cues_among(block, [found.end() for found in _BEFORE_CAPITALS.finditer(block.text)])


def _cues_among(block: Block, starts: list[int]) -> list[int]:
    """The first words of a speech, such as `Horatio.`, are never another cue."""
    if block.kind not in LINE_KINDS or block.speaker or not starts:
        return []
    cues = [(start, cue) for start in starts if (cue := cue_at(block, start))]
    opening = cue_at(block, 0) if cues else None
    reached = opening.styles[-1].end + 1 if opening else 0
    kept = []
    for start, cue in cues:
        if start > reached:
            kept.append(start)
            reached = cue.styles[-1].end + 1
    return kept


def _scene_titles_in(block: Block) -> list[int]:
    """Where `SCENE II. A street` has been joined to the end of the scene before."""
    starts = [found.end() for found in _BEFORE_CAPITALS.finditer(block.text)]
    if not starts or block.kind not in LINE_KINDS or label_of(block.text[:LONGEST_NAME_LINE]):
        return []
    labels = ((start, label_of(block.text[start : start + LONGEST_NAME_LINE])) for start in starts)
    return [start for start, label in labels if label and label.unit in ("act", "scene")][:1]


def _cut(block: Block, starts: list[int]) -> list[Block]:
    if not starts:
        return [block]
    pieces = []
    for start, end in pairwise([0, *starts, len(block.text)]):
        piece = slice_block(block, start, end)
        piece.text = piece.text.rstrip()
        size = len(piece.text)
        piece.marks = tuple(mark.at(min(mark.position, size)) for mark in piece.marks)
        piece.styles = tuple(each._replace(end=min(each.end, size)) for each in piece.styles)
        if block.kind == "verse" and "\n" not in piece.text:
            piece.kind = "paragraph"
        pieces.append(piece)
    return pieces


def _confirmed(whole: Block, marked: list[Block]) -> list[Block]:
    """Keep the cuts, or the loss of a heading, only where they proved to start a speech."""
    if whole.kind == "heading":
        return marked if _starts_speech(marked[0]) else [whole]
    if not any(each.speaker or _starts_speech(each) for each in marked):
        return [whole]
    kept, position = [marked[0]], len(marked[0].text)
    for piece in marked[1:]:
        start = whole.text.index(piece.text, position)
        if not _starts_speech(piece):
            joined = join_blocks([kept.pop(), piece], whole.text[position:start])
            kept.append(replace(joined, kind=whole.kind))
        else:
            kept.append(piece)
        position = start + len(piece.text)
    return kept


def _starts_speech(block: Block) -> bool:
    return any(style.kind == "speaker" for style in block.styles)

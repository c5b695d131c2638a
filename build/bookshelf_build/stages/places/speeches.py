"""Mark who speaks each block of a play or a dialogue, and its stage directions."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ...document import Block, Style
from ...editing import join_blocks, slice_block
from .cast import speakers_names
from .cues import cue_at, cue_of
from .dialogues import (
    Dialogue,
    cast_list,
    find_dialogues,
    is_division,
    unit_labelled,
)
from .directions import directions_in, is_italic, is_only_direction

_LINE_START = re.compile(r"\n[ \t]*")
# Where a PDF or a text file has run two speeches together, a name in capitals follows a stop.
_BEFORE_CAPITALS = re.compile(r"[.!?\])—] (?=[A-ZА-Я]{2})")
_LONGEST_NAME_LINE = 60
_SHARE_WITH_ROUND_BRACKETS = 0.02  # of the cues, in a play that sets its directions so
_SHARE_OF_LONG_SPEECHES = 0.1
_UNSPOKEN_KINDS = ("note", "figure", "table")


def mark_speeches(blocks: list[Block]) -> list[Block]:
    """Like `mark_speakers`, but first give each speech a block, and undo headings that are cues."""
    pieces = [_possible_speeches(block) for block in blocks]
    marked = iter(mark_speakers([piece for each in pieces for piece in each]))
    return [
        kept
        for block, each in zip(blocks, pieces, strict=True)
        for kept in _confirmed(block, each, [next(marked) for _ in each])
    ]


def mark_speakers(blocks: list[Block]) -> list[Block]:
    """The same blocks with the same text, with their speakers and the styles that go with them."""
    dialogues = find_dialogues(blocks)
    if not dialogues:
        return blocks
    marked = list(blocks)
    cast = "\n".join(blocks[place].text for place in cast_list(blocks))
    is_play = bool(cast) or any(unit_labelled(block) in ("act", "scene") for block in blocks)
    for cues in dialogues:
        _style_cues_and_directions(marked, cues, is_play)
    names = speakers_names(
        (cue for cues in dialogues for cue in cues.values()),
        cast=cast,
        directions="\n".join(block.text for block in marked if is_only_direction(block)),
    )
    for cues in dialogues:
        runs_on = is_play or _has_no_narrative(marked, cues)
        for place, name in _speakers(marked, cues, names, runs_on, _extent(blocks, cues, is_play)):
            marked[place] = replace(marked[place], speaker=name)
    return marked


def _extent(blocks: list[Block], cues: Dialogue, is_play: bool) -> range:
    """A play fills its scenes. A dialogue in another kind of book ends with its last speech."""
    start, end = min(cues), max(cues) + 1 + cues[max(cues)].is_alone
    while is_play and start > 0 and not is_division(blocks[start - 1]):
        start -= 1
    while is_play and end < len(blocks) and not is_division(blocks[end]):
        end += 1
    return range(start, min(end, len(blocks)))


def _has_no_narrative(blocks: list[Block], cues: Dialogue) -> bool:
    """Whether nearly all paragraphs have a name, or else the names stand over whole speeches."""
    unnamed = [
        place
        for place in range(min(cues), max(cues))
        if place not in cues and blocks[place].kind == "paragraph"
        if not is_only_direction(blocks[place])
        and not (place - 1 in cues and cues[place - 1].is_alone)
    ]
    are_alone = sum(cue.is_alone for cue in cues.values()) > len(cues) / 2
    return are_alone or len(unnamed) < _SHARE_OF_LONG_SPEECHES * len(cues)


def _style_cues_and_directions(blocks: list[Block], cues: Dialogue, is_play: bool) -> None:
    in_round_brackets = sum(
        "(" in blocks[place].text[start : start + 2]
        for place, cue in cues.items()
        for start, _, _ in cue.styles
    )
    round_brackets = in_round_brackets > _SHARE_WITH_ROUND_BRACKETS * len(cues)
    for place in _extent(blocks, cues, is_play):
        block = blocks[place]
        if block.kind in _UNSPOKEN_KINDS or is_division(block):
            continue
        styles: list[Style] = list(cues[place].styles) if place in cues else []
        if all(style.kind != "direction" for style in block.styles):
            reached = styles[-1].end if styles else 0
            styles += [s for s in directions_in(block, round_brackets) if s.start >= reached]
        if styles:
            blocks[place] = replace(block, styles=(*block.styles, *styles))


def _speakers(
    blocks: list[Block], cues: Dialogue, names: dict[str, str], runs_on: bool, extent: range
) -> Iterator[tuple[int, str | None]]:
    """`runs_on` says that a paragraph with no name goes on with a speech, and is no narrative."""
    counts = Counter(cue.key for cue in cues.values())
    speaker, is_awaited = None, False
    for place in extent:
        block = blocks[place]
        if cue := cues.get(place):
            # In plain letters, a name that comes only once may be a sentence, such as "Farewell."
            is_doubtful = (
                cue.form.letters == "plain" and cue.form.closer == "." and counts[cue.key] < 2
            )
            speaker, is_awaited = None if is_doubtful else names[cue.key], cue.is_alone
            yield place, speaker
        elif block.kind == "rule" or is_division(block):
            speaker = None
        elif block.speaker and block.speaker.lower() in names:
            yield place, names[block.speaker.lower()]
            is_awaited = False
        elif block.text and block.kind not in _UNSPOKEN_KINDS and not is_only_direction(block):
            if speaker and (is_awaited or (runs_on and not _may_be_direction(block))):
                yield place, speaker
            is_awaited = False


def _may_be_direction(block: Block) -> bool:
    is_set_apart = block.text.isupper() or is_italic(block, 0, len(block.text))
    return block.kind == "paragraph" and is_set_apart


def _possible_speeches(block: Block) -> list[Block]:
    """The block, cut before everything inside it that looks like a cue."""
    text = block.text
    if block.kind == "heading":
        is_name = len(text) < _LONGEST_NAME_LINE and not block.entries and cue_of(block)
        return [replace(block, kind="paragraph", level=0) if is_name else block]
    if block.kind not in ("paragraph", "verse", "quote", "code") or block.speaker:
        return [block]
    starts = _inner_cues(block)
    return _cut(block, starts) if starts else [block]


def _inner_cues(block: Block) -> list[int]:
    text = block.text
    starts = [found.end() for found in _LINE_START.finditer(text)] if "\n" in text else []
    opening = cue_at(block, 0)
    if opening and opening.form.letters == "capitals":
        starts += [found.end() for found in _BEFORE_CAPITALS.finditer(text)]
    # A one-word speech under its speaker's name is no cue.
    first_words = opening.styles[-1].end + 1 if opening else 0
    return sorted(start for start in starts if start > first_words and cue_at(block, start))


def _cut(block: Block, starts: list[int]) -> list[Block]:
    pieces = []
    for start, end in pairwise([0, *starts, len(block.text)]):
        piece = slice_block(block, start, end)
        text = piece.text.rstrip()
        marks = tuple(mark._replace(position=min(mark.position, len(text))) for mark in piece.marks)
        styles = tuple(style._replace(end=min(style.end, len(text))) for style in piece.styles)
        kind = "paragraph" if block.kind == "verse" and "\n" not in text else block.kind
        pieces.append(replace(piece, text=text, kind=kind, marks=marks, styles=styles))
    return pieces


def _confirmed(whole: Block, pieces: list[Block], marked: list[Block]) -> list[Block]:
    """Keep the cuts, or the loss of a heading, only where they proved to start a speech."""
    if pieces[0] is whole:
        return marked
    starts_speech = [any(style.kind == "speaker" for style in each.styles) for each in marked]
    if not any(starts_speech):
        return [replace(whole, speaker=marked[0].speaker) if whole.kind != "heading" else whole]
    kept = [marked[0]]
    for piece, starts in zip(marked[1:], starts_speech[1:], strict=True):
        kept.append(
            piece if starts else replace(join_blocks([kept.pop(), piece], "\n"), kind="verse")
        )
    return kept

"""Mark who speaks each block of a play or a dialogue, and its stage directions."""

from collections.abc import Iterator

from ...document import Block, Style
from .cast import doubtful_speakers, speakers_names
from .dialogues import Dialogue, cast_list, find_dialogues, has_scenes, is_division
from .directions import directions_in, is_italic, is_only_direction

_SHARE_WITH_ROUND_BRACKETS = 0.02  # of the cues, in a play that sets its directions so
_SHARE_OF_LONG_SPEECHES = 0.1
_UNSPOKEN_KINDS = ("note", "figure", "table")


def mark_speakers(blocks: list[Block]) -> list[Block]:
    """The same blocks with the same text, with their speakers and the styles that go with them."""
    in_scenes = has_scenes(blocks)
    dialogues = find_dialogues(blocks, in_scenes, is_bare=False)
    if in_scenes and not dialogues:
        dialogues = find_dialogues(blocks, in_scenes, is_bare=True)
    return _marked(blocks, dialogues, in_scenes) if dialogues else blocks


def _marked(blocks: list[Block], dialogues: list[Dialogue], in_scenes: bool) -> list[Block]:
    marked = [block.copy() for block in blocks]
    cast = "\n".join(blocks[place].text for place in cast_list(blocks))
    is_play = in_scenes or bool(cast)
    for cues in dialogues:
        _style_cues_and_directions(marked, cues, is_play)
    directions = "\n".join(block.text for block in marked if is_only_direction(block))
    every_cue = {place: cue for cues in dialogues for place, cue in cues.items()}
    text = "\n".join(block.text for block in blocks)
    names = speakers_names(list(every_cue.values()), cast, directions, text)
    doubtful = doubtful_speakers(every_cue.values(), f"{cast} {directions}")
    names = {key: name for key, name in names.items() if key not in doubtful}
    # A quotation may leave out a speaker's name, so what may be spoken words must not pass for one.
    for place, cue in every_cue.items():
        if cue.key in doubtful:
            block = marked[place]
            block.styles = tuple(style for style in block.styles if style not in cue.styles)
    for cues in dialogues:
        runs_on = is_play or _has_no_narrative(marked, cues)
        for place, name in _speakers(marked, cues, names, runs_on, _extent(blocks, cues, is_play)):
            marked[place].speaker = name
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
        and not blocks[place].speaker
        and not (place - 1 in cues and cues[place - 1].is_alone)
    ]
    are_alone = sum(cue.is_alone for cue in cues.values()) > len(cues) / 2
    are_stated = any(blocks[place + 1].speaker for place in cues if place + 1 < len(blocks))
    return (are_alone and not are_stated) or len(unnamed) < _SHARE_OF_LONG_SPEECHES * len(cues)


def _style_cues_and_directions(blocks: list[Block], cues: Dialogue, is_play: bool) -> None:
    in_round_brackets = sum(
        "(" in blocks[place].text[start : start + 2]
        for place, cue in cues.items()
        for start, _, _ in cue.styles
    )
    round_brackets = in_round_brackets > _SHARE_WITH_ROUND_BRACKETS * len(cues)
    for place in _extent(blocks, cues, is_play):
        block = blocks[place]
        if block.kind in _UNSPOKEN_KINDS or (place not in cues and is_division(block)):
            continue
        styles: list[Style] = list(cues[place].styles) if place in cues else []
        if all(style.kind != "direction" for style in block.styles):
            reached = styles[-1].end if styles else 0
            styles += [s for s in directions_in(block, round_brackets) if s.start >= reached]
        block.styles += tuple(styles)


def _speakers(
    blocks: list[Block], cues: Dialogue, names: dict[str, str], runs_on: bool, extent: range
) -> Iterator[tuple[int, str | None]]:
    """`runs_on` says that a paragraph with no name goes on with a speech, and is no narrative."""
    speaker, is_awaited = None, False
    for place in extent:
        block = blocks[place]
        if cue := cues.get(place):
            speaker = names.get(cue.key)
            is_awaited = cue.is_alone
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

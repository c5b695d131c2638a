"""Cite a play by act and scene, and by line where the book prints the numbers."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...document import Block
from ...language.labels import label_of, unit_of
from ...language.numerals import numeral_value
from ...language.titles import matter_of
from .lines import Citation, by_printed_numbers, cite_lines, lines_of, without_notes
from .sections import Extent, scene_in

_ACT_AND_SCENE = re.compile(r"(?:([^\W\d_]+) )?(\d|[IVX]+)[.,] ?(\d{1,2}|[IVX]+|[ivx]+)\b(?!\.\d)")


def cite_play(blocks: list[Block], extents: list[Extent]) -> list[Citation]:
    has_speakers = any(block.speaker for block in blocks)
    scenes = list(_scenes(extents, has_speakers))
    if not any(label for _, label in scenes):
        return []
    citations = []
    for (start, label), (end, following) in pairwise([*scenes, (len(blocks), "")]):
        end = without_notes(blocks, start, end)
        if has_speakers and not any(block.speaker for block in blocks[start:end]):
            label = ""  # a line of the contents, or the title of an act
        elif _skips_scene(label, following):
            label = label.partition(".")[0]
        citations.append(Citation(start, 0, label))
        # In a play with no scenes, "2.14" would be taken for one.
        if "." in label and any(mark.kind == "unit" for b in blocks[start:end] for mark in b.marks):
            lines = list(lines_of(blocks, start, end))
            citations += cite_lines(lines, by_printed_numbers(lines), label)
        citations.append(Citation(end, 0, ""))
    return citations


def _skips_scene(label: str, following: str) -> bool:
    """If 2.1 is followed by 2.3, the title of scene 2 was missed, and nothing says where it is."""
    act, _, scene = label.partition(".")
    next_act, _, next_scene = following.partition(".")
    return bool(scene and next_scene) and act == next_act and int(next_scene) > int(scene) + 1


def _scenes(extents: list[Extent], has_speakers: bool) -> Iterator[tuple[int, str]]:
    """Where each act or scene starts, with its reference; and where the play is left."""
    numbers = [_act_and_scene(each.section.title, has_speakers) for each in extents]
    has_acts = any(act for act, _ in numbers)
    if not has_acts:
        scenes = [scene for _, scene in numbers if scene]
        if not has_speakers or scenes != list(range(1, len(scenes) + 1)):
            return
    act, scene, depth = None, 0, 0
    for (section, start, _, parents), (new_act, new_scene) in zip(extents, numbers, strict=True):
        is_apparatus = any(each.kind != "text" for each in (*parents, section))
        if (new_act or new_scene) and not is_apparatus:
            if new_act and (new_act != act or new_scene == 1):
                act, scene, depth = new_act, 0, section.depth
            if new_scene and new_scene <= scene:  # the heading of an act was missed
                act = None
            scene = new_scene or scene
            is_known = act or not has_acts
            own = (act, new_scene)
            yield start, ".".join(str(number) for number in own if number) if is_known else ""
        elif section.depth <= max(depth, 1) or is_apparatus or matter_of(section.title):
            act = act if section.depth >= depth else None  # another play begins
            yield start, ""


def _act_and_scene(title: str, has_speakers: bool) -> tuple[int | None, int | None]:
    """Read `Act II`, `Scene 3`, `ACT I.—SCENE I.`, `Scene 2.IV`, and in a play `II.iv`."""
    if found := _ACT_AND_SCENE.match(title):
        is_bare = not found[1] and has_speakers and not title[found.end() :].strip(". ")
        if is_bare or unit_of(found[1] or "") == "scene":
            # "Scene 2. I" may go on with a word of the scene's title.
            is_word = " " in title[found.end(2) : found.start(3)] and found[3] == "I"
            if not is_word:
                return numeral_value(found[2]), numeral_value(found[3])
    if not (label := label_of(title)):
        return None, None
    return label.number if label.unit == "act" else None, scene_in(label)

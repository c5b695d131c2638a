"""Mend titles that are split over two lines, or that run into the lines around them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ...document import Block
from ...editing import expand, join_blocks, split_lines
from ...language.labels import Label, joined_title, label_of, may_be_labelled
from .boundaries import WORD, Boundary, Text, by_series, title_of

_NEXT_TO_NOTHING = 20 * WORD
_LONGEST_NAME = 300  # characters
_LONGEST_UNMARKED_NAME = 70
_LONGEST_LABEL = 40
_LONGEST_LABEL_LINE = 100
_SHARE_OF_LABELS_IN_LIST = 0.25
_OPENING_PUNCTUATION = tuple("\"“‘'«—-[")
_MAY_BE_LABEL = re.compile(
    r"(?P<numeral>[IVXL]+|\d{1,3})\.?$"
    r"|\W*+(?:[第卷巻제]|[^\W\d_]++\.? (?:[\dIVXLC]+\b|\S++(?: \S++)?\s*$))"
)


def isolate_labels(blocks: list[Block]) -> list[Block]:
    """Free a line such as `Chapter 2` from the lines that it was typed among."""
    return expand(blocks, "verse", _isolated)


def promote_labels_over_headings(blocks: list[Block]) -> None:
    """Where `Article 4` is plain text and only the name under it is a heading, both are."""
    places_by_series = defaultdict(list)
    for place, block in enumerate(blocks[1:]):
        if block.kind == "heading" and (label := _lone_label(blocks[place])):
            ends_list = place > 0 and _lone_label(blocks[place - 1])
            if not ends_list and not label_of(title_of(block)):
                places_by_series[label.series].append(place)
    for places in places_by_series.values():
        if len(places) < 2:
            continue
        for place in places:
            blocks[place] = replace(blocks[place], kind="heading", level=blocks[place + 1].level)


def with_whole_titles(boundaries: list[Boundary], text: Text) -> list[Boundary]:
    """Join `Chapter 1` to the name on the next line, where most of its fellows have one too."""
    sizes = text.sizes(boundaries)
    names: dict[Boundary, str] = {}
    name_lines: dict[Boundary, Boundary] = {}
    for place, this in enumerate(boundaries):
        if not this.label or this.label.rest or this.start + 1 >= text.end:
            continue
        following = boundaries[place + 1] if place + 1 < len(boundaries) else None
        if following is None or following.start > this.start + 1:
            names[this] = _name_after(this, text)
        elif _is_name(following, sizes[place + 1], this):
            names[this], name_lines[this] = following.title, following
    absorbed = set()
    for members in by_series(boundaries).values():
        named = [each for each in members if names.get(each)]
        if len(named) >= sum(each in names for each in members) / 2:
            for each in named:
                each.title = joined_title(each.title, names[each])
                if line := name_lines.get(each):
                    each.depth = min(each.depth, line.depth)
                    absorbed.add(line)
    return [each for each in boundaries if each not in absorbed]


def _lone_label(block: Block) -> Label | None:
    is_short = block.kind == "paragraph" and len(block.text) < _LONGEST_LABEL
    label = label_of(block.text) if is_short else None
    return label if label and label.rank != "bare" and not label.rest else None


def _isolated(block: Block) -> Iterator[Block]:
    texts = block.text.split("\n")
    labelled = {place for place, line in enumerate(texts) if _is_label_line(line)}
    is_list = len(labelled) > max(2, _SHARE_OF_LABELS_IN_LIST * len(texts))
    if not labelled or is_list or (labelled == {0} and len(texts) == 2):
        yield block
        return
    labelled |= {n + 1 for n in labelled if n + 1 < len(texts) and texts[n + 1].isupper()}
    lines = split_lines(block)
    for _, run in groupby(range(len(lines)), lambda n: n if n in labelled else -1):
        kept = [lines[n] for n in run]
        yield replace(join_blocks(kept, "\n"), kind="verse" if kept[1:] else "paragraph")


def _is_label_line(line: str) -> bool:
    if len(line) >= _LONGEST_LABEL_LINE or not (found := _MAY_BE_LABEL.match(line)):
        return False
    if found["numeral"]:
        return True
    label = label_of(line) if may_be_labelled(line) else None
    return label is not None and label.unit not in ("number", "piece") and not line[0].islower()


def _is_name(following: Boundary, size: int, label: Boundary) -> bool:
    """What stands right under `Part One` may be its first chapter instead."""
    if following.label or following.stated_role in ("chapter", "part"):
        return False
    return label.rank != "part" or size < _NEXT_TO_NOTHING


def _name_after(boundary: Boundary, text: Text) -> str:
    """The name that the text gives a division whose title is only a label; or nothing."""
    block, following = text.blocks[boundary.start : boundary.start + 2]
    if (heading := title_of(block)) != boundary.title:
        own = label_of(heading) if block.kind == "heading" else None
        if own is None or own.number != boundary.number:
            return ""
        if own.rest:
            return own.rest
    if following.kind not in ("heading", "paragraph", "verse") or following.speaker:
        return ""
    name = title_of(following)
    if not name or len(name) > _LONGEST_NAME:
        return ""
    if (label := label_of(name)) and (label.rank != "bare" or not label.rest):
        return ""
    is_unpunctuated = name[-1] not in '.,:;!?。”"' and not name.startswith(_OPENING_PUNCTUATION)
    is_line = len(name) < _LONGEST_UNMARKED_NAME and following.kind == "paragraph"
    is_name = following.kind == "heading" or name.isupper() or (is_line and is_unpunctuated)
    return name if is_name else ""

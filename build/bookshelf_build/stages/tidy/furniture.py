"""Page numbers and navigation that were typed or generated among a book's own words."""

import re
from dataclasses import replace
from itertools import pairwise

from ...legacy import Block, without_empty
from ...text.markup import page_marker

_OPENINGS = ("Next: ", "Previous: ", "Up: ", "<\\<THIS ELECTRONIC")
_FURNITURE = re.compile(
    r"(?:Next|Previous|Up): .{1,400}(?:, Up: .{1,200}|\\\[Contents\\\](?:\\\[Index\\\])?)"
    r"|<\\<THIS ELECTRONIC VERSION OF [^a-z]+>>"
)
_TYPED_PAGE = re.compile(
    r"(?P<gap> ?)(?:\{(?P<braced>\d{1,4})\}|\\\[(?:[Pp]g|[Pp]age) ?(?P<named>\d{1,4})\\\])"
    r"(?P<rest>[^\s{\\]*)"
)
_LEAST_PAGES = 4
_SHORTEST_PAGE = 400  # characters


def without_furniture(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks to keep; and Texinfo's menus, and the licence amid an old Shakespeare."""
    found = [b for b in blocks if b.text.startswith(_OPENINGS) and _FURNITURE.fullmatch(b.text)]
    dropped = [replace(block) for block in found]
    for block in found:
        block.text = ""
    return without_empty(blocks) if found else blocks, dropped


def mark_typed_pages(blocks: list[Block]) -> None:
    """`{12}` turns the page if such numbers count up, and fall anywhere in a paragraph."""
    marked = [b for b in blocks if ("{" in b.text or "\\" in b.text) and _may_turn_page(b)]
    marks = [mark for block in marked for mark in _TYPED_PAGE.finditer(block.text)]
    if len(marks) < _LEAST_PAGES:
        return
    steps = [_number(after) - _number(before) for before, after in pairwise(marks)]
    counts_up = sum(0 < step <= 2 for step in steps) > 0.8 * len(steps)
    # Numbers of sections open a paragraph, and calls of notes cling to a word.
    free = sum(bool(mark["named"] or (mark["gap"] and not mark["rest"])) for mark in marks)
    spread = sum(len(block.text) for block in blocks) > _SHORTEST_PAGE * len(marks)
    if counts_up and spread and free > 0.6 * len(marks) and _end_few_sentences(marks):
        for block in marked:
            block.text = _TYPED_PAGE.sub(_marker, block.text)


def _may_turn_page(block: Block) -> bool:
    text = block.text
    has_sign = "{" in text or "\\[P" in text or "\\[p" in text
    return has_sign and block.kind != "code" and "`" not in text


def _end_few_sentences(marks: list[re.Match[str]]) -> bool:
    """A page ends anywhere, but a note is mostly called after punctuation."""
    braced = [mark for mark in marks if mark["braced"] and mark.start()]
    return sum(not mark.string[mark.start() - 1].isalpha() for mark in braced) <= len(marks) / 2


def _number(mark: re.Match[str]) -> int:
    return int(mark["braced"] or mark["named"])


def _marker(mark: re.Match[str]) -> str:
    marker, rest = page_marker(str(_number(mark))), mark["rest"]
    if mark.start() and not mark["gap"]:
        return f"{rest} {marker}"
    return f"{mark['gap']}{marker} {rest}".rstrip()

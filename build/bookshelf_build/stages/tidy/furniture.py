"""Page numbers and navigation that were typed or generated among a book's own words."""

import re
from itertools import pairwise

from ...document import Block, Mark
from ...editing import Edit, apply_edits, slice_block, substitute, with_marks, without_empty

_FURNITURE = re.compile(
    # The menu that Texinfo puts on each page of a manual.
    r"(?:Next|Previous|Up): .{1,400}(?:, Up: .{1,200}|\[Contents\](?:\[Index\])?)"
    # The terms of use that early electronic texts repeat in capitals between their chapters.
    r"|<<[^a-z]*(?:COPYRIGHT|LICEN[CS]E)[^a-z]*>>"
)
# The Folger editions of Shakespeare print one before every line, besides the usual numbers.
_THROUGH_LINE_NUMBER = re.compile(r"\bFTLN \d{4}\b\s?")
_TYPED_PAGE = re.compile(
    r"(?P<gap> ?)(?:\{(?P<braced>\d{1,4})\}|\[(?:[Pp]g|[Pp]age) ?(?P<named>\d{1,4})\])"
    r"(?=(?P<rest>[^\s{\[]*))"
)
_LEAST_PAGES = 4
_SHORTEST_PAGE = 400  # characters
_LONGEST_STEP = 2  # a blank page has no number
_SHARE_COUNTING_UP = 0.8
_SHARE_BETWEEN_WORDS = 0.6


def without_furniture(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks to keep, and the menus, repeated notices and running line numbers."""
    dropped = {
        place: block
        for place, block in enumerate(blocks)
        if block.text[:1] in "NPU<" and _FURNITURE.fullmatch(block.text)
    }
    numbers = [
        Block(number)
        for block in blocks
        if "F" in block.text and "FTLN" in block.text  # one letter is found far sooner
        for number in _THROUGH_LINE_NUMBER.findall(block.text)
    ]
    if not dropped and not numbers:
        return blocks, []
    kept = (
        slice_block(block, 0, 0)
        if place in dropped
        else substitute(block, _THROUGH_LINE_NUMBER, "")
        for place, block in enumerate(blocks)
    )
    return without_empty(kept), [*dropped.values(), *numbers]


def mark_typed_pages(blocks: list[Block]) -> list[Block]:
    """`{12}` turns the page if such numbers count up, and fall anywhere in a paragraph."""
    typed = {
        place: list(_TYPED_PAGE.finditer(block.text))
        for place, block in enumerate(blocks)
        if ("{" in block.text or "[" in block.text) and _may_turn_page(block)
    }
    if not _are_pages([turn for turns in typed.values() for turn in turns], blocks):
        return blocks
    return [_with_turns(block, typed.get(place, [])) for place, block in enumerate(blocks)]


def _may_turn_page(block: Block) -> bool:
    has_sign = "{" in block.text or "[p" in block.text or "[P" in block.text
    return has_sign and block.kind != "code" and all(each.kind != "code" for each in block.styles)


def _are_pages(turns: list[re.Match[str]], blocks: list[Block]) -> bool:
    """Numbers of sections open a paragraph, and calls of notes cling to a word or follow a stop."""
    if len(turns) < _LEAST_PAGES:
        return False
    steps = [_number(after) - _number(before) for before, after in pairwise(turns)]
    between_words = sum(bool(turn["named"] or (turn["gap"] and not turn["rest"])) for turn in turns)
    braced = [turn for turn in turns if turn["braced"] and turn.start()]
    after_punctuation = sum(not turn.string[turn.start() - 1].isalpha() for turn in braced)
    return (
        sum(0 < step <= _LONGEST_STEP for step in steps) > _SHARE_COUNTING_UP * len(steps)
        and sum(len(block.text) for block in blocks) > _SHORTEST_PAGE * len(turns)
        and between_words > _SHARE_BETWEEN_WORDS * len(turns)
        and after_punctuation <= len(turns) / 2
    )


def _number(turn: re.Match[str]) -> int:
    return int(turn["braced"] or turn["named"])


def _with_turns(block: Block, turns: list[re.Match[str]]) -> Block:
    if not turns:
        return block
    marks = [Mark(turn.end(), "page", str(_number(turn))) for turn in turns]
    edits = [Edit(*turn.span(), turn["gap"] if turn["rest"] else "") for turn in turns]
    block = apply_edits(with_marks(block, marks), edits)
    return apply_edits(block, [Edit(0, 1)]) if block.text.startswith(" ") else block

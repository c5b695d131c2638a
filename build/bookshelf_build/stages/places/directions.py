"""Find the stage directions of a play."""

import re
from functools import cache

from ...document import Block, Style
from ...language import words_of_any_language
from ..unstyled import text_without

# Old editions leave the bracket of a direction open if it ends its line.
_SQUARE = re.compile(r"\[[^\[\]]{2,}\]|\[[^\[\]\n]{2,}$", re.MULTILINE)
_ROUND = re.compile(r"\([^()]{2,}\)|（[^（）]+）")
_WORD_CHARACTER = re.compile(r"\w")


def directions_in(block: Block, round_brackets: bool) -> list[Style]:
    """`round_brackets` says that the play uses those for directions, and not only for asides."""
    text = block.text
    spans = [found.span() for found in _opening_words().finditer(text)]
    if "[" in text:
        spans += [found.span() for found in _SQUARE.finditer(text) if _stands_apart(found)]
    if "(" in text or "（" in text:
        spans += [
            found.span()
            for found in _ROUND.finditer(text)
            if is_italic(block, *found.span())
            or (found[0] == text and not text[1].islower())
            or (round_brackets and _is_between_sentences(found))
        ]
    return [Style(start, end, "direction") for start, end in sorted(spans)]


def is_italic(block: Block, start: int, end: int) -> bool:
    """Whether most of a stretch is in italics. The names in a direction are often upright."""
    italic = sum(
        max(0, min(end, last) - max(start, first))
        for first, last, kind in block.styles
        if kind == "italic"
    )
    return italic > (end - start) / 2


def is_only_direction(block: Block) -> bool:
    has_direction = any(style.kind == "direction" for style in block.styles)
    return has_direction and not _WORD_CHARACTER.search(text_without(block, "direction"))


def _stands_apart(found: re.Match[str]) -> bool:
    """Editors also bracket the letters and words that they supply, in the middle of a sentence."""
    before = found.string[: found.start()].rstrip(" ")[-1:]
    return not found[0][1].islower() or not before.isalpha()


def _is_between_sentences(found: re.Match[str]) -> bool:
    before = found.string[: found.start()].rstrip(" ")[-1:]
    return not before.isalpha() and before not in (",", ";")


@cache
def _opening_words() -> re.Pattern[str]:
    """`Enter Ghost.` as a line of its own, and `Exit.` at the end of one."""
    words = "|".join(word.capitalize() for word in words_of_any_language("direction_words"))
    lead = "|".join(words_of_any_language("direction_leads"))
    entrance = rf"^(?:{words})(?:\.|,? (?:(?:{lead}) )?[A-Z])[^?!\n]*$"
    return re.compile(rf"{entrance}|(?<=[.?!] )(?:{words})\.$", re.MULTILINE)

"""Punctuation does not count, except where it is part of a number or a formula."""

import re
import unicodedata

from .wording import DASHES, Wording

_UNITS = frozenset("%‰°")
_OPERATORS = frozenset("+=<>≠≤≥±×÷")
_BLOCK_QUOTE = re.compile(r"(?:\n|[.,;:!?”’\"])[ >]*>")
_NUMBER_PREFIX = re.compile(r"[\s(]([-–−]?\.?)$")


def conflict(piece: Wording, quoted: int, source: Wording, at: int) -> bool:
    """Whether what stands before two like words differs in a way that changes the sense."""
    one, other = piece.joint(quoted), source.joint(at)
    if not quoted:
        one = one.lstrip("> ")
    if one == other:
        return False
    is_inside = 0 < quoted < len(piece.words)
    added, dropped = _signs(one) - _signs(other), _signs(other) - _signs(one)
    if added or (is_inside and dropped and (dropped - _OPERATORS or DASHES.search(one))):
        return True
    if quoted == len(piece.words) or not piece.words[quoted][0].isdigit():
        return False
    # A minus or a leading point, unless the other side has the same marks and merely spaces them.
    prefixes = _number_prefix(one if quoted else f" {one}"), _number_prefix(other)
    if prefixes[0] != prefixes[1] and not all(
        _bare(j).endswith(max(prefixes)) for j in (one, other)
    ):
        return True
    in_number = is_inside and piece.words[quoted - 1][-1].isdigit()
    glued = piece.is_glued(quoted) or source.is_glued(at)
    # The parts of a fraction such as ½ have nothing between them.
    return in_number and glued and _bare(one) not in ("", _bare(other or "/"))


def _signs(joint: str) -> set[str]:
    marks = unicodedata.normalize("NFKC", _BLOCK_QUOTE.sub("", joint))
    return {m for m in marks if m in _UNITS or m in _OPERATORS or unicodedata.category(m) == "Sc"}


def _number_prefix(joint: str) -> str:
    found = _NUMBER_PREFIX.search(joint)
    return _bare(found[1]) if found else ""


def _bare(joint: str) -> str:
    marks = DASHES.sub("-", unicodedata.normalize("NFKC", joint).strip())
    return marks.replace("⁄", "/").replace("’", "'")

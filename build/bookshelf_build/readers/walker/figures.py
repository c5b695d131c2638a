"""Things that are not prose: tables, code, formulas and printed page numbers."""

import re

from ..raised import raised_digits as raised

__all__ = ["code_block", "raised"]


def code_block(text: str) -> str:
    lines = [line.rstrip() or " " for line in _inert(text).strip("\r\n").rstrip().splitlines()]
    fence = "`" * max(3, _longest_ticks(text) + 1)
    return "\n".join([fence, *lines, fence]) if lines else ""


def _inert(code: str) -> str:
    """Code cannot be escaped, so a no-break space keeps it from turning the page."""
    return code.replace("[p. ", "[p.\xa0")


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)

"""Mark the displayed formulas that are built on several levels, and so cannot be read in a row."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from .model import Line, Page

_WORD = re.compile(r"[A-Za-zÀ-ÿ]{4,}")
_MOST_WORDS = 1  # in a line of a formula
# In ems, between baselines:
_LEAST_STACKING, _MOST_STACKING = 0.3, 0.95


def gather_formulas(page: Page) -> None:
    """Make one line of the parts of each."""
    lines = []
    for is_wordless, run in groupby(page.lines, _may_be_formula):
        parts = list(run)
        if is_wordless and any(part.has_math for part in parts) and _is_stacked(parts):
            text = " ".join(part.text for part in parts)
            parts = [replace(parts[0], text=f"[formula: {text}]", is_formula=True)]
        lines += parts
    page.lines = lines


def _may_be_formula(line: Line) -> bool:
    is_display = line.indent > line.size and not (line.marks or line.mono)
    return is_display and len(_WORD.findall(line.text)) <= _MOST_WORDS


def _is_stacked(lines: list[Line]) -> bool:
    """The parts of a fraction, and the limits of a sum, stand closer than lines do."""
    return any(
        _LEAST_STACKING < abs(one.y - other.y) / max(one.size, other.size) < _MOST_STACKING
        for one, other in pairwise(lines)
    )

"""Write the subscripts and exponents of formulas so that 2ⁿ does not become 2n."""

import unicodedata
from functools import cache
from itertools import chain
from typing import NamedTuple

from .glyphs import Glyphs

_SCRIPT_SIZE = 0.85  # of the size of the character that it follows
_HANGING_SIGNS = "∑∏∫∮√()[]{}∪∩"  # large ones hang from a point above the line
_LONGEST_SCRIPT = 12  # characters
# In ems:
_LEAST_SHIFT, _MOST_SHIFT = 0.08, 0.6
_MOST_GAP = 0.4
_WITH_SCRIPT_FORMS = (
    (0xB2, 0xBA),
    (0x2B0, 0x2E4),
    (0x1D2C, 0x1DC0),
    (0x2070, 0x209D),
    (0x2C7C, 0x2C7E),
)


class _Script(NamedTuple):
    start: int
    end: int
    is_raised: bool


def mark_scripts(glyphs: Glyphs) -> None:
    """Use Unicode's raised and lowered characters, or ^( ) and _( ) where it lacks some."""
    replacements: list[tuple[int, str]] = []
    for start, end, is_raised in _scripts(glyphs):
        text, forms = glyphs.text[start:end], _forms("<super>" if is_raised else "<sub>")
        if not any(map(str.isalnum, text)) or text.isspace():
            continue
        if all(character in forms for character in text):
            replacements += enumerate((forms[character] for character in text), start)
        else:
            is_long = len(text) > 1
            glyphs.insertions[start] = ("^" if is_raised else "_") + "(" * is_long + text[0]
            if is_long:
                glyphs.insertions[end - 1] = text[-1] + ")"
    glyphs.replace(replacements)


def _scripts(glyphs: Glyphs) -> list[_Script]:
    """The runs in smaller type that stand above or below the line, in or after a formula."""
    scripts: list[_Script] = []
    math_starts = {start for start, _ in glyphs.math_spans}
    base_size = base_y = 0.0
    is_in_formula, last_end = False, 0
    for start, end, _ in glyphs.runs:
        size, (x, y) = glyphs.font(start).size, glyphs.origin(start)
        is_shifted = _LEAST_SHIFT * base_size < abs(y - base_y) < _MOST_SHIFT * base_size
        if glyphs.text[start] in _HANGING_SIGNS and size >= base_size > 0 and y < base_y - 1:
            is_in_formula = True
        elif not (size < _SCRIPT_SIZE * base_size and is_shifted):
            base_size, base_y, is_in_formula = size, y, start in math_starts
        elif is_in_formula or start in math_starts:
            is_attached = x - glyphs.extent(last_end - 1)[1] < _MOST_GAP * base_size
            if scripts and scripts[-1].end == start and scripts[-1].is_raised == (y < base_y):
                scripts[-1] = scripts[-1]._replace(end=end)
            elif is_attached:
                scripts.append(_Script(start, end, y < base_y))
        last_end = end
    return [script for script in scripts if script.end - script.start <= _LONGEST_SCRIPT]


@cache
def _forms(position: str) -> dict[str, str]:
    forms = {}
    for character in map(chr, chain.from_iterable(range(*each) for each in _WITH_SCRIPT_FORMS)):
        kind, _, code = unicodedata.decomposition(character).partition(" ")
        if kind == position:
            forms[chr(int(code, 16))] = character
    return forms

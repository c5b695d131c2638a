"""The numbers that Word draws before headings, which are not in their text."""

import re

from ...language.roman import to_roman
from ..parsing import Element
from .styles import attribute

_LETTER_BEFORE_A = {"lowerLetter": ord("a") - 1, "upperLetter": ord("A") - 1}


class Numbering:
    def __init__(self, root: Element | None) -> None:
        self._levels: dict[str | None, list[Element]] = {}
        self._counts: dict[Element, int] = {}
        if root is not None:
            designs = {
                attribute(each, "abstractNumId"): each for each in root.findall("{*}abstractNum")
            }
            for used in root.iterfind("{*}num"):
                design = designs.get(attribute(used.find("{*}abstractNumId")), used)
                self._levels[attribute(used, "numId")] = design.findall("{*}lvl")

    def next_label(self, list_id: str | None, depth: int) -> str:
        """Count one more item of a list, and give its label, such as "Chapter 3" or "3.1"."""
        levels = self._levels.get(list_id, [])
        if depth >= len(levels) or attribute(levels[depth].find("{*}numFmt")) in ("bullet", "none"):
            return ""
        self._counts[levels[depth]] = self._counts.get(levels[depth], 0) + 1
        for deeper in levels[depth + 1 :]:
            self._counts.pop(deeper, None)
        numbers = {f"%{n}": self._number(level) for n, level in enumerate(levels, 1)}
        pattern = attribute(levels[depth].find("{*}lvlText")) or ""
        return re.sub(r"%\d", lambda place: numbers.get(place[0], ""), pattern)

    def _number(self, level: Element) -> str:
        start = attribute(level.find("{*}start")) or ""
        value = (int(start[:4]) if start.isdecimal() else 1) + self._counts.get(level, 1) - 1
        form = attribute(level.find("{*}numFmt")) or ""
        if form in _LETTER_BEFORE_A and 1 <= value <= 26:
            return chr(_LETTER_BEFORE_A[form] + value)
        if form.endswith("Roman"):
            return to_roman(value) if form == "upperRoman" else to_roman(value).lower()
        return str(value)

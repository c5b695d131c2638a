"""The numbers that Word draws before headings and list items, which are not in their text."""

import re

from ...language.numerals import numeral_in_style
from ..parsing import Element, whole_number
from .styles import attribute

_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


class Numbering:
    def __init__(self, root: Element | None) -> None:
        self._levels: dict[str | None, list[Element]] = {}
        self._counts: dict[Element, int] = {}
        self._restarts: dict[str | None, list[Element]] = {}  # of the lists not yet begun
        if root is not None:
            designs = {
                attribute(each, "abstractNumId"): each for each in root.findall("{*}abstractNum")
            }
            for used in root.iterfind("{*}num"):
                design = designs.get(attribute(used.find("{*}abstractNumId")), used)
                self._levels[attribute(used, "numId")] = design.findall("{*}lvl")
                self._restarts[attribute(used, "numId")] = used.findall("{*}lvlOverride")

    def next_label(self, list_id: str | None, depth: int) -> str:
        """Count one more item of a list, and give its label, such as "Chapter 3" or "3.1"."""
        levels = self._levels.get(list_id, [])
        if depth >= len(levels) or attribute(levels[depth].find("{*}numFmt")) in ("bullet", "none"):
            return ""
        for override in self._restarts.pop(list_id, []):
            at = whole_number(attribute(override, "ilvl"), 0)
            if at < len(levels) and (start := override.find("{*}startOverride")) is not None:
                self._counts[levels[at]] = whole_number(attribute(start), 1) - 1
        self._counts[levels[depth]] = self._counts.get(levels[depth], _start(levels[depth]) - 1) + 1
        for deeper in levels[depth + 1 :]:
            self._counts.pop(deeper, None)
        numbers = {f"%{n}": self._number(level) for n, level in enumerate(levels, 1)}
        pattern = attribute(levels[depth].find("{*}lvlText")) or ""
        return re.sub(r"%\d", lambda place: numbers.get(place[0], ""), pattern)

    def _number(self, level: Element) -> str:
        value = self._counts.get(level, _start(level))
        form = attribute(level.find("{*}numFmt")) or ""
        return numeral_in_style(value, _STYLES.get(form, "1"))


def _start(level: Element) -> int:
    return whole_number(attribute(level.find("{*}start")), 1)

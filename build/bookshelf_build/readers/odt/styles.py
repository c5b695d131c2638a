"""What an OpenDocument element has from its style, and from those that it is based on."""

import re
from collections import ChainMap
from collections.abc import Iterator

from ..office import ParagraphStyle
from ..parsing import Element, local_name, whole_number

_LENGTH = re.compile(r"(-?\d*\.?\d+)(in|cm|mm|pt)")
_POINTS = {"in": 72, "cm": 28.35, "mm": 2.835, "pt": 1}


def attributes_of(element: Element) -> dict[str, str]:
    """An element's attributes, without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


class Styles:
    def __init__(self, *parts: Element | None) -> None:
        self._merged: dict[str | None, dict[str, str]] = {}
        self._by_name = {
            attributes_of(style).get("name", ""): style
            for part in parts
            if part is not None
            for style in part.iter("{*}style", "{*}list-style")
        }

    def of(self, element: Element) -> dict[str, str]:
        """An element's own settings, and those that it has from its styles."""
        own = attributes_of(element)
        name = own.get("style-name")
        if name not in self._merged:
            parts = [part for style in self._lineage(element) for part in (style, *style)]
            self._merged[name] = dict(ChainMap(*map(attributes_of, parts)))
        return self._merged[name] | own

    def names(self, element: Element) -> list[str]:
        """Of the styles that a person chose, and not those that hold direct formatting."""
        return [
            attributes_of(style)["name"].replace("_20_", " ").lower()
            for style in self._lineage(element)
            if not style.xpath("parent::*[local-name()='automatic-styles']")
        ]

    def of_paragraph(self, paragraph: Element) -> ParagraphStyle:
        settings = self.of(paragraph)
        level = settings.get("outline-level", "1") if local_name(paragraph) == "h" else ""
        indent = points(settings.get("margin-left")) + min(0, points(settings.get("text-indent")))
        return ParagraphStyle(self.names(paragraph), whole_number(level, 0) or None, indent)

    def numbering_of(self, listing: Element) -> str:
        """Such as "1" or "a", or nothing for bullets. An inner list has the outer one's style."""
        lists = [listing, *listing.iterancestors("{*}list")]
        styles = (style for each in lists for style in self._lineage(each))
        levels = [level for style in styles for level in style[len(lists) - 1 : len(lists)]]
        return attributes_of(levels[0]).get("num-format", "") if levels else ""

    def _lineage(self, element: Element) -> Iterator[Element]:
        name, seen = attributes_of(element).get("style-name"), set()
        while name and name not in seen and (style := self._by_name.get(name)) is not None:
            seen.add(name)
            yield style
            name = attributes_of(style).get("parent-style-name")


def points(length: str | None) -> float:
    found = _LENGTH.fullmatch(length or "")
    return float(found[1]) * _POINTS[found[2]] if found else 0

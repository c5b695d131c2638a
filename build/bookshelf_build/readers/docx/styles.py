"""What a Word style means, through its English name and the styles that it is based on."""

import re
from collections.abc import Iterator

from ..office import ParagraphStyle
from ..parsing import Element

_BODY_LEVEL = 9  # the outline level of a paragraph that is no heading
_TWIPS_PER_POINT = 20
_OFF = ("0", "false", "off")


def attribute(element: Element | None, name: str = "val") -> str | None:
    """An attribute in its element's namespace, of which Word has two."""
    if element is None:
        return None
    return element.get(f"{str(element.tag).partition('}')[0]}}}{name}")


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = () if root is None else root.iterfind("{*}style")
        self._by_id = {attribute(style, "styleId"): style for style in styles}
        self._html_ids: dict[tuple[str, str], str] = {}

    def of_paragraph(self, properties: Element) -> ParagraphStyle:
        styles = self._lineage(attribute(properties.find("{*}pStyle")))
        names = [(attribute(style.find("{*}name")) or "").lower() for style in styles]
        level = self._number(properties, "outlineLvl", "val")
        left = self._number(properties, "ind", "left", "start") or 0
        indent = (left - (self._number(properties, "ind", "hanging") or 0)) / _TWIPS_PER_POINT
        if level is not None:
            level = level + 1 if 0 <= level < _BODY_LEVEL else 0
        return ParagraphStyle(names, level, indent)

    def html_id(self, style: ParagraphStyle) -> str:
        """A style id that `style_map` turns into the paragraph's element and classes."""
        return self._html_ids.setdefault((style.tag, style.classes), f"Html{len(self._html_ids)}")

    def style_map(self) -> str:
        """Mammoth's rules for the ids that `html_id` has given out."""
        rules = (
            f"p.{style_id} => {tag}[class='{classes}']:fresh"
            for (tag, classes), style_id in self._html_ids.items()
        )
        return "\n".join(rules)

    def list_place(self, properties: Element) -> tuple[str | None, int]:
        """The id of the list that numbers a paragraph, and its depth in it."""
        list_id = self._number(properties, "numPr/{*}numId", "val")
        depth = self._number(properties, "numPr/{*}ilvl", "val") or 0
        return str(list_id) if list_id else None, max(depth, 0)

    def is_on(self, switch: str, run: Element | None, *style_ids: str | None) -> bool:
        """Whether a switch such as `vanish` is on, in a run's properties or else its styles."""
        inherited = (style.find("{*}rPr") for each in style_ids for style in self._lineage(each))
        for properties in (run, *inherited):
            if properties is not None and (found := properties.find(f"{{*}}{switch}")) is not None:
                return attribute(found) not in _OFF
        return False

    def _number(self, properties: Element, setting: str, *names: str) -> int | None:
        """A paragraph's setting, from its own properties or else from its styles."""
        styles = self._lineage(attribute(properties.find("{*}pStyle")))
        for source in (properties, *(style.find("{*}pPr") for style in styles)):
            found = None if source is None else source.find(f"{{*}}{setting}")
            for value in filter(None, (attribute(found, name) for name in names)):
                return int(value) if re.fullmatch(r"-?[0-9]{1,9}", value) else None
        return None

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        seen: set[str | None] = {None}
        while style_id not in seen and (style := self._by_id.get(style_id)) is not None:
            seen.add(style_id)
            yield style
            style_id = attribute(style.find("{*}basedOn"))

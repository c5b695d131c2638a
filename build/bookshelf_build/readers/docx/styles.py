"""What a Word style means, through its English name and the styles that it is based on."""

import re
from collections.abc import Iterator

from ..office import BODY_LEVEL, TWIPS_PER_POINT, ParagraphStyle
from ..parsing import Element

_OFF = ("0", "false", "off")


def namespace_of(element: Element) -> str:
    """The `{…}` that starts an element's tag. Word has two for its own elements."""
    return str(element.tag).partition("}")[0] + "}"


def attribute(element: Element | None, name: str = "val") -> str | None:
    return None if element is None else element.get(namespace_of(element) + name)


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = () if root is None else root.iterfind("{*}style")
        self._by_id = {attribute(style, "styleId"): style for style in styles}
        self._html_ids: dict[tuple[str, str, str], str] = {}
        self._inherited: dict[tuple[str, tuple[str | None, ...]], Element | None] = {}

    def names(self, style_id: str | None) -> list[str]:
        """In lower case: the style's own, then those of the styles that it is based on."""
        return [
            (attribute(style.find("{*}name")) or "").lower() for style in self._lineage(style_id)
        ]

    def of_paragraph(self, properties: Element) -> ParagraphStyle:
        level = self._number(properties, "outlineLvl", "val")
        left = self._number(properties, "ind", "left", "start") or 0
        indent = (left - (self._number(properties, "ind", "hanging") or 0)) / TWIPS_PER_POINT
        if level is not None:
            level = level + 1 if 0 <= level < BODY_LEVEL else 0
        return ParagraphStyle(self.names(attribute(properties.find("{*}pStyle"))), level, indent)

    def html_id(self, word_tag: str, html_tag: str, classes: str) -> str:
        """A style id by which `style_map` turns a `p` or an `r` into an element with classes."""
        key = word_tag, html_tag, classes
        return self._html_ids.setdefault(key, f"Html{len(self._html_ids)}")

    def style_map(self) -> str:
        """Mammoth's rules for the ids that `html_id` has given out."""
        return "\n".join(
            f"{word_tag}.{style_id} => {html_tag}[class='{classes}']{':fresh' * (word_tag == 'p')}"
            for (word_tag, html_tag, classes), style_id in self._html_ids.items()
        )

    def list_place(self, properties: Element) -> tuple[str | None, int]:
        """The id of the list that numbers a paragraph, and its depth in it."""
        list_id = self._number(properties, "numPr/{*}numId", "val")
        depth = self._number(properties, "numPr/{*}ilvl", "val") or 0
        return str(list_id) if list_id else None, max(depth, 0)

    def is_on(self, switch: str, run: Element | None, *style_ids: str | None) -> bool:
        """Whether a switch such as `vanish` is on, in a run's properties or else its styles."""
        found = self.run_setting(switch, run, *style_ids)
        return found is not None and attribute(found) not in _OFF

    def run_setting(self, name: str, run: Element | None, *style_ids: str | None) -> Element | None:
        """A setting from a run's own properties, or else from its styles."""
        if run is not None and (own := run.find(f"{{*}}{name}")) is not None:
            return own
        if (name, style_ids) not in self._inherited:
            styles = (style for each in style_ids for style in self._lineage(each))
            found = (
                setting for style in styles for setting in style.findall(f"{{*}}rPr/{{*}}{name}")
            )
            self._inherited[name, style_ids] = next(found, None)
        return self._inherited[name, style_ids]

    def paragraph_settings(self, name: str, properties: Element | None) -> Iterator[Element]:
        """A setting from a paragraph's own properties, and then from each of its styles."""
        if properties is not None:
            yield from properties.iterfind(f"{{*}}{name}")
            for style in self._lineage(attribute(properties.find("{*}pStyle"))):
                yield from style.iterfind(f"{{*}}pPr/{{*}}{name}")

    def _number(self, properties: Element, setting: str, *names: str) -> int | None:
        for found in self.paragraph_settings(setting, properties):
            for value in filter(None, (attribute(found, name) for name in names)):
                return int(value) if re.fullmatch(r"-?[0-9]{1,9}", value) else None
        return None

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        seen: set[str | None] = {None}
        while style_id not in seen and (style := self._by_id.get(style_id)) is not None:
            seen.add(style_id)
            yield style
            style_id = attribute(style.find("{*}basedOn"))

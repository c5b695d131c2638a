"""What a Word style means, through its English name and the styles that it is based on."""

import re
from collections.abc import Iterator

from ..parsing import Element, local_name

BODY_LEVEL = 10
# The ids that `Styles.purpose` gives, besides mammoth's own Heading1 to Heading6.
STYLE_MAP = """
p.BookTitle => p:fresh
p.BookQuote => blockquote > p:fresh
p.BookCode => pre:separator('\\n')
"""
CONTENTS = "BookContents"

_PURPOSES = {
    "BookTitle": re.compile("title"),
    "BookQuote": re.compile("(?:intense |block ?)?quot(?:e|ations?)|block text"),
    "BookCode": re.compile("source code|html preformatted|preformatted text|code(?: block)?"),
    CONTENTS: re.compile(r"toc ?(?:\d|heading)|contents (?:\d|heading)"),
}
_HEADING = re.compile(r"heading ?([1-9])")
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

    def purpose(self, properties: Element) -> str | None:
        """The style id that says what a paragraph with these properties is."""
        style_id = attribute(properties.find("{*}pStyle"))
        level = _outline_level(properties)
        for style in self._lineage(style_id):
            name = (attribute(style.find("{*}name")) or "").lower()
            for purpose, pattern in _PURPOSES.items():
                if pattern.fullmatch(name):
                    return purpose
            if heading := _HEADING.fullmatch(name):
                level = level or int(heading[1])
            level = level or _outline_level(style.find("{*}pPr"))
        return f"Heading{min(level, 6)}" if level and level < BODY_LEVEL else None

    def list_place(self, properties: Element) -> tuple[str | None, int]:
        """The id of the list that numbers a paragraph, and its depth in it."""
        styles = self._lineage(attribute(properties.find("{*}pStyle")))
        own = properties.findall("{*}numPr/*")
        settings = own + [each for style in styles for each in style.findall("{*}pPr/{*}numPr/*")]
        values = {local_name(each): attribute(each) for each in reversed(settings)}
        depth = values.get("ilvl") or ""
        return values.get("numid"), int(depth) if depth.isdecimal() else 0

    def is_on(self, switch: str, run: Element | None, *style_ids: str | None) -> bool:
        """Whether a switch such as `vanish` is on, in a run's properties or else its styles."""
        inherited = (style.find("{*}rPr") for each in style_ids for style in self._lineage(each))
        for properties in (run, *inherited):
            if properties is not None and (found := properties.find(f"{{*}}{switch}")) is not None:
                return attribute(found) not in _OFF
        return False

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        seen: set[str | None] = {None}
        while style_id not in seen and (style := self._by_id.get(style_id)) is not None:
            seen.add(style_id)
            yield style
            style_id = attribute(style.find("{*}basedOn"))


def _outline_level(properties: Element | None) -> int | None:
    level = None if properties is None else attribute(properties.find("{*}outlineLvl"))
    return int(level) + 1 if level and level.isdecimal() else None

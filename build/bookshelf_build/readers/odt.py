"""OpenDocument text. Its elements are renamed as HTML's and walked."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from ..document import Document, Metadata
from ..limits import Limits
from .container import open_container
from .html import Page, walk
from .office import ParagraphStyle, add_note, join_code_lines, read_part
from .parsing import Element, local_name, text_of
from .refusals import needs_password, not_of_format

_NOT_TEXT = (
    "tracked-changes annotation ruby-text hidden-text table-of-content note-citation forms "
    "desc title binary-data scripts"
)
_HTML_TAGS = {
    "section": "div",
    "list-item": "li",
    "list-header": "div",
    "table": "table",
    "table-row": "tr",
    "table-cell": "td",
    "covered-table-cell": "td",
    "line-break": "br",
    "text-box": "aside",
}
_LENGTH = re.compile(r"(-?\d*\.?\d+)(in|cm|mm|pt)")
_POINTS = {"in": 72, "cm": 28.35, "mm": 2.835, "pt": 1}
_MOST_SPACES = 200  # in a row


def read(path: Path, limits: Limits) -> Document:
    with open_container(path, limits) as container:
        if b"encryption-data" in (container.read("META-INF/manifest.xml") or b""):
            raise needs_password()
        content, common, meta = (
            read_part(container, f"{name}.xml") for name in ("content", "styles", "meta")
        )
        body = None if content is None else content.find("{*}body/{*}text")
        if body is None:
            raise not_of_format("an OpenDocument text")
        styles = _Styles(common, content)
        unseen = [f"{{*}}{name}" for name in _NOT_TEXT.split()]
        etree.strip_elements(body, *unseen, with_tail=False)
        for element in list(body.iter()):
            if styles.of(element).get("display") == "none":
                element.clear(keep_tail=True)
        crude = text_of(body)
        blocks = walk([Page("", _as_html(body, styles))])
    return Document("odt", _metadata(meta), blocks, crude)


def _settings(element: Element) -> dict[str, str]:
    """An element's attributes, without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


class _Styles:
    def __init__(self, *parts: Element | None) -> None:
        self._by_name = {
            _settings(style).get("name", ""): style
            for part in parts
            if part is not None
            for style in part.iter("{*}style", "{*}list-style")
        }

    def of(self, element: Element) -> dict[str, str]:
        """An element's own settings, and those that it has from its styles."""
        sources = [part for style in self._lineage(element) for part in (style, *style)]
        merged: dict[str, str] = {}
        for source in [*reversed(sources), element]:
            merged |= _settings(source)
        return merged

    def of_paragraph(self, paragraph: Element) -> ParagraphStyle:
        names = [
            _settings(style)["name"].replace("_20_", " ").lower()
            for style in self._lineage(paragraph)
            if not style.xpath("parent::*[local-name()='automatic-styles']")
        ]
        settings = self.of(paragraph)
        level = settings.get("outline-level", "1") if local_name(paragraph) == "h" else ""
        indent = _points(settings.get("margin-left")) + min(0, _points(settings.get("text-indent")))
        return ParagraphStyle(names, int(level[:2]) if level.isdecimal() else None, indent)

    def is_numbered(self, listing: Element) -> bool:
        """A list inside another takes its style from the outer one."""
        lists = [listing, *listing.iterancestors("{*}list")]
        styles = (style for each in lists for style in self._lineage(each))
        levels = [level for style in styles for level in style[len(lists) - 1 : len(lists)]]
        return any(_settings(level).get("num-format") for level in levels[:1])

    def _lineage(self, element: Element) -> Iterator[Element]:
        name, seen = _settings(element).get("style-name"), set()
        while name and name not in seen and (style := self._by_name.get(name)) is not None:
            seen.add(name)
            yield style
            name = _settings(style).get("parent-style-name")


def _points(length: str | None) -> float:
    found = _LENGTH.fullmatch(length or "")
    return float(found[1]) * _POINTS[found[2]] if found else 0


def _as_html(body: Element, styles: _Styles) -> Element:
    notes = etree.Element("div")
    # Each element is renamed before its ancestors, whose styles it may need.
    for element in reversed(list(body.iterdescendants())):
        if local_name(element) == "note":
            kind = "endnote" if _settings(element).get("note-class") == "endnote" else "footnote"
            add_note(notes, element, kind).extend(list(element))
        else:
            _rename(element, styles)
    body.extend(reversed(notes))
    join_code_lines(body)
    return body


def _rename(element: Element, styles: _Styles) -> None:
    name, settings = local_name(element), styles.of(element)
    tag, attributes = _HTML_TAGS.get(name, "span"), {}
    if name in ("p", "h"):
        style = styles.of_paragraph(element)
        tag, attributes = "nav" if style.is_contents else style.tag, {"class": style.classes}
    elif name == "list":
        tag = "ol" if styles.is_numbered(element) else "ul"
    elif name in ("s", "tab"):
        count = settings.get("c", "")[:4]
        element.text = " " * min(int(count) if count.isdecimal() else 1, _MOST_SPACES)
    elif name == "span":
        is_raised = re.match("super|[1-9]", settings.get("text-position", ""))
        css = (f"{key}: {settings.get(key, 'normal')}" for key in ("font-style", "font-weight"))
        tag, attributes = "sup" if is_raised else "span", {"style": "; ".join(css)}
    element.tag = tag
    element.attrib.clear()
    element.attrib.update(attributes)


def _metadata(meta: Element | None) -> Metadata:
    def values(name: str) -> list[str]:
        return [] if meta is None else list(filter(None, map(text_of, meta.iter(f"{{*}}{name}"))))

    return Metadata(
        title=next(iter(values("title")), None),
        authors=values("initial-creator") or values("creator"),
        tags=values("keyword"),
        description=next(iter(values("description")), None),
    )

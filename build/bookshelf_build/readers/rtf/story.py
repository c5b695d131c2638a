"""Build HTML from the paragraphs, lists and table rows that RTF ends one by one."""

from lxml import etree

from ..office import LIST_NUMBER, ParagraphStyle
from ..parsing import Element, xml_text


class Story:
    """A flow of paragraphs: the body, a note, or the text of a setting."""

    def __init__(self, root: Element | None = None) -> None:
        self.root = etree.Element("div") if root is None else root
        self.paragraph = etree.Element("p")
        self.list_label = ""
        self._row = etree.Element("tr")
        self._cell = etree.Element("td")

    def add_text(self, text: str, tags: list[str]) -> None:
        element = self.paragraph
        for tag in tags or ["span"]:
            element = etree.SubElement(element, tag)
        element.text = xml_text(text)

    def end_paragraph(self, style: ParagraphStyle, is_in_table: bool) -> None:
        paragraph, self.paragraph = self.paragraph, etree.Element("p")
        label, self.list_label = self.list_label, ""
        parent = self._cell if is_in_table else self.root
        paragraph.tag = "nav" if style.is_contents else style.tag
        number = LIST_NUMBER.fullmatch(label)
        if label and paragraph.tag == "p" and (number or not any(map(str.isalnum, label))):
            paragraph.tag, parent = "li", _last_child(parent, "ol" if number else "ul")
            paragraph.set("value", number[1] if number else "")
        else:
            paragraph.text = label and f"{label} "
            paragraph.set("class", style.classes)
        parent.append(paragraph)

    def end_cell(self) -> None:
        self._row.append(self._cell)
        self._cell = etree.Element("td")

    def end_row(self) -> None:
        _last_child(self.root, "table").append(self._row)
        self._row = etree.Element("tr")

    def finish(self) -> Element:
        self.root.extend([*self._row, *self._cell, self.paragraph])
        return self.root


def _last_child(parent: Element, tag: str) -> Element:
    """The list or table that is open at the end of `parent`, or else a new one."""
    last = next(reversed(parent), None)
    return last if last is not None and last.tag == tag else etree.SubElement(parent, tag)

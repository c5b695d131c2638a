"""What the files of word processors have in common."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from xml.parsers import expat

from lxml import etree

from ..language import words_of_any_language
from ..text.markdown_writer import DEEPEST_HEADING
from .container import Container
from .parsing import Element, parse_xml
from .refusals import damaged

REPAIR_HINT = "Let a word processor repair it."
LIST_NUMBER = re.compile(r"(\d{1,8})[.)]")  # any other label is kept as text
BODY_LEVEL = 9  # Word's outline level for a paragraph that is no heading
TWIPS_PER_POINT = 20

_PRIVATE_SYMBOLS = 0xF000  # Word may add this to the codes of a symbol font
_LEAST_INDENT = 17  # points, a little under a quarter of an inch
# Built-in styles have English names in the file, whatever the program's language.
_HEADING = re.compile(r"heading ?([1-9])")
_CODE = re.compile("source code|html preformatted|preformatted text|code(?: block)?")
_CONTENTS = re.compile(r"(?:toc|contents) ?(?:\d|heading)")


class ParagraphStyle(NamedTuple):
    names: Sequence[str] = ()  # in lower case: its own, then those that it is based on
    outline_level: int | None = None  # from 1; 0 says that it is no heading
    indent: float = 0  # of its least indented line, in points

    @property
    def is_contents(self) -> bool:
        """Such lines are generated from the headings, with the page numbers of one printing."""
        return any(map(_CONTENTS.fullmatch, self.names))

    @property
    def tag(self) -> str:
        """The HTML element that such a paragraph is."""
        level = self.outline_level
        for name in self.names:
            if name == "title":
                return "p"
            if name == "block text" or _names_quotation(name):
                return "blockquote"
            if _CODE.fullmatch(name):
                return "pre"
            if level is None and (heading := _HEADING.fullmatch(name)):
                level = int(heading[1])
        return f"h{min(level, DEEPEST_HEADING)}" if level else "p"

    @property
    def classes(self) -> str:
        return class_names(
            [*self.names, "indented"] if self.indent >= _LEAST_INDENT else self.names
        )


def class_names(style_names: Sequence[str]) -> str:
    """A `class` attribute, in which "block text" is `block-text`."""
    return " ".join("-".join(re.findall(r"\w+", name)) for name in style_names)


def _names_quotation(style_name: str) -> bool:
    words = re.findall(r"[^\W\d_]+", style_name)
    return any(word in words_of_any_language("quotation_style_words") for word in words)


def in_symbol_font(text: str) -> str:
    """What the Symbol font shows for a text: its "m" is the μ of "5 μg"."""
    from mammoth.docx.dingbats import dingbats

    def shown(code: int) -> int:
        in_font = code - _PRIVATE_SYMBOLS if code > _PRIVATE_SYMBOLS else code
        return int(dingbats.get(("Symbol", in_font), code))

    return "".join(chr(shown(ord(character))) for character in text)


def join_code_lines(page: Element) -> None:
    """A word processor has a paragraph for each line of a listing."""
    for line in list(page.iter("pre")):
        above = line.getprevious()
        if above is not None and above.tag == "pre":
            line.tag = "div"
            above.append(line)


def read_part(container: Container, name: str) -> Element | None:
    """Programs write these files, so ill-formed XML is damage, and mending it would lose text."""
    data = container.read(name)
    if not data:
        return None
    root = parse_xml(data)
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise damaged(f"The document is damaged: {name} is not whole.", REPAIR_HINT) from error
    return root


def add_note(notes: Element, call: Element, kind: str) -> Element:
    """Make `call` a link to a new footnote or endnote at the end of `notes`, and return that."""
    note_id = f"note-{len(notes)}"
    call.tag = "a"
    call.attrib.update({"role": "doc-noteref", "href": f"#{note_id}"})
    return etree.SubElement(notes, "div", id=note_id, role=f"doc-{kind}")

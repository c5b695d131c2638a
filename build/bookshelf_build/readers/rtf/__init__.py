"""Rich Text Format. Its groups and control words are made into HTML, which is walked."""

import codecs
import re
from dataclasses import dataclass, field
from pathlib import Path

from lxml import etree

from ...document import Document, Metadata
from ...limits import MAX_MARKUP_DEPTH, Limits
from ..hidden_text import is_unreadable
from ..html import Page, walk
from ..html.formulas import UNREADABLE_FORMULA
from ..office import (
    BODY_LEVEL,
    TWIPS_PER_POINT,
    ParagraphStyle,
    add_note,
    in_symbol_font,
    join_code_lines,
)
from ..parsing import Element, text_of
from ..refusals import damaged, not_of_format, too_deep
from .story import Story

_TOKEN = re.compile(
    r"(?P<text>(?:[^\\{}]+|\\'[0-9a-fA-F]{2}|\\[\\{}])++)"
    r"|\\(?P<word>[a-zA-Z]+|.)(?P<number>(?<=[a-zA-Z])-?\d{1,10})?(?:(?<=\w) )?"
    r"|(?P<open>\{(?:\s*\\\*)?(?:\s*(?=\\(?P<destination>[a-zA-Z]+)))?)|.",
    re.DOTALL,
)
_BYTE = re.compile(r"\\'(..)|\\([\\{}])|[\r\n]")
_FONT = re.compile(r"\\f(\d{1,9})[^;]{0,200}?\\fcharset(\d{1,3})")
_SYMBOL_FONT = re.compile(r"\\f(\d{1,9})\\[^;]{0,200}?(?:[\d}]|\\[a-z]+ ) ?Symbol ?[;{]")
_RED_GREEN_BLUE = re.compile(r"\\red(\d{1,3})\s*\\green(\d{1,3})\s*\\blue(\d{1,3})")
_EQUATION = re.compile(r"[^}]{0,200}\\objclass Equation")
_CODE_PAGES = {
    77: "mac-roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253",
    162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251",
    222: "cp874", 238: "cp1250",
}  # fmt: skip
_CHARACTERS = {
    "tab": " ", "~": " ", "_": "-", "emspace": " ", "enspace": " ", "emdash": "—", "endash": "–",
    "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "bullet": "•",
    "nestcell": " ",
}  # fmt: skip
_NOT_TEXT = re.compile(
    r"\w+tbl|stylesheet|info|title|author|list\w+|pn\w*|fldinst|pict|nonshppict|objdata|sp|shprslt"
    r"|annotation|atn\w+|(?:header|footer)[lrf]?|xe|tc|nonesttables|footnote"
)
_OPTIONAL_TEXT = ("footnote", "shpinst", "shppict")  # groups that start with \* and are shown
_PARAGRAPH_WORDS = ("s", "outlinelevel", "li", "fi", "intbl", "cbpat")
_CHARACTER_WORDS = (
    "i b strike striked super sub up dn v deleted f fs cf cb chcbpat highlight".split()
)
_GROUND_WORDS = ("intbl", "cbpat", "cb", "chcbpat", "highlight")  # the text may not be on white
_TAGS = {
    "i": "i", "b": "b", "strike": "s", "striked": "s",
    "super": "sup", "up": "sup", "sub": "sub", "dn": "sub",
}  # fmt: skip


def read(path: Path, limits: Limits) -> Document:
    source = path.read_bytes().removeprefix(codecs.BOM_UTF8).decode("latin-1").lstrip()
    if not source.startswith(r"{\rtf"):
        raise not_of_format("RTF")
    parser = _Parser(source)
    page = parser.parse()
    crude = text_of(page)
    walked = walk([Page("", page)], read_file=parser.picture, pictures=limits.pictures)
    return walked.as_document("rtf", parser.metadata, crude, ["".join(parser.hidden)])


@dataclass
class _Group:
    """The state that a pair of braces saves and restores."""

    story: Story
    destination: str = ""  # the control word that it starts with
    settings: dict[str, int] = field(default_factory=dict)  # by control word


class _Parser:
    def __init__(self, source: str) -> None:
        self.metadata = Metadata()
        self.hidden: list[str] = []
        self._pictures: dict[str, str] = {}  # in hexadecimal, by the name in their <img>
        self._colours = _colours(source)
        self._source = source
        self._position = 0
        self._groups = [_Group(Story())]
        self._notes = etree.Element("div")
        self._style_names: dict[int, str] = {}
        self._fonts = {
            int(n): _CODE_PAGES.get(int(charset)) for n, charset in _FONT.findall(source)
        }
        self._symbol_fonts = set(map(int, _SYMBOL_FONT.findall(source)))
        self._first_half = ""  # of a rare character, which is written as two surrogates
        self._to_skip = 0  # characters that stand in for the last \u

    def parse(self) -> Element:
        while token := _TOKEN.match(self._source, self._position):
            self._position = token.end()
            if token["text"]:
                self._read_text(token["text"])
            elif token["word"]:
                self._read_word(token["word"], int(token["number"] or 1))
            elif token["open"]:
                self._open(token["destination"] or "", is_optional="*" in token["open"])
            elif len(self._groups) > 2:
                self._close()
            elif token[0] == "}":
                self._end_paragraph()
                page = self._groups[0].story.finish()
                page.append(self._notes)
                join_code_lines(page)
                return page
        raise damaged("The RTF file is truncated.")

    def picture(self, name: str) -> bytes | None:
        try:
            return bytes.fromhex(self._pictures.get(name, ""))
        except ValueError:
            return None

    def _open(self, destination: str, is_optional: bool) -> None:
        if len(self._groups) > MAX_MARKUP_DEPTH:
            raise too_deep()
        outer = self._groups[-1]
        group = _Group(outer.story, destination, outer.settings.copy())
        is_skipped = is_optional and destination not in _OPTIONAL_TEXT
        if destination == "footnote" and self._is_shown() and self._is_in_body():
            call = etree.SubElement(outer.story.paragraph, "a")
            group.story = Story(add_note(self._notes, call, "footnote"))
        elif destination in ("mmath", "object") and self._is_formula(destination):
            self._add_text(UNREADABLE_FORMULA)
            group.story = Story()
        elif destination == "shptxt":
            group.story = Story(etree.SubElement(outer.story.paragraph, "aside"))
        elif is_skipped or _NOT_TEXT.fullmatch(destination) or outer.destination == "stylesheet":
            group.story = Story()
        self._groups.append(group)
        self._to_skip = 0

    def _close(self) -> None:
        group, outer = self._groups.pop(), self._groups[-1]
        self._to_skip = 0
        if group.story is outer.story:
            return
        text = text_of(group.story.finish())
        if outer.destination == "stylesheet" and "s" in group.settings:
            self._style_names[group.settings["s"]] = text.rstrip(";").lower()
        elif group.destination in ("listtext", "pntext"):
            outer.story.list_label = text
        elif group.destination == "pict" and self._is_shown():
            name = f"picture-{len(self._pictures)}"
            self._pictures[name] = text
            etree.SubElement(outer.story.paragraph, "img", src=name)
        elif group.destination == "title":
            self.metadata.title = text
        elif group.destination == "author":
            self.metadata.authors = [text]

    def _read_word(self, word: str, number: int) -> None:
        story, settings = self._groups[-1].story, self._groups[-1].settings
        if word == "u":
            self._read_character(number)
        elif word in _CHARACTERS:
            self._add_text(_CHARACTERS[word])
        elif word in ("par", "sect", "page", "nestrow", "\n", "\r") and self._is_shown():
            self._end_paragraph()
        elif word == "line" and self._is_shown():
            etree.SubElement(story.paragraph, "br")
        elif word == "cell":
            settings["intbl"] = 1
            self._end_paragraph()
            story.end_cell()
        elif word == "row":
            story.end_row()
        elif word in ("pard", "plain"):
            for each in _PARAGRAPH_WORDS if word == "pard" else _CHARACTER_WORDS:
                settings.pop(each, None)
        elif word == "nosupersub":
            settings.update(super=0, sub=0)
        elif word in ("super", "sub"):
            settings.update({"super": 0, "sub": 0, word: number})
        elif word == "ftnalt" and story.root.get("role"):
            story.root.set("role", "doc-endnote")
        elif word == "bin":
            self._position += max(number, 0)
        elif word in (*_PARAGRAPH_WORDS, *_CHARACTER_WORDS, "uc", "ansicpg", "deff"):
            settings[word] = number

    def _end_paragraph(self) -> None:
        story, settings = self._groups[-1].story, self._groups[-1].settings
        level = settings.get("outlinelevel", BODY_LEVEL)
        name = self._style_names.get(settings.get("s", 0))
        indent = (settings.get("li", 0) + min(0, settings.get("fi", 0))) / TWIPS_PER_POINT
        outline_level = level + 1 if 0 <= level < BODY_LEVEL else None
        style = ParagraphStyle([name] if name else [], outline_level, indent)
        story.end_paragraph(style, bool(settings.get("intbl")))

    def _read_text(self, token: str) -> None:
        settings = self._groups[-1].settings
        raw = _BYTE.sub(lambda byte: chr(int(byte[1], 16)) if byte[1] else byte[2] or "", token)
        skipped, self._to_skip = self._to_skip, 0
        code_page = self._fonts.get(self._font()) or _codec(settings.get("ansicpg", 0))
        self._add_text(raw[skipped:].encode("latin-1").decode(code_page, "replace"))

    def _read_character(self, code: int) -> None:
        units, self._first_half = self._first_half + chr(code % 0x10000), ""
        if "\ud800" <= units[-1] <= "\udbff":
            self._first_half = units[-1]
        else:
            self._add_text(units.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
        self._to_skip = self._groups[-1].settings.get("uc", 1)

    def _add_text(self, text: str) -> None:
        group = self._groups[-1]
        if group.settings.get("v") or self._is_unreadable():
            if self._is_in_body():
                self.hidden.append(text)
        elif text and self._is_shown():
            tags = [tag for word, tag in _TAGS.items() if group.settings.get(word)]
            is_symbol = self._font() in self._symbol_fonts
            group.story.add_text(in_symbol_font(text) if is_symbol else text, tags)

    def _font(self) -> int:
        settings = self._groups[-1].settings
        return settings.get("f", settings.get("deff", 0))

    def _is_shown(self) -> bool:
        settings = self._groups[-1].settings
        return not (settings.get("v") or settings.get("deleted"))

    def _is_unreadable(self) -> bool:
        settings = self._groups[-1].settings
        is_on_paper = not any(map(settings.get, _GROUND_WORDS))
        colour = self._colours.get(settings.get("cf", 0), "") if is_on_paper else ""
        return self._is_in_body() and is_unreadable(colour, settings.get("fs", 0) / 2)

    def _is_formula(self, destination: str) -> bool:
        return destination == "mmath" or bool(_EQUATION.match(self._source, self._position))

    def _is_in_body(self) -> bool:
        return self._groups[-1].story is self._groups[0].story


def _colours(source: str) -> dict[int, str]:
    """The colour table, in hexadecimal."""
    table = source.partition(r"\colortbl")[2].partition("}")[0]
    entries = (_RED_GREEN_BLUE.search(entry) for entry in table.split(";"))
    return {
        number: "".join(f"{int(part):02x}" for part in entry.groups())
        for number, entry in enumerate(entries)
        if entry
    }


def _codec(code_page: int) -> str:
    try:
        return codecs.lookup(f"cp{code_page}").name
    except LookupError:
        return "cp1252"

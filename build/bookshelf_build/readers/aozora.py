"""The notation of Aozora Bunko, in which most free Japanese books are typed."""

import re
from contextlib import suppress

from ..document import Block, Document, Metadata
from .paragraph import collapsed
from .parsing import Element

_NOTE = re.compile(r"［＃(?:[^［］\n]|［[^［］\n]*］)*］")
_READING = re.compile(r"《[^《》\n]*》|｜")
_RARE_CHARACTER = re.compile(r"※［＃[^［］\n]*］")
_LEGEND = re.compile(r"^-{20,}\s+[【《［](?s:.{0,3000}?)^-{20,}", re.MULTILINE)
_HEADING = re.compile(r"［＃[^［］]*([大中小])見出し］")
_JIS_CODE = re.compile(r"(?<!\d)([12])-(\d\d?)-(\d\d?)(?![\d-])")
_CODE_POINT = re.compile(r"U\+([0-9A-Fa-f]{4,5})")
_LONGEST_HEADING = 60
_LONGEST_HEAD = 6  # lines: title, subtitle, author, translator


def is_aozora(text: str) -> bool:
    """Chinese has titles in the same brackets as these readings, so they alone prove nothing."""
    return "［＃" in text or ("《" in text and ("青空文庫" in text or "《》：ルビ" in text))


def read_text(text: str) -> Document:
    text = _RARE_CHARACTER.sub(lambda found: rare_character(found[0]), _LEGEND.sub("", text, 1))
    lines = _READING.sub("", text).strip().splitlines()
    blocks = []
    level = 0
    for line in lines:
        if heading := _HEADING.search(line):
            level = "大中小".index(heading[1]) + 1
        if words := collapsed(without_notes(line)):
            level = level if len(words) < _LONGEST_HEADING else 0  # some run on into their text
            blocks.append(Block(words, "heading" if level else "paragraph", level=level))
            level = 0
    return Document("txt", _metadata(lines), blocks, without_notes("\n".join(lines)))


def mend_page(root: Element) -> None:
    """Take the typists' notes out of a page, and keep its byline from starting a chapter."""
    for element in root.iter():
        element.text = element.text and without_notes(element.text)
        element.tail = element.tail and without_notes(element.tail)
        if element.get("class") in ("author", "translator", "subtitle"):
            element.tag = "p"


def without_notes(text: str) -> str:
    text = _RARE_CHARACTER.sub(lambda found: rare_character(found[0]), text)
    return _NOTE.sub("", text)


def rare_character(description: str) -> str:
    """The character that a note gives by its code in Unicode or JIS X 0213, else the sign ※."""
    if point := _CODE_POINT.search(description):
        character = chr(int(point[1], 16))
        return character if character.isprintable() else "※"
    if code := _JIS_CODE.search(description):
        plane, row, cell = map(int, code.groups())
        with suppress(ValueError):
            return (b"\x8f" * (plane - 1) + bytes([0xA0 + row, 0xA0 + cell])).decode("euc_jis_2004")
    return "※"


def _metadata(lines: list[str]) -> Metadata:
    """The title comes first, and the author last but for any translator, before an empty line."""
    head = [without_notes(line).strip() for line in lines[: _LONGEST_HEAD + 1]]
    if "" not in head[1:]:
        return Metadata(language="ja")
    title, *rest = head[: head.index("", 1)]
    authors = [line for line in rest if not line.endswith("訳")][-1:]
    return Metadata(title=title, authors=authors, language="ja")

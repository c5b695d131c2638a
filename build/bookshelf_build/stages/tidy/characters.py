"""One spelling for each character, and none that a reader cannot see."""

import re
import unicodedata

from ...document import Entry
from ...legacy import Block, without_empty
from ...text.markup import LINE_BREAK, escape_line_start, one_line

# The joiners and direction marks stay: some scripts are spelled with them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060-\u2064"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06\ufb13-\ufb17\ufb50-\ufdef\ufe70-\ufefc\u2f00-\u2fd5]")
_OTHER_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_INNER_SPACES = re.compile(r"(?<=\S)[^\S\n]{2,}(?=\S)")
_LONGEST_GAP = 120
_LONG_GAP = re.compile(rf"[^\S\n]{{{_LONGEST_GAP},}}")


def clean_characters(blocks: list[Block]) -> list[Block]:
    for block in blocks:
        if not _is_clean(block.text):
            block.text = _clean_block(block)
        if block.entries:
            block.entries = tuple(Entry(one_line(_clean(t)), depth) for t, depth in block.entries)
    return without_empty(blocks)


def _is_clean(text: str) -> bool:
    if "\n" in text:
        text = text.replace(LINE_BREAK, " ")
    plain = text.isprintable() and "  " not in text
    return plain and unicodedata.is_normalized("NFKC", text)


def _clean(text: str) -> str:
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _clean_block(block: Block) -> str:
    text = _LONG_GAP.sub(" " * _LONGEST_GAP, _clean(_OTHER_LINE_END.sub("\n", block.text)))
    if block.kind == "code":
        return "\n".join(line or " " for line in text.split("\n"))
    if text == block.text and "\n\n" not in text and text.count("  ") == text.count("  \n"):
        return text
    lines = [line for line in _INNER_SPACES.sub(" ", text).split("\n") if line.strip()]
    if block.kind in ("paragraph", "verse"):
        lines = [escape_line_start(line.lstrip()) for line in lines]
    return "\n".join(lines).strip()

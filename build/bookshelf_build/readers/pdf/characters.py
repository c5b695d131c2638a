"""Turn the characters that fonts give into the ones that a reader sees."""

import re
import unicodedata

from ..layout.model import Line
from .glyphs import BREAK_HYPHEN

# TeX draws the stroke of ≠ before the sign, and the bar of ↦ before an arrow.
_OVERLAID = re.compile("\u0338 ?(.)|↦ ?−?→")
_UNNAMED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff]")
_UNUSUAL = re.compile("[^ -_a-~‘’“”–—…à-öø-ÿА-я⁰¹²³⁴-⁹]")
_SELDOM_RIGHT = re.compile(
    "[\x00-\x1f\x7f-\xa0\xad\u2000-\u200b\u200e-\u2011\u2028-\u202f\u2e80-\u2fdf\ud800-\uf8ff"
    "\ufb00-\ufdcf\ufdf0-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufeff]"
)
_SPACES = re.compile("  +")
_SURROGATE = re.compile("[\ud800-\udfff]")


def readable(text: str, is_code: bool = False) -> str:
    """One line's text. A code that stands for nothing known stays, to be worked out later."""
    if _UNUSUAL.search(text):
        if _SURROGATE.search(text):
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if text.endswith(("\xad", BREAK_HYPHEN)):
            text = text[:-1] + "-"
        text = _OVERLAID.sub(lambda found: f"{found[1]}\u0338" if found[1] else "↦", text)
        if _SELDOM_RIGHT.search(text):
            text = _SELDOM_RIGHT.sub(lambda found: _meaning(found[0]), text)
        text = unicodedata.normalize("NFC", text).strip(" ")
    return _SPACES.sub(" ", text) if "  " in text and not is_code else text


def unnamed_characters(lines: list[Line]) -> set[str]:
    """The control codes and private characters that are left in the lines."""
    return set(_UNNAMED.findall(" ".join(line.text for line in lines)))


def _meaning(character: str) -> str:
    code, category = ord(character), unicodedata.category(character)
    if category[0] == "Z" or character == "\t":
        return " "
    if character in "\u2010\u2011":
        return "-"
    if category == "Cf" or 0xF8E5 <= code <= 0xF8FE:  # the latter are parts of tall brackets
        return ""
    if 0xF6D9 <= code <= 0xF6DB:  # as the Symbol font has them
        return "©®™"[code - 0xF6D9]
    if 0xF721 <= code <= 0xF7FF:  # Adobe's small capitals and old-style figures
        return chr(code - 0xF700)
    return unicodedata.normalize("NFKC", character)

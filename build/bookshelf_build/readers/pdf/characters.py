"""Turn the characters that fonts give into the ones that a reader sees."""

import re
import unicodedata

from ...text.markup import one_line
from .glyphs import BREAK_HYPHEN

_ACCENTS = {
    "´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "˜": "\u0303", "¯": "\u0304",
    "˘": "\u0306", "˙": "\u0307", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327",
    "˛": "\u0328",
}  # fmt: skip
# TeX draws an accent and then its letter. ` and ´ also serve as quotation marks.
_DETACHED_ACCENT = re.compile(
    r"(?P<first>[cCsS]) ?(?P<below>¸)"
    r"|(?P<accent>[ˆ¨˜¯˘˙˚˝ˇ¸˛]|(?<=[^\W\d])`(?=[aeiouıAEIOU])|(?<= )`(?=[aA] )|´(?![st]\b))"
    r"(?P<letter>[A-Za-zı])"
)
_SYMBOL_BULLET = re.compile("^[\uf000-\uf0ff\x88](?= )")
_UNUSUAL = re.compile("[^ -_a-~‘’“”–—…à-öø-ÿА-я⁰¹²³⁴-⁹]")
_SELDOM_RIGHT = re.compile(
    "[\x00-\x1f\x7f-\xa0\xad\u2000-\u200b\u200e-\u2011\u2028-\u202f\u2e80-\u2fdf\ud800-\uf8ff"
    "\ufb00-\ufdcf\ufdf0-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufeff]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def readable(text: str, is_code: bool = False) -> str:
    """One line's text. A character that stands for nothing known becomes U+FFFD."""
    if _UNUSUAL.search(text):
        if _SURROGATE.search(text):
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if text.endswith(("\xad", BREAK_HYPHEN)):
            text = text[:-1] + "-"
        if not is_code:
            text = _DETACHED_ACCENT.sub(_accented, text)
        if _SELDOM_RIGHT.search(text):
            text = _SYMBOL_BULLET.sub("•", text)
            text = _SELDOM_RIGHT.sub(lambda found: _meaning(found[0]), text)
        text = unicodedata.normalize("NFC", text).strip()
    return one_line(text) if "  " in text and not is_code else text


def _accented(found: re.Match[str]) -> str:
    letter = (found["letter"] or found["first"]).replace("ı", "i")
    composed = unicodedata.normalize("NFC", letter + _ACCENTS[found["accent"] or found["below"]])
    return composed if len(composed) == 1 else found[0]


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
    return "\ufffd" if category[0] == "C" else unicodedata.normalize("NFKC", character)

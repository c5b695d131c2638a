"""Encoding: were the book's bytes read as the characters that its author wrote?"""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from .finding import Fault, Finding

PIECE_CHARACTERS = 2000
MOST_PIECES = 150
LEAST_LETTERS = 60
LEAST_VARIETY = 10  # fewer different characters than this make a rule or a drawing, not a text

_SAVE_AGAIN = "Save the source as UTF-8 from a program that shows it rightly, or use another copy."
LOST_CHARACTERS = Fault(
    "lost-characters",
    0.02,
    100,
    "Some characters could not be decoded, and placeholders stand for them. " + _SAVE_AGAIN,
)
PRIVATE_CHARACTERS = Fault(
    "private-characters",
    0.25,
    100,
    "Some characters are control codes or a font's private symbols, which mean nothing outside "
    "it. Build from another copy or format of the book.",
)
DOUBLE_ENCODED = Fault(
    "double-encoded",
    0,
    50,
    "UTF-8 was read as an older encoding, which left “{example}” in the text. " + _SAVE_AGAIN,
)
WRONG_SCRIPT = Fault(
    "wrong-code-page",
    0,
    0.5,
    "The text was read in the wrong encoding, and looks like “{example}”. " + _SAVE_AGAIN,
)
WRONG_LETTERS = Fault(
    "wrong-letters",
    2,
    100,
    "Accents or quotation marks have become other characters, as in “{example}”. " + _SAVE_AGAIN,
)


class Script(NamedTuple):
    """In real text of any language, a script's `common` letters make at least `share` of it."""

    letters: str
    common: str
    share: float


_SCRIPTS = (
    Script("[\u0400-\u04ff]", "оеаинтсрвлі", 0.45),
    Script("[\u0370-\u03ff]", "αοειτνσςηυρ", 0.4),
    Script("[\u05d0-\u05ea]", "יוהלארתמבשע", 0.5),
    Script("[\u0621-\u064a\u0671-\u06d3]", "اليمونرتبهدی", 0.5),
    Script("[\u0e01-\u0e5b]", "านรอกเงมยลวั่้", 0.4),
    Script(
        "[\u3131-\u318e\uac00-\ud7a3]", "이다는의에을고하가지한로그서은를도기어나사아리있자", 0.15
    ),
    Script(
        "[\u3041-\u30ff\u3400-\u9fff\uff66-\uff9f]",
        "的一是不了在人有我他这這个個们們中来來上大为為和国國地到以说說时時要就出也可你"
        "之子曰而其者于於无無天下日月山水风風云花春生年文用行如此所自心相何见見知得"
        "のにはをたとてしいなでかがるっすンスルトー",
        0.06,
    ),
)
# No language is written in these alone: accented Latin letters, signs and box drawing.
_NO_SCRIPT = re.compile("[\x80-\u024f\u02c6-\u02dd\u2020-\u2030\u2122\u2202-\u2265\u2500-\u25ca]")
_CAPITALS_SWAPPED = re.compile(r"\b[а-я][А-Я]{2}")

_PLAIN_ASCII = bytes([9, 10, 13, *range(32, 127)])
_PRIVATE = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffe\uffff\U000f0000-\U0010ffff]")
_COMMON_IN_UTF8 = "’“—–…«\u00a0éèàáíóúñçãäöüßåøłčřşıоеаαοיוال的，。の이"
_CODE_PAGES = ("cp1252", "latin-1", "cp1250", "cp1251", "koi8-r", "cp866", "cp437", "mac-roman")
_ODD_IN_A_WORD = re.compile(
    r"[a-z](?:[À-ÖØ-Þ¡-©¬¯±-³¶¸¹»-¿‚„†‡ˆ‰‹˜™÷ⁿ≈?\u0391-\u06ff\u2500-\u25a0\u4e00-\u9fff][a-z]"
    r"|(?<=[ei])[\u0400-\u04ff]|(?<=n)ít\b(?<=[ods]nít)|ø[íá]|ý[þð]|鈥| ŕ )"
)
_QUESTION_MARKS = re.compile(r"\?\?\?+[ ,]+\?\?+|\?{12}")


def encoding(prose: str, sample: str) -> Finding:
    unusual = prose.encode(errors="replace").translate(None, _PLAIN_ASCII).decode()
    lost = ["\ufffd"] * unusual.count("\ufffd") + _QUESTION_MARKS.findall(sample)
    garbled, share = _garbled_pieces(prose) if len(unusual) >= LEAST_LETTERS else ("", 0.0)
    mostly_ascii = len(unusual) < len(prose) / 4

    finding = Finding()
    finding.count(DOUBLE_ENCODED, _double_encoded(prose, unusual), len(prose), least=2)
    finding.weigh(WRONG_SCRIPT, share, garbled[:30])
    finding.count(WRONG_LETTERS, _odd_words(sample) if mostly_ascii else [], len(sample))
    finding.count(LOST_CHARACTERS, lost, len(prose), least=1)
    finding.count(PRIVATE_CHARACTERS, _PRIVATE.findall(unusual), len(prose), least=1)
    return finding


def _odd_words(sample: str) -> list[str]:
    return [
        sample[max(0, found.start() - 8) : found.end() + 8]
        for found in _ODD_IN_A_WORD.finditer(sample)
    ]


def _double_encoded(prose: str, unusual: str) -> list[str]:
    present = set(unusual)
    suspects = [sign for sign in _misread_utf8() if present.issuperset(sign) and sign in unusual]
    return [sign for sign in suspects for _ in range(prose.count(sign))]


@cache
def _misread_utf8() -> list[str]:
    """What common characters turn into when their UTF-8 is read in an old code page."""
    signs = {
        character.encode().decode(code_page, "ignore")
        for character in _COMMON_IN_UTF8
        for code_page in _CODE_PAGES
    }
    # "В«" is a misread "«", but "В" and a no-break space is good Russian.
    return sorted(sign for sign in signs - {"В\u00a0"} if len(sign) > 1)


def _garbled_pieces(prose: str) -> tuple[str, float]:
    """The first piece of the text that is in no language, and the share of such pieces."""
    starts = range(0, len(prose), max(PIECE_CHARACTERS, len(prose) // MOST_PIECES))
    pieces = (prose[start : start + PIECE_CHARACTERS] for start in starts)
    garbled = [piece for piece in pieces if _is_garbled(piece)]
    if not garbled or len(garbled) == 1 < len(starts) / 10:
        return "", 0.0  # one odd piece in a long book is a table of letters or a list of names
    return garbled[0][len(garbled[0]) // 2 :], len(garbled) / len(starts)


def _is_garbled(piece: str) -> bool:
    beyond_ascii = len(piece) - len(piece.encode("ascii", "ignore"))
    if beyond_ascii < max(LEAST_LETTERS, 0.4 * len(piece)):
        return False
    if len(_CAPITALS_SWAPPED.findall(piece)) >= 3:
        return True
    counts = Counter(piece.lower())
    characters = "".join(counts)
    signs = _NO_SCRIPT.findall(characters)
    if len(signs) >= LEAST_VARIETY and sum(map(counts.__getitem__, signs)) > 0.2 * len(piece):
        return True
    for script in _SCRIPTS:
        letters = re.findall(script.letters, characters)
        total = sum(map(counts.__getitem__, letters))
        if total > beyond_ascii / 3 and len(letters) >= LEAST_VARIETY:
            return sum(map(counts.__getitem__, script.common)) < script.share * total
    return False

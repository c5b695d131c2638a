"""Encoding: were the book's bytes read as the characters that its author wrote?"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from .finding import Fault, Finding
from .prose import Prose, Sign

PIECE_CHARACTERS = 2000
LEAST_LETTERS = 60
LEAST_VARIETY = 10  # fewer different characters than this make a rule or a drawing, not a text
LEAST_SHARE_BEYOND_ASCII = 0.4  # of a piece that is in another script
MOST_SHARE_BEYOND_ASCII_IN_LATIN = 0.25
LEAST_SHARE_IN_ONE_SCRIPT = 1 / 3  # of what is beyond ASCII
MOST_SIGNS = 0.2  # of a piece, where they belong to no script
LEAST_SWAPPED_CAPITALS = 3
LONG_BOOK_PIECES = 10
LEAST_TO_MISS_ACCENTS = 5000  # characters

LOST_CHARACTERS = Fault(
    "lost-characters",
    0.2,
    100,
    "Characters could not be decoded, and placeholders stand for them: “{example}”.",
    "encoding",
    signs_on_page=1,
)
PRIVATE_CHARACTERS = Fault(
    "private-characters",
    0.25,
    100,
    "Control codes, or a font's private symbols, stand for characters near “{example}”.",
    signs_on_page=1,
)
DOUBLE_ENCODED = Fault(
    "double-encoded",
    0.02,
    50,
    "UTF-8 was read as an older encoding, which left “{example}” in the text.",
    "encoding",
    signs_on_page=2,
)
WRONG_SCRIPT = Fault(
    "wrong-code-page",
    0,
    0.5,
    "About {amount:.0%} of the text has the wrong letters, and looks like “{example}”.",
    "encoding",
)
WRONG_LETTERS = Fault(
    "wrong-letters",
    2,
    100,
    "Accents or quotation marks have become other characters, as in “{example}”.",
    "encoding",
)
LOST_ACCENTS = Fault(
    "lost-accents", 0, 2, "The text has none of the accented letters of its language ({example})."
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
    r"|(?<=[ei])[\u0400-\u04ff]|(?<=n)ít\b(?<=[ods]nít)|ø[íá]|ý[þð]|鈥)|^ŕ$"
)
# It has a question mark, or something beyond ASCII other than quotation marks and dashes.
_UNUSUAL_TOKEN = r"[!->@-~‘’“”—]*+.+"
_QUESTION_MARKS = re.compile(r"\?\?\?+[ ,]+\?\?+|\?{12}")


def encoding(finding: Finding) -> None:
    prose = finding.prose
    text = prose.text
    unusual = text.encode(errors="replace").translate(None, _PLAIN_ASCII).decode()
    present = set(unusual)
    misread = [each for each in _misread_utf8() if present.issuperset(each) and each in unusual]
    finding.count(DOUBLE_ENCODED, _occurrences(prose, misread))
    garbled, share = _garbled_pieces(text) if len(unusual) >= LEAST_LETTERS else ("", 0.0)
    finding.weigh(WRONG_SCRIPT, share, garbled)
    is_latin = len(unusual) < MOST_SHARE_BEYOND_ASCII_IN_LATIN * len(text)
    finding.count(WRONG_LETTERS, _odd_words(prose) if is_latin else [])
    placeholders = prose.matches(_QUESTION_MARKS) if "???" in text else []
    finding.count(LOST_CHARACTERS, _occurrences(prose, present & {"\ufffd"}) + placeholders)
    finding.count(PRIVATE_CHARACTERS, _occurrences(prose, filter(_PRIVATE.match, present)))
    accents = prose.language.text("accented_letters")
    lacks_accents = accents and len(text) > LEAST_TO_MISS_ACCENTS and present.isdisjoint(accents)
    finding.weigh(LOST_ACCENTS, 1 if lacks_accents else 0, accents)


def _occurrences(prose: Prose, strings: Iterable[str]) -> list[Sign]:
    pattern = "|".join(map(re.escape, strings))
    return prose.matches(re.compile(pattern)) if pattern else []


def _odd_words(prose: Prose) -> list[Sign]:
    odd = filter(_ODD_IN_A_WORD.search, prose.tokens_like(_UNUSUAL_TOKEN))
    return prose.signs_of(list(odd))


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


def _garbled_pieces(text: str) -> tuple[str, float]:
    """The first piece of the text that is in no language, and the share of such pieces."""
    starts = range(0, len(text), PIECE_CHARACTERS)
    pieces = (text[start : start + PIECE_CHARACTERS] for start in starts)
    garbled = [piece for piece in pieces if _is_garbled(piece)]
    if not garbled or len(garbled) == 1 < len(starts) / LONG_BOOK_PIECES:
        return "", 0.0  # one odd piece in a long book is a table of letters or a list of names
    return garbled[0][len(garbled[0]) // 2 :], len(garbled) / len(starts)


def _is_garbled(piece: str) -> bool:
    beyond_ascii = len(piece) - len(piece.encode("ascii", "ignore"))
    if beyond_ascii < max(LEAST_LETTERS, LEAST_SHARE_BEYOND_ASCII * len(piece)):
        return False
    if len(_CAPITALS_SWAPPED.findall(piece)) >= LEAST_SWAPPED_CAPITALS:
        return True
    counts = Counter(piece.lower())
    characters = "".join(counts)
    signs = _NO_SCRIPT.findall(characters)
    sign_share = sum(map(counts.__getitem__, signs)) / len(piece)
    if len(signs) >= LEAST_VARIETY and sign_share > MOST_SIGNS:
        return True
    for script in _SCRIPTS:
        letters = re.findall(script.letters, characters)
        total = sum(map(counts.__getitem__, letters))
        if total > LEAST_SHARE_IN_ONE_SCRIPT * beyond_ascii and len(letters) >= LEAST_VARIETY:
            return sum(map(counts.__getitem__, script.common)) < script.share * total
    return False

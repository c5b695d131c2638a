"""Name the characters of symbol fonts and older TeX fonts, which PDFium knows only by their codes.

Each table lists a font's characters by code. NOTHING stands for a part of a tall sign.
"""

import re
from functools import lru_cache

NOTHING = "\u200b"  # a space of no width, which keeps the indexes of the other characters
UNKNOWN = "\ufffd"

_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_TEX_SYMBOLS = (
    "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥"
    f"ℵ{_CAPITALS}∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{{}}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠"
)
_TEX_ITALIC = (
    "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁↪↩▷◁0123456789.,</>⋆"
    f"∂{_CAPITALS}♭♮♯⌣⌢ℓ{_CAPITALS.lower()}ıȷ℘→⁀"
)
_TEX_EXTENSION = (
    "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\()[]~~~~~~~~{}~~~~~~⟨⟩⊔⊔∮∮⊙⊙⊕⊕⊗⊗"
    "∑∏∫∪∩⊎∧∨∑∏∫∪∩⊎∧∨∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√~~‖↑↓~~~~⇑⇓"
).replace("~", NOTHING)
_AMS_SYMBOLS = (
    "⊡⊞⊠□■▪◊⧫↻↺⇌⇋⊟⊩⊪⊨↠↞⇇⇉⇈⇊↾⇂↿⇃↣↢⇆⇄↰↱⇝↭↫↬≗≿≳⪆⊸∴∵≑≜≾≲⪅⪕⪖⋞⋟≼⩽≦≶‵~≓≒≽⩾≧≷"
    "⊏⊐⊳⊲⊵⊴★≬▼▶◀⇢⇠△▲▽≖⋚⋛⪋⪌¥⇛⇚✓⊻⊼⩞∠∡∢∝⌣⌢⋐⋑⋓⋒⋏⋎⋋⋌⫅⫆≏≎⋘⋙⌜⌝®Ⓢ⋔∔∽⋍⌞⌟✠∁⊺⊚⊛⊝"
).replace("~", NOTHING)
_AMS_NEGATIONS = f"≨≩≰≱≮≯⊀⊁≨≩≰≱⪇⪈⋠⋡⋨⋩⋦⋧≰≱⪵⪶⪹⪺⪉⪊≁≇╱╲⊊⊋⊈⊉⫋⫌⫋⫌⊊⊋⊈⊉∦∤∤∦⊬⊮⊭⊯⋭⋬⋪⋫↚↛⇍⇏⇎↮⋇∅∄{_CAPITALS}ˆˆ˜˜"
_TX_SYMBOLS = "".join({27: "≅", 44: "≠", 60: "∉", 66: "≔"}.get(code, UNKNOWN) for code in range(67))
_ADOBE_SYMBOL = (
    "~" * 32
    + " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    + "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
    + "~" * 33
    + "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…~~↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
    + "~" * 11
    + "⟩∫"
    + "~" * 13
).replace("~", NOTHING)
_TABLES = (
    (re.compile(rb"CMEX|MathExtension|[tp]xex|Kp-.*Ex-"), _TEX_EXTENSION),
    (re.compile(rb"CMMI|MathItalic|[tp]xmi\b"), _TEX_ITALIC),
    (re.compile(rb"CMB?SY|MathSymbols|[tp]xsys?$|Kp-.*Sy-"), _TEX_SYMBOLS),
    (re.compile(rb"MSAM|[tp]xsya|Kp-.*Sya"), _AMS_SYMBOLS),
    (re.compile(rb"MSBM|[tp]xsyb|Kp-.*Syb"), _AMS_NEGATIONS),
    (re.compile(rb"[tp]xsyc|Kp-.*Syc"), _TX_SYMBOLS),
    (re.compile(rb"XY[A-Z]{4}|LINEW?10|LCIRCLE"), NOTHING * 128),  # these draw arrows and curves
)
# A typesetting system of journals keeps these signs where Latin-1 has letters, and says so wrongly.
_MISNAMING_FONT = re.compile(rb"AdvP4C4E74|AdvMacMthSy")
_MISNAMED = {"¼": "=", "þ": "+", "ð": "(", "Þ": ")", "½": "["}
_MATH_FONT = re.compile(rb"Math|MT(?:SY|MI|EX)|Symbol|Kp-.*M-|[tp]xsy|rsfs|EUFM")
_ORNAMENT_FONT = re.compile(rb"dings|Dingbats|Awesome|Icons|Ornaments|Glyphicons", re.IGNORECASE)
_WINDOWS_SYMBOLS = range(0xF020, 0xF100)  # where Windows puts the codes of a symbol font
# TeX's two text encodings keep their ligatures in different places.
_BESIDE_LETTERS = dict(
    zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f\x10\x11\x15\x16", "ﬀﬁﬂﬃﬄﬀﬁﬂﬃﬄ“”–—", strict=True)
)
_WORDY = re.compile(r"[A-Za-z]{2}|\d[\x11\x15]|[a-z]\W[a-z]")
_WORDY_REACH = 3  # characters


@lru_cache(maxsize=1024)
def is_math_font(font: bytes) -> bool:
    return bool(_table_of(font) or _MATH_FONT.search(font) or _MISNAMING_FONT.search(font))


def symbol_of(character: str, font: bytes, is_unmapped: bool) -> str | None:
    """What a symbol font draws for this character. None if there is no reason to change it."""
    code = ord(character)
    if _ORNAMENT_FONT.search(font):
        return "•" if is_unmapped or not character.isprintable() else None
    if code in _WINDOWS_SYMBOLS and b"Symbol" in font:
        return _ADOBE_SYMBOL[code & 0xFF]
    if character in _MISNAMED and _MISNAMING_FONT.search(font):
        return _MISNAMED[character]
    table = _table_of(font)
    if table and character in ("\0", UNKNOWN):  # PDFium reports no error for the code 0
        return table[0]
    if not (is_unmapped and is_math_font(font)):
        return None
    if code < len(table):
        return table[code]
    return UNKNOWN if character.isprintable() and character not in _CAPITALS else None


def tex_ligature_at(text: str, index: int) -> str | None:
    """The ligature, dash or quotation mark that a control code among words stands for."""
    is_among_words = _WORDY.search(text, max(index - _WORDY_REACH, 0), index + _WORDY_REACH + 1)
    return _BESIDE_LETTERS.get(text[index]) if is_among_words else None


@lru_cache(maxsize=1024)
def _table_of(font: bytes) -> str:
    return next((table for family, table in _TABLES if family.search(font)), "")

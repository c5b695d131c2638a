"""Name the characters of older TeX fonts, which PDFium knows only by their codes."""

import re
from collections.abc import Callable

_CODE = re.compile("[\x00-\x08\x0b-\x1f](?<!\r(?=\n))")
_MATH_FONTS = (
    (re.compile(rb"CMEX|Extension"), "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\"),
    (re.compile(rb"CMMI|MathItalic"), "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχ"),
    (re.compile(rb"CMB?SY|MathSymbols"), "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻"),
)
# TeX's two text encodings keep their ligatures in different places.
_BESIDE_LETTERS = dict(
    zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f\x10\x11\x15\x16", "ﬀﬁﬂﬃﬄﬀﬁﬂﬃﬄ“”–—", strict=True)
)
_WORDY = re.compile(r"[A-Za-z]{2}|\d[\x11\x15]|[a-z]\W[a-z]")


def with_codes_named(text: str, font_at: Callable[[int], bytes]) -> str:
    """Each character keeps its index."""

    def name(code: re.Match[str]) -> str:
        index, font = code.start(), font_at(code.start())
        for family, characters in _MATH_FONTS:
            if family.search(font):
                return characters[ord(code[0])]
        is_among_words = _WORDY.search(text, max(index - 3, 0), index + 4)
        return _BESIDE_LETTERS.get(code[0], code[0]) if is_among_words else code[0]

    return _CODE.sub(name, text)

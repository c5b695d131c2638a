"""Name a font's characters by the glyph names that its encoding gives, where PDFium knows none."""

import re
from contextlib import suppress
from typing import Any

import pypdf

from .symbol_fonts import NOTHING

# TeX's names, which are not in Adobe's list.
_SIGNS = dict(
    pair.split(":")
    for pair in """
    parenleft:( parenright:) bracketleft:[ bracketright:] braceleft:{ braceright:} slash:/
    angbracketleft:⟨ angbracketright:⟩ floorleft:⌊ floorright:⌋ ceilingleft:⌈ ceilingright:⌉
    summation:∑ product:∏ integral:∫ contintegral:∮ union:∪ intersection:∩ radical:√ hat:ˆ tilde:˜
    prime:′ negationslash:\u0338 mapsto:↦ circlecopyrt:◯ bardbl:‖ vextendsingle:| vextenddouble:‖
    lessmuch:≪ greatermuch:≫ similarequal:≃ lessorequalslant:⩽ greaterorequalslant:⩾
    lessorsimilar:≲ greaterorsimilar:≳ precedesequal:⪯ followsequal:⪰ follows:≻ minusplus:∓
    owner:∋ subsetnoteql:⊊ notsubseteql:⊈ circledot:⊙ circleminus:⊖ diamondmath:⋄ star:⋆ check:✓
    triangle:△ triangleinv:▽ triangleleft:◁ triangleright:▷ square:□ squaresolid:■ latticetop:⊤
    turnstileleft:⊢ turnstileright:⊣ intercal:⊺ lscript:ℓ planckover2pi:ℏ planckover2pi1:ℏ
    epsilon1:ϵ theta1:ϑ phi1:φ pi1:ϖ rho1:ϱ sigma1:ς
    Gamma1:Γ Delta1:Δ Theta1:Θ Lambda1:Λ Xi1:Ξ Pi1:Π Sigma1:Σ Phi1:Φ Psi1:Ψ Omega1:Ω
    """.split()
)
_SIZE_OF_SIGN = re.compile("(?:[bB]igg?|display|text|wide[r]?|widest)$")
_PART_OF_SIGN = re.compile("(?:paren|bracket|brace|radical)(?:left|right|hti)?\\w*(?:tp|bt|ex|mid)")
_LIGATURES = {"f_f": "ﬀ", "f_i": "ﬁ", "f_l": "ﬂ", "f_f_i": "ﬃ", "f_f_l": "ﬄ"}


class GlyphNames:
    def __init__(self, reader: pypdf.PdfReader | None) -> None:
        self._reader = reader
        self._encodings: dict[tuple[int, bytes], dict[int, str]] = {}
        self._read_sheets: set[int] = set()

    def sign(self, sheet: int, font: bytes, code: int) -> str | None:
        if self._reader and sheet not in self._read_sheets:
            self._read_sheets.add(sheet)
            # pypdf raises errors of every kind on flaws that do not keep PDFium from the text.
            with suppress(Exception):
                resources: Any = self._reader.pages[sheet]["/Resources"]
                for each in (link.get_object() for link in resources["/Font"].values()):
                    name = str(each.get("/BaseFont", "")).lstrip("/").encode()
                    self._encodings[sheet, name.rpartition(b"+")[2]] = _differences(each)
        glyph = self._encodings.get((sheet, font.rpartition(b"+")[2]), {}).get(code)
        return sign_named(glyph) if glyph else None


def sign_named(glyph: str) -> str | None:
    if _PART_OF_SIGN.fullmatch(glyph):
        return NOTHING
    return _LIGATURES.get(glyph) or _SIGNS.get(_SIZE_OF_SIGN.sub("", glyph))


def _differences(font: Any) -> dict[int, str]:
    """The array holds a code, and then the names of the glyphs from that code on."""
    encoding = font["/Encoding"] if "/Encoding" in font else None  # noqa: SIM401 (get keeps links)
    names, code = {}, 0
    if isinstance(encoding, dict) and "/Differences" in encoding:
        for item in encoding["/Differences"]:
            if isinstance(item, int):
                code = item
            else:
                names[code], code = str(item).lstrip("/"), code + 1
    return names

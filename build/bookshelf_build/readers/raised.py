"""Text that is set above or below the line, and must not run into what stands before it."""

import re

# A power, or the numbers of some notes or references.
_NUMBERS = re.compile(r"\s*[-−–+]?\d+(?:[-–,] ?\d+)*\s*")
# Raised letters are mostly endings, as in 3rd or Mr, but a variable after a number is a power.
_POWER = re.compile(r"[ijkmnxyz]|[-−–]?\d+\.\d+")
_EXPRESSION = re.compile(r"[-−–][a-z]|\d*[a-z](?: ?[-−–+/] ?\w{1,3})+")
_FRACTION = re.compile(r"[-−–]?\d+/\d+")
_SUPERSCRIPTS = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FRACTION_BARS = ("/", "⁄")


def raised_text(before: str, text: str) -> str:
    """Raised text as it is stored after the character `before`: `²`, `^n` or `^(n+1)`."""
    if before.isdigit() and _POWER.fullmatch(text):
        return f"^{text}"
    if _EXPRESSION.fullmatch(text) or (before.isdigit() and _FRACTION.fullmatch(text)):
        return f"^({text})"
    return text.translate(_SUPERSCRIPTS) if _NUMBERS.fullmatch(text) else text


def lowered_text(before: str, text: str) -> str:
    """The digits of `10₂` and `¹/₂` stay low. `H2O` is plain, as people type it to search."""
    follows_number = before.isdigit() or before in _FRACTION_BARS
    return text.translate(_SUBSCRIPTS) if follows_number and text.isdecimal() else text

"""Text that is set above the line."""

import re

_NUMBER = re.compile(r"\s*[-−+]?\d+\s*")
# Raised letters are mostly endings, as in 3rd or Mr, but a variable after a number is a power.
_VARIABLE = re.compile("[ijkmnxyz]")
_EXPRESSION = re.compile(r"[-−][a-z]|\d*[a-z](?: ?[-−+/] ?\w{1,3})+")
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def raised_digits(text: str) -> str:
    """A number in superscript characters, so that 10² does not become 102. Other text stays."""
    return text.translate(_SUPERSCRIPTS) if _NUMBER.fullmatch(text) else text


def raised_text(before: str, text: str) -> str:
    """Raised text as it is stored after the character `before`: `²`, `^n` or `^(n+1)`."""
    if before.isdigit() and _VARIABLE.fullmatch(text):
        return f"^{text}"
    return f"^({text})" if _EXPRESSION.fullmatch(text) else raised_digits(text)

"""Text that is set above the line."""

import re

_NUMBER = re.compile(r"\s*[-−+]?\d+\s*")
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def raised_digits(text: str) -> str:
    """A number in superscript characters, so that 10² does not become 102. Other text stays."""
    return text.translate(_SUPERSCRIPTS) if _NUMBER.fullmatch(text) else text

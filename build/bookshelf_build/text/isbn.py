"""One spelling for an ISBN, so that its 10- and 13-digit forms compare equal."""

import re

_ISBN = re.compile(r"(?:URN:)?(?:ISBN(?:1[03](?=:))?:?)?(97[89]\d{10}|\d{9}[\dX])", re.ASCII)


def isbn13(text: str) -> str | None:
    """The 13 digits of an ISBN, however it is typed. None if the text is not a valid ISBN."""
    found = _ISBN.fullmatch(re.sub(r"[\s\-‐‑–]", "", text).upper())
    if not found:
        return None
    code = found[1]
    if len(code) == 13:
        return code if _with_check_digit(code[:12]) == code else None
    values = [10 if digit == "X" else int(digit) for digit in code]
    valid = sum(value * (10 - place) for place, value in enumerate(values)) % 11 == 0
    return _with_check_digit("978" + code[:9]) if valid else None


def _with_check_digit(digits: str) -> str:
    total = sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits))
    return f"{digits}{-total % 10}"

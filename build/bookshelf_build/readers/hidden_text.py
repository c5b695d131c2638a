"""Text that a reader cannot see, and the warning that it was left out."""

import re
from collections.abc import Iterable

from ..document import Notice

_WHITE = re.compile("#?(?:f[0-9a-f]){3}", re.IGNORECASE)
_LARGEST_UNREADABLE_TYPE = 1.5  # points


def hidden_text_notices(texts: Iterable[str]) -> list[Notice]:
    """It does not repeat the text, which may be written to instruct an assistant."""
    words = sum(any(map(str.isalpha, word)) for text in texts for word in text.split())
    if not words:
        return []
    amount = "1 word" if words == 1 else f"{words:,} words"
    message = (
        f"Text that a reader cannot see was left out ({amount}). "
        "If it belongs to the book, build from a copy that shows it."
    )
    return [Notice("hidden-text", message)]


def is_unreadable(colour: str, points: float | None) -> bool:
    """Whether a word processor's text is white or tiny.

    `colour` is in hexadecimal, and empty where the text may be on anything but bare paper.
    """
    is_tiny = points is not None and 0 < points <= _LARGEST_UNREADABLE_TYPE
    return is_tiny or bool(_WHITE.fullmatch(colour))

"""Tell the captions of figures and tables by their labels."""

import re
from typing import Literal

from ...language import words_of_any_language


def _any_of(key: str) -> str:
    return "|".join(map(re.escape, sorted(words_of_any_language(key), key=len, reverse=True)))


_LABEL = re.compile(
    rf"(?i:(?P<figure>{_any_of('figure_caption_words')})|{_any_of('table_caption_words')})"
    r" ?(?:[A-Z][.-]?)?(?:\d+(?:[.–-]\d+)*[a-z]?|[IVX]+)"
    r"(?:[.:：]?$|[.:：] | [-–—|(A-ZА-Я\u3040-\ud7a3])"
)


def caption_kind(text: str) -> Literal["figure", "table"] | None:
    """What a line such as "Figure 3. The weir" is the caption of."""
    found = _LABEL.match(text)
    return ("figure" if found["figure"] else "table") if found else None

"""A second reading of markup, by patterns alone, against which the walker's text is measured."""

import html
import re

_UNSEEN = "head|script|style|nav|rt|rp|del|m:annotation|annotation-xml|binary|stylesheet"
_MARKUP = re.compile(
    r"<(?:[/pi][^<>]*+>|b>|(?:a |br|div|span)[^<>]*+>"  # the commonest tags, for speed
    r"|!--.*?(?:-->|\Z)"
    rf"|({_UNSEEN}|{_UNSEEN.upper()}|annotation(?= encoding))"
    r"(?:\s[^<>]*)?(?<!/)>.*?(?:</\1\s*>|(?=<body|<BODY)|\Z)"
    r"|[A-Za-z!?][^<>]*+>)",
    re.DOTALL,
)


def crude_text(markup: str) -> str:
    return html.unescape(_MARKUP.sub(" ", markup))

"""A second reading of markup, by patterns alone, against which the walker's text is measured."""

import html
import re

_UNSEEN = re.compile(
    r"<(?:!--.*?(?:-->|\Z)"
    r"|((?:\w+:)?(?:head|script|style|nav|rt|rp|annotation|annotation-xml|binary|stylesheet))"
    r"(?:\s[^<>]*)?(?<!/)>.*?(?:</\1\s*>|(?=<body)|\Z))",
    re.DOTALL | re.IGNORECASE,
)
_INLINE_TAG = re.compile(
    r"</?(?:[abiu]|span|em|strong|abbr|small|big|font|ins|sub|ruby|rb|wbr|emphasis)\b[^<>]*>",
    re.IGNORECASE,
)
_TAG = re.compile(r"<[A-Za-z/!?][^<>]*>")


def crude_text(markup: str) -> str:
    return html.unescape(_TAG.sub(" ", _INLINE_TAG.sub("", _UNSEEN.sub("", markup))))

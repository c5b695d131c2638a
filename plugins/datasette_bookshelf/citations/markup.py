"""Write the italics of a citation as Markdown or HTML, or leave them out."""

import html
import re
from typing import Literal, get_args

Markup = Literal["text", "markdown", "html"]
MARKUPS: tuple[Markup, ...] = get_args(Markup)
# The processor's output has this where italics start and where they end.
ITALICS = "\N{START OF TEXT}"

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>]|&(?=\w+;)")


def marked_up(citation: str, markup: Markup) -> str:
    parts = citation.split(ITALICS)
    if markup == "markdown":
        return "*".join(_MARKDOWN_SYNTAX.sub(r"\\\g<0>", part) for part in parts)
    if markup == "html":
        parts = [html.escape(part, quote=False) for part in parts]
        parts[1::2] = [f"<i>{part}</i>" for part in parts[1::2]]
    return "".join(parts)

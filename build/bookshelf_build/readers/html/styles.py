"""The little of CSS that changes what a reader sees: hidden text, lines and emphasis."""

import re
from collections.abc import Iterator
from functools import lru_cache

Look = dict[str, str]  # property -> value

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|@(?:charset|import|namespace)[^;{]*;", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_DECLARATION = re.compile(
    r"(?<![\w-])(display|visibility|font-style|font-weight)\s*:\s*([\w-]+)", re.IGNORECASE
)
_SUBJECT = re.compile(r"(?:^|[\s>+~])([\w-]*)([.#][\w-]+)$")
_SHOWN = {"display": "revert", "visibility": "visible"}


def declarations(style: str) -> Look:
    return {name.lower(): value.lower() for name, value in _DECLARATION.findall(style)}


@lru_cache(maxsize=16)
def read_rules(css: str) -> dict[str, Look]:
    """The look of each `.class`, `tag.class` and `#id` that a style sheet names.

    A rule that depends on the medium or on ancestors may not apply, so it never hides text.
    """
    rules: dict[str, Look] = {}
    for selectors, body, conditional in _rule_sets(css):
        look = declarations(body)
        for selector in map(str.strip, selectors.split(",")) if look else ():
            subject = _SUBJECT.search(selector[-200:])
            if subject is None:
                continue
            certain = not conditional and subject[0] == selector
            kept = look if certain else _without_hiding(look)
            rules.setdefault(subject[1].lower() + subject[2], {}).update(kept)
    return rules


def is_hidden(look: Look) -> bool:
    return look.get("display") == "none" or look.get("visibility") == "hidden"


def _without_hiding(look: Look) -> Look:
    return {name: look[name] for name in _SHOWN if look.get(name, "none") not in ("none", "hidden")}


def _rule_sets(css: str) -> Iterator[tuple[str, str, bool]]:
    """Each rule's selectors and declarations, and whether it is inside an at-rule."""
    preludes: list[str] = []
    pieces = _BRACE.split(_COMMENT.sub("", css))
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            preludes.append(text)
        elif preludes:
            yield preludes.pop(), text, bool(preludes)

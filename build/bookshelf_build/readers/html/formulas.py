"""Write MathML on one line, as it would be typed: `x^2`, `(a+b)/c`."""

import re
from functools import reduce

from ...text.markup import one_line
from ..parsing import Element, local_name

_JOINERS = {"msup": "^", "msub": "_", "mfrac": "/", "mtable": "; ", "mtr": " ", "mfenced": ", "}
_RELATIONS = ("=", "<", ">", "≤", "≥")
_FRACTION = re.compile(r"\d+/")


def formula_text(element: Element) -> str:
    name = local_name(element).rpartition("-")[2]
    if name in ("annotation", "xml"):
        return ""
    parts = [formula_text(child) for child in element]
    if not parts:
        text = one_line(element.text or "")
        return f" {text} " if name == "mtext" or text in _RELATIONS else text
    if name in ("msup", "msub", "mfrac", "msubsup"):
        parts = [part if part.isalnum() or len(part) < 2 else f"({part})" for part in parts]
    if name in ("msup", "msub"):
        parts = [part for part in parts if part.strip()]
    if name == "msubsup":
        return "_".join(parts[:2]) + "^" + "".join(parts[2:])
    if name == "mroot":
        return f"({parts[0]})^(1/{''.join(parts[1:])})"
    text = _JOINERS[name].join(parts) if name in _JOINERS else reduce(_side_by_side, parts)
    if name == "mfenced":
        return f"{element.get('open', '(')}{text}{element.get('close', ')')}"
    return f"√({text})" if name == "msqrt" else text


def spaced_from(before: str, formula: str) -> str:
    """The formula, with a space before it where 1 and 1/2 would otherwise become 11/2."""
    return f" {formula}" if before[-1:].isdigit() and _FRACTION.match(formula) else formula


def _side_by_side(before: str, after: str) -> str:
    return before + spaced_from(before, after)

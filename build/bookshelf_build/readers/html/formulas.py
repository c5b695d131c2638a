"""Write MathML on one line, as it would be typed: `x^2`, `(a+b)/c`."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile

from ...text.markup import one_line
from ..parsing import Element, local_name

UNREADABLE_FORMULA = "[formula]"

# What stands before each child but the first.
_OPERATORS = {
    "msup": "^", "msub": "_", "msubsup": "_^", "mfrac": "/",
    "mover": "^", "munder": "_", "munderover": "_^",
}  # fmt: skip
_SEPARATORS = {"mtable": "; ", "mtr": " ", "mlabeledtr": " ", "mfenced": ", "}
_ACCENTS = dict(
    zip("^ˆ~˜¯‾˙¨→", "\u0302\u0302\u0303\u0303\u0304\u0304\u0307\u0308\u20d7", strict=True)
)
_UNSEEN = ("annotation", "xml", "mphantom")
_NOT_TYPABLE = ("{*}apply", "{*}mmultiscripts", "{*}mstack", "{*}mlongdiv")
_FUNCTION_APPLICATION = "\u2061"  # the invisible operator in "sin x"
_RELATIONS = ("=", "<", ">", "≤", "≥")
_ONE_TERM = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|.?|\([^()]*\)")
_FRACTION = re.compile(r"\d+/")
_FORMULA_CLASS = re.compile(
    r"(?<![a-z])(?:math|equation|formula|latex|tex)(?![a-z])", re.IGNORECASE
)
_MATH = ("{*}math", "m-math", "mml-math")


def readable_formula(math: Element) -> str:
    """The formula on one line; failing that, the text or TeX given with it; else a marker."""
    is_typable = next(math.iter(*_NOT_TYPABLE), None) is None
    text = formula_text(math) if is_typable else ""
    given = math.get("alttext") or math.findtext(".//{*}annotation") or ""
    is_empty = is_typable and not math.get("altimg")
    return text or one_line(given) or ("" if is_empty else UNREADABLE_FORMULA)


def pictured_formula(image: Element) -> str | None:
    """What to store for an image that is classed as a formula."""
    around = (image, *image.xpath("parent::*[not(normalize-space())]"))
    if not any(_FORMULA_CLASS.search(element.get("class", "")) for element in around):
        return None
    return one_line(image.get("alt", "")) or UNREADABLE_FORMULA


def formula_text(element: Element) -> str:
    name = _name(element)
    if name in _UNSEEN:
        return ""
    if not len(element):
        text = one_line(element.text or "").replace(_FUNCTION_APPLICATION, " ")
        return f" {text} " if name in ("mtext", "mspace") or text in _RELATIONS else text
    parts = [formula_text(child) for child in element]
    accent = _ACCENTS.get(parts[-1], parts[-1])
    if name == "mover" and len(parts[0]) == len(accent) == 1 and unicodedata.combining(accent):
        return parts[0] + accent
    if name == "mfrac" and element.get("linethickness", "").rstrip("ptxem") == "0":
        return "; ".join(parts)  # a binomial coefficient, whose brackets stand around it
    if name in _OPERATORS:
        scripts = zip(_OPERATORS[name], parts[1:], strict=False)
        return _term(parts[0]) + "".join(
            sign + _term(part) for sign, part in scripts if part.strip()
        )
    if name == "mroot":
        return f"({parts[0]})^(1/{''.join(parts[1:])})"
    text = _SEPARATORS[name].join(parts) if name in _SEPARATORS else _side_by_side(element, parts)
    if name == "mfenced":
        return f"{element.get('open', '(')}{text}{element.get('close', ')')}"
    return f"√({text})" if name == "msqrt" else text


def spaced_from(before: str, formula: str) -> str:
    """The formula, with a space before it where 1 and 1/2 would otherwise become 11/2."""
    return f" {formula}" if before[-1:].isdigit() and _FRACTION.match(formula) else formula


def keep_one_of_each_formula(root: Element) -> None:
    """KaTeX, MathJax and others give MathML out of sight, beside a copy that is for the eye."""
    for math in list(root.iter(*_MATH)):
        holders = [math, *takewhile(_holds_one_element, math.iterancestors())]
        copy = next((each for each in _neighbours(holders[-1]) if _is_copy(each)), None)
        if copy is not None:
            copy.clear(keep_tail=True)
            for element in (copy, *holders[1:]):
                element.tag = "span"
                element.attrib.clear()


def _holds_one_element(element: Element) -> bool:
    has_text = (element.text or "").strip() or (element[0].tail or "").strip()
    return len(element) == 1 and not has_text and local_name(element) != "p"


def _neighbours(element: Element) -> Iterator[Element]:
    """The siblings that no text parts it from."""
    before, after = element.getprevious(), element.getnext()
    if after is not None and not (element.tail or "").strip():
        yield after
    if before is not None and not (before.tail or "").strip():
        yield before


def _is_copy(element: Element) -> bool:
    is_picture = local_name(element) == "img" and pictured_formula(element) is not None
    return is_picture or _name(element) == "default" or element.get("aria-hidden") == "true"


def _name(element: Element) -> str:
    return local_name(element).rpartition("-")[2]


def _term(part: str) -> str:
    part = part.strip()
    return part if _ONE_TERM.fullmatch(part) else f"({part})"


def _side_by_side(row: Element, parts: list[str]) -> str:
    """A space keeps what follows an exponent or a denominator from seeming part of it."""
    text = parts[0]
    for before, part in zip(row, parts[1:], strict=False):
        follows_script = part[:1].isalnum() and _name(before) in _OPERATORS
        text += f" {part}" if follows_script else spaced_from(text, part)
    return text

"""Word's equations, renamed as MathML so that they are put on one line in the same way."""

from lxml import etree

from ..html.formulas import formula_text
from ..parsing import Element, local_name
from .styles import attribute

_MATHML = {
    "f": "mfrac",
    "ssup": "msup",
    "ssub": "msub",
    "ssubsup": "msubsup",
    "d": "mfenced",
    "m": "mtable",
    "mr": "mtr",
    "eqarr": "mtable",
}


def equation_text(equation: Element) -> str:
    return formula_text(_as_mathml(equation))


def _as_mathml(element: Element) -> Element:
    name = local_name(element)
    node = etree.Element(_MATHML.get(name, "mrow"))
    node.text = element.text if name == "t" else None
    node.extend(_as_mathml(child) for child in element if not local_name(child).endswith("pr"))
    if name == "d":
        node.set("open", _setting(element, "begChr", "("))
        node.set("close", _setting(element, "endChr", ")"))
    elif name == "rad":
        node[:] = reversed(node)  # Word has the degree first
        node.tag = "mroot" if len(node) > 1 and formula_text(node[1]) else "msqrt"
    elif name == "nary":
        sign = _setting(element, "chr", "∫")
        limits = zip("_^", map(formula_text, node[:-1]), strict=False)
        operator = etree.Element("mtext")
        operator.text = sign + "".join(f"{joint}({limit})" for joint, limit in limits if limit)
        node[:-1] = [operator]
    return node


def _setting(element: Element, name: str, default: str) -> str:
    value = attribute(element.find(f"*/{{*}}{name}"))
    return default if value is None else value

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
    "limlow": "munder",
    "limupp": "mover",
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
    elif name in ("acc", "bar"):
        node.tag = "mover"
        etree.SubElement(node, "mo").text = _setting(element, "chr", "^" if name == "acc" else "¯")
    elif name == "rad":
        node[:] = reversed(node)  # Word has the degree first
        node.tag = "mroot" if len(node) > 1 and formula_text(node[1]) else "msqrt"
    elif name == "nary":
        operator = etree.Element("munderover")
        etree.SubElement(operator, "mo").text = _setting(element, "chr", "∫")
        operator.extend(node[:-1])  # its limits
        node.insert(0, operator)
    return node


def _setting(element: Element, name: str, default: str) -> str:
    value = attribute(element.find(f"*/{{*}}{name}"))
    return default if value is None else value

"""CSS selectors, which cssselect parses and lxml matches."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import cssselect
from cssselect import parser
from cssselect.xpath import XPathExpr
from lxml import etree

from ..parsing import Element, local_name

_NAMESPACES = {"epub": "http://www.idpf.org/2007/ops"}


@dataclass(frozen=True, eq=False)
class Selector:
    parsed: parser.Selector
    features: frozenset[str]  # that an element needs in order to match; see `features_of`
    is_simple: bool  # having the features is enough

    def select(self, root: Element) -> frozenset[Element]:
        """The elements of a page that match. A selector that cannot be run matches none."""
        try:
            return frozenset(_compiled(self, etree.QName(root).namespace)(root))
        except (cssselect.SelectorError, etree.XPathError, ValueError):
            return frozenset()


def parse_selectors(text: str) -> Iterator[Selector]:
    """Each selector of a list that is valid, and that styles elements and not `::before`."""
    try:
        selectors = cssselect.parse(text)
    except cssselect.SelectorError:
        return
    for parsed in selectors:
        if parsed.pseudo_element is None:
            features = list(_needed_features(parsed.parsed_tree))
            is_simple = all(each and each[0] != "[" for each in features)
            yield Selector(parsed, frozenset(filter(None, features)), is_simple)


def features_of(element: Element) -> set[str]:
    """An element's tag, `.class`, `#id`, and `[word` for each word in its attributes."""
    return {
        "*",
        local_name(element),
        f"#{element.get('id')}",
        *(f".{name}" for name in element.get("class", "").split()),
        *(f"[{word}" for value in element.values() for word in value.split()),
    }


def _needed_features(node: object) -> Iterator[str]:
    """An empty string stands for a condition that features cannot express."""
    match node:
        case parser.Element():
            yield (node.element or "*").lower()
        case parser.Class():
            yield f".{node.class_name}"
        case parser.Hash():
            yield f"#{node.id}"
        case parser.Attrib(operator="~=", value=parser.Token() as word):
            yield f"[{word.value}"
        case _:
            yield ""
    inner = "subselector" if isinstance(node, parser.CombinedSelector) else "selector"
    if hasattr(node, inner):
        yield from _needed_features(getattr(node, inner))


@lru_cache(maxsize=1024)
def _compiled(selector: Selector, namespace: str | None) -> etree.XPath:
    path = _Translator(has_namespace=bool(namespace)).selector_to_xpath(selector.parsed)
    if namespace:
        return etree.XPath(path, namespaces={**_NAMESPACES, "page": namespace})
    return etree.XPath(path.replace("@epub:", "@epub-"))  # as `parse_html` renames it


class _Translator(cssselect.GenericTranslator):
    """Looks from an element to its ancestors. The other way, libxml2 takes quadratic time."""

    lower_case_element_names = True

    def __init__(self, has_namespace: bool) -> None:
        self._prefix = "page" if has_namespace else None

    def xpath_element(self, selector: parser.Element) -> XPathExpr:
        prefix = self._prefix if selector.element else None
        return super().xpath_element(parser.Element(prefix, selector.element))

    def xpath_descendant_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"ancestor::{left}")

    def xpath_child_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"parent::{left}")

    def xpath_direct_adjacent_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"preceding-sibling::*[1]/self::{left}")

    def xpath_indirect_adjacent_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
        return right.add_condition(f"preceding-sibling::{left}")

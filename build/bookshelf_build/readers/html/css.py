"""Read style sheets with tinycss2, and work out which declarations apply to an element."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2

from ..parsing import Element
from .addresses import resolve
from .looks import PROPERTIES, Declarations, Look, look_of
from .selectors import Selector, features_of, parse_selectors

_MEDIA_FEATURE = re.compile(r"(?:and\s*)?\(.*\)")
_SCREEN_MEDIA = ("", "all", "screen", "only screen", "only all", "not print", "not amzn-mobi")
# SVG and old HTML set these properties with attributes.
_ATTRIBUTES = {name: name for name in ("display", "visibility", "opacity", "color")}
_ATTRIBUTES |= {"bgcolor": "background", "background": "background-image"}
_SHORTHANDS = {
    "background-color": "background",
    "list-style-type": "list-style",
    "text-decoration-line": "text-decoration",
}
_MOST_SHEETS = 100  # for one page, with all that they import


@dataclass(frozen=True, eq=False)
class Rule:
    selector: Selector
    declarations: Declarations
    look: Look
    is_important: bool


class _Sheet(NamedTuple):
    imports: list[str]
    rules: list[Rule]


def page_sheets(name: str, root: Element, read_text: Callable[[str], str]) -> tuple[str, ...]:
    """The CSS that a page holds, links to or imports, in the order of the cascade."""
    opened: set[str] = set()

    def with_imports(css: str, base: str) -> Iterator[str]:
        for href in _parse_sheet(css).imports:
            yield from linked(href, base)
        yield css

    def linked(href: str, base: str) -> Iterator[str]:
        path = resolve(base, href).page
        if path not in opened and len(opened) < _MOST_SHEETS:
            opened.add(path)
            yield from with_imports(read_text(path), path)

    sheets: list[str] = []
    for element in root.iter("{*}link", "{*}style"):
        if not _is_for_screens(element.get("media", "")):
            continue
        if element.get("rel", "").lower() == "stylesheet":
            sheets += linked(element.get("href", ""), name)
        elif element.text:
            sheets += with_imports(element.text, name)
    return tuple(sheets)


class Cascade:
    """The rules of some style sheets, for any page that has them."""

    def __init__(self, sheets: Sequence[str]) -> None:
        rules = [rule for css in sheets for rule in _parse_sheet(css).rules]
        rules.sort(key=lambda rule: (rule.is_important, rule.selector.parsed.specificity()))
        self._ranks = {rule: rank for rank, rule in enumerate(rules)}
        self._by_feature: dict[str, list[Rule]] = defaultdict(list)
        for rule in self._ranks:
            # `min` picks an id before a class, and a class before a tag.
            self._by_feature[min(rule.selector.features - {"*"}, default="*")].append(rule)
        self.ids = {feature[1:] for feature in self._by_feature if feature[0] == "#"}
        self._root: Element | None = None
        self._matches: dict[Selector, frozenset[Element]] = {}

    def turn_to(self, root: Element) -> None:
        """Say which page the next elements are on."""
        if root is not self._root:
            self._root, self._matches = root, {}

    def possible_rules(self, element: Element) -> list[Rule]:
        """The rules that may apply to an element with these attributes, weakest first."""
        features = features_of(element)
        rules = (rule for feature in features for rule in self._by_feature.get(feature, ()))
        fitting = (rule for rule in rules if rule.selector.features <= features)
        return sorted(fitting, key=self._ranks.__getitem__)

    def deciding_rules(self, element: Element, matters: Callable[[Look], bool]) -> list[Rule]:
        """The possible rules that depend on an element's place, and could change what matters."""
        rules = self.possible_rules(element)
        own = _own_declarations(element)
        at_stake = {name for rule in rules if matters(rule.look) for name in rule.declarations}
        at_stake.update(own if matters(look_of(own)) else ())
        placed = (rule for rule in rules if not rule.selector.is_simple)
        return [rule for rule in placed if not at_stake.isdisjoint(rule.declarations)]

    def applies(self, rule: Rule, element: Element) -> bool:
        selector = rule.selector
        if selector.is_simple or self._root is None:
            return selector.is_simple
        if selector not in self._matches:
            self._matches[selector] = selector.select(self._root)
        return element in self._matches[selector]

    def declared(self, element: Element, among: Sequence[Rule] | None = None) -> Declarations:
        """An element's own properties. Of the rules that depend on its place, `among` are tried."""
        rules = [
            rule
            for rule in self.possible_rules(element)
            if (among is None or rule in among or rule.selector.is_simple)
            and self.applies(rule, element)
        ]
        declared = {name: value for key, name in _ATTRIBUTES.items() if (value := element.get(key))}
        for rule in rules:
            declared |= rule.declarations
        declared |= _own_declarations(element)
        for rule in rules:
            if rule.is_important:
                declared |= rule.declarations
        return declared


def _own_declarations(element: Element) -> Declarations:
    return _parse_style(element.get("style", ""))


@lru_cache(maxsize=1024)
def _parse_style(style: str) -> Declarations:
    usual, important = _declarations(style)
    return usual | important


def _declarations(content: Any) -> tuple[Declarations, Declarations]:
    """The usual declarations of a block, and the important ones."""
    found: tuple[Declarations, Declarations] = ({}, {})
    for node in tinycss2.parse_blocks_contents(content):
        if node.type == "declaration" and node.lower_name in PROPERTIES:
            name = _SHORTHANDS.get(node.lower_name, node.lower_name)
            found[node.important][name] = _text(node.value).lower()
    return found


@lru_cache(maxsize=2 * _MOST_SHEETS)
def _parse_sheet(css: str) -> _Sheet:
    nodes = tinycss2.parse_stylesheet(css.removeprefix("\ufeff"), skip_comments=True)
    at_rules = (node for node in nodes if node.type == "at-rule")
    imports = [_imported(node.prelude) for node in at_rules if node.lower_at_keyword == "import"]
    return _Sheet(list(filter(None, imports)), list(_rules(nodes, is_certain=True)))


def _imported(prelude: list[Any]) -> str | None:
    tokens = [token for token in prelude if token.type != "whitespace"]
    if not tokens or not _is_for_screens(_text(tokens[1:])):
        return None
    parts = getattr(tokens[0], "arguments", tokens[:1])
    return next((part.value for part in parts if part.type in ("string", "url")), None)


def _rules(nodes: Iterable[Any], is_certain: bool) -> Iterator[Rule]:
    """A rule that holds only for some sizes of screen may show text, but it never hides any."""
    for node in nodes:
        if node.type == "qualified-rule":
            for is_important, declared in enumerate(_declarations(node.content)):
                look = look_of(declared)
                if declared and (is_certain or not look.may_be_hidden):
                    for selector in parse_selectors(_text(node.prelude)):
                        yield Rule(selector, declared, look, bool(is_important))
        elif node.type == "at-rule" and node.content:
            keyword, condition = node.lower_at_keyword, _text(node.prelude)
            inner = tinycss2.parse_rule_list(node.content)
            if keyword == "media" and _is_for_screens(condition):
                yield from _rules(inner, is_certain and "(" not in condition)
            elif keyword in ("supports", "layer") and not condition.startswith("not"):
                yield from _rules(inner, is_certain)


@lru_cache(maxsize=64)
def _is_for_screens(media: str) -> bool:
    queries = (_MEDIA_FEATURE.sub("", query).strip() for query in media.lower().split(","))
    return any(query in _SCREEN_MEDIA for query in queries)


def _text(tokens: Iterable[Any]) -> str:
    valid = (token for token in tokens if token.type != "error")
    return str(tinycss2.serialize(valid)).strip()

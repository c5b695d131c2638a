"""A book's pages, and the elements that its links lead to."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

from ...document import Entry, Role
from ..container import path_key
from ..parsing import Element


class Page(NamedTuple):
    name: str  # its path in the container
    root: Element


class Address(NamedTuple):
    page: str
    fragment: str


@dataclass
class Landmarks:
    """What a book's navigation says about places in its pages."""

    contents: list[tuple[Address, Entry]] = field(default_factory=list)
    printed_pages: list[tuple[Address, str]] = field(default_factory=list)
    roles: list[tuple[Address, Role]] = field(default_factory=list)


def resolve(base: str, href: str) -> Address:
    """Where a link on the page named `base` leads."""
    path, _, fragment = href.strip().partition("#")
    if path:
        base = posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(path)))
    return Address(base, unquote(fragment))


class Targets:
    """Finds the element at an address. A page's anchors are listed when first asked for."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._roots = {path_key(page.name): page.root for page in pages}
        self._anchors: dict[Element, dict[str, Element]] = {}

    def __getitem__(self, address: Address) -> Element | None:
        root = self._roots.get(path_key(address.page))
        if root is None or not address.fragment:
            return root
        if root not in self._anchors:
            names = [*root.xpath(".//@id"), *root.xpath(".//@name")]
            self._anchors[root] = {str(name): name.getparent() for name in reversed(names)}
        return self._anchors[root].get(address.fragment)

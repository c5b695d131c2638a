"""A book's pages, and the elements that its links lead to."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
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
        base = _path_from(base.rpartition("/")[0], path)
    return Address(base, unquote(fragment))


@lru_cache(maxsize=1024)
def _path_from(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, unquote(path)))


class Targets:
    """Finds the element at an address. A page's anchors are listed when first asked for."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._roots = {path_key(page.name): page.root for page in pages}
        self._anchors: dict[tuple[Element, str], dict[str, Element]] = {}

    def __getitem__(self, address: Address) -> Element | None:
        root = self._roots.get(path_key(address.page))
        if root is None or not address.fragment:
            return root
        for attribute in ("id", "name"):
            if (root, attribute) not in self._anchors:
                names = reversed(root.xpath(f"descendant-or-self::*/@{attribute}"))
                self._anchors[root, attribute] = {str(name): name.getparent() for name in names}
            if (found := self._anchors[root, attribute].get(address.fragment)) is not None:
                return found
        return None

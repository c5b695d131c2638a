"""Load the HTML pages of a container, each with its style sheets."""

from collections.abc import Iterable
from functools import cache

from .container import Container
from .html import Page, resolve
from .parsing import parse_page


def load_pages(container: Container, names: Iterable[str]) -> tuple[list[Page], list[str]]:
    """Each page that is there, parsed and as source text."""

    @cache
    def stylesheet(name: str) -> str:
        # The selectors and properties that matter are ASCII.
        return (container.read(name) or b"").decode(errors="ignore")

    pages, sources = [], []
    for name in dict.fromkeys(filter(None, map(container.find, names))):
        if data := container.read(name):
            root, source = parse_page(data)
            links = [each for each in root.iter("{*}link") if each.get("rel") == "stylesheet"]
            sheets = [stylesheet(resolve(name, link.get("href", "")).page) for link in links]
            pages.append(Page(name, root, tuple(sheets)))
            sources.append(source)
    return pages, sources

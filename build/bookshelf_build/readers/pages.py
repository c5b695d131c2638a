"""Load the HTML pages of a container."""

from collections.abc import Iterable

from .container import Container
from .crude import crude_text
from .html import Page
from .parsing import parse_page

PAGE_SUFFIXES = (".html", ".htm", ".xhtml")


def load_pages(container: Container, names: Iterable[str]) -> tuple[list[Page], str]:
    """Each page that is there, and the crude text of them all."""
    pages, texts = [], []
    for name in dict.fromkeys(filter(None, map(container.find, names))):
        if data := container.read(name):
            root, source = parse_page(data)
            pages.append(Page(name, root))
            texts.append(crude_text(source))
    return pages, "\n".join(texts)

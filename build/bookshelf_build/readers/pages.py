"""Load the HTML pages of a container, and notice those that it lacks."""

from collections.abc import Iterable

from ..document import Notice
from ..text.markup import one_line
from .container import Container
from .crude import crude_text
from .html import Page
from .opf import Package
from .parsing import parse_page

PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
LEAST_TEXT_PER_PAGE = 1000  # characters


def load_pages(container: Container, names: Iterable[str]) -> tuple[list[Page], str]:
    """Each page that is there, and the crude text of them all."""
    pages, texts = [], []
    for name in dict.fromkeys(filter(None, map(container.find, names))):
        if data := container.read(name):
            root, source = parse_page(data)
            pages.append(Page(name, root))
            texts.append(crude_text(source))
    return pages, "\n".join(texts)


def missing_part_notices(container: Container, package: Package) -> list[Notice]:
    if not (missing := _missing_parts(container, package)):
        return []
    message = f"Part of the book's text is missing, such as {missing[0]}. Get a whole copy."
    return [Notice("missing-part", message, hard=True)]


def _missing_parts(container: Container, package: Package) -> list[str]:
    """The spine's pages that are absent or empty, or that it names by ids the manifest lacks.

    Such an id is often left from a deleted page, so it counts only if some page is left unread.
    """
    absent = [name for name in package.spine if not container.size(name)]
    if not package.has_unknown_ids:
        return absent
    used = {container.find(name) for name in (*package.spine, package.nav) if name}
    pages = (name for name in container.names if name.lower().endswith(PAGE_SUFFIXES))
    return absent + [name for name in pages if name not in used and _has_text(container, name)]


def _has_text(container: Container, name: str) -> bool:
    """More than a cover or a title page has."""
    return len(one_line(load_pages(container, [name])[1])) >= LEAST_TEXT_PER_PAGE

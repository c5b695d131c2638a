"""An EPUB's contents and list of printed pages, from its navigation document or its NCX."""

from collections.abc import Iterator

from ..document import Entry
from ..limits import Refusal
from .container import Container
from .html import Landmarks, resolve
from .html.meaning import role_named, types_of
from .html.page_numbers import page_label
from .opf import Package
from .parsing import Element, local_name, parse_page, parse_xml, text_of

Link = tuple[str, str, int]  # href, label, depth


def read_landmarks(container: Container, package: Package) -> Landmarks:
    landmarks = Landmarks()
    for name, parse in ((package.nav, _nav_lists), (package.ncx, _ncx_lists)):
        data = container.read(name) if name else None
        if not name or not data:
            continue
        if landmarks.contents and (landmarks.printed_pages or b"pageTarget" not in data):
            break
        try:
            contents, pages = parse(data)
        except Refusal:
            continue  # the headings can stand in for it
        landmarks.contents = landmarks.contents or [
            (resolve(name, href), Entry(label, depth)) for href, label, depth in contents if href
        ]
        landmarks.printed_pages = landmarks.printed_pages or [
            (resolve(name, href), page_label(label) or label) for href, label, _ in pages if href
        ]
    for kind, href in package.guide:
        if role := "notes" if kind == "notes" else role_named(kind):
            landmarks.roles.append((resolve(package.name, href), role))
    return landmarks


def _nav_lists(data: bytes) -> tuple[list[Link], list[Link]]:
    navs = list(parse_page(data)[0].iter("{*}nav"))
    contents = [nav for nav in navs if "toc" in types_of(nav)] or navs[:1]
    pages = [nav for nav in navs if {"page-list", "pagelist"}.intersection(types_of(nav))]
    return (
        [link for nav in contents[:1] for link in _nav_links(nav, 1)],
        [link for nav in pages[:1] for link in _nav_links(nav, 1)],
    )


def _nav_links(parent: Element, depth: int) -> Iterator[Link]:
    for child in parent:
        if local_name(child) != "li":
            yield from _nav_links(child, depth)
            continue
        # A label with no link of its own leads where its first child does.
        link = child.find(".//{*}a[@href]")
        label = next((each for each in child if local_name(each) not in ("ol", "ul")), None)
        if link is not None:
            yield link.get("href", ""), _label(child, label), depth
        yield from _nav_links(child, depth + 1)


def _label(item: Element, label: Element | None) -> str:
    if label is None:
        return (item.text or "").strip()
    for reading in list(label.iter("{*}rt", "{*}rp")):
        reading.clear(keep_tail=True)
    return text_of(label) or label.get("title", "")


def _ncx_lists(data: bytes) -> tuple[list[Link], list[Link]]:
    root = parse_xml(data)
    return list(_ncx_links(root, "navPoint")), list(_ncx_links(root, "pageTarget"))


def _ncx_links(root: Element, tag: str) -> Iterator[Link]:
    for point in root.iter(f"{{*}}{tag}"):
        content, label = point.find(".//{*}content"), point.find("{*}navLabel")
        depth = 1 + len(list(point.iterancestors(f"{{*}}{tag}")))
        if content is not None:
            yield content.get("src", ""), "" if label is None else text_of(label), depth

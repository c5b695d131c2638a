"""HTML in a zip: one page or many, with Calibre's package file or without."""

import re
from pathlib import Path, PurePosixPath

from ..document import Document
from ..limits import Limits, Refusal
from . import epub, fb2
from .container import Container, open_container
from .html import Page, resolve, walk
from .html_file import head_metadata
from .opf import read_package
from .pages import PAGE_SUFFIXES, load_pages, missing_part_notices

_UNPACK_HINT = "If there are books in it, unpack it first."
_FIRST_PAGES = ("index", "contents", "toc", "default", "title", "start")


def read(path: Path, limits: Limits) -> Document:
    with open_container(path, limits) as container:
        if container.find("META-INF/container.xml"):
            return epub.read(path, limits)
        if _files(container, (".fb2",)) and not _files(container, PAGE_SUFFIXES):
            return fb2.read(path, limits)
        packages = _files(container, (".opf",))
        package = read_package(container, packages[0]) if packages else None
        pages, crude = load_pages(container, package.spine if package else [])
        missing = missing_part_notices(container, package) if package and pages else []
        if not pages:
            pages, crude = load_pages(container, _files(container, PAGE_SUFFIXES))
            pages = _in_reading_order(pages)
        walked = walk(pages, read_file=container.read, pictures=limits.pictures)
    if not pages:
        raise Refusal("The zip holds no HTML.", code="wrong-format", hint=_UNPACK_HINT)
    metadata = package.metadata if package else head_metadata(pages[0].root)
    document = walked.as_document("htmlz", metadata, crude)
    document.notices += missing
    return document


def _files(container: Container, suffixes: tuple[str, ...]) -> list[str]:
    """In the order that a person would sort them: 2 comes before 10."""
    names = [
        name
        for name in container.names
        if name.lower().endswith(suffixes) and not PurePosixPath(name).name.startswith("._")
    ]
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(12), name.lower()))


def _in_reading_order(pages: list[Page]) -> list[Page]:
    """The front page, then the pages in the order of its links, then any others."""
    by_name = {page.name: page for page in pages}
    fronts = [page for page in pages if PurePosixPath(page.name).stem.lower() in _FIRST_PAGES]
    fronts.sort(key=lambda page: page.name.count("/"))
    ordered = dict.fromkeys(page.name for page in fronts[:1])
    queue = list(ordered)
    for name in queue:
        for link in by_name[name].root.iterfind(".//{*}a[@href]"):
            target = resolve(name, link.get("href", "")).page
            if target in by_name and target not in ordered:
                ordered[target] = None
                queue.append(target)
    return [by_name[name] for name in ordered | dict.fromkeys(by_name)]

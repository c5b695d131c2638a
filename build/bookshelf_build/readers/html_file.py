"""A book that is one page of HTML."""

from pathlib import Path

from ..document import Document, Metadata
from ..limits import Limits
from . import aozora
from .crude import crude_text
from .html import Page, walk
from .parsing import Element, parse_page, text_of


def read(path: Path, limits: Limits) -> Document:
    root, source = parse_page(path.read_bytes())
    if aozora.is_aozora(source):
        aozora.mend_page(root)
        source = aozora.without_notes(source)
    return Document("html", head_metadata(root), walk([Page(path.name, root)]), crude_text(source))


def head_metadata(root: Element) -> Metadata:
    said: dict[str, list[str]] = {}
    for meta in root.iter("{*}meta"):
        name = (meta.get("name") or meta.get("property") or "").lower()
        if content := meta.get("content", "").strip():
            said.setdefault(name.replace("dcterms.", "dc."), []).append(content)

    def values(*names: str) -> list[str]:
        return next((said[name] for name in names if name in said), [])

    def first(*names: str) -> str | None:
        return next(iter(values(*names)), None)

    title = root.find(".//{*}head/{*}title")
    keywords = [word.strip() for word in (first("keywords") or "").split(",") if word.strip()]
    xml_language = root.get("{http://www.w3.org/XML/1998/namespace}lang") or root.get("xml-lang")
    return Metadata(
        title=first("dc.title") or (None if title is None else text_of(title) or None),
        authors=values("author", "dc.creator"),
        language=root.get("lang") or xml_language or first("dc.language"),
        publisher=first("dc.publisher", "publisher"),
        published=first("dc.date", "dc.issued", "date"),
        tags=values("dc.subject") or keywords,
        description=first("description", "dc.description"),
    )

"""A book that is one page of HTML."""

from pathlib import Path

from ..document import Document, Metadata
from ..limits import Limits
from . import aozora
from .crude import crude_text
from .html import Page, walk
from .parsing import Element, parse_page, text_of
from .stated_metadata import metadata_from


def read(path: Path, limits: Limits) -> Document:
    root, source = parse_page(path.read_bytes())
    if aozora.is_aozora(source):
        aozora.mend_page(root)
        source = aozora.without_notes(source)
    walked = walk([Page(path.name, root)], pictures=limits.pictures)
    return walked.as_document("html", head_metadata(root), crude_text(source))


def head_metadata(root: Element) -> Metadata:
    fields: dict[str, list[str]] = {}
    for meta in root.iter("{*}meta"):
        name = (meta.get("name") or meta.get("property") or "").lower()
        if content := meta.get("content", "").strip():
            fields.setdefault(name.replace("dcterms.", "dc."), []).append(content)
    fields["title"] = list(filter(None, map(text_of, root.iterfind(".//{*}head/{*}title"))))
    fields["lang"] = [value for name, value in root.items() if name.endswith("lang") and value]
    return metadata_from(fields)

"""FictionBook 2, plain or zipped. Its elements are renamed as HTML's and walked."""

import base64
import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from lxml import etree

from ..document import Contributor, Document, Metadata
from ..limits import Limits
from ..text.markdown_writer import DEEPEST_HEADING
from .container import open_container
from .crude import crude_text
from .html import Page, walk
from .parsing import Element, decode_text, local_name, parse_xml, text_of
from .refusals import damaged, needs_unpacking, not_of_format
from .stated_metadata import decimal_number

_HTML_TAGS = {
    "body": "section",
    "epigraph": "blockquote",
    "cite": "blockquote",
    "annotation": "div",
    "poem": "div",
    "stanza": "div",
    "title": "div",
    "subtitle": "p",
    "text-author": "p",
    "date": "p",
    "v": "p",
    "empty-line": "p",
    "emphasis": "em",
    "strikethrough": "s",
    "style": "span",
    "image": "img",
}
_CLASSED_TAGS = ("stanza", "poem", "epigraph", "annotation", "subtitle", "text-author")
_NOTE_BODIES = frozenset(["notes", "comments", "footnotes"])
_NOTE_LABEL = re.compile(r"\W*(?:\d*|\w)\W*")
_BINARY = re.compile(rb"<binary\b[^<]*</binary>")
_AROUND_BODIES = re.compile(r"\A.*?</description\s*>|<annotation>|</annotation>", re.DOTALL)
_ENDING = re.compile(r"</(?:\w+:)?FictionBook\s*>|</body>\s*<binary", re.IGNORECASE)


def read(path: Path, limits: Limits) -> Document:
    data = _unzipped(path, limits)
    root = parse_xml(data)
    bodies = root.findall("{*}body")
    if local_name(root) != "fictionbook" or not bodies:
        raise not_of_format("a FictionBook with a body")
    source = decode_text(_BINARY.sub(b"<binary/>", data))
    if not _ENDING.search(source):
        raise damaged("The FictionBook is truncated: its text stops short.")
    metadata = _metadata(root)
    page = Page("", _as_html(bodies))
    walked = walk([page], read_file=partial(_binary, root), pictures=limits.pictures)
    return walked.as_document("fb2", metadata, crude_text(_AROUND_BODIES.sub("", source)))


def _unzipped(path: Path, limits: Limits) -> bytes:
    data = path.read_bytes()
    if not data.startswith(b"PK"):
        return data
    with open_container(data, limits) as container:
        books = [
            name for name in container.names if re.search(r"(?i)(?:^|/)(?!\._)[^/]*\.fb2$", name)
        ]
        if len(books) != 1:
            raise needs_unpacking(f"The zip holds {len(books)} .fb2 files, not one.")
        return container.read(books[0]) or b""


def _as_html(bodies: list[Element]) -> Element:
    page = etree.Element("div")
    page.extend(bodies)
    note_bodies = [body for body in bodies[1:] if body.get("name", "").lower() in _NOTE_BODIES]
    _link_notes(page, note_bodies)
    for title in list(page.iter("{*}title")):
        _mark_heading(title, bodies[0])
    for body in note_bodies:
        body.set("role", "doc-endnotes")
    for element in page.iter():
        name = local_name(element)
        element.tag = _HTML_TAGS.get(name, name)
        if name in _CLASSED_TAGS:
            element.set("class", name)
        elif name == "image":
            _link_picture(element)
    return page


def _link_picture(image: Element) -> None:
    source, description = _href(image).lstrip("#"), image.get("title") or image.get("alt", "")
    image.attrib.clear()
    image.attrib.update({"src": source, "alt": description})


def _mark_heading(title: Element, main_body: Element) -> None:
    """The main body's title is a title page, and a poem's is a line of its chapter."""
    owner = title.getparent()
    if owner is not None and owner is not main_body and local_name(owner) in ("section", "body"):
        depth = len(list(title.iterancestors("{*}section")))
        title.tag = f"h{min(max(depth, 1), DEEPEST_HEADING)}"


def _link_notes(page: Element, note_bodies: list[Element]) -> None:
    notes = {
        f"#{section.get('id')}": section
        for body in note_bodies
        for section in body.iterfind(".//{*}section[@id]")
    }
    for link in list(page.iter("{*}a")):
        target = _href(link)
        note = notes.get(target)
        if note is None:
            link.set("href", target)
            continue
        call = link
        if not _NOTE_LABEL.fullmatch(text_of(link)):  # words of the sentence, which must stay
            link.tag, call = "span", etree.SubElement(link, "a")
        call.attrib.update({"href": target, "role": "doc-noteref"})
        note.set("role", "doc-endnote")
        for title in note.findall("{*}title"):
            title.tag = "div"
            if _NOTE_LABEL.fullmatch(text_of(title)):
                title.clear(keep_tail=True)


def _href(element: Element) -> str:
    """Many files use the XLink prefix without declaring it."""
    return next((value for name, value in element.items() if name.endswith("href")), "")


def _metadata(root: Element) -> Metadata:
    def find(path: str) -> list[Element]:
        return root.findall("/".join(f"{{*}}{step}" for step in f"description/{path}".split("/")))

    def first(*paths: str) -> str | None:
        return next(
            (text for path in paths for each in find(path) if (text := text_of(each))), None
        )

    series = next((each for each in find("title-info/sequence") if each.get("name")), None)
    paragraphs = [text_of(p) for each in find("title-info/annotation") for p in each]
    covers = [_href(image).lstrip("#") for image in find("title-info/coverpage/image")]
    details = {
        "original-date": first("publish-info/year")
        and first("src-title-info/date", "title-info/date"),
        "original-title": first("src-title-info/book-title"),
        "publisher-place": first("publish-info/city"),
    }
    return Metadata(
        title=first("title-info/book-title", "publish-info/book-name"),
        authors=[_name(author) for author in find("title-info/author")],
        language=first("title-info/lang"),
        publisher=first("publish-info/publisher"),
        published=first("publish-info/year", "title-info/date"),
        isbn=(first("publish-info/isbn") or "").split(",")[0],
        series=None if series is None else series.get("name"),
        series_index=None if series is None else decimal_number(series.get("number")),
        tags=[text_of(genre) for genre in find("title-info/genre")],
        description="\n\n".join(paragraphs) or first("title-info/annotation"),
        cover=_binary(root, covers[0]) if covers else None,
        contributors=[
            Contributor(_name(each), "translator") for each in find("title-info/translator")
        ],
        bibliographic={key: value for key, value in details.items() if value},
    )


def _name(author: Element) -> str:
    parts = {local_name(part): text_of(part) for part in author}
    names = [parts.get(part) for part in ("first-name", "middle-name", "last-name")]
    return " ".join(filter(None, names)) or parts.get("nickname", "")


def _binary(root: Element, name: str) -> bytes | None:
    for binary in root.iterfind("{*}binary"):
        if binary.get("id") == name:
            with suppress(ValueError):
                return base64.b64decode(f"{binary.text}==")
    return None

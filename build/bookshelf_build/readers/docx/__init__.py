"""Word documents: mammoth turns a tidied copy into HTML, which is walked."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

import mammoth
from lxml import etree

from ...document import Document, Metadata, Notice
from ...limits import Limits, Refusal
from ..container import Container, open_container
from ..html import Page, resolve, walk
from ..office import REPAIR_HINT, join_code_lines, read_part
from ..parsing import Element, local_name, parse_xml, text_of
from ..refusals import damaged, needs_password, not_of_format
from .body import ITEM_BOOKMARK, prepare, settle_notes
from .images import Images, bookmark_images, restore_images
from .looks import mark_headings
from .numbering import Numbering
from .styles import Styles

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_EMBEDDED_DOCUMENT = Notice(
    "embedded-document",
    "Part of the text is another file embedded in this one, and was not read. "
    "Open the document in Word and save it again.",
    hard=True,
)


def read(path: Path, limits: Limits) -> Document:
    _refuse_compound_file(path)
    with open_container(path, limits) as container:
        return _read_package(container, limits)


def _read_package(container: Container, limits: Limits) -> Document:
    names = _part_names(container)
    found = {kind: read_part(container, name) for kind, name in names.items()}
    parts = {kind: root for kind, root in found.items() if root is not None}
    if "document" not in parts or parts["document"].find("{*}body") is None:
        raise not_of_format("a Word document")
    styles, numbering = Styles(parts.get("styles")), Numbering(parts.get("numbering"))
    stories = {kind: parts[kind] for kind in ("document", "footnotes", "endnotes") if kind in parts}
    main, *notes = stories.values()
    images: Images = {}
    hidden: list[str] = []
    mark_headings(main, styles)
    for kind, story in stories.items():
        files = {link.get("Id", ""): file for link, file in _links(container, names[kind])}
        bookmark_images(story, files, images)
        hidden += prepare(story, styles, numbering)
    settle_notes(main, notes)
    page = _as_html(parts, styles)
    restore_images(page, images)
    walked = walk([Page("", page)], read_file=container.read, pictures=limits.pictures)
    crude = "\n".join(map(_crude_text, stories.values()))
    document = walked.as_document("docx", _metadata(container), crude, hidden)
    titles = (block.text for block in document.blocks if "title" in block.classes)
    document.metadata.title = document.metadata.title or next(titles, None)
    if main.find(".//{*}altChunk") is not None:
        document.notices.insert(0, _EMBEDDED_DOCUMENT)
    return document


def _refuse_compound_file(path: Path) -> None:
    """Word wraps an encrypted document in the container of its old format."""
    with path.open("rb") as file:
        if file.read(len(_COMPOUND_FILE)) != _COMPOUND_FILE:
            return
        if "EncryptedPackage".encode("utf-16-le") in file.read():
            raise needs_password()
    raise Refusal(
        "The file is an old Word document (.doc) under a new name.",
        code="wrong-format",
        hint="Save it as .docx.",
    )


def _part_names(container: Container) -> dict[str, str]:
    """The files that hold or shape the text, by their kinds."""
    main = _related(container, "", "officeDocument") or "word/document.xml"
    return {"document": main} | {
        kind: _related(container, main, kind) or f"word/{kind}.xml"
        for kind in ("styles", "numbering", "footnotes", "endnotes")
    }


def _links(container: Container, part: str) -> Iterator[tuple[Element, str]]:
    """Each link from a part to a file of the package, with that file's name."""
    folder, slash, name = part.rpartition("/")
    listing = container.read(f"{folder}{slash}_rels/{name}.rels")
    if not listing:
        return
    for link in parse_xml(listing):
        if file := container.find(resolve(part, link.get("Target", "")).page):
            yield link, file


def _related(container: Container, part: str, kind: str) -> str | None:
    links = _links(container, part)
    return next((file for link, file in links if link.get("Type", "").endswith(f"/{kind}")), None)


def _metadata(container: Container) -> Metadata:
    data = container.read(_related(container, "", "core-properties") or "docProps/core.xml")
    if not data:
        return Metadata()
    core = parse_xml(data)
    return Metadata(
        title=core.findtext("{*}title"),
        authors=[text_of(creator) for creator in core.iterfind("{*}creator")],
        language=core.findtext("{*}language"),
        tags=core.findtext("{*}keywords", "").replace(";", ",").split(","),
        description=core.findtext("{*}description"),
    )


def _as_html(parts: dict[str, Element], styles: Styles) -> Element:
    """Mammoth sees only these parts, already parsed within the limits, and no links to files."""
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for kind, root in parts.items():
            archive.writestr(f"word/{kind}.xml", etree.tostring(root))
    try:
        html = mammoth.convert_to_html(
            package, style_map=styles.style_map(), external_file_access=False
        ).value
    except (KeyError, ValueError) as error:
        raise damaged("The document is damaged.", REPAIR_HINT) from error
    page = parse_xml(f"<div>{html}</div>".encode())
    for link in page.iter("a"):
        if link.get("id", "").startswith(("footnote-ref-", "endnote-ref-")):
            link.set("role", "doc-noteref")
        elif link.get("id", "").startswith(ITEM_BOOKMARK):
            for item in link.xpath("parent::li"):
                item.set("value", link.get("id", "").removeprefix(ITEM_BOOKMARK))
    for item in page.iterfind(".//li[@id]"):
        item.set("role", f"doc-{item.get('id', '').partition('-')[0]}")
    join_code_lines(page)
    return page


def _crude_text(story: Element) -> str:
    paragraphs_and_texts = story.iter("{*}p", "{*}t")
    return "".join(
        each.text or "" if local_name(each) == "t" else "\n" for each in paragraphs_and_texts
    )

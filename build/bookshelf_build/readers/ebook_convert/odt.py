"""Give Calibre a copy of an OpenDocument text that holds only what a reader sees."""

import io
import re
import zipfile
from pathlib import Path

from lxml import etree

from ...limits import Limits, Refusal
from ..container import open_container
from ..office import PASSWORD, read_part
from ..parsing import Element
from .prepared import Prepared, call_tag, note_tag

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_MANIFEST = "urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"
_PARTS = ("content.xml", "styles.xml", "meta.xml")
_UNSEEN = (
    "tracked-changes annotation ruby-text hidden-text table-of-content master-styles "
    "image object object-ole binary-data desc scripts"
)
# Calibre copies names into a style sheet, where an @import would be fetched.
_AT_RULE_OR_ESCAPE = re.compile(r"[@\\]")


def prepare(path: Path, limits: Limits) -> Prepared:
    with open_container(path, limits) as container:
        if b"encryption-data" in (container.read("META-INF/manifest.xml") or b""):
            raise Refusal(PASSWORD)
        found = {name: read_part(container, name) for name in _PARTS}
    parts = {name: root for name, root in found.items() if root is not None}
    content = parts.get("content.xml")
    text = None if content is None else content.find("{*}body/{*}text")
    if text is None:
        raise Refusal("The file is not an OpenDocument text: it is damaged or misnamed.")
    _drop_hidden(text, list(parts.values()))
    for root in parts.values():
        etree.strip_elements(root, *(f"{{*}}{name}" for name in _UNSEEN.split()), with_tail=False)
        for element in root.iter():
            element.attrib.update({k: _AT_RULE_OR_ESCAPE.sub("", v) for k, v in element.items()})
    crude = _move_notes(text)
    return Prepared(_zipped(parts), crude)


def _drop_hidden(text: Element, roots: list[Element]) -> None:
    hidden_styles = {
        style.get(f"{_STYLE}name")
        for root in roots
        for style in root.iter(f"{_STYLE}style")
        if any(part.get(f"{_TEXT}display") == "none" for part in style)
    }
    for element in list(text.iter()):
        styled = element.get(f"{_TEXT}style-name", "") in hidden_styles
        if styled or element.get(f"{_TEXT}display") == "none":
            element.tag = f"{_TEXT}hidden-text"


def _move_notes(text: Element) -> str:
    """Move the notes to the end, and return all the text in that order."""
    for number, note in enumerate(list(text.iter(f"{_TEXT}note")), 1):
        etree.SubElement(text, f"{_TEXT}p").text = note_tag(number)
        text.extend(note.findall(f"{_TEXT}note-body/*"))
        note.clear(keep_tail=True)
        note.tag, note.text = f"{_TEXT}span", call_tag(number)
    return etree.tostring(text, method="text", encoding=str)


def _zipped(parts: dict[str, Element]) -> bytes:
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="text/xml"/>'
        for name in parts
    )
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr(
            "META-INF/manifest.xml",
            f'<manifest:manifest xmlns:manifest="{_MANIFEST}">{entries}</manifest:manifest>',
        )
        for name in _PARTS:
            root = parts.get(name)
            archive.writestr(name, b"<none/>" if root is None else etree.tostring(root))
    return package.getvalue()

"""OpenDocument text. Its elements are renamed as HTML's and walked."""

import re
from pathlib import Path

from lxml import etree

from ...document import Document, Metadata
from ...limits import Limits
from ..container import Container, open_container
from ..hidden_text import is_unreadable
from ..html import Page, walk
from ..html.formulas import readable_formula
from ..office import add_note, class_names, join_code_lines, read_part
from ..parsing import Element, local_name, text_of, whole_number
from ..refusals import needs_password, not_of_format
from .styles import Styles, attributes_of, points

_NOT_TEXT = (
    "tracked-changes annotation ruby-text hidden-text table-of-content note-citation forms "
    "binary-data scripts"
)
_HTML_TAGS = {
    "section": "div",
    "list-header": "div",
    "table": "table",
    "table-row": "tr",
    "table-cell": "td",
    "covered-table-cell": "td",
    "line-break": "br",
    "text-box": "aside",
}
_TITLE_FIELD = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}title"  # it is shown in the text
_MOST_SPACES = 200  # in a row


def read(path: Path, limits: Limits) -> Document:
    with open_container(path, limits) as container:
        if b"encryption-data" in (container.read("META-INF/manifest.xml") or b""):
            raise needs_password()
        content, common, meta = (
            read_part(container, f"{name}.xml") for name in ("content", "styles", "meta")
        )
        body = None if content is None else content.find("{*}body/{*}text")
        if body is None:
            raise not_of_format("an OpenDocument text")
        styles = Styles(common, content)
        unseen = [f"{{*}}{name}" for name in _NOT_TEXT.split()]
        etree.strip_elements(body, *unseen, with_tail=False)
        _describe_images(body)
        hidden = _remove_hidden_text(body, styles)
        crude = text_of(body)
        _embed_formulas(body, container)
        page = Page("", _as_html(body, styles))
        walked = walk([page], read_file=container.read, pictures=limits.pictures)
    return walked.as_document("odt", _metadata(meta), crude, hidden)


def _describe_images(body: Element) -> None:
    """A frame holds a picture, lesser copies of it, and its description."""
    for frame in body.iter("{*}frame"):
        for place, image in enumerate(frame.findall("{*}image")):
            image.set("alt", frame.findtext("{*}desc") or frame.findtext("{*}title") or "")
            if place:
                frame.remove(image)
    for description in list(body.iter("{*}desc", "{*}title")):
        if description.tag != _TITLE_FIELD:
            description.clear(keep_tail=True)


def _embed_formulas(body: Element, container: Container) -> None:
    """Each formula is MathML in a file of its own, beside a picture of it."""
    for embedded in body.findall(".//{*}frame/{*}object"):
        folder = attributes_of(embedded).get("href", "")
        content = embedded[0] if len(embedded) else read_part(container, f"{folder}/content.xml")
        if content is not None and local_name(content) == "math":
            frame = next(embedded.iterancestors())
            text = readable_formula(content)
            frame.clear(keep_tail=True)
            frame.text = text


def _remove_hidden_text(body: Element, styles: Styles) -> list[str]:
    hidden = []
    for element in list(body.iter("{*}p", "{*}h", "{*}span", "{*}section")):
        settings = styles.of(element)
        size = points(settings.get("font-size"))
        is_faint = (
            is_unreadable(settings.get("color", ""), size) and element.find("{*}span") is None
        )
        if is_faint and not _is_on_paper(element, styles):
            is_faint = is_unreadable("", size)
        if is_faint or settings.get("display") == "none":
            hidden.append(text_of(element))
            element.clear(keep_tail=True)
    return hidden


def _is_on_paper(element: Element, styles: Styles) -> bool:
    around = [element, *element.iterancestors()]
    grounds = (styles.of(each).get("background-color", "#ffffff") for each in around)
    is_boxed = any(local_name(each) in ("frame", "custom-shape") for each in around)
    return not is_boxed and all(ground in ("#ffffff", "transparent") for ground in grounds)


def _as_html(body: Element, styles: Styles) -> Element:
    notes = etree.Element("div")
    _number_items(body)
    # Each element is renamed before its ancestors, whose styles it may need.
    for element in reversed(list(body.iterdescendants())):
        if local_name(element) == "note":
            is_endnote = attributes_of(element).get("note-class") == "endnote"
            add_note(notes, element, "endnote" if is_endnote else "footnote").extend(list(element))
        else:
            _rename(element, styles)
    body.extend(reversed(notes))
    join_code_lines(body)
    return body


def _number_items(body: Element) -> None:
    """A list may go on from the last one in its style. An item may only hold an inner list."""
    counts: dict[tuple[str | None, int], int] = {}
    for listing in body.iter("{*}list"):
        own, around = attributes_of(listing), [listing, *listing.iterancestors("{*}list")]
        series = attributes_of(around[-1]).get("style-name"), len(around)
        if own.get("continue-numbering") != "true" and "continue-list" not in own:
            counts[series] = 0
        for item in listing.iterfind("{*}list-item"):
            if len(item) and local_name(item[0]) != "list":
                start = attributes_of(item).get("start-value")
                counts[series] = whole_number(start, counts.get(series, 0) + 1)
                item.set("value", str(counts[series]))


def _rename(element: Element, styles: Styles) -> None:
    name, settings = local_name(element), styles.of(element)
    tag, attributes = _HTML_TAGS.get(name, "span"), {}
    if name in ("p", "h"):
        style = styles.of_paragraph(element)
        tag, attributes = "nav" if style.is_contents else style.tag, {"class": style.classes}
    elif name == "list":
        numbering = styles.numbering_of(element)
        tag, attributes = "ol" if numbering else "ul", {"type": numbering}
    elif name == "list-item":
        tag = "li" if "value" in settings else "div"
        attributes = {"value": settings.get("value", "")}
    elif name in ("s", "tab"):
        element.text = " " * min(whole_number(settings.get("c"), 1), _MOST_SPACES)
    elif name == "image":
        tag, attributes = "img", {"src": settings.get("href", ""), "alt": settings.get("alt", "")}
    elif name == "span":
        height = settings.get("text-position", "")
        css = (f"{key}: {settings.get(key, 'normal')}" for key in ("font-style", "font-weight"))
        attributes = {"style": "; ".join(css), "class": class_names(styles.names(element))}
        if re.match("super|[1-9]", height):
            tag = "sup"
        elif height.startswith(("sub", "-")):
            tag = "sub"
    if settings.get("text-line-through-style", "none") != "none":
        attributes["style"] = f"{attributes.get('style', '')}; text-decoration: line-through"
    element.tag = tag
    element.attrib.clear()
    element.attrib.update(attributes)


def _metadata(meta: Element | None) -> Metadata:
    def values(name: str) -> list[str]:
        return [] if meta is None else list(filter(None, map(text_of, meta.iter(f"{{*}}{name}"))))

    return Metadata(
        title=next(iter(values("title")), None),
        authors=values("initial-creator") or values("creator"),
        tags=values("keyword"),
        description=next(iter(values("description")), None),
    )

"""Bytes to text, and text to element trees, with no access to other files or the network."""

import re
import warnings
from functools import lru_cache
from html.entities import html5
from typing import TYPE_CHECKING, TypeAlias

from lxml import etree

from ..limits import MAX_MARKUP_DEPTH, Refusal
from ..text.markup import one_line
from .refusals import not_of_format, too_deep

if TYPE_CHECKING:
    from bs4 import Tag

Element: TypeAlias = etree._Element

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_DECLARED_ENTITY = re.compile(r"""<!ENTITY\s+(?:%\s+)?([^\s"']+)\s+("[^"]*"|'[^']*')""")
_REFERENCE = re.compile(
    r"(?:[&%]|&#0*3[78];|&#x0*2[56];)(?!(?:amp|lt|gt|quot|apos);)[^\W\d][\w.-]*;"
)
_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#\d+;|#x[\da-fA-F]+;)(?:([\w.-]+);)?|<(?![^\W\d]|[/!?])", re.S
)
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe)\b([^<>]*)/>", re.IGNORECASE)
# Old pages open a font for each paragraph and never close one, which is no true nesting.
_FONT = re.compile(r"</?font\b[^<>]*>", re.IGNORECASE)
# These end an open paragraph, which libxml2 does not know.
_HTML5_BLOCK = re.compile(
    r"<(?=(?:article|aside|details|figure|footer|header|main|nav|section)[\s>])", re.IGNORECASE
)
_NOT_IN_NAME = re.compile(r"[^a-z0-9_-]|^(?=[\d-])")
_LARGEST_USUAL_XML = 3_000_000  # bytes; as UTF-8, they stay within its 10 MB for one text
_TOO_DEEP = etree.XPath(f"boolean({'/*' * (MAX_MARKUP_DEPTH + 1)})")


def decode_text(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data))["encoding"]
    if encoding is None:
        raise not_of_format("text in any known encoding")
    return data.decode(encoding, errors="replace").removeprefix("\ufeff")


def parse_xml(data: bytes) -> Element:
    """Parse XML, mending the faults that ebooks commonly have, such as a bare `&`."""
    root = _well_formed(data)
    if root is None:
        root = _parse(_mended(decode_text(data)), "utf-8", recover=True)
    if root is None:
        raise not_of_format("XML, as its format requires")
    return root


def parse_page(data: bytes) -> tuple[Element, str]:
    """A page of XHTML, or of loose HTML, as a tree and as source text."""
    root = _well_formed(data)
    if root is not None and root.getroottree().docinfo.encoding.upper() == "UTF-8":
        return root, data.decode(errors="replace")
    source = decode_text(data)
    if root is None:
        root = _parse(_mended(source), "utf-8")
    return (parse_html(source) if root is None else root), source


def parse_html(source: str) -> Element:
    """Parse loose HTML. A colon in a name becomes a hyphen, so `epub:type` is `epub-type`."""
    from bs4 import BeautifulSoup

    source = _SELF_CLOSED.sub(r"<\1\2></\1>", xml_text(source))
    source = _HTML5_BLOCK.sub("</p><", source)
    if sum(-1 if tag[1] == "/" else 1 for tag in _FONT.findall(source)) > 0:
        source = _FONT.sub("", source)
    with warnings.catch_warnings(action="ignore"):
        soup = BeautifulSoup(source, "lxml", multi_valued_attributes=None)
    builder = etree.TreeBuilder()
    builder.start("html", {})
    _copy_children(soup, builder, 0)
    builder.end("html")
    root = builder.close()
    return root[0] if len(root) == 1 and not root.text and not root[0].tail else root


def local_name(element: Element) -> str:
    return _without_namespace(str(element.tag))


@lru_cache(maxsize=1024)
def _without_namespace(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def text_of(element: Element) -> str:
    """All the text inside an element, on one line."""
    if not len(element):
        return one_line(element.text or "")
    return one_line(etree.tostring(element, method="text", encoding=str, with_tail=False))


def whole_number(attribute: str | None, default: int) -> int:
    return int(attribute) if attribute and re.fullmatch(r"[0-9]{1,8}", attribute) else default


def xml_text(text: str) -> str:
    """The text with a space for each character that XML cannot hold."""
    return _CONTROL.sub(" ", text)


def _entity_bomb() -> Refusal:
    message = "Its markup has entities that expand to other entities or to a huge text."
    return Refusal(message, code="entity-expansion")


def _well_formed(data: bytes) -> Element | None:
    root = _parse(data, None)
    if root is not None and (declarations := root.getroottree().docinfo.internalDTD) is not None:
        for entity in declarations.iterentities():
            _check_entity(entity.content or "")
    return root


def _parse(data: bytes, encoding: str | None, recover: bool = False) -> Element | None:
    # Within its usual limits, libxml2 itself fails on deep markup, which saves a pass.
    is_huge = recover or len(data) > _LARGEST_USUAL_XML
    parser = etree.XMLParser(
        encoding=encoding,
        recover=recover,
        resolve_entities="internal",
        no_network=True,
        huge_tree=is_huge,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        root: Element | None = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        root = None
    complaints = " ".join(error.message for error in parser.error_log)
    if "amplification" in complaints or "entity reference loop" in complaints:
        raise _entity_bomb()
    if is_huge and root is not None and _TOO_DEEP(root):
        raise too_deep()
    return root


def _check_entity(value: str) -> None:
    if _REFERENCE.search(value):
        raise _entity_bomb()


def _mended(source: str) -> bytes:
    declared = dict(_DECLARED_ENTITY.findall(source))
    for value in declared.values():
        _check_entity(value)

    def reference(found: re.Match[str]) -> str:
        if found[0].startswith("<!") or found[1] in declared:
            return found[0]
        meaning = html5.get(f"{found[1]};", found[0])
        return "".join(f"&#{ord(character)};" for character in meaning)

    source = xml_text(_DECLARATION.sub("", source))
    return _AMPERSAND.sub(reference, source).encode()


def _copy_children(parent: "Tag", builder: etree.TreeBuilder, depth: int) -> None:
    from bs4.element import PreformattedString, Tag

    if depth > MAX_MARKUP_DEPTH:
        raise too_deep()
    for child in parent.children:
        if isinstance(child, Tag):
            name = _xml_name(child.name)
            pairs = child.attrs.items()
            builder.start(name, {_xml_name(k): xml_text(str(v)) for k, v in pairs})
            _copy_children(child, builder, depth + 1)
            builder.end(name)
        elif not isinstance(child, PreformattedString):
            builder.data(xml_text(str(child)))


def _xml_name(name: str) -> str:
    return _NOT_IN_NAME.sub("_", name.lower().replace(":", "-")) or "_"

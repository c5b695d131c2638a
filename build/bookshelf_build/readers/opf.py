"""An EPUB's package file, read by EbookLib: the order of its pages, and its metadata."""

import re
from copy import copy
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from ebooklib import epub
from lxml import etree

from ..document import Contributor, Metadata
from ..text.isbn import isbn13
from .container import Container
from .html import resolve
from .parsing import Element, local_name, parse_xml, text_of
from .stated_metadata import CONTRIBUTOR_ROLES, decimal_number

_OPF = f"{{{epub.NAMESPACES['OPF']}}}"
_SECTIONS = (f"{_OPF}manifest", f"{_OPF}spine")
_NCX_TYPE = "application/x-dtbncx+xml"
_CONTAINER = (
    f'<container xmlns="{epub.NAMESPACES["CONTAINERNS"]}"><rootfile full-path="package.opf" '
    'media-type="application/oebps-package+xml"/></container>'
)
_PICTURES = re.compile(r"image/(?!svg)|audio/|video/|application/pdf")
_PAGE_TYPES = re.compile("html|svg")


@dataclass
class Package:
    """Every name is a path in the container."""

    name: str
    metadata: Metadata
    spine: list[str]
    nav: str | None
    ncx: str | None
    guide: list[tuple[str, str]]  # type, href
    picture_pages: int  # in the spine, with no page of text to fall back on
    has_unknown_ids: bool  # in the spine, which the manifest lacks


class _PackageReader(epub.EpubReader):  # type: ignore[misc]
    """Shows EbookLib the package alone, so that a missing or huge image does no harm."""

    def __init__(self, package: Element) -> None:
        ZipFile(empty_archive := BytesIO(), "w").close()
        super().__init__(empty_archive)
        # EbookLib's own reading of the metadata fails on careless namespaces.
        listing = etree.Element(f"{_OPF}package")
        etree.SubElement(listing, f"{_OPF}metadata", nsmap={"dc": epub.NAMESPACES["DC"]})
        listing.extend(map(copy, package.iterchildren(*_SECTIONS, f"{_OPF}guide")))
        self.files = {
            "META-INF/container.xml": _CONTAINER.encode(),
            "package.opf": etree.tostring(listing),
        }

    def read_file(self, name: str) -> bytes:
        return self.files.get(name, b"")


def read_package(container: Container, name: str) -> Package:
    root = parse_xml(container.read(name) or b"")
    navs = root.xpath("//*[contains(concat(' ', @properties, ' '), ' nav ')]/@id")
    book = _PackageReader(_normalised(root)).load()
    items = {item.id: item for item in book.get_items()}

    def path(item: Any) -> str:
        href = item.file_name.replace("%", "%25")
        whole = resolve(name, href.replace("#", "%23")).page
        # Some manifests list places in a page as if they were files.
        return resolve(name, href).page if "#" in href and not container.find(whole) else whole

    def first(kind: type) -> str | None:
        return next((path(item) for item in items.values() if isinstance(item, kind)), None)

    in_spine = [_readable_item(key, items, root) for key, _ in book.spine if key in items]
    spine = [path(item) for item in in_spine if item is not None]
    guide = [(each["type"] or "", each["href"] or "") for each in book.guide]
    metadata = _metadata(root)
    named = items.get(_meta(root, "cover"))
    cover = first(epub.EpubCover) or (named and path(named))
    covers = [resolve(name, href).page for kind, href in guide if kind == "cover"]
    pictures = (each for each in (cover, *covers) if each and not re.search(r"html?$|svg$", each))
    metadata.cover = container.read(next(pictures, ""))
    nav = next((path(items[key]) for key in navs if key in items), None)
    ncx, has_unknown_ids = first(epub.EpubNcx), len(in_spine) < len(book.spine)
    return Package(name, metadata, spine, nav, ncx, guide, in_spine.count(None), has_unknown_ids)


def _readable_item(key: str, items: dict[str, Any], root: Element) -> Any:
    """The first page among an item and its fallbacks. None if it is a picture that has none."""
    chain = [key]
    while not _PAGE_TYPES.search(items[chain[-1]].media_type or ""):
        fallback = root.xpath("string(//*[@id=$id]/@fallback)", id=chain[-1])
        if fallback in chain or fallback not in items:
            return None if _PICTURES.match(items[key].media_type or "") else items[key]
        chain.append(fallback)
    return items[chain[-1]]


def _normalised(root: Element) -> Element:
    """Put a careless package into the shape that EbookLib relies on."""
    for element in root.iter():
        element.tag = _OPF + local_name(element).rpartition(":")[2]
    for section in _SECTIONS:
        if root.find(section) is None:
            root.append(root.makeelement(section))
    for spine in root.iter(f"{_OPF}spine"):
        spine.attrib.pop("toc", "")
    for item in root.iter(f"{_OPF}item"):
        item.set("href", item.get("href", ""))
        is_cover = "cover-image" in item.get("properties", "").split()
        item.set("properties", "cover-image" if is_cover else "")
        if item.get("href", "").lower().endswith(".ncx"):
            item.set("media-type", _NCX_TYPE)
    return root


def _metadata(root: Element) -> Metadata:
    def first(tag: str) -> str | None:
        return next(map(text_of, _fields(root, tag)), None)

    titles = sorted(
        _fields(root, "title"), key=lambda each: _property(each, "title-type") != "main"
    )
    creators = _fields(root, "creator")
    authors = [each for each in creators if "aut" in (_properties(each, "role") or ["aut"])]
    dates = [
        each for each in _fields(root, "date") if _property(each, "event") in (None, "publication")
    ]
    identifiers = _identifiers(root)
    series, index = _series(root)
    rating = decimal_number(_meta(root, "calibre:rating"))
    return Metadata(
        title=text_of(titles[0]) if titles else None,
        authors=[text_of(each) for each in authors or creators],
        language=first("language"),
        publisher=first("publisher"),
        published=text_of(dates[0]).partition("T")[0] if dates else None,
        isbn=identifiers.get("isbn"),
        series=series,
        series_index=decimal_number(index),
        tags=[text_of(each) for each in _fields(root, "subject")],
        description=first("description"),
        rating=rating / 2 if rating else None,
        identifiers=identifiers,
        contributors=_contributors([*creators, *_fields(root, "contributor")], authors),
        bibliographic=_bibliographic(root),
    )


def _contributors(people: list[Element], authors: list[Element]) -> list[Contributor]:
    """Those who only made the ebook, such as its transcribers, are left out."""
    credits = (
        Contributor(text_of(person), CONTRIBUTOR_ROLES[code])
        for person in people
        for code in _properties(person, "role")
        if code in CONTRIBUTOR_ROLES and (person not in authors or code == "ill")
    )
    return list(dict.fromkeys(credits))


def _bibliographic(root: Element) -> dict[str, str]:
    editions = [
        *(each for each in _fields(root, "title") if _property(each, "title-type") == "edition"),
        *(each for each in _fields(root, "meta") if each.get("property") == "schema:bookEdition"),
    ]
    dates = [
        each for each in _fields(root, "date") if "original" in (_property(each, "event") or "")
    ]
    stated = {"edition": editions, "original-date": dates}
    return {key: text_of(fields[0]) for key, fields in stated.items() if fields}


def _fields(root: Element, tag: str) -> list[Element]:
    return [each for each in root.iterfind(f"{_OPF}metadata//{_OPF}{tag}") if text_of(each)]


def _meta(root: Element, name: str) -> str | None:
    metas = root.iter(f"{_OPF}meta")
    return next((each.get("content") for each in metas if each.get("name") == name), None)


def _properties(field: Element, name: str) -> list[str]:
    """A field's attribute in EPUB 2, or the values that refine it in EPUB 3."""
    refinements = field.xpath(
        "../*[@refines=$id][@property=$name]", id=f"#{field.get('id')}", name=name
    )
    return list(filter(None, [field.get(_OPF + name), field.get(name), *map(text_of, refinements)]))


def _property(field: Element, name: str) -> str | None:
    return next(iter(_properties(field, name)), None)


def _identifiers(root: Element) -> dict[str, str]:
    found: dict[str, str] = {}
    for field in _fields(root, "identifier"):
        value = text_of(field)
        prefixed = re.fullmatch(r"(?:urn:)?(doi|asin|uuid|oclc|lccn):(.+)", value, re.IGNORECASE)
        if isbn := isbn13(value):
            found.setdefault("isbn", isbn)
        elif prefixed:
            found.setdefault(prefixed[1].lower(), prefixed[2])
        elif (scheme := (_property(field, "scheme") or "").lower()) not in ("", "isbn", "calibre"):
            found.setdefault(scheme, value)
    return found


def _series(root: Element) -> tuple[str | None, str | None]:
    for meta in _fields(root, "meta"):
        collection = meta.get("property") == "belongs-to-collection"
        if collection and _property(meta, "collection-type") in (None, "series"):
            return text_of(meta), _property(meta, "group-position")
    return _meta(root, "calibre:series"), _meta(root, "calibre:series_index")

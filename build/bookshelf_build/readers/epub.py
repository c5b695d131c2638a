"""EPUB 2 and 3, zipped or as a folder."""

from functools import partial
from pathlib import Path

from ..document import Document, Notice
from ..limits import Limits
from .container import Container, open_container
from .epub_navigation import read_landmarks
from .html import Page, resolve, walk
from .opf import Package, read_package
from .pages import LEAST_TEXT_PER_PAGE, load_pages, missing_part_notices
from .parsing import Element, parse_xml, text_of
from .refusals import damaged, locked_with_drm

_COVERS = 2  # pages that any book may have as pictures
_MOST_PICTURE_SHARE = 0.15  # of the spine
_PAGE_START = 2000  # bytes, in which any page has its <html>


def read(path: Path, limits: Limits) -> Document:
    with open_container(path, limits) as container:
        package = read_package(container, _package_name(container))
        _refuse_drm(container, package)
        pages, crude = load_pages(container, package.spine)
        read_file = partial(_read_unless_cover, container, package.metadata.cover)
        walked = walk(pages, read_landmarks(container, package), read_file, limits.pictures)
        missing = missing_part_notices(container, package)
    document = walked.as_document("epub", package.metadata, crude)
    document.notices += missing
    document.notices += _picture_page_notices(package.picture_pages, pages, len(crude))
    return document


def _picture_page_notices(bare_pictures: int, pages: list[Page], characters: int) -> list[Notice]:
    """A page with only a picture is a plate, unless the book has little text beside such pages."""
    total = bare_pictures + len(pages)
    unread = bare_pictures
    if characters < LEAST_TEXT_PER_PAGE * total:
        wrapped = sum(_is_only_a_picture(page.root) for page in pages)
        if wrapped > total / 2:
            unread += wrapped
    if not unread:
        return []
    message = (
        f"Some of the EPUB's pages are pictures with no text ({unread} of {total}), so words on "
        "them cannot be found. If they hold text, use another edition."
    )
    is_hard = unread > max(_COVERS, _MOST_PICTURE_SHARE * total)
    return [Notice("picture-pages", message, hard=is_hard)]


def _is_only_a_picture(root: Element) -> bool:
    body = next(root.iter("{*}body"), root)
    return next(body.iter("{*}img", "{*}image"), None) is not None and not text_of(body)


def _read_unless_cover(container: Container, cover: bytes | None, name: str) -> bytes | None:
    """The cover is stored once, with the metadata."""
    data = container.read(name)
    return None if data == cover else data


def _package_name(container: Container) -> str:
    """Of several packages, the first is the book's default rendition."""
    listed = []
    if index := container.read("META-INF/container.xml"):
        listed = [each.get("full-path", "") for each in parse_xml(index).iter("{*}rootfile")]
    for name in (*listed, *container.names):
        if name.lower().endswith(".opf") or name in listed[:1]:
            found = container.find(name) or container.find(resolve("", name).page)
            if found:
                return found
    raise damaged("The file is not an EPUB: it has no package file (.opf).")


def _refuse_drm(container: Container, package: Package) -> None:
    """Fonts are often obfuscated in the same way, but only encrypted text is DRM."""
    listing = container.read("META-INF/encryption.xml")
    references = parse_xml(listing).iter("{*}CipherReference") if listing else ()
    encrypted = {container.find(resolve("", each.get("URI", "")).page) for each in references}
    texts = [name for name in map(container.find, package.spine) if name]
    # Kobo lists nothing, and leaves only a statement of rights beside the ciphertext.
    unlisted = container.find("rights.xml") and any(
        _is_cipher(container.read(name)) for name in texts
    )
    if unlisted or encrypted.intersection(texts):
        raise locked_with_drm()


def _is_cipher(data: bytes | None) -> bool:
    return bool(data and b"html" not in data[:_PAGE_START].lower())

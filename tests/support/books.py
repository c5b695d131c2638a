"""Small books, made in code."""

import random

from bookshelf_build.readers.html import Page, walk
from bookshelf_build.readers.parsing import parse_page
from bookshelf_build.text.markdown_writer import MarkdownWriter
from support.office import write_zip
from support.prose import PROSE

CONTAINER = (
    '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
    '<rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/>'
    "</rootfiles></container>"
)
METADATA = (
    "<dc:title>The Keeper</dc:title><dc:creator>Ada Wren</dc:creator><dc:language>en</dc:language>"
)


def prose(words=400, seed=0):
    """One paragraph that ends in a full stop."""
    chosen = random.Random(seed).choices(PROSE["en"].split(), k=words)
    return f"Then {' '.join(chosen)} again."


def xhtml(body, head=""):
    return (
        '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">'
        f"<head><title>Page</title>{head}</head><body>{body}</body></html>"
    )


def walk_page(body, css=""):
    root, _ = parse_page(xhtml(body, f"<style>{css}</style>").encode())
    return walk([Page("page.xhtml", root)])


def walked(body, css=""):
    """The Markdown of each block of a page."""
    return markdown_of(walk_page(body, css).blocks)


def nav(kind, links):
    items = "".join(f'<li><a href="{href}">{label}</a></li>' for label, href in links)
    return f'<nav epub:type="{kind}"><ol>{items}</ol></nav>'


def epub_files(pages, navs="", metadata=METADATA, manifest="", guide=""):
    """`pages` maps each file's name to its body, in reading order."""
    items = "".join(
        f'<item id="p{n}" href="{name}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(pages)
    )
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    files = {f"book/{name}": xhtml(body) for name, body in pages.items()}
    if navs:
        items += '<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" '
        items += 'properties="nav"/>'
        files["book/nav.xhtml"] = xhtml(navs)
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" version="3.0">'
        f'<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">{metadata}</metadata>'
        f"<manifest>{items}{manifest}</manifest><spine>{spine}</spine>{guide}</package>"
    )
    return {"META-INF/container.xml": CONTAINER, "book/package.opf": package, **files}


def write_epub(path, pages, files=None, **parts):
    return write_zip(path, epub_files(pages, **parts) | (files or {}))


def story_pages(count=3):
    return {
        f"{n}.xhtml": f"<h1>Chapter {n}</h1><p>{prose(seed=n)}</p>" for n in range(1, count + 1)
    }


def body_titles(chapters):
    return [chapter.title for chapter in chapters if chapter.kind == "body"]


def markdown_of(blocks):
    """Each block as it would be stored."""
    return [written.markdown for written in MarkdownWriter().write(blocks)]

"""Settle what a book is called, who wrote it and so on, from the best source for each field."""

from dataclasses import fields, replace

from ...document import Document, Metadata
from .cover import is_gutenberg_placeholder, small_cover
from .file_name import from_file_name
from .language import settle_language
from .opening import Opening
from .values import clean

UNTITLED = "Untitled"

# Programs fill in the properties of these files unasked, with the typist's name and today's date.
_OFFICE_FORMATS = frozenset(["pdf", "docx", "odt", "rtf", "djvu"])


def complete_metadata(document: Document, file_name: str, known: Metadata | None) -> Metadata:
    """The metadata to store. What is `known`, from Calibre, wins wherever it says something."""
    opening = Opening(document.blocks)
    title_page = clean(opening.title_page())
    stated = clean(document.metadata)
    if document.format in _OFFICE_FORMATS:
        stated = _without_typist(stated, title_page, opening)
    named = clean(from_file_name(file_name, opening), trusted=True)
    catalogued = clean(known or Metadata(), trusted=True)
    header = clean(opening.gutenberg_header())
    # An HTML page's <title> is often a sentence about the book, where the header gives its name.
    own = [header, stated] if document.format == "html" else [stated, header]
    sources = [catalogued, *own, title_page, named]

    merged = _first_of_each(sources)
    merged.title = catalogued.title or _without_byline(merged) or UNTITLED
    if not catalogued.authors:
        merged.authors = [name for name in merged.authors if name != merged.title]
    merged.language = catalogued.language or settle_language(merged.language, document.blocks)
    merged.series_index = next((each.series_index for each in sources if each.series), None)
    own_cover = None if header.title and is_gutenberg_placeholder(stated.cover) else stated.cover
    merged.cover = small_cover(catalogued.cover) or small_cover(own_cover)
    return merged


def _first_of_each(sources: list[Metadata]) -> Metadata:
    merged = Metadata()
    for source in reversed(sources):
        for field in fields(Metadata):
            if value := getattr(source, field.name):
                setattr(merged, field.name, value)
    merged.identifiers = {
        scheme: value
        for source in reversed(sources)
        for scheme, value in source.identifiers.items()
    }
    return merged


def _without_byline(metadata: Metadata) -> str:
    title = metadata.title or ""
    before, _, after = title.rpartition(" by ")
    return before.rstrip(",") if after in metadata.authors and before.endswith(",") else title


def _without_typist(stated: Metadata, title_page: Metadata, opening: Opening) -> Metadata:
    """Drop authors whom the book never names, if there is also another reason to doubt them."""
    if any(opening.mentions(name) for name in stated.authors):
        return stated
    account_name = all(name.isascii() and " " not in name for name in stated.authors)
    if account_name or title_page.authors or opening.gutenberg_header().authors:
        return replace(stated, authors=[])
    return stated

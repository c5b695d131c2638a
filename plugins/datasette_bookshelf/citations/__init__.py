"""Cite books, and places in them, in the styles that writers and reference managers use."""

import json
from collections.abc import Sequence
from typing import Any, Literal, TypedDict, get_args

from bookshelf_build.text.fold import words

from ..library.passage_range import Locator
from ..library.places import describe_place, page_range, reference_range
from ..library.shelf import Row
from .exports import as_bibtex, as_ris
from .items import Item, csl_item

Style = Literal["mla", "apa", "chicago", "bibtex", "ris", "csl-json"]
STYLES: tuple[Style, ...] = get_args(Style)
WRITTEN_STYLES = {"mla": "MLA", "apa": "APA", "chicago": "Chicago"}


class Citation(TypedDict):
    text: str
    bibtex: str
    ris: str
    csl: dict[str, Any]


def cite(book: Row, style: str | None = None) -> Citation:
    """One book's citation. With no style, `text` is Chicago's, followed by the ISBN."""
    item = csl_item(book)
    isbn = f" ISBN {book['isbn']}." if book["isbn"] and not style else ""
    text = _marked(_entry(item, style or "chicago") + isbn, item)
    return Citation(text=text, bibtex=as_bibtex(item), ris=as_ris(item), csl=item)


def bibliography(books: Sequence[Row], style: str) -> str:
    """The whole list in one of STYLES, with each book once. A written one is in order of name."""
    items = list({book["id"]: csl_item(book) for book in books}.values())
    if style == "csl-json":
        return json.dumps(items, ensure_ascii=False, indent=2)
    if style not in WRITTEN_STYLES:
        return "\n\n".join(map({"bibtex": as_bibtex, "ris": as_ris}[style], items))
    from .processor import sorted_entries

    # Two files of one edition give the same words.
    entries: dict[tuple[str, ...], str] = {}
    for item, entry in sorted_entries(items, style):
        entries.setdefault(tuple(words(entry)), _marked(entry, item))
    return "\n".join(entries.values())


def cite_place(book: Row, place: Locator, style: str = "chicago") -> str:
    """Cite a passage: as a note in Chicago, which says all that is known of the place."""
    if style == "chicago" or not (place["reference"] or place["page"]):
        return cite_in_text(book, style, reference=describe_place(place))
    if place["reference"]:
        return cite_in_text(book, style, reference=reference_range(place))
    return cite_in_text(book, style, page=(page_range(place) or "").partition(" ")[2])


def cite_in_text(
    book: Row, style: str, page: str | None = None, reference: str | None = None
) -> str:
    """What stands beside a quotation: brackets in MLA and APA, and a note in Chicago."""
    from .processor import in_text

    item = csl_item(book)
    return _marked(in_text(item, style, page, reference), item)


def _entry(item: Item, style: str) -> str:
    from .processor import sorted_entries

    return sorted_entries([item], style)[0][1]


def _marked(text: str, item: Item) -> str:
    return f"{text} [{item['note']}]" if "note" in item else text

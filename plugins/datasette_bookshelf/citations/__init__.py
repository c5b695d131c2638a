"""Cite books, and places in them, in the styles that writers and reference managers use."""

import json
from collections import defaultdict
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any, Literal, TypedDict, get_args

from bookshelf_build.text.fold import words
from bookshelf_build.text.titles import without_article

from ..library.passage_range import Locator
from ..library.places import describe_place, reference_range
from ..library.shelf import Row
from .exports import as_bibtex, as_ris
from .items import Item, csl_item, year_of
from .markup import Markup, marked_up

Style = Literal["mla", "apa", "chicago", "bibtex", "ris", "csl-json"]
STYLES: tuple[Style, ...] = get_args(Style)
WRITTEN_STYLES = {"mla": "MLA", "apa": "APA", "chicago": "Chicago"}


class Citation(TypedDict):
    text: str
    html: str  # the same, with its italics
    bibtex: str
    ris: str
    csl: dict[str, Any]


def cite(book: Row, style: str | None = None) -> Citation:
    """One book's citation. With no style, `text` is Chicago's, followed by the ISBN."""
    item = csl_item(book)
    isbn = f" ISBN {book['isbn']}." if book["isbn"] and not style else ""
    entry = _with_guesses(_entries([item], style or "chicago")[0][1] + isbn, item)
    text, html = marked_up(entry, "text"), marked_up(entry, "html")
    return Citation(text=text, html=html, bibtex=as_bibtex(item), ris=as_ris(item), csl=item)


def bibliography(books: Sequence[Row], style: str, markup: Markup = "text") -> str:
    """The whole list in one of STYLES, with each book once. A written one is in order of name."""
    items = list({book["id"]: csl_item(book) for book in books}.values())
    if style == "csl-json":
        return json.dumps(items, ensure_ascii=False, indent=2)
    if style not in WRITTEN_STYLES:
        return "\n\n".join(map({"bibtex": as_bibtex, "ris": as_ris}[style], items))
    # Two files of one edition give the same words.
    editions: dict[tuple[str, ...], Item] = {}
    for item, entry in _entries(items, style):
        editions.setdefault(tuple(words(marked_up(entry, "text"))), item)
    items = list(editions.values())
    entries = _entries(_with_year_letters(items) if style == "apa" else items, style)
    lines = [marked_up(_with_guesses(entry, item), markup) for item, entry in entries]
    if markup == "html":
        return "\n".join(f"<p>{line}</p>" for line in lines)
    return ("\n\n" if markup == "markdown" else "\n").join(lines)


def _with_year_letters(items: list[Item]) -> list[Item]:
    """APA tells one author's works of a year apart as 1999a and 1999b, in order of title."""
    groups = defaultdict(list)
    for item in items:
        writers = item.get("author") or item.get("editor") or item["id"]
        groups[json.dumps(writers), year_of(item)].append(item)
    lettered = []
    for group in groups.values():
        group.sort(key=lambda item: words(without_article(item["title"], item.get("language"))))
        for number, item in enumerate(group):
            laps, letter = divmod(number, len(ascii_lowercase))
            suffix = "z" * laps + ascii_lowercase[letter]
            lettered.append(item | {"year-suffix": suffix} if len(group) > 1 else item)
    return lettered


def cite_place(book: Row, place: Locator, style: str = "chicago") -> str:
    """Cite a passage: as a note in Chicago, which says all that is known of the place."""
    if place["page_from"]:  # the pages are another edition's
        place = place | {"page": None, "end_page": None}
    if style == "chicago" or not (place["reference"] or place["page"]):
        return cite_in_text(book, style, reference=describe_place(place).removesuffix("."))
    if place["reference"]:
        return cite_in_text(book, style, reference=reference_range(place))
    return cite_in_text(
        book, style, page="–".join(filter(None, [place["page"], place["end_page"]]))
    )


def cite_in_text(
    book: Row,
    style: str,
    page: str | None = None,
    reference: str | None = None,
    markup: Markup = "text",
) -> str:
    """What stands beside a quotation: brackets in MLA and APA, and a note in Chicago."""
    from .processor import in_text

    item = csl_item(book)
    return marked_up(_with_guesses(in_text(item, style, page, reference), item), markup)


def _entries(items: list[Item], style: str) -> list[tuple[Item, str]]:
    from .processor import sorted_entries

    return sorted_entries(items, style)


def _with_guesses(text: str, item: Item) -> str:
    return f"{text} [{item['note']}]" if "note" in item else text

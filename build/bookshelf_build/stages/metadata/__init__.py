"""Settle what a book is called, who wrote it and so on, from the best source for each field."""

from dataclasses import fields
from datetime import date
from typing import NamedTuple

from ...document import Document, Metadata
from ...language.detection import detect_language
from ...language.names import is_among, is_same_person
from .cover import is_gutenberg_placeholder, small_cover
from .file_name import from_file_name
from .gutenberg import read_header
from .opening import Opening
from .title_page import read_credits, read_title_page
from .values import clean

UNTITLED = "Untitled"

# Programs fill in the properties of these files unasked, with the typist's name and today's date.
_OFFICE_FORMATS = frozenset(["pdf", "docx", "odt", "rtf", "djvu"])
_EBOOK_FORMATS = frozenset(["epub", "mobi", "azw3"])
# These publish old works again, and date each by the day on which its ebook came out.
_EBOOK_REPRINTERS = ("project gutenberg", "standard ebooks", "feedbooks", "wikisource", "epubbooks")
_GUESSABLE_FIELDS = ("title", "authors", "published", "isbn")


class Source(NamedTuple):
    description: str
    metadata: Metadata
    is_guess: bool = False


def complete_metadata(document: Document, file_name: str, known: Metadata | None) -> Metadata:
    """The metadata to store. What is `known`, from Calibre, wins wherever it says something."""
    opening = Opening(document.blocks)
    catalogued = clean(known or Metadata(), trusted=True)
    stated = clean(document.metadata)
    header = clean(read_header(opening.header))
    title_page = clean(read_title_page(opening))
    if document.format in _OFFICE_FORMATS:
        _doubt_typist(stated, bool(title_page.authors or header.authors), opening)
    if (opening.header or document.format in _EBOOK_FORMATS) and _is_dated_by_release(stated):
        _set_release_date_aside(stated, catalogued)

    own = [Source("the file's metadata", stated), Source("Project Gutenberg's header", header)]
    sources = [
        Source("the Calibre record", catalogued),
        # An HTML page's <title> is often a sentence about the book, where the header has its name.
        *(reversed(own) if document.format == "html" else own),
        Source("the first lines of the text", title_page, is_guess=True),
        Source(
            "the file's name",
            clean(from_file_name(file_name, opening), trusted=True),
            is_guess=True,
        ),
    ]
    credits = clean(read_credits(opening, _merged(sources)))
    sources.append(Source("the title page", credits, is_guess=True))

    merged = _merged(sources)
    merged.title = catalogued.title or _without_byline(merged) or UNTITLED
    _tell_authors_from_contributors(merged, stated.authors or header.authors)
    if not catalogued.authors:
        merged.authors = [name for name in merged.authors if name != merged.title]
    texts = [block.text for block in opening.blocks if block.kind != "code"]
    merged.language = catalogued.language or detect_language(merged.language, texts)
    own_cover = None if header.title and is_gutenberg_placeholder(stated.cover) else stated.cover
    merged.cover = small_cover(catalogued.cover) or small_cover(own_cover)
    _explain_title(document, sources)
    return merged


def _merged(sources: list[Source]) -> Metadata:
    """Each field from the first source that has it, and a list of those that are guesses."""
    merged = Metadata()
    for field in fields(Metadata):
        if source := _first_with(field.name, sources):
            setattr(merged, field.name, getattr(source.metadata, field.name))
    series = _first_with("series", sources)
    merged.series_index = series.metadata.series_index if series else None
    merged.guessed = [
        field
        for field in _GUESSABLE_FIELDS
        if (source := _first_with(field, sources))
        and (source.is_guess or field in source.metadata.guessed)
    ]
    merged.identifiers, merged.bibliographic, merged.contributors = {}, {}, []
    for source in sources:
        _add_details(merged, source)
    return merged


def _add_details(merged: Metadata, source: Source) -> None:
    """Add the identifiers, details and contributors' roles that no better source has given."""
    given = source.metadata
    roles = {person.role for person in merged.contributors}
    people = [person for person in given.contributors if person.role not in roles]
    if source.is_guess:
        merged.guessed += sorted({person.role for person in people})
        merged.guessed += sorted(given.bibliographic.keys() - merged.bibliographic.keys())
    merged.contributors += people
    merged.identifiers = given.identifiers | merged.identifiers
    merged.bibliographic = given.bibliographic | merged.bibliographic


def _first_with(field: str, sources: list[Source]) -> Source | None:
    return next((source for source in sources if getattr(source.metadata, field)), None)


def _without_byline(metadata: Metadata) -> str:
    title = metadata.title or ""
    before, _, after = title.rpartition(" by ")
    return before.rstrip(",") if after in metadata.authors and before.endswith(",") else title


def _doubt_typist(stated: Metadata, book_names_others: bool, opening: Opening) -> None:
    """An author whom the book never names is a guess, and is dropped if there is further doubt."""
    if "authors" in stated.guessed or any(map(opening.mentions, stated.authors)):
        return
    is_account_name = all(name.isascii() and " " not in name for name in stated.authors)
    if is_account_name or book_names_others:
        stated.authors = []
    stated.guessed.append("authors")


def _is_dated_by_release(stated: Metadata) -> bool:
    """Whether an ebook is a reprinter's, or has a date to the day but no publisher or ISBN."""
    if stated.publisher:
        return any(name in stated.publisher.lower() for name in _EBOOK_REPRINTERS)
    return not stated.isbn and (stated.published or "").count("-") == 2


def _set_release_date_aside(stated: Metadata, catalogued: Metadata) -> None:
    """Calibre copies the date from the file, give or take a day for its time zone."""
    if not stated.published:
        return
    released = date.fromisoformat(f"{stated.published}-01-01"[:10])
    copied = catalogued.published and date.fromisoformat(f"{catalogued.published}-01-01"[:10])
    if copied and abs((copied - released).days) <= 1:
        catalogued.published = None
    stated.bibliographic["available-date"], stated.published = stated.published, None


def _tell_authors_from_contributors(merged: Metadata, named_by_file: list[str]) -> None:
    """Catalogues list translators among the authors. The first author stays, in any role."""
    if not merged.authors:
        return
    first = (named_by_file or merged.authors)[0]
    # Those who edit a collection together all stay as its authors.
    others = [
        person.name
        for person in merged.contributors
        if not is_same_person(person.name, first)
        and not (person.role == "editor" and _is_editor(first, merged))
    ]
    merged.authors = [name for name in merged.authors if not is_among(name, others)] or [first]


def _is_editor(name: str, metadata: Metadata) -> bool:
    editors = [person.name for person in metadata.contributors if person.role == "editor"]
    return bool(is_among(name, editors))


def _explain_title(document: Document, sources: list[Source]) -> None:
    source = _first_with("title", sources)
    if not source:
        document.explanations["title"] = "Neither the file nor its name gives a title."
    elif "title" not in source.metadata.guessed or "title" not in document.explanations:
        verb = "guessed" if source.is_guess else "taken"
        document.explanations["title"] = f"The title is {verb} from {source.description}."

"""Find what the model refers to in its own words, where it should have cited by number."""

import re
from collections.abc import Iterator, Sequence

from bookshelf_build.text.fold import words
from bookshelf_build.text.isbn import isbn13

from ..essays.citing.places import cited_unit, labelled_places
from ..essays.citing.works import heads_list_of_works
from ..essays.vocabulary import listed
from ..library.places import has_phrase
from . import markdown
from .edits import Edit
from .sources import Source

NOT_RETRIEVED = markdown.warning("cites a source that was not retrieved")

_ISBN = re.compile(
    r"(?:ISBN(?:-1[03])?:? ?|\b(?=97[89](?:[-‐‑– ]?\d){10}\b))"
    r"(97[89](?:[-‐‑– ]?\d){10}|\d(?:[-‐‑– ]?[\dX]){9,12})",
    re.IGNORECASE,
)
# A long number in brackets may be a year, so it is marked where it stands.
_NUMBERED = re.compile(r"\b(?:source|excerpt) #?(\d{1,9})\b|\[(\d{4,9})\]", re.IGNORECASE)
_BRACKETED = re.compile(r"[(\[]([^()\[\]]{1,200})[)\]]")
_AUTHOR_AND_YEAR = re.compile(r"[A-Z]\w+(?: et al\.)?,? \d{4}")
_HEADING_OR_LABEL = re.compile(r"^([^\n:]{1,40})(?::|$)", re.MULTILINE)


def false_references(text: str, sources: Sequence[Source]) -> Iterator[Edit]:
    isbns = {source["isbn"] for source in sources} - {None}
    numbers = {source["number"] for source in sources}
    for found in _ISBN.finditer(text):
        if isbn13(found[1]) not in isbns:
            yield Edit(*found.span(), markdown.warning("an ISBN that no source has"))
    for found in _NUMBERED.finditer(text):
        if int(found[1] or found[2]) not in numbers:
            yield _after(found, NOT_RETRIEVED)
    for found in _BRACKETED.finditer(text):
        if _is_reference(found[1]) and not any(_fits(found[1], each) for each in sources):
            yield _after(found, markdown.warning("a reference that fits no source"))
    for found in _HEADING_OR_LABEL.finditer(text):
        if heads_list_of_works(found[1]) or found[1].lower() in listed("model_list_titles"):
            yield _after(found, markdown.warning("the model’s own list, which was not checked"))


def _after(found: re.Match[str], warning: str) -> Edit:
    return Edit(found.end(), found.end(), f" {warning}")


def _is_reference(text: str) -> bool:
    """Such as "Act 3" or "Mill 1859", but not "day 3" or "the third chapter"."""
    places = (place for _, _, place in labelled_places(text) if place.unit != "piece")
    has_place = any(re.search(r"\d|\b[IVXLC]+\b", place.written) for place in places)
    return has_place or bool(_AUTHOR_AND_YEAR.fullmatch(text))


def _fits(reference: str, source: Source) -> bool:
    names = [source["book_title"], *source["authors"], source["chapter_title"], source["place"]]
    known = listed("citation_links", "citation_openers").union(
        words(" ".join(filter(None, [*names, *source["headings"]])))
    )
    is_known = all(word in known or cited_unit(word) for word in words(reference))
    return is_known or has_phrase(source["text"], reference)

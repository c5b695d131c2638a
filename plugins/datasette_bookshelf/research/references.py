"""Find what the model refers to in its own words, where it should have cited by number."""

import re
from collections.abc import Iterator, Sequence

from bookshelf_build.text.fold import words
from bookshelf_build.text.isbn import isbn13

from . import markdown
from .edits import Edit
from .sources import Source, holds

NOT_RETRIEVED = markdown.warning("cites a source that was not retrieved")

_ISBN = re.compile(
    r"(?:ISBN(?:-1[03])?:? ?|\b(?=97[89](?:[-‐‑– ]?\d){10}\b))"
    r"(97[89](?:[-‐‑– ]?\d){10}|\d(?:[-‐‑– ]?[\dX]){9,12})",
    re.IGNORECASE,
)
# A long number in brackets may be a year, so it is marked where it stands.
_NUMBERED = re.compile(r"\b(?:source|excerpt) #?(\d{1,9})\b|\[(\d{4,9})\]", re.IGNORECASE)
_BRACKETED = re.compile(r"[(\[]([^()\[\]]{1,200})[)\]]")
_PLACE_WORDS = ("p", "pp", "page", "pages", "ch", "chap", "chapter")
_PLACE_OR_YEAR = re.compile(
    rf"\b(?i:{'|'.join(_PLACE_WORDS)})\b\.? ?(?:\d|[IVXLC]+\b)|^[A-Z]\w+(?: et al\.)?,? \d{{4}}$"
)
_OWN_LIST = re.compile(
    r"^(?:relevant )?(?:books|sources?|references|bibliography|citations|works)"
    r"(?: cited| consulted| used)?(?::|$)",
    re.IGNORECASE | re.MULTILINE,
)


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
        if _PLACE_OR_YEAR.search(found[1]) and not any(_fits(found[1], each) for each in sources):
            yield _after(found, markdown.warning("a reference that fits no source"))
    for found in _OWN_LIST.finditer(text):
        yield _after(found, markdown.warning("the model’s own list, which was not checked"))


def _after(found: re.Match[str], warning: str) -> Edit:
    return Edit(found.end(), found.end(), f" {warning}")


def _fits(reference: str, source: Source) -> bool:
    names = [source["book_title"], *source["authors"], source["chapter_title"], source["place"]]
    known = {*words(" ".join(filter(None, names))), *_PLACE_WORDS, "by", "in", "see"}
    return known.issuperset(words(reference)) or holds(source["text"], reference)

"""A book's record as a CSL item, from which every style is written."""

import re
from typing import Any

from bookshelf_build.language.names import is_same_person, is_unnamed, split_name

from ..library.shelf import Row

Item = dict[str, Any]

CITED_ROLES = ("editor", "translator", "illustrator")
_CITED_DETAILS = ("edition", "container-title", "volume", "issue", "page", "publisher-place")
_FIELD_LABELS = {"published": "date", "isbn": "ISBN"}


def csl_item(book: Row) -> Item:
    """What the record does not say is left out, and a note names what was guessed."""
    details = book["bibliographic"]
    date = [int(part) for part in re.findall(r"\d+", book["published"] or "")]
    people = {
        role: [person["name"] for person in book["contributors"] if person["role"] == role]
        for role in CITED_ROLES
    }
    authors = [name for name in book["authors"] if not is_unnamed(name)]
    # A collection's editors are often shelved as its authors.
    if all(any(is_same_person(name, editor) for editor in people["editor"]) for name in authors):
        authors = []
    item = {
        "id": book["id"],
        "type": "article-journal" if "container-title" in details else "book",
        "title": book["title"],
        "author": list(map(_csl_name, authors)),
        **{role: list(map(_csl_name, names)) for role, names in people.items()},
        **{name: details.get(name) for name in _CITED_DETAILS},
        "publisher": book["publisher"],
        "issued": date and {"date-parts": [date]},
        "ISBN": book["isbn"],
        "DOI": book["identifiers"].get("doi"),
        "collection-title": book["series"],
        "language": book["language"],
        "note": _guesses(book),
    }
    return {field: value for field, value in item.items() if value}


def year_of(item: Item) -> str:
    return str(item["issued"]["date-parts"][0][0]) if "issued" in item else ""


def _csl_name(name: str) -> dict[str, str]:
    parts = split_name(name)
    if not parts.given:
        return {"literal": name}
    return {part: words for part, words in parts._asdict().items() if words}


def _guesses(book: Row) -> str | None:
    guessed = [_FIELD_LABELS.get(field, field) for field in book["guessed"]]
    return f"Guessed, so check: {', '.join(guessed)}." if guessed else None

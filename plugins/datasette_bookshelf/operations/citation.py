"""A book's citation, for a bibliography, for LaTeX and for reference managers."""

import re
from typing import Any, TypedDict

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.fold import words

from ..library.shelf import Row

_PARTICLES = {"da", "de", "del", "della", "der", "di", "du", "la", "le", "ten", "van", "von"}
_SUFFIX = re.compile(r",? (Jr\.?|Sr\.?|II|III|IV)$")
_ORGANISATION = re.compile(
    r"^The |[(,]|\b(?:Association|Committee|Consortium|Foundation|Institute|Project|Society|Team)\b"
)
_TEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)

Name = dict[str, str]  # as in CSL: family, given and suffix, or else literal


class Citation(TypedDict):
    text: str
    bibtex: str
    csl: dict[str, Any]


def cite(book: Row) -> Citation:
    names = [_split(author) for author in book["authors"]]
    date = [int(part) for part in re.findall(r"\d+", book["published"] or "")]
    year = str(date[0]) if date else None
    return Citation(
        text=_text(book, names, year),
        bibtex=_bibtex(book, names, year),
        csl=_csl(book, names, date),
    )


def _split(author: str) -> Name:
    suffix = _SUFFIX.search(author)
    bare = _SUFFIX.sub("", author)
    parts = bare.split()
    if len(parts) < 2 or UNSPACED.search(bare) or _ORGANISATION.search(bare):
        return {"literal": author}
    cut = next((i for i, part in enumerate(parts) if i and part in _PARTICLES), len(parts) - 1)
    name = {"family": " ".join(parts[cut:]), "given": " ".join(parts[:cut])}
    return name | ({"suffix": suffix[1]} if suffix else {})


def _inverted(name: Name, order: tuple[str, ...]) -> str:
    return name.get("literal") or ", ".join(name[part] for part in order if part in name)


def _text(book: Row, names: list[Name], year: str | None) -> str:
    """In the manner of a Chicago bibliography."""
    authors = [_inverted(name, ("family", "given", "suffix")) for name in names[:1]]
    authors += book["authors"][1:]
    if len(authors) > 1:
        authors[-1] = f"and {authors[-1]}"
    imprint = ", ".join(filter(None, [book["publisher"], year]))
    parts = [", ".join(authors), book["title"], imprint, book["isbn"] and f"ISBN {book['isbn']}"]
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


def _bibtex(book: Row, names: list[Name], year: str | None) -> str:
    def author(name: Name) -> str:
        written = _inverted(name, ("family", "suffix", "given")).translate(_TEX)
        return f"{{{written}}}" if "literal" in name else written

    fields = {"author": " and ".join(map(author, names))}
    for field in ("title", "series", "publisher", "isbn", "language"):
        fields[field] = (book[field] or "").translate(_TEX)
    fields["year"] = year or ""
    lines = [f"  {field} = {{{value}}}" for field, value in fields.items() if value]
    key = "-".join(word for word in words(book["id"]) if word.isascii()) or f"book{book['number']}"
    return f"@book{{{key},\n" + ",\n".join(lines) + "\n}"


def _csl(book: Row, names: list[Name], date: list[int]) -> dict[str, Any]:
    item = {
        "id": book["id"],
        "type": "book",
        "title": book["title"],
        "author": names,
        "publisher": book["publisher"],
        "issued": date and {"date-parts": [date]},
        "ISBN": book["isbn"],
        "collection-title": book["series"],
        "language": book["language"],
    }
    return {field: value for field, value in item.items() if value}

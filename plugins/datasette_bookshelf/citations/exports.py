"""Write a CSL item as BibTeX or RIS. These are lists of fields, which a CSL style cannot escape."""

import re
import zlib

from anyascii import anyascii

from .items import Item, year_of

_TEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
# Each CSL variable, with its BibTeX field and its RIS tag.
_PEOPLE = {
    "author": ("author", "AU"),
    "editor": ("editor", "ED"),
    "translator": ("translator", "A4"),
    "illustrator": ("illustrator", None),
}
_FIELDS = {
    "title": ("title", "TI"),
    "container-title": ("journal", "JO"),
    "collection-title": ("series", "T3"),
    "edition": ("edition", "ET"),
    "volume": ("volume", "VL"),
    "issue": ("number", "IS"),
    "publisher": ("publisher", "PB"),
    "publisher-place": ("address", "CY"),
    "ISBN": ("isbn", "SN"),
    "language": ("language", "LA"),
    "note": ("note", "N1"),
}


def as_bibtex(item: Item) -> str:
    fields = {
        field: " and ".join(map(_bibtex_name, item.get(role, [])))
        for role, (field, _) in _PEOPLE.items()
    }
    for variable, (field, _) in _FIELDS.items():
        fields[field] = item.get(variable, "").translate(_TEX_ESCAPES)
    fields["pages"] = "--".join(_pages(item)).translate(_TEX_ESCAPES)
    # A DOI is read verbatim, so it is not escaped, and must not hold what would end the field.
    fields["doi"] = re.sub(r"[{}\\]", "", item.get("DOI", ""))
    fields["year"] = year_of(item)
    lines = [f"  {field} = {{{value}}}" for field, value in fields.items() if value]
    kind = "book" if item["type"] == "book" else "article"
    return f"@{kind}{{{_bibtex_key(item['id'])},\n" + ",\n".join(lines) + "\n}"


def as_ris(item: Item) -> str:
    tagged = [("TY", "BOOK" if item["type"] == "book" else "JOUR")]
    for role, (_, tag) in _PEOPLE.items():
        names = (_inverted(name, "family", "given", "suffix") for name in item.get(role, []))
        tagged += [(tag, name) for name in names if tag]
    tagged += [(tag, item.get(variable, "")) for variable, (_, tag) in _FIELDS.items()]
    tagged += zip(("SP", "EP"), _pages(item), strict=False)
    tagged += [("DO", item.get("DOI", "")), ("PY", year_of(item))]
    return "".join(f"{tag}  - {value}\n" for tag, value in tagged if value) + "ER  - "


def _bibtex_name(name: dict[str, str]) -> str:
    written = _inverted(name, "family", "suffix", "given").translate(_TEX_ESCAPES)
    return f"{{{written}}}" if "literal" in name or " and " in written else written


def _bibtex_key(book_id: str) -> str:
    """Keys must be ASCII. Romanising can make two ids alike, so a checksum keeps them apart."""
    if book_id.isascii():
        return book_id
    romanised = re.sub("[^a-z0-9-]", "", anyascii(book_id).lower())
    return f"{romanised}-{zlib.crc32(book_id.encode()):x}"


def _inverted(name: dict[str, str], *order: str) -> str:
    return name.get("literal") or ", ".join(name[part] for part in order if part in name)


def _pages(item: Item) -> list[str]:
    return re.split("[-–]+", item.get("page", ""), maxsplit=1)

"""Metadata from named values, such as HTML's `<meta>` and Markdown's front matter."""

import re
from collections.abc import Mapping

from ..document import Contributor, Metadata

# The roles that matter to a reader, by their MARC relator codes.
CONTRIBUTOR_ROLES = {
    "trl": "translator",
    "edt": "editor",
    "com": "editor",
    "ill": "illustrator",
    "ann": "annotator",
    "cmm": "commentator",
    "aui": "author of introduction",
    "win": "author of introduction",
    "wpr": "author of preface",
    "aft": "author of afterword",
}
_BIBLIOGRAPHIC_NAMES = {
    "edition": ("edition",),
    "original-date": ("original-date",),
    "original-title": ("original-title",),
    "publisher-place": ("publisher-place",),
    "container-title": ("citation_journal_title", "journal"),
    "volume": ("citation_volume", "volume"),
    "issue": ("citation_issue", "issue"),
}


def metadata_from(fields: Mapping[str, list[str]]) -> Metadata:
    """`fields` has the values of each name, which is in lower case."""

    def values(*names: str) -> list[str]:
        return next((fields[name] for name in names if fields.get(name)), [])

    def first(*names: str) -> str | None:
        return next(iter(values(*names)), None)

    contributors = [
        Contributor(name, role)
        for code, role in CONTRIBUTOR_ROLES.items()
        for name in values(role, f"{role}s", f"marcrel.{code}")
    ]
    keywords = ",".join(values("tags", "keywords", "subject")).split(",")
    details = {key: first(*names) for key, names in _BIBLIOGRAPHIC_NAMES.items()}
    details["page"] = "–".join(values("citation_firstpage") + values("citation_lastpage"))
    doi = first("citation_doi", "doi")
    return Metadata(
        title=first("dc.title", "citation_title", "title"),
        authors=values("citation_author", "author", "authors", "dc.creator", "creator"),
        language=first("lang", "language", "dc.language"),
        publisher=first("dc.publisher", "publisher", "citation_publisher"),
        published=first("citation_publication_date", "dc.date", "dc.issued", "date", "published"),
        isbn=first("isbn", "citation_isbn"),
        series=first("series", "belongs-to-collection"),
        series_index=decimal_number(first("series_index", "group-position")),
        tags=values("dc.subject") or [word.strip() for word in keywords if word.strip()],
        description=first("description", "dc.description", "abstract", "summary"),
        identifiers={"doi": doi} if doi else {},
        contributors=list(dict.fromkeys(contributors)),
        bibliographic={key: value for key, value in details.items() if value},
    )


def decimal_number(text: str | None) -> float | None:
    return float(text) if text and re.fullmatch(r"\d{1,9}(?:\.\d+)?", text) else None

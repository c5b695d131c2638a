"""Authors' names, one person each and in the order in which they are spoken."""

import re
from collections.abc import Iterable

from ...text.fold import words

_NOBODY = re.compile(
    r"unknown(?: author)?|author|n/?a|none|null|default|user\d*|admin(?:istrator)?|owner|guest"
    r"|(?:microsoft|windows|office|registered|valued)[\w ]* (?:user|customer)|python-docx|calibre"
    r"|unbekannt|inconnu\(?e?\)?|desconocido|sconosciuto|utilisateur|usuario|benutzer"
    r"|неизвест\w+(?: автор)?|автор неизвестен|пользователь(?: windows)?|未知|不明|[\W\d_]*",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"\s*;\s*|、")
_CONJUNCTION = re.compile(r",? (?:&|and|und|et|и),? ")
_LIFE_DATES = re.compile(r",? \(?(?:[bd]\. )?\d{3,4}\??(?: BCE?)?-(?:\d{1,4}\??(?: BCE?)?)?\)?\.?$")
_FLOURISHED = re.compile(r",? ?\b(?:active|fl\.) \d+\w\w century(?: B\.C\.)?")
_SPELLED_OUT = re.compile(r"(?<=\.) \([^)]*\)")
_ADDRESS = re.compile(r"\s*[<(]\S+@\S+[>)]")
_SUFFIX = re.compile(r"(?:[JS]r|I{2,3}|IV|Ph\.? ?D|M\.? ?D|Esq|Inc|Ltd|LLC|GmbH)\.?")
_PARTICLE = re.compile(r"(?:van|von|de[lnr]?|d[aiu]|l[ae]|saint|st\.?|mac) ", re.IGNORECASE)
_BODY = re.compile(
    r"\b(?:the|of|for|university|press|society|institute|department|company|sons)\b", re.IGNORECASE
)


def natural_names(stated: Iterable[str], trusted: bool = False) -> list[str]:
    """Each distinct person. A `trusted` list already has one person in each entry."""
    people: dict[tuple[str, ...], str] = {}
    for entry in stated:
        entry = _LIFE_DATES.sub("", _FLOURISHED.sub("", _ADDRESS.sub("", entry)))
        for name in [entry] if trusted else _split(entry):
            name = _natural_order(_LIFE_DATES.sub("", name).strip(" ,"))
            if not _NOBODY.fullmatch(name):
                people.setdefault(tuple(sorted(words(name))), name)
    return list(people.values())


def _split(entry: str) -> list[str]:
    return [name for part in _SEPARATOR.split(entry) for name in _split_full_names(part)]


def _split_full_names(entry: str) -> list[str]:
    """Split "Ann Lee, Bo Ray and Cy Day", but not "Lee, Ann" or "Marks and Spencer"."""
    parts = _CONJUNCTION.split(entry)
    if _BODY.search(entry) or not all(" " in part for part in parts):
        return [entry]
    names = [name for part in parts for name in part.split(", ")]
    listed = all(" " in name and not _PARTICLE.match(name) and name[-1] != "." for name in names)
    return names if listed else parts


def _natural_order(name: str) -> str:
    family, *rest = name.split(", ")
    suffixes = [part for part in rest if _SUFFIX.fullmatch(part)]
    given = [part for part in rest if part not in suffixes]
    if len(given) != 1 or _BODY.search(name) or _CONJUNCTION.search(name):
        return name
    return ", ".join([f"{_SPELLED_OUT.sub('', given[0])} {family}", *suffixes])

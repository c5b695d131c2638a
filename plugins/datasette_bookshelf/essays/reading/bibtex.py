"""The entries of a BibTeX or BibLaTeX file."""

import re
from collections.abc import Iterator

from pylatexenc.latex2text import LatexNodes2Text

from bookshelf_build.language.names import spoken_order
from bookshelf_build.text.markup import one_line

from ..citing.citation import Work

_ENTRY = re.compile(r"@\w+\s*[{(]\s*(?P<key>[^\s,{}=]+)\s*,")
_FIELD = re.compile(r"[\s,]*(?P<name>[\w-]+)\s*=\s*(?:(?P<opening>[{\"])|(?P<bare>[^\s,}]+))")
_DELIMITER = re.compile(r"\\.|[{}\"]")
_USED_FIELDS = "author editor title booktitle year date translator publisher".split()


def read_bibtex(source: str) -> list[Work]:
    entries = list(_ENTRY.finditer(source))
    ends = [entry.start() for entry in entries[1:]] + [len(source)]
    return [
        _work(entry["key"], dict(_fields(source[entry.end() : end])))
        for entry, end in zip(entries, ends, strict=False)
    ]


def _work(key: str, fields: dict[str, str]) -> Work:
    def people(name: str) -> list[str]:
        return [spoken_order(each) for each in fields.get(name, "").split(" and ") if each]

    year = re.search(r"\d{4}", fields.get("year") or fields.get("date", ""))
    return Work(
        authors=tuple(people("author") or people("editor")),
        titles=tuple(filter(None, map(fields.get, ("title", "booktitle")))),
        year=year and year[0],
        translator=" and ".join(people("translator")) or None,
        imprint=fields.get("publisher", ""),
        key=key,
    )


def _fields(body: str) -> Iterator[tuple[str, str]]:
    position = 0
    while found := _FIELD.match(body, position):
        position = (
            found.end() if found["bare"] else _end_of_value(body, found.end(), found["opening"])
        )
        if (name := found["name"].lower()) in _USED_FIELDS:
            yield name, _as_text(found["bare"] or body[found.end() : position - 1])


def _end_of_value(body: str, start: int, opening: str) -> int:
    depth = 0
    for mark in _DELIMITER.finditer(body, start):
        if depth == 0 and mark[0] == ("}" if opening == "{" else '"'):
            return mark.end()
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
    return len(body)


def _as_text(value: str) -> str:
    text = LatexNodes2Text().latex_to_text(value) if "\\" in value else re.sub("[{}]", "", value)
    return one_line(text.replace("~", " "))

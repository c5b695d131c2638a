"""Small helpers that the templates use as filters."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from ...library.places import chapter_name
from .languages import direction, language_name

CLOTHS = 10  # the colours that shelf.css has for a cover
_CREDIT_LABELS = {
    "translator": "Translated by",
    "editor": "Edited by",
    "illustrator": "Illustrated by",
}


def divided(text: str, spans: Iterable[Any]) -> Iterator[tuple[str, Any]]:
    """Each stretch of a text, with the span that covers it or else None.

    A span is a pair of offsets, or has a `start` and an `end`. The template escapes each stretch.
    """
    position = 0
    for span in sorted(spans, key=_edges):
        start, end = _edges(span)
        if start >= position:
            yield text[position:start], None
            yield text[start:end], span
            position = end
    yield text[position:], None


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def cloth(book: Mapping[str, Any]) -> int:
    """The volumes of a series are bound alike."""
    return zlib.crc32((book["series"] or book["id"]).encode()) % CLOTHS


def byline(authors: list[str]) -> str:
    return " and ".join(authors) if len(authors) < 3 else f"{authors[0]} and others"


def credits(contributors: list[Mapping[str, str]]) -> list[tuple[str, str]]:
    """Each role's label, with its people."""
    names: dict[str, list[str]] = {}
    for person in contributors:
        names.setdefault(person["role"], []).append(person["name"])
    return [
        (_CREDIT_LABELS.get(role, f"{role.capitalize()}:"), ", ".join(people))
        for role, people in names.items()
    ]


def _edges(span: Any) -> tuple[int, int]:
    return (span["start"], span["end"]) if isinstance(span, Mapping) else (span[0], span[1])


FILTERS: dict[str, Callable[..., object]] = {
    "byline": byline,
    "chapter_name": chapter_name,
    "cloth": cloth,
    "counted": counted,
    "credits": credits,
    "direction": lambda text: direction(text) or "auto",
    "divided": divided,
    "indented_json": lambda value: json.dumps(value, indent=2, ensure_ascii=False),
    "language_name": language_name,
    "thousands": "{:,}".format,
}

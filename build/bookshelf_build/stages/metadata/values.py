"""Give each field of some metadata its one form, and drop what says nothing or is private."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from html import unescape

from ...document import Contributor, Metadata
from ...language.detection import short_code
from ...limits import Refusal
from ...text.isbn import isbn13
from ...text.markup import one_line
from .gutenberg import without_gutenberg_wording
from .people import labelled_contributor, people_in
from .vocabulary import any_word, caseless

LONGEST_FIELD = 500
LONGEST_DESCRIPTION = 20_000
BEST_RATING = 5.0
EARLIEST_YEAR = 1000  # Calibre writes the year 101 for "no date"

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LOCAL_PATH = re.compile(
    r"(?<![\w/.:])(?:file:/|[A-Za-z]:[\\/](?=\S)|\\\\\w+\\|~/"
    r"|/(?:home|Users|tmp|var|mnt|media|Volumes|root|private|srv|opt)/).*"
    r"|^/[^\s/]+/.*"
)
# What a program leaves as the title: a file's name, an id, a typesetter's job number, or mojibake.
_MACHINE_MADE_TITLE = re.compile(
    r"microsoft (?:word|powerpoint) - .*|.*\.(?:docx?|rtf|odt|pdf|txt|x?html?|indd|qx[dp]|dvi|tex"
    r"|ps|p65|pmd|fm|epub|mobi|fb2|djvu|tmp)|(?:urn:uuid:)?[0-9a-f-]{32,}|[\W_]*|.*\ufffd.*"
    r"|[\W\d_]*\d{7}[\W\d_]*|\S+ \d+\.\.\d+|doi:.*",
    re.IGNORECASE,
)
_ISO_DATE = re.compile(r"(?:D:)?(\d{4})(?:-?(\d\d)(?:-?(\d\d))?)?(?:$|[T Z+]|\d{4})")
_YEAR = re.compile(r"\b\d{4}\b")
_TAG = re.compile(r"</?[A-Za-z][a-z1-6]*(?:\s[^<>=]*=[^<>]*|\s*/?)>")


def clean(raw: Metadata, trusted: bool = False) -> Metadata:
    """A person chose `trusted` values, so an odd title or name among them is meant."""
    identifiers = {name.lower(): text for name, text in _table(raw.identifiers).items()}
    authors, contributors = _people(raw, trusted)
    return replace(
        raw,
        title=_title(raw.title, trusted),
        authors=authors,
        contributors=contributors,
        language=short_code(raw.language),
        publisher=_named(raw.publisher),
        published=_date(line(raw.published) or ""),
        isbn=isbn13(raw.isbn or "") or isbn13(identifiers.get("isbn", "")),
        series=_named(raw.series),
        series_index=_number(raw.series_index),
        tags=_distinct(filter(None, map(_named, raw.tags))),
        description=_description(raw.description or ""),
        rating=min(rating, BEST_RATING) if (rating := _number(raw.rating)) else None,
        identifiers=identifiers,
        bibliographic=_table(raw.bibliographic),
        custom={name: kept for name, values in raw.custom.items() if (kept := _lines(values))},
        guessed=list(raw.guessed),
    )


def line(text: str | None, longest: int = LONGEST_FIELD) -> str | None:
    """One line of printable, composed text, cut short where a local path begins."""
    printable = one_line(_UNPRINTABLE.sub("", one_line((text or "")[: 2 * longest])))
    public = _LOCAL_PATH.sub("", unicodedata.normalize("NFC", printable))
    return public[:longest].strip() or None


def _lines(texts: Iterable[str]) -> list[str]:
    return list(filter(None, map(line, texts)))


def _table(raw: dict[str, str]) -> dict[str, str]:
    pairs = ((line(name), line(value)) for name, value in sorted(raw.items()))
    return {name: value for name, value in pairs if name and value}


def _people(raw: Metadata, trusted: bool) -> tuple[list[str], list[Contributor]]:
    """The authors, and the contributors, whom a label may mark among the authors."""
    entries = {entry: labelled_contributor(entry) for entry in _lines(raw.authors)}
    contributors = [
        Contributor(name, role)
        for entry, role in (*raw.contributors, *filter(None, entries.values()))
        for name in people_in(_lines([entry]), trusted)
    ]
    authors = people_in((entry for entry, labelled in entries.items() if not labelled), trusted)
    return authors, list(dict.fromkeys(contributors))


def _named(text: str | None) -> str | None:
    name = line(text)
    return None if not name or caseless(any_word("unknown_values")).fullmatch(name) else name


def _title(text: str | None, trusted: bool) -> str | None:
    title = _named(text)
    if trusted or not title:
        return title
    placeholder = caseless(rf"{any_word('placeholder_titles')}[ -]?\d*")
    if placeholder.fullmatch(title) or _MACHINE_MADE_TITLE.fullmatch(title):
        return None
    return without_gutenberg_wording(title)


def _date(text: str) -> str | None:
    iso = _ISO_DATE.match(text)
    parts = [part for part in iso.groups() if part] if iso else _YEAR.findall(text)[:1]
    if not parts or int(parts[0]) < EARLIEST_YEAR:
        return None
    try:
        date(*map(int, [*parts, "1", "1"][:3]))
    except ValueError:
        return parts[0]
    return "-".join(parts)


def _number(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) and value >= 0 else None


def _distinct(tags: Iterable[str]) -> list[str]:
    by_key: dict[str, str] = {}
    for tag in tags:
        by_key.setdefault(tag.casefold(), tag)
    return list(by_key.values())


def _description(text: str) -> str | None:
    """Plain paragraphs with an empty line between them."""
    text = _UNPRINTABLE.sub("", text[: 10 * LONGEST_DESCRIPTION])
    paragraphs = (
        _html_paragraphs(text) if _TAG.search(text) else re.split(r"\n\s*\n", unescape(text))
    )
    lines = (line(paragraph, LONGEST_DESCRIPTION) for paragraph in paragraphs)
    return "\n\n".join(filter(None, lines))[:LONGEST_DESCRIPTION] or None


def _html_paragraphs(markup: str) -> list[str]:
    from ...readers.html import html_blocks

    try:
        return [line for block in html_blocks(markup) for line in block.text.split("\n")]
    except Refusal:
        return []  # a book is not refused for its description

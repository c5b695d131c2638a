"""Give each field of some metadata its one form, and drop what says nothing or is private."""

import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from html import unescape

from lxml import html

from ...document import Metadata
from ...text.isbn import isbn13
from ...text.markup import one_line
from .language import short_code
from .names import natural_names

LONGEST_FIELD = 500
LONGEST_DESCRIPTION = 20_000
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
_NO_TITLE = re.compile(
    r"unknown|unbekannt|inconnu\(?e?\)?|desconocido|неизвестно|未知", re.IGNORECASE
)
_MADE_UP_TITLE = re.compile(
    r"(?:untitled|unnamed|no title|sans titre|ohne titel|sin título|без названия|无标题|無題"
    r"|(?:new |word |untitled )?do[ck]ument[o]?|документ|title|none|null|index|cover"
    r"|(?:table of )?contents)[ -]?\d*"
    r"|microsoft (?:word|powerpoint) - .*|.*\.(?:docx?|rtf|odt|pdf|txt|x?html?|indd|qx[dp]|dvi|tex"
    r"|ps|p65|pmd|fm|epub|mobi|fb2|djvu|tmp)|(?:urn:uuid:)?[0-9a-f-]{32,}|[\W_]*|.*\ufffd.*",
    re.IGNORECASE,
)
_GUTENBERG_TITLE = re.compile(
    r"^(?:The )?Project Gutenberg(?:['’]s| e-?(?:book|text)(?: of| #\d+:|,)) ", re.IGNORECASE
)
_ISO_DATE = re.compile(r"(?:D:)?(\d{4})(?:-?(\d\d)(?:-?(\d\d))?)?(?:$|[T Z+]|\d{4})")
_YEAR = re.compile(r"\b\d{4}\b")
_TAG = re.compile(r"</?[A-Za-z][a-z1-6]*(?:\s[^<>=]*=[^<>]*|\s*/?)>")
_BLOCK_TAGS = ("p", "div", "br", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")


def clean(raw: Metadata, trusted: bool = False) -> Metadata:
    """A person chose `trusted` values, so an odd title or name among them is meant."""
    identifiers = {
        name.lower(): text
        for scheme, value in sorted(raw.identifiers.items())
        if (name := line(scheme)) and (text := line(value))
    }
    return Metadata(
        title=_title(raw.title, trusted),
        authors=natural_names(filter(None, map(line, raw.authors)), trusted),
        language=short_code(raw.language),
        publisher=_named(raw.publisher),
        published=_date(line(raw.published) or ""),
        isbn=isbn13(raw.isbn or "") or isbn13(identifiers.get("isbn", "")),
        series=_named(raw.series),
        series_index=_number(raw.series_index),
        tags=_distinct(filter(None, map(_named, raw.tags))),
        description=_description(raw.description or ""),
        rating=min(rating, 5.0) if (rating := _number(raw.rating)) else None,
        identifiers=identifiers,
        cover=raw.cover,
    )


def line(text: str | None, longest: int = LONGEST_FIELD) -> str | None:
    """One line of printable, composed text, cut short where a local path begins."""
    printable = one_line(_UNPRINTABLE.sub("", one_line((text or "")[: 2 * longest])))
    public = _LOCAL_PATH.sub("", unicodedata.normalize("NFC", printable))
    return public[:longest].strip() or None


def _named(text: str | None) -> str | None:
    name = line(text)
    return None if not name or _NO_TITLE.fullmatch(name) else name


def _title(text: str | None, trusted: bool) -> str | None:
    title = _named(text)
    if trusted or not title:
        return title
    if _MADE_UP_TITLE.fullmatch(title):
        return None
    if _GUTENBERG_TITLE.match(title):
        return _GUTENBERG_TITLE.sub("", title).partition(", by ")[0].rstrip(".")
    return title.removesuffix(" | Project Gutenberg")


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
    root = html.document_fromstring(f"<body>{one_line(markup)}")
    for unseen in list(root.iter("script", "style")):
        unseen.drop_tree()
    for block in root.iter(*_BLOCK_TAGS):
        block.text = "\n" + (block.text or "")
        block.tail = "\n" + (block.tail or "")
    return root.text_content().split("\n")

"""A book's id, and the keys that it is shelved by."""

import re
from collections.abc import Callable

from ..document import Metadata
from ..language.scripts import UNSPACED
from ..text.fold import words

LONGEST_SLUG = 60
LONGEST_AUTHOR = 28
HASH_DIGITS = 6

_APOSTROPHE = re.compile(r"(?<=\w)['’ʼ](?=\w)")
_HYPHEN_IN_UNSPACED = re.compile(f"(?<={UNSPACED.pattern})-(?={UNSPACED.pattern})")
_LEADING_ARTICLE = {
    language: re.compile(rf"\W*(?:{articles})", re.IGNORECASE)
    for language, articles in {
        "en": r"(?:the|an?)\s",
        "de": r"(?:der|die|das|eine?)\s",
        "fr": r"(?:les?|la|une?)\s|l['’]",
        "es": r"(?:el|las?|los|una?)\s",
        "it": r"(?:il|lo|la|i|gli|le|un[oa]?)\s|(?:l|un)['’]",
        "pt": r"(?:os?|as?|uma?)\s",
        "nl": r"(?:de|het|een)\s",
    }.items()
}
_NAME_SUFFIX = re.compile(r",? (?:Jr|Sr|II|III|IV|Ph\.?D|M\.D|Esq)\.?$|\s*\(.*\)$")


def new_id(metadata: Metadata, digest: str, is_taken: Callable[[str], bool]) -> str:
    """An author-title slug, with as little of the digest as makes it unique."""
    author = _slug(metadata.authors[0], LONGEST_AUTHOR) if metadata.authors else ""
    title = _slug(metadata.title or "", LONGEST_SLUG - len(author) - bool(author))
    slug = "-".join(filter(None, [author, title])) or "book"
    candidate, digits = slug, HASH_DIGITS
    while is_taken(candidate):
        candidate = f"{slug}-{digest[:digits]}" if digits <= len(digest) else f"{candidate}-0"
        digits += 2
    return candidate


def title_sort(title: str, language: str | None) -> str:
    pattern = _LEADING_ARTICLE.get(language or "en")
    article = pattern.match(title) if pattern else None
    return " ".join((article and words(title[article.end() :])) or words(title))


def author_sort(name: str, in_calibre: str | None = None) -> str:
    if in_calibre:
        return " ".join(words(in_calibre))
    name = _NAME_SUFFIX.sub("", name)
    if "," not in name and not UNSPACED.search(name):
        given, _, family = name.rpartition(" ")
        name = f"{family} {given}"
    return " ".join(words(name))


def _slug(text: str, longest: int) -> str:
    slug = _HYPHEN_IN_UNSPACED.sub("", "-".join(words(_APOSTROPHE.sub("", text))))
    if len(slug) <= longest:
        return slug
    return slug[: longest + 1].rpartition("-")[0] or slug[:longest]

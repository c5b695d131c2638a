"""A book's id, and the keys that it is shelved by."""

import re
from collections.abc import Callable

from ..document import Metadata
from ..language.names import split_name, split_off_particle
from ..language.scripts import UNSPACED
from ..text.fold import words
from ..text.titles import without_article

LONGEST_SLUG = 60
LONGEST_AUTHOR = 28
HASH_DIGITS = 6

_APOSTROPHE = re.compile(r"(?<=\w)['’ʼ](?=\w)")
_HYPHEN_IN_UNSPACED = re.compile(f"(?<={UNSPACED.pattern})-(?={UNSPACED.pattern})")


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
    return " ".join(words(without_article(title, language)))


def author_sort(name: str, in_calibre: str | None = None) -> str:
    """The family name first. A particle in lower case is passed over, as in Goethe's "von"."""
    parts = split_name(name)
    particle, family = split_off_particle(parts.family)
    return " ".join(words(in_calibre or f"{family} {parts.given} {particle}"))


def _slug(text: str, longest: int) -> str:
    slug = _HYPHEN_IN_UNSPACED.sub("", "-".join(words(_APOSTROPHE.sub("", text))))
    if len(slug) <= longest:
        return slug
    return slug[: longest + 1].rpartition("-")[0] or slug[:longest]

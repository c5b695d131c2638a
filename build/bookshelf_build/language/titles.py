"""Tell a preface, an index or the notes by its title, in any language that has the lists."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ..document import Role, SectionKind
from . import all_languages, words_of_any_language
from .numerals import HAN_NUMERALS
from .scripts import HAN, HAN_AND_KANA_TEXT
from .sentences import ends_sentence


class Matter(NamedTuple):
    """What a division holds."""

    name: str  # a key of the languages' `matter_titles` or `matter_keywords`
    role: Role
    kind: SectionKind = "text"


_MATTERS = (
    Matter("contents", "contents", "contents"),
    Matter("notes", "notes", "notes"),
    Matter("notes-on", "notes", "notes"),
    Matter("title-page", "front", "title-page"),
    Matter("copyright", "front", "licence"),
    Matter("epigraph", "front", "epigraph"),
    Matter("praise", "front", "blurb"),
    Matter("cast", "front"),
    Matter("argument", "front"),
    Matter("introduction", "front", "introduction"),
    Matter("abstract", "front"),
    Matter("note", "front", "introduction"),
    Matter("front", "front"),
    Matter("prologue", "body"),
    Matter("epilogue", "body"),
    Matter("conclusion", "body"),
    Matter("colophon", "back", "colophon"),
    Matter("licence", "back", "licence"),
    Matter("index", "back", "index"),
    Matter("bibliography", "back", "bibliography"),
    Matter("advertisement", "back", "blurb"),
    Matter("appendix", "back"),
    Matter("appendices", "back"),
    Matter("afterword", "back", "introduction"),
    Matter("back", "back"),
)
_MOST_QUALIFIERS = 3
_SHORTEST_PROSE = 150  # characters
_MOST_DIGITS_IN_PROSE = 0.02
_SPACE_IN_HAN_WORD = re.compile(rf"(?<={HAN.pattern})\s(?={HAN.pattern}$)")  # 目 录


@lru_cache(maxsize=2**14)  # several stages ask this of each of a book's short lines
def matter_of(title: str) -> Matter | None:
    title = title.lower().strip(" .:*[]()—–-_：")
    if not title.isascii():
        title = _SPACE_IN_HAN_WORD.sub("", title)
    for pattern in _patterns():
        if found := pattern.fullmatch(title):
            return _MATTERS[(found.lastindex or 0) - 1]
    return None


def role_of_title(title: str) -> Role | None:
    matter = matter_of(title)
    return matter.role if matter else None


def is_titled(title: str, *names: str) -> bool:
    """Whether the title announces one of these kinds of matter, such as "epilogue"."""
    matter = matter_of(title)
    return matter is not None and matter.name in names


def reads_as_prose(text: str) -> bool:
    """Whether a paragraph is running text, and so no part of an index or a list of contents."""
    is_long = len(text) >= _SHORTEST_PROSE and "\n" not in text and ends_sentence(text)
    return is_long and sum(map(str.isdigit, text)) < _MOST_DIGITS_IN_PROSE * len(text)


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For whole titles, and for keywords. Each has one group for each of `_MATTERS`."""
    qualifiers = "|".join(words_of_any_language("title_qualifiers"))
    links = "|".join(words_of_any_language("title_links"))
    before = f"(?:(?:{qualifiers}) ){{0,{_MOST_QUALIFIERS}}}"
    after = (
        rf"$|\s*[^\w\s].*|\s+(?:\d+|[^\W\d]|[ivx]+|{links})\b.*"
        rf"|(?<={HAN_AND_KANA_TEXT.pattern})[\s\da-z{HAN_NUMERALS}].*"
    )
    keywords = _groups("matter_keywords")
    return re.compile(_groups("matter_titles")), re.compile(f"{before}(?:{keywords})(?:{after})")


def _groups(key: str) -> str:
    tables = [each.table(key) for each in all_languages()]
    spellings = ([table[each.name] for table in tables if each.name in table] for each in _MATTERS)
    never = "(?!)"
    return "|".join(f"({'|'.join(patterns) or never})" for patterns in spellings)

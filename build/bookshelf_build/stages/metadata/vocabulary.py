"""The languages' word lists as patterns. Metadata is read before a book's language is known."""

import re
from collections.abc import Iterable
from functools import cache

from ...language import all_languages, words_of_any_language


@cache
def any_word(key: str) -> str:
    """A pattern for any entry of a list, in any language."""
    return _any_of(words_of_any_language(key))


@cache
def any_role_word(key: str) -> str:
    """A pattern for any word in the languages' tables of each role's words."""
    return _any_of(roles_by_word(key))


def _any_of(entries: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(entries, key=len, reverse=True)))})"


@cache
def roles_by_word(key: str) -> dict[str, str]:
    """Turn the languages' tables of each role's words round."""
    tables = (each.table(key) for each in all_languages())
    return {word: role for table in tables for role, words in table.items() for word in words}


@cache
def caseless(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)

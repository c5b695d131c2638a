"""What Bookshelf knows of each language. The lists are data: one file for each, in `data/`.

`data/en.yml` explains every key. A language that lacks a key has an empty list for it.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_DATA = Path(__file__).with_name("data")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    _data: dict[str, Any]

    def has(self, key: str) -> bool:
        return key in self._data

    def text(self, key: str) -> str:
        return str(self._data.get(key, ""))

    @cache  # noqa: B019 (languages live as long as the program)
    def words(self, key: str) -> tuple[str, ...]:
        """A list, which the file gives as a sequence or as words with spaces between."""
        value = self._data.get(key, ())
        return tuple(value.split() if isinstance(value, str) else value)

    def table(self, key: str) -> dict[str, Any]:
        """A mapping. Its keys and simple values are all strings."""
        table: dict[str, Any] = self._data.get(key, {})
        return table


@cache
def language(code: str | None) -> Language:
    """The language with this ISO 639 code. One that has no file knows nothing."""
    import yaml

    file = _files().get(code or "")
    text = file.read_text(encoding="utf-8") if file else ""
    # The base loader keeps "no" and "1" as strings.
    return Language(code or "", yaml.load(text, yaml.CBaseLoader) or {})


def all_languages() -> list[Language]:
    return [language(code) for code in _files()]


@cache
def words_of_any_language(key: str) -> tuple[str, ...]:
    """One list from all the languages, for use before a text's language is known."""
    return tuple(dict.fromkeys(word for each in all_languages() for word in each.words(key)))


@cache
def word_set(key: str) -> frozenset[str]:
    """`words_of_any_language` as a set, to look words up in."""
    return frozenset(words_of_any_language(key))


@cache
def _files() -> dict[str, Path]:
    return {file.stem: file for file in sorted(_DATA.glob("*.yml"))}

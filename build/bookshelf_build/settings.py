"""The config file: `--config`, else `bookshelf.toml` beside the library."""

import math
import tomllib
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from .errors import BookshelfError
from .limits import Limits

CONFIG_NAME = "bookshelf.toml"


@dataclass(frozen=True)
class TagFilter:
    """Which of a Calibre library's records are wanted."""

    include_tags: tuple[str, ...] = ()
    exclude_tags: tuple[str, ...] = ()

    def admits(self, tags: Iterable[str]) -> bool:
        held = _comparable(tags)
        included = not self.include_tags or bool(held & _comparable(self.include_tags))
        return included and not held & _comparable(self.exclude_tags)


@dataclass(frozen=True)
class Settings:
    limits: Limits = field(default_factory=Limits)
    calibre: TagFilter = field(default_factory=TagFilter)
    ask: dict[str, Any] = field(default_factory=dict)  # checked where it is used


def load_settings(library: Path, config: Path | None) -> Settings:
    path = config or library.parent / CONFIG_NAME
    if config is None and not path.exists():
        return Settings()
    try:
        return _settings(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise BookshelfError(f"The config file {path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise BookshelfError(f"The config file {path} must be saved as UTF-8.") from error
    except ValueError as error:
        raise BookshelfError(f"In the config file {path}: {error}.") from error


def _settings(tables: dict[str, Any]) -> Settings:
    _check_keys(tables, Settings, "at the top level")
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise ValueError(f"{name} must be a table, written [{name}]")
    limits, calibre = tables.get("limits", {}), tables.get("calibre", {})
    _check_keys(limits, Limits, "under [limits]")
    _check_keys(calibre, TagFilter, "under [calibre]")
    return Settings(
        Limits(**{name: _positive(name, value) for name, value in limits.items()}),
        TagFilter(**{name: _tags(name, value) for name, value in calibre.items()}),
        tables.get("ask", {}),
    )


def _check_keys(keys: Collection[str], holder: type, place: str) -> None:
    known = [each.name for each in fields(holder)]
    for key in keys:
        if key not in known:
            raise ValueError(f"unknown key {key!r} {place}; the choices are {', '.join(known)}")


def _positive(name: str, value: Any) -> float:
    if type(value) not in (int, float) or not 0 < value < math.inf:
        raise ValueError(f"{name} must be a number above 0, not {value!r}")
    number: float = value
    return number


def _tags(name: str, value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(tag, str) for tag in value):
        raise ValueError(f'{name} must be a list of tags, such as ["Fiction"], not {value!r}')
    return tuple(value)


def _comparable(tags: Iterable[str]) -> set[str]:
    return {" ".join(unicodedata.normalize("NFC", tag).casefold().split()) for tag in tags}

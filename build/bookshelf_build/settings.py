"""The config file: `--config`, else `bookshelf.toml` beside the library."""

import math
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from .errors import BookshelfError
from .limits import Limits

CONFIG_NAME = "bookshelf.toml"
TAGS = "tags"

_KEYS = {
    "limits": ("max_file_mib", "max_unpacked_mib", "max_seconds"),
    "build": ("pictures", "ocr", "exclude_paths"),
    "calibre": ("include_tags", "exclude_tags", "columns", "include_columns", "exclude_columns"),
}


class Rule(NamedTuple):
    """A Calibre record must have one of these values, or else must have none of them."""

    includes: bool
    column: str  # TAGS, or a custom column's lookup name, such as "#shelf"
    values: tuple[str, ...]

    @property
    def key(self) -> str:
        """As the config file has it."""
        verb = "include" if self.includes else "exclude"
        return f"{verb}_tags" if self.column == TAGS else f"{verb}_columns {self.column}"


@dataclass(frozen=True)
class Settings:
    limits: Limits = field(default_factory=Limits)
    rules: tuple[Rule, ...] = ()
    exclude_paths: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()  # the custom columns to publish
    restores_pictures: bool = False  # they are asked for, even in books that were built without
    ask: dict[str, Any] = field(default_factory=dict)  # checked where it is used
    named_file: Path | None = None  # the file that --config gave
    # That file is empty or has a key that keeps books out, so no other file's exclusions apply.
    replaces_exclusions: bool = False

    @property
    def keeps_books_out(self) -> bool:
        return bool(self.rules or self.exclude_paths)


def config_beside(library: Path) -> Path:
    return library.parent / CONFIG_NAME


def load_settings(library: Path, config: Path | None) -> Settings:
    path = config or config_beside(library)
    if config is None and not path.exists():
        return Settings()
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return _settings(tables, path.absolute().parent, config and config.absolute())
    except OSError as error:
        message = f"The config file {path} cannot be read: {error.strerror}."
        raise BookshelfError(message, code="config-unreadable") from error
    except UnicodeDecodeError as error:
        message = f"The config file {path} must be saved as UTF-8."
        raise BookshelfError(message, code="bad-config") from error
    except ValueError as error:
        raise BookshelfError(f"In the config file {path}: {error}.", code="bad-config") from error


def yes_or_no(value: object) -> str:
    """How Calibre shows a yes/no column."""
    return "Yes" if value else "No"


def _settings(tables: dict[str, Any], folder: Path, named_file: Path | None) -> Settings:
    _check_keys(tables, [*_KEYS, "ask"], "at the top level")
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise ValueError(f"{name} must be a table, written [{name}]")
        if name in _KEYS:
            _check_keys(table, _KEYS[name], f"under [{name}]")
    limits, build, calibre = (tables.get(name, {}) for name in _KEYS)
    costs = {name: _positive(name, value) for name, value in limits.items()}
    switches = {name: _switch(name, build[name]) for name in ("pictures", "ocr") if name in build}
    patterns = _texts("exclude_paths", build.get("exclude_paths", []), "Private")
    has_exclusion_key = any(key.startswith(("include", "exclude")) for key in (*build, *calibre))
    return Settings(
        limits=Limits(**costs, **switches),  # type: ignore[arg-type]
        rules=tuple(rule for rule in _rules(calibre) if rule.values),
        exclude_paths=tuple(_anchored(pattern, folder) for pattern in patterns),
        columns=tuple(map(_lookup_name, _texts("columns", calibre.get("columns", []), "#genre"))),
        restores_pictures=switches.get("pictures", False),
        ask=tables.get("ask", {}),
        named_file=named_file,
        replaces_exclusions=named_file is not None and (not tables or has_exclusion_key),
    )


def _rules(calibre: dict[str, Any]) -> Iterator[Rule]:
    for verb, includes in (("exclude", False), ("include", True)):
        tags = _texts(f"{verb}_tags", calibre.get(f"{verb}_tags", []), "Fiction")
        yield Rule(includes, TAGS, tags)
        columns = calibre.get(f"{verb}_columns", {})
        if not isinstance(columns, dict):
            raise ValueError(f'{verb}_columns must be a table, such as {{"#shelf" = ["Work"]}}')
        for name, given in columns.items():
            values = given if isinstance(given, list) else [given]
            shown = (yes_or_no(each) if isinstance(each, bool) else str(each) for each in values)
            yield Rule(includes, _lookup_name(name), tuple(shown))


def _lookup_name(column: str) -> str:
    return "#" + column.strip().removeprefix("#").lower()


def _anchored(pattern: str, folder: Path) -> str:
    """A pattern that starts at the home folder or the config's folder, made absolute."""
    pattern = pattern.replace("\\", "/")
    if pattern.startswith("~/"):
        return (Path.home() / pattern[2:]).resolve().as_posix()
    is_anchored = pattern.startswith(("./", "../")) or Path(pattern).is_absolute()
    return (folder / pattern).resolve().as_posix() if is_anchored else pattern


def _check_keys(keys: Collection[str], known: Collection[str], place: str) -> None:
    for key in keys:
        if key not in known:
            raise ValueError(f"unknown key {key!r} {place}; the choices are {', '.join(known)}")


def _positive(name: str, value: Any) -> float:
    if type(value) not in (int, float) or not 0 < value < math.inf:
        raise ValueError(f"{name} must be a number above 0, not {value!r}")
    number: float = value
    return number


def _switch(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{name} must be true or false, not {value!r}")
    return value


def _texts(name: str, value: Any, example: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise ValueError(f'{name} must be a list, such as ["{example}"], not {value!r}')
    return tuple(each for each in value if each.strip())

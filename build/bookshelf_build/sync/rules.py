"""Match the config's tags, custom columns and path patterns, and catch those that are misspelt."""

import sys
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..errors import BookshelfError
from ..settings import TAGS, Rule, Settings
from ..store.record import Record
from ..text.fold import words

LETTERS_PER_EDIT = 3  # a name is near another that is one edit away for so many of its letters
MOST_EDITS = 2
SHORTEST_PREFIX = 4  # letters; a name is near another that it starts, or that starts it


class Verdict(NamedTuple):
    """Why a source is not published."""

    clause: str
    is_explicit: bool  # it is excluded by name, not merely left off a list of what to include


def judge(record: Record | None, paths: Sequence[Path], settings: Settings) -> Verdict | None:
    for pattern in settings.exclude_paths:
        if any(path_matches(pattern, path) for path in paths):
            return Verdict(f"its path matches {pattern!r} in exclude_paths", True)
    for rule in sorted(settings.rules, key=lambda rule: rule.includes):
        if record is None or (rule.column != TAGS and record.columns is None):
            continue
        matched = matching_values(rule, values_of(record, rule.column))
        if matched and not rule.includes:
            return Verdict(f"its record has {matched[0]!r}, from {rule.key}", True)
        if rule.includes and not matched:
            return Verdict(f"its record has nothing from {rule.key}", False)
    return None


def values_of(record: Record, column: str) -> list[str]:
    return record.metadata.tags if column == TAGS else (record.columns or {}).get(column, [])


def matching_values(rule: Rule, held: Iterable[str]) -> list[str]:
    """Excluding `Private` excludes `Private.Work`. To include children, write `Public.*`."""
    comparable = set(map(_comparable, held))

    def is_held(value: str) -> bool:
        parent = _comparable(value).removesuffix(".*")
        with_children = not rule.includes or value.endswith(".*")
        return parent in comparable or (
            with_children and any(each.startswith(f"{parent}.") for each in comparable)
        )

    return list(filter(is_held, rule.values))


def path_matches(pattern: str, path: Path) -> bool:
    """Whether a pattern fits a run of the names in a path. `**` stands for any number of them."""
    wanted, names = _names_in(pattern), _names_in(path.as_posix())
    if sys.platform == "darwin" and names[1:2] == ("private",) and wanted[0] != "/":
        names = names[2:]  # where macOS keeps /tmp and /var
    return any(_starts_with(names[start:], wanted) for start in range(len(names)))


def check_rules(
    settings: Settings, records: Sequence[Record], paths: Collection[Path]
) -> list[str]:
    """Warnings about names that match nothing. One that is near a real name is an error."""
    return [*_check_columns(settings, records), *_check_patterns(settings.exclude_paths, paths)]


def _check_columns(settings: Settings, records: Sequence[Record]) -> Iterator[str]:
    columns = {name for record in records for name in record.columns or ()}
    were_read = any(record.columns is not None for record in records)
    for rule in settings.rules:
        if rule.column not in (TAGS, *columns) and were_read:
            raise BookshelfError(
                f"The config has {rule.key}, but Calibre stores no such column.",
                code="unknown-column",
                hint=f"Use one of: {', '.join(sorted(columns)) or 'it has none'}. "
                "A column that is built from other columns cannot be used.",
            )
        held = {value for record in records for value in values_of(record, rule.column)}
        others = [value for value in held if not matching_values(rule, [value])]
        matched = matching_values(rule, held)
        for value in rule.values:
            if value not in matched:
                _refuse_if_near(value, rule.key, others)
                yield f"No Calibre record has {value!r}, from {rule.key}."
        if rule.includes and not matched and records:
            yield f"As {rule.key} matches nothing, no record is added, and it removes no book."
    for name in settings.columns:
        if name not in columns and were_read:
            yield f"Calibre stores no column {name}, so it is not published."


def _check_patterns(patterns: Sequence[str], paths: Collection[Path]) -> Iterator[str]:
    for pattern in patterns:
        if not any(path_matches(pattern, path) for path in paths):
            folders = {name for path in paths for name in path.parent.parts}
            name = pattern.strip("*/")
            if "/" not in name and "." not in name:
                listed = {_comparable(each.strip("*/")) for each in patterns}
                others = [folder for folder in folders if _comparable(folder) not in listed]
                _refuse_if_near(name, "exclude_paths", others, by_prefix=False)
            yield f"No file matches {pattern!r}, from exclude_paths."


def _refuse_if_near(name: str, key: str, others: Iterable[str], by_prefix: bool = True) -> None:
    from rapidfuzz.distance import OSA

    wanted = "".join(words(name))
    if not any(map(str.isalpha, wanted)):
        return
    most_edits = min(MOST_EDITS, len(wanted) // LETTERS_PER_EDIT)
    for other in sorted(others):
        for part in ("".join(words(each)) for each in {other, *other.split(".")}):
            shorter, longer = sorted((wanted, part), key=len)
            is_prefix = len(shorter) >= SHORTEST_PREFIX and longer.startswith(shorter)
            if OSA.distance(wanted, part) <= most_edits or (by_prefix and is_prefix):
                raise BookshelfError(
                    f"{name!r} in {key} matches nothing, but is near {other!r}.",
                    code="misspelt-rule",
                    hint="Correct it in the config file, or take it out. Nothing was written.",
                    given=name,
                    near=other,
                )


def _starts_with(names: Sequence[str], wanted: Sequence[str]) -> bool:
    if not wanted:
        return True
    if wanted[0] == "**":
        return any(_starts_with(names[skipped:], wanted[1:]) for skipped in range(len(names) + 1))
    fits = bool(names) and (names[0] == wanted[0] or fnmatchcase(names[0], wanted[0]))
    return fits and _starts_with(names[1:], wanted[1:])


@lru_cache(maxsize=2**15)
def _names_in(path: str) -> tuple[str, ...]:
    return PurePosixPath(_comparable(path)).parts


def _comparable(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())

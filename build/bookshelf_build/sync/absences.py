"""Find the sources that a build should have met and did not, and tell deleted from out of reach."""

import os
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from .ledger import Entry, Ledger
from .sources.discover import Search
from .sources.source import Source


class Kind(Enum):
    DELETED = auto()
    EMPTIED = auto()  # so are all the others from its folder or library, which may be an accident
    UNREACHABLE = auto()
    OVERWRITTEN = auto()


class Absence(NamedTuple):
    kind: Kind
    root: Path  # the Calibre library, or the path that was given


def find_absences(sources: Sequence[Source], search: Search, ledger: Ledger) -> dict[str, Absence]:
    origins = {source.origin for source in sources if source.path not in search.missing}
    hashes = {sha256 for source in sources for sha256 in source.hashes}
    roots = {str(root) for root in search.roots}
    absences, inhabited = {}, set()
    for entry in ledger.live_entries():
        if not (root := _root_of(entry, roots)):
            continue
        if entry.origin in origins or entry.sha256 in hashes:
            inhabited.add(root)
        if entry.origin not in origins and (kind := _kind_of(entry, search, ledger)):
            absences[entry.origin] = Absence(kind, root)
    return {
        origin: Absence(Kind.EMPTIED, root)
        if kind is Kind.DELETED and root not in inhabited and root not in search.missing
        else Absence(kind, root)
        for origin, (kind, root) in absences.items()
    }


def is_gone(path: Path, ledger: Ledger) -> bool:
    """It is not there, and no drive that is missing could hold it."""
    return _is_absent(path) and not any(
        path.is_relative_to(point) and not os.path.ismount(point) and _is_empty(point)
        for point in ledger.mount_points
    )


def mount_points(search: Search) -> Iterator[Path]:
    """An unplugged drive leaves an empty folder, which only this knowledge tells from deletion."""
    above = {folder for root in search.roots for folder in (root, *root.parents)}
    return filter(os.path.ismount, sorted(above | search.listed_folders))


def _root_of(entry: Entry, roots: set[str]) -> Path | None:
    """The nearest of the searched paths above an entry, or its Calibre library."""
    place = str(entry.path)
    while place not in roots:
        place, name = os.path.split(place)
        if not name:
            return None
    return entry.path if entry.is_from_calibre else Path(place)


def _kind_of(entry: Entry, search: Search, ledger: Ledger) -> Kind | None:
    if entry.state == "overwritten":
        return Kind.OVERWRITTEN
    if entry.is_from_calibre and entry.path in search.whole_libraries:
        return Kind.DELETED
    if is_gone(entry.path, ledger):
        nearest = next(filter(os.path.lexists, entry.path.parents), None)
        was_named = entry.path in search.missing and not entry.is_from_calibre
        if nearest in search.listed_folders or (was_named and nearest == entry.path.parent):
            return Kind.DELETED
    elif not entry.is_from_calibre and os.path.lexists(entry.path):
        return None  # a search passes it over, as it does a hidden file
    return Kind.UNREACHABLE


def _is_absent(path: Path) -> bool:
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _is_empty(folder: Path) -> bool:
    try:
        return not any(folder.iterdir())
    except OSError:
        return True

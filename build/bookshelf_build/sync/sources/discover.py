"""Turn the paths that a user gives into sources: files, folders and Calibre libraries."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from ...errors import BookshelfError
from ...readers import FORMATS, format_of
from ..ledger import private_folder
from .calibre import DATABASE_NAME, read_calibre
from .source import Source, loose_source

Given = str | os.PathLike[str]

_LITTER_PREFIXES = (".", "~$")
_LITTER_FOLDERS = frozenset(
    ["__macosx", "$recycle.bin", "system volume information", "lost+found", "@eadir", "#recycle"]
)


class Search:
    """One walk over some paths. It notes the files that it passed over as no kind of book."""

    def __init__(self, library: Path) -> None:
        self.library = library.resolve()
        self.visited = {private_folder(library)}
        self.passed_over: list[str] = []
        self._by_folder = cache(_records_by_folder)

    def sources(self, paths: Iterable[Given]) -> list[Source]:
        found = (source for path in paths for source in self._anywhere(os.fspath(path)))
        return list({(source.label, source.origin): source for source in found}.values())

    def _anywhere(self, label: str) -> Iterable[Source]:
        return self._picked_records(Path(label)) or self._named(label)

    def _picked_records(self, path: Path) -> list[Source]:
        """A path inside a Calibre library stands for its records, whose tags may exclude them."""
        if not os.path.exists(path) or path.name == DATABASE_NAME:  # noqa: PTH110
            return []
        real = path.resolve()
        for root in real.parents:
            if os.path.isfile(root / DATABASE_NAME):  # noqa: PTH113
                as_given = next((each for each in path.parents if each.resolve() == root), root)
                own = _prefix(real)
                return [
                    replace(source, is_picked=True)
                    for folder, source in self._by_folder(as_given)
                    if folder.startswith(own) or own.startswith(folder)
                ]
        return []

    def _named(self, label: str) -> Iterator[Source]:
        path = Path(label)
        try:
            path.stat()
        except OSError as error:
            yield loose_source(label, f"It cannot be found: {error.strerror}.")
            return
        if path.is_dir():
            yield from self._folder(label)
        elif not path.is_file():
            yield loose_source(label, "It is not an ordinary file or folder.")
        elif path.name == DATABASE_NAME and (records := _records(path.parent)) is not None:
            yield from records
        elif format_of(path):
            yield loose_source(label)
        else:
            known = ", ".join(FORMATS)
            yield loose_source(label, f"Its type is not one that Bookshelf reads: {known}.")

    def _folder(self, label: str) -> Iterator[Source]:
        folder = Path(label)
        if (real := folder.resolve()) in self.visited:
            return
        self.visited.add(real)
        try:
            names = sorted(entry.name for entry in folder.iterdir())
        except OSError as error:
            yield loose_source(label, f"The folder cannot be read: {error.strerror}.")
            return
        if folder.suffix.lower() == ".epub" and "META-INF" in names:
            yield loose_source(label)
        elif DATABASE_NAME in names and (records := _records(label)) is not None:
            yield from records
        else:
            for name in names:
                yield from self._found(os.path.join(label, name))  # noqa: PTH118, keeps ./

    def _found(self, label: str) -> Iterator[Source]:
        path = Path(label)
        if _is_litter(path) or self._is_own(path):
            return
        if os.path.islink(label) and (records := self._picked_records(path)):  # noqa: PTH114
            yield from records
        elif os.path.isdir(label):  # noqa: PTH112, Path's raises where it has no permission
            yield from self._folder(label)
        elif format_of(path):
            yield from self._named(label)
        else:
            self.passed_over.append(label)

    def _is_own(self, path: Path) -> bool:
        name = self.library.name
        own = (name, f"{name}-wal", f"{name}-shm", "bookshelf.toml")
        return path.name in own and path.parent.resolve() == self.library.parent


def _records(folder: Given) -> list[Source] | None:
    try:
        return read_calibre(os.fspath(folder))
    except BookshelfError as error:
        # Its files are not taken loose instead, as the config may exclude some of them.
        return [loose_source(os.fspath(Path(folder, DATABASE_NAME)), str(error))]


def _records_by_folder(root: Path) -> list[tuple[str, Source]]:
    """An unreadable database answers for all of a folder that is laid out as Calibre's are."""
    records = _records(root) or []
    if records and records[0].problem:
        return [(_prefix(root), records[0])] if any(root.glob("*/* (*)")) else []
    return [(_prefix(Path(source.label)), source) for source in records]


def _prefix(path: Path) -> str:
    return os.path.normcase(f"{path.resolve()}{os.sep}")


def _is_litter(path: Path) -> bool:
    name = path.name
    if name.startswith(_LITTER_PREFIXES) or name.lower() in _LITTER_FOLDERS:
        return True
    if name.endswith(".private"):  # another library's kept sources
        return (path / "lock").exists()
    if name.endswith("_files"):  # what a browser saves beside a page
        page = name.removesuffix("_files")
        return any(path.with_name(page + suffix).exists() for suffix in (".html", ".htm"))
    return False

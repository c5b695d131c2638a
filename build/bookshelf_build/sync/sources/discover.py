"""Turn the paths that a user gives into sources: files, folders and Calibre libraries."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from ...errors import BookshelfError
from ...readers import FORMATS, format_of
from ...settings import CONFIG_NAME
from ..ledger import private_folder
from .calibre import DATABASE_NAME, database_of, is_book_folder, read_calibre
from .source import Source, loose_source, real_place

Given = str | os.PathLike[str]

_LITTER_PREFIXES = (".", "~$")
_LITTER_FOLDERS = frozenset(
    ["__macosx", "$recycle.bin", "system volume information", "lost+found", "@eadir", "#recycle"]
)


class Search:
    """One walk over some paths. Besides the sources, it notes where it has looked."""

    def __init__(self, library: Path) -> None:
        self.library = library.resolve()
        self.roots: set[Path] = set()  # the paths given, and the folders that links led to
        self.listed_folders: set[Path] = set()
        self.whole_libraries: set[Path] = set()  # Calibre's, whose every record was taken
        self.missing: set[Path] = set()  # paths given that are not there
        self.passed_over: list[str] = []  # files that are no kind of book
        self._visited = {private_folder(library)}
        self._by_folder = cache(_records_by_folder)
        self._database_of = cache(database_of)

    def sources(self, paths: Iterable[Given]) -> list[Source]:
        found = (source for path in paths for source in self._given(os.fspath(path)))
        return list({(source.label, source.origin): source for source in found}.values())

    def covers(self, path: Path) -> bool:
        return not self.roots.isdisjoint((path, *path.parents))

    def _given(self, label: str) -> Iterator[Source]:
        path = Path(label)
        self.roots.add(path.resolve() if os.path.isdir(path) else real_place(path))  # noqa: PTH112
        picked = self._picked_records(path)
        for source in picked or self._named(label):
            is_named = _prefix(path).startswith(_prefix(Path(source.label))) if picked else False
            yield replace(source, is_named=True) if is_named or source.label == label else source

    def _picked_records(self, path: Path) -> list[Source]:
        """A path inside a Calibre library stands for its records, whose tags may exclude them."""
        if not os.path.exists(path) or path.name == DATABASE_NAME:  # noqa: PTH110
            return []
        real = path.resolve()
        for root in real.parents:
            if self._database_of(root):
                as_given = next((each for each in path.parents if each.resolve() == root), root)
                own = _prefix(real)
                return [
                    source
                    for folder, source in self._by_folder(as_given)
                    if folder.startswith(own) or own.startswith(folder)
                ]
        return []

    def _whole_library(self, folder: Given) -> list[Source] | None:
        records = _records(folder)
        if records is not None and all(source.record for source in records):
            self.whole_libraries.add(Path(folder).resolve())
            self.roots.add(Path(folder).resolve())
        return records

    def _named(self, label: str) -> Iterator[Source]:
        path = Path(label)
        try:
            path.stat()
        except OSError as error:
            self.missing.add(real_place(label))
            yield loose_source(label, f"It cannot be found: {error.strerror}.")
            return
        if path.is_dir():
            yield from self._folder(label)
        elif not path.is_file():
            yield loose_source(label, "It is not an ordinary file or folder.")
        elif (
            path.name == DATABASE_NAME and (records := self._whole_library(path.parent)) is not None
        ):
            yield from records
        elif format_of(path):
            source = loose_source(label)
            yield replace(source, lacks_its_record=is_book_folder(source.path.parent))
        else:
            known = ", ".join(FORMATS)
            yield loose_source(label, f"Its type is not one that Bookshelf reads: {known}.")

    def _folder(self, label: str) -> Iterator[Source]:
        folder = Path(label)
        if (real := folder.resolve()) in self._visited:
            return
        self._visited.add(real)
        try:
            names = sorted(entry.name for entry in folder.iterdir())
        except OSError as error:
            yield loose_source(label, f"The folder cannot be read: {error.strerror}.")
            return
        if folder.suffix.lower() == ".epub" and "META-INF" in names:
            yield loose_source(label)
        elif (records := self._whole_library(label)) is not None:
            yield from records
        else:
            self.listed_folders.add(real)
            if folder.is_symlink():
                self.roots.add(real)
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
        own = (name, f"{name}-wal", f"{name}-shm", CONFIG_NAME)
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

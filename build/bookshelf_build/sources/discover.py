"""Turn the paths that a user gives into sources: files, folders and Calibre libraries."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..library.ledger import private_folder
from ..readers import FORMATS, format_of
from ..text.errors import BookshelfError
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

    def sources(self, paths: Iterable[Given]) -> list[Source]:
        found = (source for path in paths for source in self._named(os.fspath(path)))
        return list({(source.label, source.origin): source for source in found}.values())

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
        if os.path.isdir(label):  # noqa: PTH112, Path's raises where it has no permission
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

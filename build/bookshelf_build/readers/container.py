"""The files of a zip, or of an unzipped folder, within the limit on unpacked size."""

import io
import lzma
import posixpath
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, cast

from ..limits import Limits
from .refusals import check_unpacked_size, damaged, needs_unpacking

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
# zipfile inflates the other methods without a bound, whatever size the entry declares.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Container:
    """Names use `/`. One that differs only in case or Unicode form finds the same file."""

    def __init__(self, sizes: dict[str, int], limits: Limits) -> None:
        check_unpacked_size(sum(sizes.values()), limits)
        self.names = sorted(sizes)
        self._sizes = sizes
        self._by_key = {path_key(name): name for name in self.names}

    def find(self, name: str) -> str | None:
        """The name under which a file is really stored."""
        return name if name in self._sizes else self._by_key.get(path_key(name))

    def size(self, name: str) -> int:
        """In bytes, and 0 if the file is absent."""
        return self._sizes.get(self.find(name) or name, 0)

    def read(self, name: str) -> bytes | None:
        """A file's content, or None if it is absent."""
        found = self.find(name)
        if found is None:
            return None
        try:
            with self._open(found) as file:
                return file.read(self._sizes[found] + 1)
        except (*_DAMAGE, NotImplementedError) as error:
            raise damaged(f"The file is damaged: {found} cannot be unpacked.") from error

    def _open(self, name: str) -> BinaryIO:
        raise NotImplementedError


class _Zip(Container):
    def __init__(self, archive: zipfile.ZipFile, limits: Limits) -> None:
        self._archive = archive
        self._entries = {_name(each): each for each in archive.infolist() if not each.is_dir()}
        super().__init__({name: each.file_size for name, each in self._entries.items()}, limits)

    def _open(self, name: str) -> BinaryIO:
        entry = self._entries[name]
        if entry.flag_bits & _ENCRYPTED:
            raise needs_unpacking("The archive is protected by a password.")
        if entry.compress_type not in _BOUNDED_METHODS:
            raise needs_unpacking("The archive uses an unusual compression method.")
        return cast(BinaryIO, self._archive.open(entry))


class _Folder(Container):
    def __init__(self, folder: Path, limits: Limits) -> None:
        root = folder.resolve()
        self._files = {
            file.relative_to(root).as_posix(): file
            for file in root.rglob("*")
            if file.is_file() and file.resolve().is_relative_to(root)
        }
        super().__init__({name: file.stat().st_size for name, file in self._files.items()}, limits)

    def _open(self, name: str) -> BinaryIO:
        return self._files[name].open("rb")


@contextmanager
def open_container(source: Path | bytes, limits: Limits) -> Iterator[Container]:
    if isinstance(source, Path) and source.is_dir():
        yield _Folder(source, limits)
        return
    try:
        archive = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise damaged(
            "The file is not a whole zip archive, as its format requires: it is truncated, "
            "damaged or misnamed."
        ) from error
    with archive:
        yield _Zip(archive, limits)


def _name(entry: zipfile.ZipInfo) -> str:
    """Many zip programs write UTF-8 names without saying so."""
    if entry.flag_bits & _UTF8_NAME:
        return entry.filename
    try:
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


@lru_cache(maxsize=1024)
def path_key(name: str) -> str:
    """The same for names that differ only in case, Unicode form or the kind of slash."""
    path = posixpath.normpath(name.replace("\\", "/")).lstrip("/")
    return unicodedata.normalize("NFC", path).casefold()

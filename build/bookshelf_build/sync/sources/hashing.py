"""Tell whether a source has changed, without reading it where that is safe."""

import hashlib
import os
import time
import unicodedata
from dataclasses import replace
from pathlib import Path

from ...limits import MEBIBYTE, Limits
from ..ledger import Ledger
from .source import File, Source, digest_of

# A file this new could change again within one tick of a coarse file system's clock.
SETTLED_SECONDS = 2


def files_within(path: Path) -> list[Path]:
    """A file itself, or the files of an unzipped book, without links or hidden litter."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for folder, _, names in os.walk(path)
        for name in names
        if not name.startswith(".")
        and (file := Path(folder, name)).is_file()
        and not file.is_symlink()
    )


def stamp_of(path: Path) -> str:
    """Changes whenever the content does. Empty for what is not there."""
    try:
        return _stamp([file.stat() for file in files_within(path)])
    except OSError:
        return ""


class Hasher:
    def __init__(self, ledger: Ledger, limits: Limits, *, trust_stamps: bool) -> None:
        self.ledger = ledger
        self.limits = limits
        self.trust_stamps = trust_stamps

    def source(self, source: Source) -> Source:
        files = tuple(map(self.file, source.files))
        return replace(source, files=files, cover=source.cover and self.file(source.cover))

    def file(self, file: File) -> File:
        if file.problem:
            return file
        try:
            stats = [each.stat() for each in files_within(file.path)]
            size = sum(stat.st_size for stat in stats)
            if size > self.limits.max_file_mib * MEBIBYTE:
                return file._replace(problem=self._too_large())
            return file._replace(
                sha256=self._hash(file.path, stats), stamp=_stamp(stats), size=size
            )
        except OSError as error:
            return file._replace(problem=f"It cannot be read: {error.strerror}.")

    def _hash(self, path: Path, stats: list[os.stat_result]) -> str:
        if self.trust_stamps and (known := self.ledger.known_hash(path, _stamp(stats))):
            return known
        settled = all(
            abs(time.time() - moment) > SETTLED_SECONDS
            for stat in stats
            for moment in (stat.st_mtime, stat.st_ctime)
        )
        sha256 = _hash_folder(path) if path.is_dir() else _hash_file(path)
        if settled:
            self.ledger.remember_hash(path, _stamp(stats), sha256)
        return sha256

    def _too_large(self) -> str:
        return (
            f"It is larger than the limit of {self.limits.max_file_mib:g} MiB for a source file. "
            "Raise max_file_mib under [limits] in the config file."
        )


def _stamp(stats: list[os.stat_result]) -> str:
    return digest_of([(stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in stats])


def _hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _hash_folder(folder: Path) -> str:
    members = [
        (unicodedata.normalize("NFC", file.relative_to(folder).as_posix()), _hash_file(file))
        for file in files_within(folder)
    ]
    return digest_of(sorted(members))

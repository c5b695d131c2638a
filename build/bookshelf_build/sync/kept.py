"""Copies of source files, for `--keep-source`: one folder for each hash."""

import shutil
from pathlib import Path

from .sources.hashing import files_within


class KeptSources:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find(self, sha256: str | None) -> Path | None:
        return next((self.folder / sha256).glob("*"), None) if sha256 else None

    def keep(self, source: Path, sha256: str) -> None:
        """The copy has the source's name, which can give a book its title and format."""
        if self.find(sha256):
            return
        unfinished = self.folder / "unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        for file in files_within(source):
            copy = unfinished / file.relative_to(source.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        self.discard(sha256)
        unfinished.rename(self.folder / sha256)

    def discard(self, sha256: str | None) -> None:
        if sha256 and (self.folder / sha256).exists():
            shutil.rmtree(self.folder / sha256)

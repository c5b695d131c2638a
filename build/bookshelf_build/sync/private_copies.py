"""What is kept of a book outside the library: a copy of its file, and what OCR read."""

import shutil
from pathlib import Path

from .sources.hashing import files_within


class PrivateCopies:
    """Each has a folder that is named by the file's hash."""

    def __init__(self, private: Path) -> None:
        self.folder = private / "sources"
        self._ocr = private / "ocr"

    def ocr_folder(self, sha256: str) -> Path:
        return self._ocr / sha256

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
        shutil.rmtree(self.folder / sha256, ignore_errors=True)
        unfinished.rename(self.folder / sha256)

    def discard(self, sha256: str | None) -> None:
        for folder in (self.folder, self._ocr):
            if sha256 and (folder / sha256).exists():
                shutil.rmtree(folder / sha256)

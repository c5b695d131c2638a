"""A book that a build has found, before anything is known of its text."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...store.catalog import Stored
from ...store.record import Record


class File(NamedTuple):
    label: str  # the path as the user gave it
    path: Path
    sha256: str = ""
    stamp: str = ""  # its size and times when it was hashed
    size: int = 0
    problem: str | None = None  # why it has no hash


@dataclass(frozen=True)
class Source:
    label: str
    origin: str  # stays the same when the book changes
    path: Path  # of the file, or of the Calibre library
    files: tuple[File, ...] = ()  # best first
    record: Record | None = None
    cover: File | None = None
    problem: str | None = None  # why it cannot be a book
    is_named: bool = False  # the owner gave this very file, not a folder that holds it
    is_kept_copy: bool = False  # its file is the one that --keep-source made
    places: tuple[Path, ...] = ()  # what path patterns are matched with
    lacks_its_record: bool = False  # it lies in a Calibre library whose database was not found

    @property
    def hashes(self) -> list[str]:
        return [file.sha256 for file in self.files if file.sha256]

    @property
    def obstacle(self) -> str | None:
        """Why there is nothing to convert. A Calibre record always has its metadata."""
        return self.problem or (None if self.record else self.files[0].problem)

    @property
    def digest(self) -> str:
        """The hash of its best file, or for want of one, of its origin."""
        return self.hashes[0] if self.hashes else digest_of(self.origin)

    @property
    def size(self) -> int:
        """Of its best file, in bytes."""
        return next((file.size for file in self.files if file.sha256), 0)

    def may_describe(self, book: Stored) -> bool:
        """Whether this is the Calibre record of a book, judged without the ledger."""
        if not self.record or self.record.id != book.calibre_id:
            return False
        title = " ".join((self.record.metadata.title or "Untitled").split())
        return book.sha256 in self.hashes or book.title == title


def real_place(label: str | Path) -> Path:
    """Links are followed as far as its folder, as a file that is a link has a name of its own."""
    given = Path(label).absolute()
    return given.parent.resolve() / given.name


def loose_source(label: str, problem: str | None = None) -> Source:
    """A file that stands alone, outside any Calibre library."""
    path = real_place(label)
    files = () if problem else (File(label, path),)
    return Source(label, path.as_uri(), path, files, problem=problem)


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

"""A book that a build has found, before anything is known of its text."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ...document import Metadata


class File(NamedTuple):
    label: str  # the path as the user gave it
    path: Path
    sha256: str = ""
    stamp: str = ""  # its size and times when it was hashed
    problem: str | None = None  # why it has no hash


@dataclass(frozen=True)
class Record:
    """What Calibre says of a book."""

    id: int
    metadata: Metadata
    author_sort: str | None = None

    def to_json(self) -> str:
        described = replace(self, metadata=replace(self.metadata, cover=None))
        return json.dumps(asdict(described), sort_keys=True)

    @classmethod
    def from_json(cls, text: str) -> "Record":
        fields = json.loads(text)
        return cls(**fields | {"metadata": Metadata(**fields["metadata"])})


@dataclass(frozen=True)
class Source:
    label: str
    origin: str  # stays the same when the book changes
    path: Path  # of the file, or of the Calibre library
    files: tuple[File, ...] = ()  # best first
    record: Record | None = None
    cover: File | None = None
    problem: str | None = None  # why it cannot be a book
    is_picked: bool = False  # a record that was asked for without the rest of its library

    @property
    def hashes(self) -> list[str]:
        return [file.sha256 for file in self.files if file.sha256]

    @property
    def obstacle(self) -> str | None:
        """Why there is nothing to convert. A Calibre record always has its metadata."""
        return self.problem or (None if self.record else self.files[0].problem)

    @property
    def digest(self) -> str:
        """Its place in the order of writing."""
        return self.hashes[0] if self.hashes else digest_of(self.origin)


def loose_source(label: str, problem: str | None = None) -> Source:
    """A file that stands alone, outside any Calibre library."""
    given = Path(label).absolute()
    path = given.parent.resolve() / given.name
    files = () if problem else (File(label, path),)
    return Source(label, path.as_uri(), path, files, problem=problem)


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

"""What Calibre says of a book."""

import json
from dataclasses import dataclass

from ..document import Metadata


@dataclass(frozen=True)
class Record:
    id: int
    metadata: Metadata
    author_sort: str | None = None
    # Every custom column, published or not, by its lookup name. None if they were never read.
    columns: dict[str, list[str]] | None = None

    def to_json(self) -> str:
        fields = vars(self) | {"metadata": vars(self.metadata) | {"cover": None}}
        return json.dumps(fields, sort_keys=True)

    @classmethod
    def from_json(cls, text: str) -> "Record":
        fields = json.loads(text)
        return cls(**fields | {"metadata": Metadata(**fields["metadata"])})

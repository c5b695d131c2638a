"""All that a reader returns: a flat list of blocks with hints, and what the file says of itself."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

BlockKind = Literal[
    "paragraph", "heading", "verse", "quote", "list", "table", "code", "note", "rule"
]
Role = Literal["front", "contents", "body", "part", "chapter", "back", "notes"]


class Entry(NamedTuple):
    """A line of the book's own table of contents. Its title is plain text; depth starts at 1."""

    title: str
    depth: int


@dataclass(slots=True)
class Block:
    """One block of the stored Markdown (see `text.markup`), page markers and note calls included.

    A heading's text has no `#`: its level is settled when the chapters are.
    """

    text: str
    kind: BlockKind = "paragraph"
    level: int = 0  # of a heading, as the source ranks it, from 1
    entries: tuple[Entry, ...] = ()  # the contents entries that lead here, outermost first
    role: Role | None = None  # where the source says which division begins here
    page: str | None = None  # where it starts; worked out from the markers, and not by readers


def without_empty(blocks: list[Block]) -> list[Block]:
    """A block that has lost its text passes its hints to the next."""
    kept = []
    emptied: Block | None = None
    for block in blocks:
        if emptied:
            block.entries, block.role = emptied.entries + block.entries, block.role or emptied.role
        emptied = None if block.text else block
        if block.text:
            kept.append(block)
    return kept


@dataclass
class Metadata:
    title: str | None = None
    authors: list[str] = field(default_factory=list)
    language: str | None = None
    publisher: str | None = None
    published: str | None = None
    isbn: str | None = None
    series: str | None = None
    series_index: float | None = None
    tags: list[str] = field(default_factory=list)
    description: str | None = None  # plain text
    rating: float | None = None  # out of 5
    identifiers: dict[str, str] = field(default_factory=dict)
    cover: bytes | None = None


class Notice(NamedTuple):
    """A warning about a book: a stable code, and a sentence that says what to do."""

    code: str
    message: str
    hard: bool = False  # the book cannot be `ok`, whatever its score


@dataclass
class Document:
    format: str
    metadata: Metadata
    blocks: list[Block]
    # The source's text by a second, crude route that shares no logic with `blocks`.
    crude_text: str
    notices: list[Notice] = field(default_factory=list)

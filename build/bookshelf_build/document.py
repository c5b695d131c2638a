"""The document model: blocks of plain text, with their structure as fields and offsets.

Readers make it and stages refine it. It holds no markup: `text.markdown_writer` adds that, last.
`editing` changes a block's text and keeps its offsets true.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, NamedTuple

BlockKind = Literal[
    "paragraph", "heading", "verse", "quote", "list", "table", "code", "note", "rule", "figure"
]
Role = Literal["front", "contents", "body", "part", "chapter", "back", "notes"]
StyleKind = Literal["italic", "bold", "code", "speaker", "direction", "struck"]
MarkKind = Literal["page", "call", "unit", "reference", "item"]
SectionKind = Literal[
    "text", "introduction", "notes", "epigraph", "blurb", "title-page", "contents", "index",
    "bibliography", "licence", "colophon",
]  # fmt: skip
Caution = Literal[
    "not-the-author", "perhaps-not-the-author", "ocr-text", "doubtful-page", "struck-text"
]

ALT_TEXT = "alt-text"  # the class of a figure whose text the book does not print


class Style(NamedTuple):
    """How `text[start:end]` is set, or that it is a speaker's name or a stage direction.

    Markdown has no sign for "struck", so a reader gives such a block the caution `struck-text`.
    """

    start: int
    end: int
    kind: StyleKind


class Mark(NamedTuple):
    """Something that stands before `text[position]`, and is no word of the text.

    - page: a printed page starts. The label is its number, or "?" if it has none.
    - call: a note is called. The label is the `note` number of its block.
    - unit: a verse or line starts whose number the book prints. The label is that number.
    - reference: the label, such as "Matthew 5:5", cites what follows. An empty one ends that.
    - item: a list item starts. The label is its number, or empty for a bullet.
    """

    position: int
    kind: MarkKind
    label: str
    depth: int = 0  # of an item: how many items it is inside

    def at(self, position: int) -> "Mark":
        return Mark(position, self.kind, self.label, self.depth)


class Entry(NamedTuple):
    """A line of the book's own table of contents. Its depth starts at 1."""

    title: str
    depth: int


class Section(NamedTuple):
    """A division of a book. It runs until the next one that is no deeper."""

    title: str  # empty if it has no heading
    depth: int  # from 1
    kind: SectionKind = "text"
    author: str | None = None  # where the book names one for this section


class Picture(NamedTuple):
    data: bytes
    media_type: str


@dataclass(slots=True)
class Block:
    """A paragraph, heading, stanza, list, table, note or figure.

    In `text`, a line feed ends a line, a table's row or a note's paragraph, and a tab ends a
    table's cell. A figure's text is its caption. A block may hold marks and no text.
    """

    text: str
    kind: BlockKind = "paragraph"
    styles: tuple[Style, ...] = ()
    marks: tuple[Mark, ...] = ()  # in the order of the text
    level: int = 0  # of a heading, from 1
    quote_depth: int = 0  # how many block quotations it is inside
    note: int = 0  # of a note: its number, which is unique in the book
    picture: Picture | None = None  # of a figure
    speaker: str | None = None
    entries: tuple[Entry, ...] = ()  # the contents entries that lead here, outermost first
    role: Role | None = None  # where the source says which division begins here
    # The class names, semantic types or paragraph style that the source gives it, in lower case.
    classes: frozenset[str] = frozenset()
    cautions: frozenset[Caution] = frozenset()
    # Stages work these out; readers leave them.
    page: str | None = None  # where it starts
    sections: tuple[Section, ...] = ()  # those that start here, outermost first

    def copy(self) -> "Block":
        """Where many blocks change, this is six times quicker than `dataclasses.replace`."""
        return Block(*_block_fields(self))


_block_fields = attrgetter(*(each.name for each in fields(Block)))


class Contributor(NamedTuple):
    name: str
    role: str  # such as "translator", "editor" or "illustrator"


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
    contributors: list[Contributor] = field(default_factory=list)
    added: str | None = None  # the ISO time at which Calibre took it in
    other_formats: list[str] = field(default_factory=list)  # that Calibre holds it in
    custom: dict[str, list[str]] = field(default_factory=dict)  # Calibre's published columns
    # What only a citation needs, by its CSL name, such as "edition" or "container-title".
    bibliographic: dict[str, str] = field(default_factory=dict)
    guessed: list[str] = field(default_factory=list)  # the fields that the file does not state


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
    # Which rule chose the "chapters", the "title", the "pages" and so on, as a sentence each.
    explanations: dict[str, str] = field(default_factory=dict)

"""A worker's part: convert a book, then do all the work on it that needs no database."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..book import Book, Quality
from ..document import Document, Metadata, Notice
from ..limits import Limits, Refusal
from ..text.format import PASSAGES_PER_BOOK
from ..text.markdown_writer import MarkdownWriter
from ..text.markup import BLOCK_BREAK
from ..text.tokens import count_tokens
from ..text.written import Written
from .index import Indexed, index_passages
from .passages import cut_chapter, pages_of
from .structure import Placed, Structure, find_structure


class PassageRow(NamedTuple):
    n: int
    paragraph: int
    page: str | None
    start: int
    text: str


class ChapterRow(NamedTuple):
    n: int
    title: str
    kind: str
    tokens: int
    summary: str
    first_page: str | None
    start: int
    first_passage: int  # positions in the book
    last_passage: int


@dataclass
class Prepared:
    format: str | None
    metadata: Metadata
    quality: Quality
    chapters: list[ChapterRow]
    passages: list[PassageRow]
    indexed: Indexed
    structure: Structure = field(default_factory=Structure)
    explanations: dict[str, str] = field(default_factory=dict)


def load_converters() -> None:
    """Pay a worker's start-up costs before its first book's time starts to run."""
    from ..stages import convert  # noqa: F401
    from ..text.tokens import encoding

    encoding()


def prepare_file(
    path: Path, limits: Limits, known: Metadata | None, cover: Path | None
) -> Prepared:
    from ..stages.convert import convert

    return prepare(convert(path, limits, known and _with_cover(known, cover)))


def prepare_record(known: Metadata, cover: Path | None, reason: str) -> Prepared:
    """A Calibre record that has no readable file."""
    from ..stages.metadata import complete_metadata

    nothing = Document("", Metadata(), [], "")
    metadata = complete_metadata(nothing, "Untitled", _with_cover(known, cover))
    quality = Quality("no_text", 0, {}, {}, [Notice("no_text", reason, hard=True)])
    return Prepared(None, metadata, quality, [], [], index_passages([], metadata.language))


def prepare(book: Book) -> Prepared:
    chapters: list[ChapterRow] = []
    passages: list[PassageRow] = []
    placed: list[Placed] = []
    writer = MarkdownWriter()
    page, start = None, 0
    for chapter in book.chapters:
        blocks = list(writer.write(chapter.blocks))
        placed += _placed(blocks, start)
        first = len(passages)
        for paragraph, text in cut_chapter(blocks):
            first_page, page = pages_of(text, page)
            passages.append(PassageRow(chapter.n, paragraph, first_page, start, text))
            start += len(text)
        opening = passages[first]
        tokens = count_tokens(BLOCK_BREAK.join(block.markdown for block in blocks))
        described = (chapter.n, chapter.title, chapter.kind, tokens, chapter.summary)
        chapters.append(
            ChapterRow(*described, opening.page, opening.start, first, len(passages) - 1)
        )
    if len(passages) > PASSAGES_PER_BOOK:
        raise Refusal(f"It has more than {PASSAGES_PER_BOOK:,} passages. Split it into volumes.")
    indexed = index_passages([passage.text for passage in passages], book.metadata.language)
    structure = find_structure(placed, start)
    described_book = (book.format, book.metadata, book.quality)
    return Prepared(*described_book, chapters, passages, indexed, structure, book.explanations)


def _placed(blocks: list[Written], start: int) -> Iterator[Placed]:
    for block in blocks:
        yield Placed(start, block)
        start += len(block.markdown) + len(BLOCK_BREAK)


def _with_cover(known: Metadata, cover: Path | None) -> Metadata:
    return replace(known, cover=cover.read_bytes()) if cover else known

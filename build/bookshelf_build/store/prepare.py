"""A worker's part: convert a book, then do all the work on it that needs no database."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from ..book import Book, Quality
from ..document import Metadata
from ..limits import Refusal
from ..text.format import PASSAGES_PER_BOOK
from ..text.markdown_writer import MarkdownWriter
from ..text.markup import BLOCK_BREAK
from ..text.tokens import count_tokens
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


def prepare(book: Book) -> Prepared:
    chapters: list[ChapterRow] = []
    passages: list[PassageRow] = []
    placed: list[Placed] = []
    writer = MarkdownWriter()
    page, start = None, 0
    for chapter in book.chapters:
        blocks = list(writer.write(chapter.blocks))
        sizes = [len(block.markdown) + len(BLOCK_BREAK) for block in blocks]
        placed += zip(accumulate(sizes, initial=start), blocks, strict=False)
        first = len(passages)
        for paragraph, text in cut_chapter(blocks):
            first_page, page = pages_of(text, page)
            passages.append(PassageRow(chapter.n, paragraph, first_page, start, text))
            start += len(text)
        opening = passages[first]
        tokens = count_tokens(BLOCK_BREAK.join([block.markdown for block in blocks]))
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

"""Books sketched in a few items, for testing the stages without a reader."""

from dataclasses import replace

from bookshelf_build.document import Document, Entry, Metadata
from bookshelf_build.stages.convert import divide
from bookshelf_build.text.markdown_reader import read_block
from bookshelf_build.text.markdown_writer import MarkdownWriter, write_block
from support.books import prose


def sketch(*items):
    """Blocks from a sketch of a book.

    A string is a block in Markdown, except that `"@@ Title"` is a heading that the contents list
    at depth 2. A number is that many words of prose, and a block is itself.
    """
    return [_block(item, place) for place, item in enumerate(items)]


def document_of(*items, **metadata):
    fields = {"title": "The Keeper", "authors": ["Ada Wren"]} | metadata
    return Document("html", Metadata(**fields), sketch(*items), "")


def chapters_of(*items):
    return divide(document_of(*items))


def texts(blocks):
    return [write_block(block).markdown for block in blocks]


def chapter_texts(chapters):
    writer = MarkdownWriter()
    return ["\n\n".join(b.markdown for b in writer.write(each.blocks)) for each in chapters]


def _block(item, place):
    if isinstance(item, int):
        item = prose(item, seed=place)
    if not isinstance(item, str):
        return item
    if item.startswith("@"):
        block = read_block(item.replace("@", "#")).block
        return replace(block, entries=(Entry(block.text, block.level),))
    return read_block(item).block

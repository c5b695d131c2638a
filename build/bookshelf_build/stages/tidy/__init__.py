"""What is put right in every book, whatever its format."""

from ...document import Block
from .characters import clean_characters
from .code import read_preformatted_book, split_long_code
from .furniture import mark_typed_pages, without_furniture
from .gutenberg import without_gutenberg
from .notes import link_typed_notes

__all__ = ["clean_characters", "tidy"]


def tidy(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks to keep, and those dropped on purpose."""
    kept, dropped = without_gutenberg(read_preformatted_book(blocks))
    kept, furniture = without_furniture(kept)
    return split_long_code(mark_typed_pages(link_typed_notes(kept))), dropped + furniture

"""What is put right in every book, whatever its format."""

from ...legacy import Block
from .characters import clean_characters
from .code import split_long_code, unfence_prose
from .furniture import mark_typed_pages, without_furniture
from .gutenberg import without_gutenberg
from .notes import link_typed_notes

__all__ = ["clean_characters", "tidy"]


def tidy(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks to keep, and those dropped on purpose."""
    kept, dropped = without_gutenberg(unfence_prose(blocks))
    kept, furniture = without_furniture(kept)
    kept = link_typed_notes(kept)
    mark_typed_pages(kept)
    return split_long_code(kept), dropped + furniture

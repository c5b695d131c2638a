"""What is put right in every book, whatever its format."""

from ..document import Block
from .characters import clean_characters
from .code import split_long_code, unfence_prose
from .gutenberg import without_gutenberg
from .notes import link_typed_notes

__all__ = ["clean_characters", "tidy"]


def tidy(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks to keep, and those dropped on purpose."""
    kept, dropped = without_gutenberg(unfence_prose(blocks))
    return split_long_code(link_typed_notes(kept)), dropped

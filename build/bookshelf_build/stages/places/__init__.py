"""Work out where in a book each block stands, and whose words it holds."""

from ...book import Chapter
from ...document import Metadata
from .authorship import mark_authorship
from .line_numbers import mark_line_numbers
from .references import mark_references
from .sections import mark_sections
from .speakers import mark_speakers
from .speeches import mark_speeches
from .typed_titles import promote_typed_titles

__all__ = ["mark_line_numbers", "mark_places", "mark_speakers", "mark_speeches"]


def mark_places(chapters: list[Chapter], metadata: Metadata) -> str | None:
    """Add sections, cautions and references to the chapters' blocks. Say how the book is cited."""
    for chapter in chapters:
        promote_typed_titles(chapter)
        mark_sections(chapter)
    blocks = [block for chapter in chapters for block in chapter.blocks]
    mark_authorship(blocks, metadata)
    explanation = mark_references(blocks, metadata)
    start = 0
    for chapter in chapters:
        chapter.blocks = blocks[start : (start := start + len(chapter.blocks))]
    return explanation

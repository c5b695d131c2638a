"""Give a book the references by which works of its kind are cited."""

from collections import defaultdict

from ...document import Block, Mark, Metadata
from ...editing import with_marks
from .laws import cite_articles, cite_numbered_sections, cite_run_in_articles
from .lines import Citation
from .plays import cite_play
from .poems import cite_poem, cite_poem_in_books
from .sections import Extent, extents_of
from .verses import mark_verses

_SYSTEMS = (
    (cite_play, "It is cited by act and scene, and by line where the book prints the numbers."),
    (cite_articles, "It is cited by article or section, as a law is."),
    (cite_poem, "It is cited by book or canto, and by line where the lines can be counted."),
    (cite_numbered_sections, "It is cited by the numbers of its sections."),
    (cite_run_in_articles, "It is cited by the articles or sections that start its paragraphs."),
)


def mark_references(blocks: list[Block], metadata: Metadata) -> str | None:
    """Add "reference" marks by the first system that fits the book, and say which that is."""
    if mark_verses(blocks, metadata.title or ""):
        return "It is cited by book, chapter and verse."
    extents = extents_of(blocks)
    for cite, explanation in _SYSTEMS:
        citations = cite(blocks, extents)
        if any(each.label for each in citations):
            if cite is cite_play:  # a volume of works may have a long poem too
                citations += cite_poem_in_books(blocks, _without_speeches(blocks, extents))
            _add_marks(blocks, citations)
            return explanation
    return None


def _without_speeches(blocks: list[Block], extents: list[Extent]) -> list[Extent]:
    return [each for each in extents if not any(blocks[place].speaker for place in each.places)]


def _add_marks(blocks: list[Block], citations: list[Citation]) -> None:
    """Of several citations at one position, the last holds."""
    labels = {(place, position): label for place, position, label in citations}
    marks = defaultdict(list)
    current = ""
    for (place, position), label in sorted(labels.items()):
        if label != current and place < len(blocks):
            marks[place].append(Mark(position, "reference", label))
            current = label
    for place, added in marks.items():
        blocks[place] = with_marks(blocks[place], added)

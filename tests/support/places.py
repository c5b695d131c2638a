"""Look up what the stages say about some words of a book."""

from typing import NamedTuple

from bookshelf_build.stages.convert import divide
from bookshelf_build.stages.tidy import tidy
from support.sketches import document_of


class Place(NamedTuple):
    reference: str | None
    speaker: str | None
    headings: list[str]
    section: object
    is_authors: bool


def placed(*items, **metadata):
    """The blocks of a sketched book, once it has been through the stages."""
    document = document_of(*items, **metadata)
    document.blocks, _ = tidy(document.blocks)
    return [block for each in divide(document) for block in each.blocks]


def place_of(blocks, words):
    """The place of the first text, other than a heading, that has these words."""
    reference, path = None, []
    for block in blocks:
        for section in block.sections:
            path = [*(each for each in path if each.depth < section.depth), section]
        position = -1 if block.kind == "heading" else block.text.find(words)
        for mark in block.marks:
            if mark.kind == "reference" and not 0 <= position < mark.position:
                reference = mark.label or None
        if position >= 0:
            headings = [each.title for each in path if each.title]
            is_authors = "not-the-author" not in block.cautions
            return Place(reference, block.speaker, headings, path[-1] if path else None, is_authors)
    raise AssertionError(f"No block has {words!r}.")


def styled(blocks, kind):
    return [
        block.text[start:end].strip()
        for block in blocks
        for start, end, each in block.styles
        if each == kind
    ]

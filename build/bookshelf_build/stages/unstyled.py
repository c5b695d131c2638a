"""Leave part of a block out of a search, and keep the positions of the rest."""

from ..document import Block, StyleKind


def text_without(block: Block, *kinds: StyleKind) -> str:
    """The block's text, with dots in the place of whatever has one of these styles."""
    text = block.text
    for start, end, kind in block.styles:
        if kind in kinds:
            text = text[:start] + "…" * (end - start) + text[end:]
    return text

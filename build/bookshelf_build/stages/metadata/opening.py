"""The first blocks of a book, as the lines in which its metadata is looked for."""

from collections.abc import Sequence
from functools import cached_property

from ...document import Block
from ...text.fold import words
from ...text.markup import one_line
from .gutenberg import header_length, is_production_credit

OPENING_BLOCKS = 150
BLOCK_CHARACTERS = 1500

_BESIDE_THE_TEXT = frozenset(["aside", "caption"])


class Opening:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self._first = blocks[:OPENING_BLOCKS]
        self.texts = [block.text[:BLOCK_CHARACTERS] for block in self._first]
        self.header = self.texts[: header_length(self.texts)]  # Project Gutenberg's, if any

    @cached_property
    def lines(self) -> list[str]:
        """The book's own lines, without captions or the credits of whoever made the file."""
        blocks = list(zip(self._first, self.texts, strict=True))[len(self.header) :]
        return [
            line
            for block, text in blocks
            if block.kind != "figure" and not block.classes & _BESIDE_THE_TEXT
            if not is_production_credit(text)
            for line in map(one_line, text.splitlines())
            if line
        ]

    def mentions(self, name: str) -> bool:
        return self._words.issuperset(words(name))

    @cached_property
    def _words(self) -> set[str]:
        return set(words(" ".join(self.texts)))

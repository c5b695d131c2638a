"""A block beside its Markdown, with the way from a place in one to that place in the other."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from ..document import Block


@dataclass(slots=True)
class Written:
    block: Block
    markdown: str
    # Wherever markup stands: the offset in the block's text, and the length of all markup so far.
    shifts: Sequence[tuple[int, int]] = ()

    def before(self, offset: int) -> int:
        """The place in the Markdown of an offset in the text, before any markup that is there."""
        return self._shifted(offset, bisect_left(self.shifts, offset, key=itemgetter(0)))

    def after(self, offset: int) -> int:
        """The place in the Markdown of the text's character at this offset."""
        return self._shifted(offset, bisect_right(self.shifts, offset, key=itemgetter(0)))

    def offset(self, place: int) -> int:
        """How many characters of the text come before a place in the Markdown."""
        return bisect_left(range(len(self.block.text)), place, key=self.after)

    def _shifted(self, offset: int, passed: int) -> int:
        return offset + (self.shifts[passed - 1][1] if passed else 0)

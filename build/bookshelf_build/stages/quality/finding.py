"""How much of each fault a book has, where, and what that costs."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from ...document import Notice
from ...text.markup import one_line
from .advice import Remedy, advice
from .prose import Prose, Sign

RATE_CHARACTERS = 10_000  # a rate is a count for this many characters
PAGE_CHARACTERS = 2000
CHANCE_SIGNS = 2  # so few in a whole book show nothing, unless each is certain
SUBSCORE_WITH_FAULT = 0.8  # at best
LONGEST_EXAMPLE = 60


class Fault(NamedTuple):
    """A kind of damage: harmless up to `tolerated`, and worth a subscore of 0 at `ruinous`."""

    code: str
    tolerated: float
    ruinous: float
    message: str
    remedy: Remedy = "reading"
    hard: bool = True
    # So many signs within a page's length put that page in doubt. With 1, each sign is certain.
    signs_on_page: int = 5


@dataclass
class Finding:
    """What one metric reports."""

    prose: Prose
    format: str
    subscore: float = 1.0
    metrics: dict[str, float] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    def weigh(self, fault: Fault, amount: float, example: str = "") -> None:
        """Record the amount of a fault of the whole book, and warn if that is too much."""
        self._record(fault, amount)
        if amount > fault.tolerated:
            self._charge((amount - fault.tolerated) / (fault.ruinous - fault.tolerated))
            self._warn(fault, amount, example, "", fault.hard)

    def count(self, fault: Fault, signs: list[Sign]) -> None:
        """Weigh a fault by the rate of its signs. Damage on a few pages costs only those pages."""
        signs = sorted(signs)
        is_chance = len(signs) <= CHANCE_SIGNS and fault.signs_on_page > 1
        rate = 0 if is_chance else RATE_CHARACTERS * len(signs) / max(1, len(self.prose.text))
        self._record(fault, rate)
        doubtful = self._cast_doubt(signs, fault.signs_on_page)
        is_widespread = rate > fault.tolerated
        if is_widespread:
            # Rates differ by orders of magnitude, and each order should show in the score.
            self._charge(math.log(rate / fault.tolerated, fault.ruinous / fault.tolerated))
        if shown := signs if is_widespread else doubtful:
            cases = "There is one case" if len(shown) == 1 else f"There are {len(shown):,} cases"
            extent = f"{cases}, {self.prose.describe_places(shown)}."
            self._warn(fault, rate, shown[len(shown) // 2].example, extent, is_widespread)

    def _cast_doubt(self, signs: list[Sign], least: int) -> list[Sign]:
        """Put a caution on the blocks where signs crowd together, and return those signs."""
        crowded: set[int] = set()
        for first in range(len(signs) - least + 1):
            if signs[first + least - 1].position - signs[first].position <= PAGE_CHARACTERS:
                crowded.update(range(first, first + least))
        prose = self.prose
        for index in crowded:
            # The blocks between two signs are as doubtful as those that happen to show one.
            following = index + 1 if least > 1 and index + 1 in crowded else index
            start, end = signs[index].position, signs[following].position
            last = prose.block_index(end if end - start <= PAGE_CHARACTERS else start)
            for block in prose.blocks[prose.block_index(start) : last + 1]:
                block.cautions |= {"doubtful-page"}
        return [signs[index] for index in sorted(crowded)]

    def _record(self, fault: Fault, amount: float) -> None:
        self.metrics[fault.code.replace("-", "_")] = round(amount, 4)

    def _charge(self, damage: float) -> None:
        self.subscore = min(self.subscore, SUBSCORE_WITH_FAULT * max(0.0, 1 - damage))

    def _warn(self, fault: Fault, amount: float, example: str, extent: str, hard: bool) -> None:
        printable = "".join(filter(str.isprintable, one_line(example)))[:LONGEST_EXAMPLE]
        cause = fault.message.format(amount=amount, example=printable)
        message = " ".join(filter(None, [cause, extent, advice(fault.remedy, self.format)]))
        self.notices.append(Notice(fault.code, message, hard))

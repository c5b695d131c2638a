"""What one metric reports, and the scales and samples that the metrics share."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...document import Notice
from ...text.markup import one_line

SAMPLE_WINDOWS = 100
WINDOW_CHARACTERS = 160


class Fault(NamedTuple):
    """A kind of damage: harmless up to `tolerated`, and worth a subscore of 0 at `ruinous`."""

    code: str
    tolerated: float
    ruinous: float
    message: str
    hard: bool = True


@dataclass
class Finding:
    subscore: float = 1.0
    metrics: dict[str, float] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    def weigh(self, fault: Fault, amount: float, example: str = "") -> None:
        """Record how much of a fault there is, and warn if that is too much."""
        self.metrics[fault.code.replace("-", "_")] = round(amount, 4)
        if amount <= fault.tolerated:
            return
        damage = (amount - fault.tolerated) / (fault.ruinous - fault.tolerated)
        # Any fault worth a warning costs a fifth of the subscore.
        self.subscore = min(self.subscore, 0.8 * max(0.0, 1 - damage))
        printable = "".join(filter(str.isprintable, one_line(example)))
        message = fault.message.format(amount=amount, example=printable[:60])
        self.notices.append(Notice(fault.code, message, fault.hard))

    def count(self, fault: Fault, found: list[str], characters: int, least: int = 3) -> None:
        """Weigh signs of a fault by their number per 10,000 characters. A stray few are chance."""
        if len(found) < least:
            self.weigh(fault, 0)
        else:
            self.weigh(fault, 10_000 * len(found) / characters, found[len(found) // 2])


def even_sample(text: str) -> str:
    """Stretches from all through a long text, a line end between them, or all of a short one."""
    step = len(text) // SAMPLE_WINDOWS
    if step <= WINDOW_CHARACTERS:
        return text
    starts = range(step // 2, len(text), step)
    return "\n".join(text[start : start + WINDOW_CHARACTERS] for start in starts)

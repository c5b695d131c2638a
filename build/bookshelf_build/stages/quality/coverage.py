"""Coverage: is all of the source's text in the book, and only once?

Both texts are squeezed to their letters. Short probes from all through the crude text are then
looked up in the stored one, which finds a lost passage. Their sizes are compared as well, which
finds losses that are thinly spread or hidden by repetition.
"""

import string
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...document import ALT_TEXT, Block
from .finding import Fault, Finding

STRETCH_BYTES = 800
LEAST_STRETCHES = 50
MOST_STRETCHES = 2000
PROBE_BYTES = 24
PROBES_PER_STRETCH = 4
SLACK_BYTES = 100  # a tiny file's title or label is not a share of its text

LOST_TEXT = Fault(
    "lost-text", 0.03, 0.5, "About {amount:.0%} of the source's text is not in the book.", "compare"
)
LOST_PASSAGE = Fault(
    "lost-passage",
    2000,
    250_000,
    "A passage of roughly {amount:,.0f} characters in the source is not in the book.",
    "compare",
)
REPEATED_TEXT = Fault(
    "repeated-text",
    0.15,
    1.0,
    "The book has {amount:.0%} more text than its source, so some may be doubled.",
    "compare",
)

_UNSEEN = "\u00a0\u00ad\u2009\u200a\u200b\u200e\u200f\u202f\u2060\u3000\ufeff\ufffe"
# Other characters share these bytes, but they lose them in both texts alike.
_IGNORED = _UNSEEN.encode() + bytes(code for code in range(128) if not chr(code).isalpha())
_LOWER_CASE = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())


def coverage(finding: Finding, crude_text: str, dropped: Sequence[Block]) -> None:
    source = _squeeze(unicodedata.normalize("NFC", crude_text))
    # The crude text has no attributes, and so no picture's alternative text.
    texts = [block.text for block in finding.prose.blocks if ALT_TEXT not in block.classes]
    kept = _squeeze("".join(texts))
    stored = kept + _squeeze("".join(block.text for block in dropped))
    size = max(len(source), 1)
    stretch = max(min(STRETCH_BYTES, size // LEAST_STRETCHES), size // MOST_STRETCHES, PROBE_BYTES)
    gaps = [
        stretch * len(list(run))
        for found, run in groupby(_look_up(source, stored, stretch))
        if not found
    ]
    lost = max(sum(gaps), len(source) - len(stored))

    finding.metrics |= {"source_bytes": len(source), "stored_bytes": len(kept)}
    finding.weigh(LOST_TEXT, min(1, lost / size) if lost > SLACK_BYTES else 0)
    longest = max((gap for gap in gaps if gap > stretch), default=0)  # one miss may be chance
    finding.weigh(LOST_PASSAGE, longest * len(crude_text) // size)
    extra = len(kept) - len(source)
    finding.weigh(REPEATED_TEXT, extra / size if extra > SLACK_BYTES else 0)


def _squeeze(text: str) -> bytes:
    return text.encode(errors="ignore").translate(_LOWER_CASE, _IGNORED)


def _look_up(source: bytes, stored: bytes, stretch: int) -> Iterator[bool]:
    """For each stretch of the source, whether any of its probes is in the stored text."""
    position = 0
    for start in range(0, len(source) - stretch + 1, stretch):
        found = stored.find(source[start : start + PROBE_BYTES], position, position + 2 * stretch)
        if found < 0:
            offsets = range(start, start + stretch, stretch // PROBES_PER_STRETCH)
            probes = [source[offset : offset + PROBE_BYTES] for offset in offsets]
            found = _find_any(stored, probes, position, position + 4 * stretch)
        yield found >= 0
        position = found if found >= 0 else position


def _find_any(stored: bytes, probes: list[bytes], start: int, end: int) -> int:
    """Look where the probes are expected first: searching everywhere is slow."""
    for window in ((start, end), (0, len(stored))):
        for probe in probes:
            if (found := stored.find(probe, *window)) >= 0:
                return found
    return -1

"""Cut a text that has no headings into parts of about the same length."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...legacy import Block
from ...text.markup import escape_line_start
from ...text.tokens import count_tokens
from .plan import Span

PART_TOKENS = 6000

_SAMPLES, _SAMPLE_LENGTH = 20, 1000
_PAUSES = [
    re.compile(pause) for pause in (r"[.!?](?<!\[p\.)[\"”’»]?\s+|[。！？][」”]?|\n", r"(?<!\[p\.) ")
]


def cut_into_parts(blocks: list[Block]) -> tuple[list[Block], list[Span]]:
    whole = "\n".join(block.text for block in blocks)
    count = max(1, round(_estimate_tokens(whole) / PART_TOKENS))
    length = len(whole) // count + 1
    blocks = [piece for block in blocks for piece in _pieces(block, length)]
    spans: list[Span] = []
    position = 0
    for place, block in enumerate(blocks):
        due = position + len(block.text) / 2 >= len(spans) * length and len(spans) < count
        if not spans or (due and block.kind != "note"):
            spans.append(Span(place, f"Part {len(spans) + 1}", "body"))
        position += len(block.text) + 1
    return blocks, spans


def _estimate_tokens(text: str) -> float:
    step = max(_SAMPLE_LENGTH, len(text) // _SAMPLES)
    sample = "".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
    return count_tokens(sample) * len(text) / max(1, len(sample))


def _pieces(block: Block, length: int) -> Iterator[Block]:
    """A paragraph longer than a part is broken between sentences, or failing that words."""
    text, start = block.text, 0
    while block.kind in ("paragraph", "verse") and len(text) - start > length * 1.25:
        pauses = (pause.search(text, start + length, start + length * 5 // 4) for pause in _PAUSES)
        end = next((pause.end() for pause in pauses if pause), start + length)
        yield replace(block, text=escape_line_start(text[start:end].strip()))
        start = end
    if text[start:]:
        yield replace(block, text=escape_line_start(text[start:])) if start else block

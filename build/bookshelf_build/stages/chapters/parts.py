"""Cut a text that has no headings into parts of about the same length."""

from collections.abc import Iterator

from ...document import Block
from ...editing import collapse_spaces, slice_block
from ...language.sentences import sentence_ends
from ...text.tokens import count_tokens
from .plan import Span

PART_TOKENS = 6000

_SAMPLES, _SAMPLE_LENGTH = 20, 1000
_OVERRUN = 0.1  # how much longer than the others a part may be, so as to end at a pause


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
    text, start, overrun = block.text, 0, int(length * _OVERRUN)
    while block.kind in ("paragraph", "verse") and len(text) - start > length + overrun:
        window = text[start + length : start + length + overrun]
        end = start + length + next(sentence_ends(window), window.find(" ") + 1)
        yield collapse_spaces(slice_block(block, start, end))
        start = end
    yield slice_block(block, start) if start else block

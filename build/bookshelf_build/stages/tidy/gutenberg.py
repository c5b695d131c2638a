"""Remove Project Gutenberg's header and licence, in the forms that they have had since 1991."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

from ...document import Block
from ...editing import slice_block

Edge = Literal["start", "end"]  # of the book's own text

_STARS = r"[*\s]{0,12}"
_EDGE = re.compile(
    rf"(?P<start>{_STARS}START\s+OF\s+(?:TH(?:E|IS)\s+)?(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
    rf"(?:[^*]{{0,400}}(?:\* ?)+|.*)"
    rf"|{_STARS}END{_STARS}THE\s+SMALL\s+PRINT!.*)"
    rf"|(?P<end>{_STARS}END\s+OF\s+(?:TH(?:E|IS)\s+)?(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
    rf"|(?<![^\n])[* ]{{0,12}}(?i:(?:The\s+)?(?:End\s+of|Ende\s+d\w+|Fin\s+d\w+)\s+"
    rf"(?:th(?:e|is)\s+)?(?:e-?text\s+of\s+(?:the\s+)?)?[*\"]*Proje[ck]t\s+Gutenberg)"
    rf"|End\s+of\s+(?:the\s+)?Project\s+Gutenberg(?:['’]s|\s+E[Bb]ook)"
    rf"|{_STARS}START:\s+FULL\s+LICENSE)"
)
_EDGE_WORDS = ("start", "end", "fin", "full license")  # each edge has one
_CREDIT = re.compile(
    r"\s*(?:Produced by|(?:This )?e-?(?:text|book) (?:was )?(?:prepared|produced) by)", re.I
)
_NOTICE_OPENING = "This e"
_NOTICE = re.compile(r"This e[Bb]ook is for the use of anyone anywhere.{0,550}Gutenberg", re.DOTALL)
_LICENCE_END = re.compile(r"hear\s+about\s+new\s+eBooks")
_LONGEST_HEADER = 25_000
_LONGEST_LICENCE = 40_000
_LONGEST_CREDIT = 600


def without_gutenberg(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The book's blocks, and Project Gutenberg's. No more is cut than a licence could fill."""
    kept: list[Block] = []
    dropped: list[Block] = []
    for before, stretch, after in _stretches(blocks):
        if before == "end" or (before is None and after == "start"):
            cut = _boilerplate_length(stretch, _LONGEST_LICENCE if before else _LONGEST_HEADER)
        else:
            cut = int(before == "start" and bool(stretch) and _is_credit(stretch[0]))
        dropped += stretch[:cut]
        turns = [mark for block in stretch[:cut] for mark in block.marks if mark.kind == "page"]
        if after and turns:
            kept.append(Block("", marks=(turns[-1].at(0),)))
        for block in stretch[cut:]:
            is_notice = block.text.startswith(_NOTICE_OPENING) and _NOTICE.match(block.text)
            (dropped if is_notice else kept).append(block)
    return kept, dropped


def _may_have_edge(text: str) -> bool:
    if "Gutenberg" in text or "GUTENBERG" in text:
        lowered = text.lower()
        return any(word in lowered for word in _EDGE_WORDS)
    return "SMALL PRINT!" in text or "FULL LICENSE" in text


def _is_credit(block: Block) -> bool:
    return len(block.text) < _LONGEST_CREDIT and bool(_CREDIT.match(block.text))


def _boilerplate_length(stretch: list[Block], longest: int) -> int:
    sizes = accumulate(len(block.text) for block in stretch)
    fitting = sum(size <= longest for size in sizes)
    ends = (n for n, block in enumerate(stretch[:fitting], 1) if _LICENCE_END.search(block.text))
    return fitting if fitting == len(stretch) else next(ends, 0)


def _stretches(blocks: list[Block]) -> Iterator[tuple[Edge | None, list[Block], Edge | None]]:
    """The blocks between one edge and the next. An edge's own words fall outside the book."""
    before: Edge | None = None
    stretch: list[Block] = []
    for block in blocks:
        text = block.text
        # Most blocks fail the quick search for single letters.
        if not (("G" in text or ("L" in text and "E" in text)) and _may_have_edge(text)):
            stretch.append(block)
            continue
        for piece, edge in _split_at_edges(block):
            if any(map(str.isalnum, piece.text)):
                stretch.append(piece)
            if edge:
                yield before, stretch, edge
                before, stretch = edge, []
    yield before, stretch, None


def _split_at_edges(block: Block) -> Iterator[tuple[Block, Edge | None]]:
    start = 0
    for edge in _EDGE.finditer(block.text):
        cut = edge.end() if edge["start"] else edge.start()
        yield _trimmed_slice(block, start, cut), "start" if edge["start"] else "end"
        start = cut
    yield _trimmed_slice(block, start, len(block.text)), None


def _trimmed_slice(block: Block, start: int, end: int) -> Block:
    text = block.text[start:end]
    return slice_block(block, end - len(text.lstrip()), start + len(text.rstrip()))

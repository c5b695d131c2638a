"""Cut a chapter into the passages in which it is stored and searched."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ..document import BlockKind
from ..language.scripts import UNSPACED
from ..language.sentences import CLOSERS, SPACED_STOPS, UNSPACED_STOPS
from ..text.markup import BLOCK_BREAK, MARKER, PAGE_MARKER, UNIT_MARKER, page_at
from ..text.written import Written

TARGET = 1000
LONG_BLOCK = 1500  # a longer paragraph is cut
LONG_UNIT = 4000  # and a longer note, table or run of headings

_SHORTEST_REST = 100  # characters that a cut leaves of its paragraph
_LONGEST_MARKER = 40
_BEFORE_FIRST_WORD = re.compile(rf"(?:{MARKER.pattern}|[\W_])*+")

# What follows a cut starts a passage, so it must not read as the markup that starts a line.
_NO_LINE_MARKUP = r"(?![\s#>|:-]|\[\^)"
_CLOSERS = rf"(?:[*{CLOSERS}]|\[\^\d+\])*+"
_CUTS_BEST_FIRST = (
    re.compile(r"\n"),
    re.compile(rf"[{SPACED_STOPS}]{_CLOSERS} +{_NO_LINE_MARKUP}"),
    re.compile(rf"[{UNSPACED_STOPS}]++{_CLOSERS} *{_NO_LINE_MARKUP}"),
    re.compile(rf" +{_NO_LINE_MARKUP}"),
    re.compile(rf"[、，；]?(?<=[^\x00-\x7f])(?={UNSPACED.pattern})"),
)
_ANY_CUT = re.compile(rf"[ \n]+(?=\S)|(?<={UNSPACED.pattern})(?={UNSPACED.pattern})")
_UNBREAKABLE = re.compile(rf"\\.|{MARKER.pattern}")
_ENDS_IN_MARKER = re.compile(rf"(?:{PAGE_MARKER.pattern}|{UNIT_MARKER.pattern}) ?\Z")
# Each choice starts with a single character, so that the search skips quickly to the next one.
_CODE = r"`(`*)[^\n]+?`\1"
_EMPHASIS = r"\*(\**)(?:[^*\\\n]++|\\.|\*)+?\*\2"
_BEST_UNBROKEN = re.compile(f"{_UNBREAKABLE.pattern}|{_CODE}|{_EMPHASIS}")


def cut_chapter(blocks: Sequence[Written]) -> Iterator[tuple[int, str]]:
    """Each passage, with the number of the block in which it starts."""
    first_block, length = 1, 0
    pieces: list[str] = []
    for block, piece in _pieces(blocks):
        if length and length + len(piece) // 2 > TARGET:
            yield first_block, "".join(pieces)
            first_block, pieces, length = block, [], 0
        pieces.append(piece)
        length += len(piece)
    yield first_block, "".join(pieces)


def pages_of(passage: str, page_before: str | None) -> tuple[str | None, str | None]:
    """The printed pages of a passage's first word and of its end."""
    if "[" not in passage or not PAGE_MARKER.search(passage):
        return page_before, page_before
    opening = _BEFORE_FIRST_WORD.match(passage)
    first_word = opening.end() if opening else 0
    return page_at(passage, first_word, page_before), page_at(passage, len(passage), page_before)


def _pieces(blocks: Sequence[Written]) -> Iterator[tuple[int, str]]:
    """Blocks, with the long ones cut, and with headings joined to what follows them."""
    first_block, headings = 1, ""
    for number, written in enumerate(blocks, start=1):
        block, kind = written.markdown + BLOCK_BREAK, written.block.kind
        if not headings:
            if kind != "heading" and len(block) <= LONG_BLOCK:  # as most are
                yield number, block
                continue
            first_block = number
        if kind == "heading" and len(headings) + len(block) < LONG_UNIT:
            headings += block
            continue
        for piece in _cut_block(block) if _is_too_long(block, kind) else [block]:
            yield first_block, headings + piece
            first_block, headings = number, ""
    if headings:
        yield first_block, headings


def _is_too_long(block: str, kind: BlockKind) -> bool:
    longest = LONG_UNIT if kind in ("note", "table") else LONG_BLOCK
    return len(block) > longest and kind not in ("code", "figure")


def _cut_block(block: str) -> list[str]:
    pieces, start = [], 0
    while len(block) - start > LONG_BLOCK and (end := _next_cut(block, start)):
        pieces.append(block[start:end])
        start = end
    return [*pieces, block[start:]]


def _next_cut(block: str, start: int) -> int | None:
    """The best place near the target length, else the first place after it, if there is one."""
    earliest, target = start + TARGET // 2, start + TARGET
    latest = start + LONG_BLOCK - _SHORTEST_REST
    window = block[start : latest + TARGET]
    has_markup = "*" in window or "[" in window or "`" in window or "\\" in window
    for unbroken in (_BEST_UNBROKEN, _UNBREAKABLE):
        protected = unbroken.finditer(block, start, latest + TARGET) if has_markup else ()
        spans = [found.span() for found in protected]
        for pattern in _CUTS_BEST_FIRST:
            ends = [found.end() for found in pattern.finditer(block, earliest, latest)]
            for end in sorted(ends, key=lambda end: abs(end - target)):
                tail = end - _LONGEST_MARKER, end
                strands_marker = has_markup and _ENDS_IN_MARKER.search(block, *tail)
                if end < latest - 2 and not strands_marker and _is_clear(block, end, spans):
                    return end
    for found in _ANY_CUT.finditer(block, target):
        nearby = _UNBREAKABLE.finditer(block, found.end() - TARGET, found.end() + TARGET)
        if _is_clear(block, found.end(), [each.span() for each in nearby]):
            return found.end()
    return None


def _is_clear(block: str, position: int, spans: list[tuple[int, int]]) -> bool:
    if unicodedata.category(block[position]).startswith("M"):
        return False
    return not any(first < position < last for first, last in spans)

"""Cut a chapter into the passages in which it is stored and searched."""

import re
import unicodedata
from collections.abc import Iterator

from ..text.fold import UNSPACED
from ..text.markup import BLOCK_BREAK, MARKER, PAGE_MARKER, page_at

TARGET = 1000
LONG_BLOCK = 1500  # a longer paragraph is cut
LONG_UNIT = 4000  # and a longer note, table or run of headings

_HEADING = re.compile(r"#{1,6} ")
_FENCE = re.compile(r"^[> ]*`{3,}$", re.MULTILINE)
_NOTE_OR_TABLE = re.compile(r"\[\^\d+\]: |\|")
_BEFORE_FIRST_WORD = re.compile(rf"(?:{MARKER.pattern}|[\W_])*+")

# What follows a cut starts a passage, so it must not read as the markup that starts a line.
_NO_LINE_MARKUP = r"(?![\s#>|:-]|\[\^)"
_CLOSERS = r"(?:[*\"'”’»)」』）]|\[\^\d+\])*+"
_CUTS_BEST_FIRST = (
    re.compile(r"\n"),
    re.compile(rf"(?:[.!?…؟।]{_CLOSERS} +|[。！？]++{_CLOSERS} *){_NO_LINE_MARKUP}"),
    re.compile(rf" +{_NO_LINE_MARKUP}"),
    re.compile(rf"[、，；]?(?<=[^\x00-\x7f])(?={UNSPACED.pattern})"),
)
_ANY_CUT = re.compile(rf"[ \n]+(?=\S)|(?<={UNSPACED.pattern})(?={UNSPACED.pattern})")
_UNBREAKABLE = re.compile(rf"\\.|{MARKER.pattern} ?")
_BEST_UNBROKEN = re.compile(rf"{_UNBREAKABLE.pattern}|(`+)[^\n]+?\1|(\*+)(?:\\.|[^\\\n])+?\2")


def cut_chapter(markdown: str) -> Iterator[tuple[int, str]]:
    """Each passage, with the number of the block in which it starts."""
    first_block, passage = 1, ""
    for block, piece in _pieces(markdown):
        if passage and len(passage) + len(piece) // 2 > TARGET:
            yield first_block, passage
            first_block, passage = block, ""
        passage += piece
    yield first_block, passage


def pages_of(passage: str, page_before: str | None) -> tuple[str | None, str | None]:
    """The printed pages of a passage's first word and of its end."""
    if not PAGE_MARKER.search(passage):
        return page_before, page_before
    opening = _BEFORE_FIRST_WORD.match(passage)
    first_word = opening.end() if opening else 0
    return page_at(passage, first_word, page_before), page_at(passage, len(passage), page_before)


def _pieces(markdown: str) -> Iterator[tuple[int, str]]:
    """Blocks, with the long ones cut, and with headings joined to what follows them."""
    first_block, headings = 1, ""
    for number, block in enumerate(markdown.split(BLOCK_BREAK), start=1):
        if not headings:
            first_block = number
        if _HEADING.match(block) and len(headings) + len(block) < LONG_UNIT:
            headings += block + BLOCK_BREAK
            continue
        for piece in _cut_block(block + BLOCK_BREAK):
            yield first_block, headings + piece
            first_block, headings = number, ""
    if headings:
        yield first_block, headings


def _cut_block(block: str) -> list[str]:
    longest = LONG_UNIT if _NOTE_OR_TABLE.match(block) else LONG_BLOCK
    if len(block) <= longest or ("```" in block and _FENCE.search(block)):
        return [block]
    pieces, start = [], 0
    while len(block) - start > LONG_BLOCK and (end := _next_cut(block, start)):
        pieces.append(block[start:end])
        start = end
    return [*pieces, block[start:]]


def _next_cut(block: str, start: int) -> int | None:
    """The best place near the target length, else the first place after it, if there is one."""
    earliest, target, latest = start + TARGET // 2, start + TARGET, start + LONG_BLOCK - 100
    for unbroken in (_BEST_UNBROKEN, _UNBREAKABLE):
        spans = [found.span() for found in unbroken.finditer(block, start, latest + TARGET)]
        for pattern in _CUTS_BEST_FIRST:
            ends = [found.end() for found in pattern.finditer(block, earliest, latest)]
            for end in sorted(ends, key=lambda end: abs(end - target)):
                if end < latest - 2 and _is_clear(block, end, spans):
                    return end
    for found in _ANY_CUT.finditer(block, target):
        nearby = _UNBREAKABLE.finditer(block, found.end() - TARGET, found.end() + TARGET)
        if _is_clear(block, found.end(), [each.span() for each in nearby]):
            return found.end()
    return None


def _is_clear(block: str, position: int, spans: list[tuple[int, int]]) -> bool:
    if unicodedata.category(block[position]).startswith("M"):
        return False
    return not any(
        first < position < last or (position == last and block.startswith("[p. ", first))
        for first, last in spans
    )

"""Differences in capitals, punctuation and line breaks, which leave the verdict alone."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from bookshelf_build.text.markup import BLOCK_BREAK, UNIT_MARKER

from .compare import Comparison, Region
from .difference import Change
from .judge import Judgement
from .wording import DASHES, Wording

_QUOTATION_MARKS = re.compile("['\"‘’‚“”„«»‹›ʼ´′「」『』]")
_LAYOUT = frozenset("/>#|_")
_TONE = frozenset("?!")


def small_differences(quote: str, judgement: Judgement) -> list[Change]:
    """Typography does not count: any kind of quotation mark or dash stands for any other."""
    found: list[Change] = []
    for comparison, place in judgement.pieces:
        for same in comparison.shared(place):
            found += _in_same_words(quote, comparison, same)
    comparison, (_, stop) = judgement.pieces[-1]
    return found + (list(_last_mark(comparison, stop)) if stop == judgement.place[1] else [])


def _in_same_words(quote: str, comparison: Comparison, same: Region) -> Iterator[Change]:
    piece, source = comparison.piece, comparison.source
    ones, others = piece.spans[slice(*same.quoted)], source.spans[slice(*same.source)]
    for index, (one, other) in enumerate(zip(ones, others, strict=True)):
        # Most words are printed just as they are quoted, along with the joint before them.
        start, other_start = (
            (ones[index - 1][1], others[index - 1][1]) if index else (one[0], other[0])
        )
        if piece.text[start : one[1]] != source.text[other_start : other[1]]:
            quoted, at = same.quoted[0] + index, same.source[0] + index
            if index and _joints_differ(comparison, quoted, at):
                yield Change(quoted=_around(piece, quoted), source=_around(source, at))
            yield from _capitals(quote, comparison, quoted, at)


def _capitals(quote: str, comparison: Comparison, quoted: int, source: int) -> Iterator[Change]:
    piece = comparison.piece
    one, other = piece.spelled(quoted), comparison.source.spelled(source)
    if one != other and list(map(str.isupper, one)) != list(map(str.isupper, other)):
        start = piece.offset + piece.spans[quoted][0]
        is_marked = quote[start - 1 : start] == "[" and one[1:] == other[1:]  # as in [T]he
        if not is_marked and one.casefold() == other.casefold():
            yield Change(quoted=one, source=other)


def _joints_differ(comparison: Comparison, quoted: int, at: int) -> bool:
    source = comparison.source
    one, other = comparison.piece.joint(quoted), source.joint(at)
    if one == other:
        return False
    # A quoter's own line may wrap anywhere, so only a slash claims that the book's line ends.
    is_broken, has_slash = "\n" in other, "/" in one and "/" not in other
    is_numbered_paragraph = BLOCK_BREAK in other and UNIT_MARKER.search(source.raw_joint(at))
    if has_slash != is_broken and not (is_broken and ("\n" in one or is_numbered_paragraph)):
        return True
    has_aside = len(other) > 2 and source.asides_in(*source.joint_extent(at))
    return _marks(one) != _marks(other) and not has_aside


def _last_mark(comparison: Comparison, stop: int) -> Iterator[Change]:
    """The quoter's sentence may end in its own comma or stop, but not turn into a question."""
    piece, source = comparison.piece, comparison.source
    last = len(piece.words)
    one, other = (
        _marks(joint).replace("'", "") for joint in (piece.joint(last), source.joint(stop))
    )
    if one and _TONE.intersection(one) != _TONE.intersection(other):
        yield Change(quoted=piece.spelled(last - 1) + one, source=source.spelled(stop - 1) + other)


@lru_cache(maxsize=2**10)
def _marks(joint: str) -> str:
    joint = DASHES.sub("-", _QUOTATION_MARKS.sub("'", unicodedata.normalize("NFKC", joint)))
    marks = (mark for mark in joint if unicodedata.category(mark)[0] in "PS")
    return "".join(sorted(mark for mark in marks if mark not in _LAYOUT))


def _around(wording: Wording, index: int) -> str:
    """A joint with the word on either side, and a slash for a line break."""
    joint = re.sub(r"\s+", " ", re.sub(r"\s*\n[\s>#]*", " / ", wording.joint(index)))
    return wording.spelled(index - 1) + joint + wording.spelled(index)

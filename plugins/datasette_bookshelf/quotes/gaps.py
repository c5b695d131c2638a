"""Judge a gap: the ellipses and brackets between two pieces of a quotation, or at one end."""

from .brackets import bracket_fault, harmless_words
from .cuts import cut_kind
from .difference import KINDS, Difference, Kind
from .quotation import Gap
from .source import Source
from .wording import Range


def judge_gap(gap: Gap, source: Source, hidden: Range) -> Difference | None:
    """None if the gap has only what the source has, such as the book's own brackets."""
    written = _written(gap)
    if source.words[slice(*hidden)] == written:
        return None
    kind = _kind(gap, source, hidden)
    if kind == "bracket" and hidden[0] == hidden[1] and all(map(str.isdigit, written)):
        return None  # a note call or a verse number
    is_wrong = KINDS[kind].verdict == "distorted"
    return Difference(kind, gap[0].start, gap[-1].end, source.shown(*hidden), int(is_wrong))


def hidden_before(gap: Gap, source: Source, first: int) -> Range:
    """What the brackets at the start of a quotation most likely stand for."""
    room = source.whole_sentences(first, first)[0], first
    if source.words[max(0, first - len(_written(gap))) : first] == _written(gap):
        room = 0, first
    left, (_, start) = _without_harmless(gap, source, room, at_end=True)
    start = max(room[0], start - len(_written(left)))
    while source.is_glued(start):
        start -= 1
    return start, first


def hidden_after(gap: Gap, source: Source, stop: int) -> Range:
    """What the brackets at the end of a quotation most likely stand for."""
    room = stop, source.whole_sentences(stop, stop)[1]
    if source.words[stop : stop + len(_written(gap))] == _written(gap):
        room = stop, len(source.words)
    left, (end, _) = _without_harmless(gap, source, room, at_end=False)
    end = min(room[1], end + len(_written(left)))
    while source.is_glued(end):
        end += 1
    return stop, end


def _kind(gap: Gap, source: Source, hidden: Range) -> Kind:
    has_ellipsis = any(edit.is_ellipsis for edit in gap)
    most = sum(edit.most_words for edit in gap)
    if has_ellipsis and hidden[1] - hidden[0] > most and source.whole_words(*hidden) > most:
        return "too long"
    left, cut = _without_harmless(gap, source, hidden, at_end=False)
    left, cut = _without_harmless(left, source, cut, at_end=True)
    if not all(edit.is_ellipsis for edit in left) or (not left and cut[0] < cut[1]):
        return bracket_fault([edit for edit in gap if not edit.is_ellipsis], source, hidden)
    return cut_kind(source, *cut) if has_ellipsis else "bracket"


def _without_harmless(gap: Gap, source: Source, room: Range, at_end: bool) -> tuple[Gap, Range]:
    """What is left of a gap and its words, without the harmless brackets at one end."""
    left, (first, stop) = list(gap), room
    end = -1 if at_end else 0
    while left and not left[end].is_ellipsis:
        count = harmless_words(left[end], source, (first, stop), at_end)
        if count is None:
            break
        first, stop = (first, stop - count) if at_end else (first + count, stop)
        left.pop(end)
    return left, (first, stop)


def _written(gap: Gap) -> list[str]:
    return [word for edit in gap for word in edit.written.words]

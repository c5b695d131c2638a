"""Drop the boundaries that only repeat the chapters' titles, or that number a preface or notes."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from .boundaries import WORD, Boundary, Text, by_series

_LONGEST_ECHO = 120 * WORD
_LONGEST_CONTENTS_LINE = 300  # characters
# How many times more text a chapter has than a line that repeats its title, at the least.
_TIMES_FULLER = 8
_TIMES_FULLER_THAN_SYNOPSIS = 20
_SHARE_OF_CONTENTS = 0.1
_SHARE_OF_SIDE_MATTER = 1 / 3


def without_echoes(boundaries: list[Boundary], text: Text) -> list[Boundary]:
    """A list of contents, or of notes, repeats the titles with next to nothing between them."""
    echoes = set(_single_echoes(boundaries, text))
    for members in by_series(boundaries).values():
        echoes.update(_listed_runs(members, text))
    return [each for each in boundaries if each not in echoes]


def without_side_counts(boundaries: list[Boundary], text: Text) -> list[Boundary]:
    """A preface or the notes may have numbered sections, which are not the book's chapters."""
    before = dict(zip(boundaries[1:], boundaries, strict=False))
    aside: set[Boundary] = set()
    for members in by_series(boundaries).values():
        runs = list(_runs(members))
        if len(runs) < 2:
            continue
        for run, roles in ((runs[0], ("front",)), (runs[-1], ("notes", "back"))):
            head = before.get(run[0])
            is_small = text.size(run[0].start, run[-1].start) < _SHARE_OF_SIDE_MATTER * text.total
            if head is None or head.role not in roles or not is_small or run[0].rank == "part":
                continue
            starts_soon = text.size(head.start, run[0].start) < 2 * _LONGEST_ECHO
            opens_part = runs[1][0] in before and before[runs[1][0]].rank == "part"
            if head.role != "front" or (starts_soon and run[0].rank == "bare" and not opens_part):
                aside.update(run)
    return [each for each in boundaries if each not in aside]


def _single_echoes(boundaries: list[Boundary], text: Text) -> Iterator[Boundary]:
    """Single lines of a list of contents, such as its first, may be taken for headings."""
    last_of = {each.title.lower(): each for each in boundaries}
    sizes = dict(zip(boundaries, text.sizes(boundaries), strict=True))
    opens_list = False
    for this, following in pairwise(boundaries):
        recurs = last_of[this.title.lower()] is not this
        twice_first = this.number == following.number == 1 and this.series == following.series
        if twice_first and following.depth <= this.depth and not following.opens_story(this):
            is_echo = sizes[this] * _TIMES_FULLER < sizes[following]
        elif opens_list:
            is_echo = recurs and _has_list_after(this, text)
        else:
            is_echo = recurs and sizes[this] < _LONGEST_ECHO and this.matter is not None
        if is_echo:
            yield this
        opens_list = this.role == "contents" and following.start == this.start + 1


def _has_list_after(boundary: Boundary, text: Text) -> bool:
    following = text.blocks[boundary.start + 1 : boundary.start + 3]
    return all(len(b.text) < _LONGEST_CONTENTS_LINE or b.kind == "verse" for b in following)


def _listed_runs(members: list[Boundary], text: Text) -> Iterator[Boundary]:
    """The runs of one series that hold far less text than its fullest, or lie close together."""
    runs = [run for run in _runs(members) if len(run) > 1]
    sizes = [median(text.sizes(run)[:-1]) for run in runs]
    fullest = max(sizes, default=0)
    for run, size in zip(runs, sizes, strict=True):
        is_worded = run[0].rank != "bare"
        extent = text.size(run[0].start, run[-1].start)
        is_close = is_worded and len(run) > 2 and extent < _SHARE_OF_CONTENTS * text.total
        is_list = size < _LONGEST_ECHO and (size * _TIMES_FULLER < fullest or is_close)
        is_synopsis = is_worded and run is runs[0] and size * _TIMES_FULLER_THAN_SYNOPSIS < fullest
        if is_list or is_synopsis:
            yield from run


def _runs(members: list[Boundary]) -> Iterator[list[Boundary]]:
    """Cut a series wherever its numbers start again."""
    run = [members[0]]
    for before, this in pairwise(members):
        if this.number == 1 and before.number != 0:
            yield run
            run = []
        run.append(this)
    yield run

"""Correct the depths of marks by their labels. Sources often list a part beside its chapters."""

from collections import Counter
from itertools import pairwise

from .labels import Label
from .marks import WORD, Mark, Text, by_series

LONGEST_PART_PAGE = 1000 * WORD
_LONGEST_UNLABELLED_PART_PAGE = 200 * WORD


def main_series(marks: list[Mark], text: Text) -> str | None:
    """The series of labels that numbers the book's chapters, if one accounts for most of it."""
    ends = _branch_ends(marks, text)
    covered: Counter[str] = Counter()
    for series, members in by_series(marks).items():
        if members[0].rank in ("chapter", "piece") and len(members) > 1:
            reaches = [
                b.start if b.follows(a) else min(ends[a], b.start) for a, b in pairwise(members)
            ]
            for mark, end in zip(members, [*reaches, ends[members[-1]]], strict=True):
                covered[series] += text.size(mark.start, end)
    if covered["chapter"] > text.total / 3:
        return "chapter"
    return next((name for name, size in covered.most_common(1) if size > text.total / 2), None)


def nest(marks: list[Mark], main: str | None, text: Text) -> None:
    _level_numerals(marks)
    _lower_sections(marks)
    if chapters := [mark for mark in marks if main and mark.series == main]:
        _label_parts(marks, main, text)
        _lift_closing_matter(marks, chapters[-1])
        usual = Counter(mark.depth for mark in chapters).most_common(1)[0][0]
        for mark, following in pairwise(marks):
            if mark.rank == "part" and (following.series == main or following.rank == "part"):
                mark.depth = min(mark.depth, usual)
    sizes = text.sizes(marks)
    for series in dict.fromkeys(mark.series for mark in marks if mark.rank == "part"):
        for place, mark in enumerate(marks):
            if mark.series == series:
                _adopt(marks, sizes, place, main)


def _branch_ends(marks: list[Mark], text: Text) -> dict[Mark, int]:
    ends = dict.fromkeys(marks, text.end)
    path: list[Mark] = []
    for mark in marks:
        while path and path[-1].depth >= mark.depth:
            ends[path.pop()] = mark.start
        path.append(mark)
    return ends


def _level_numerals(marks: list[Mark]) -> None:
    """`V` stands beside the `IV` before it, whatever the size of its type."""
    for before, mark in pairwise(marks):
        if mark.follows(before) and mark.is_numeral and before.is_numeral:
            mark.depth = before.depth


def _lower_sections(marks: list[Mark]) -> None:
    """Scenes belong to their act, and numerals that start again after each title to that title."""
    titled = [
        first
        for title, first in pairwise(marks)
        if first.is_numeral and first.number in (1, 2) and not title.label and not title.role
    ]
    starts = set(titled) if len(titled) > 1 else set()
    under_chapter = in_story = lowering = False
    for before, mark in pairwise(marks):
        depth = before.depth - lowering
        if not lowering:
            under_chapter = before.rank in ("chapter", "piece")
        begins = (
            mark in starts or mark.opens_story(before) or (under_chapter and mark.rank == "section")
        )
        counts_on = mark.follows(before) and (mark.is_numeral or not in_story)
        in_story = mark.opens_story(before) or (in_story and counts_on)
        continues = lowering and (counts_on or mark.rank == "section")
        lowering = mark.depth == depth and (begins or continues)
        mark.depth += lowering


def _lift_closing_matter(marks: list[Mark], last: Mark) -> None:
    """A book's only appendix is no subsection of its last chapter, however small its type."""
    earlier = {mark.role for mark in marks if mark.start < last.start and mark.depth > last.depth}
    for mark in marks:
        if mark.start > last.start and mark.role in {"back", "notes"} - earlier:
            mark.depth = min(mark.depth, last.depth)


def _label_parts(marks: list[Mark], main: str | None, text: Text) -> None:
    """A title right before a chapter 1 is a part's, in a book that has several chapters 1."""
    firsts = [n for n, mark in enumerate(marks) if mark.series == main and mark.number == 1]
    series = next((mark.series for mark in reversed(marks) if mark.rank == "part"), None)
    for place in firsts if len(firsts) > 1 else ():
        mark, first = marks[max(0, place - 1)], marks[place]
        after_part = place > 1 and marks[place - 2].rank == "part"
        short = text.size(mark.start, first.start) < _LONGEST_UNLABELLED_PART_PAGE
        opens_book = place == firsts[0] and series is not None
        if not (mark.label or after_part or opens_book) and short and mark.role in (None, "body"):
            mark.label = Label("part", series or "part", 0, mark.title)


def _adopt(marks: list[Mark], sizes: list[int], place: int, main: str | None) -> None:
    part = marks[place]
    end = _end_of_part(marks, place, main)
    followers = marks[place + 1 : end]
    chapters = [mark for mark in followers if main and mark.series == main]
    if chapters:
        flat = any(mark.depth == part.depth for mark in chapters)
    else:
        mostly_later = sizes[place] < min(LONGEST_PART_PAGE, sum(sizes[place + 1 : end]))
        flat = mostly_later and followers[0].depth == part.depth
    for mark in followers if flat else ():
        mark.depth += 1


def _end_of_part(marks: list[Mark], place: int, main: str | None) -> int:
    part = marks[place]
    counting = False
    for end in range(place + 1, len(marks)):
        mark = marks[end]
        if mark.series == part.series or mark.depth < part.depth:
            return end
        closing = (
            mark.role in ("back", "notes")
            or mark.is_epilogue
            or (counting and mark.role == "front")
        )
        if mark.depth == part.depth and closing and not _resumes(marks, end):
            return end
        is_chapter = main is not None and mark.series == main
        if is_chapter and counting and mark.number == 1:
            return end
        counting = is_chapter or (counting and mark.rank != "part")
    return len(marks)


def _resumes(marks: list[Mark], place: int) -> bool:
    """Whether the chapters go on counting after a mark, such as one chapter's `Notes`."""
    return place + 1 < len(marks) and marks[place + 1].follows(marks[place - 1])

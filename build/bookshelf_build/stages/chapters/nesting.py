"""Correct the depths of boundaries. Sources often list a part beside its chapters."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise, takewhile

from ...language.labels import Label
from .boundaries import WORD, Boundary, Text, by_series

LONGEST_PART_PAGE = 1000 * WORD
_LONGEST_UNLABELLED_PART_PAGE = 200 * WORD
_SHARE_IN_CHAPTERS = 1 / 3
_SHARE_IN_PIECES = 1 / 2
_LEAST_HEADINGS_IN_CAPITALS = 3
_SHARE_IN_CAPITALS = 1 / 3
_LEAST_REPLIES = 5
_WORK_REACH = 5  # headings from the title of a work to its first numbered part


def main_series(boundaries: list[Boundary], text: Text) -> str | None:
    """The series of labels that numbers the book's chapters, if one accounts for most of it."""
    ends = _branch_ends(boundaries, text)
    covered: Counter[str] = Counter()
    for series, members in by_series(boundaries).items():
        if members[0].rank in ("chapter", "piece") and len(members) > 1:
            reaches = [
                b.start if b.follows(a) else min(ends[a], b.start) for a, b in pairwise(members)
            ]
            for member, end in zip(members, [*reaches, ends[members[-1]]], strict=True):
                covered[series] += text.size(member.start, end)
    if covered["chapter"] > _SHARE_IN_CHAPTERS * text.total:
        return "chapter"
    least = _SHARE_IN_PIECES * text.total
    return next((name for name, size in covered.most_common(1) if size > least), None)


def nest(boundaries: list[Boundary], main: str | None, text: Text) -> None:
    """Set each boundary's depth. `main` is the series of the book's chapters."""
    _level_numerals(boundaries)
    _lower_sections(boundaries)
    if chapters := [each for each in boundaries if main and each.series == main]:
        _label_parts(boundaries, main, text)
        _lift_closing_matter(boundaries, chapters[-1])
        usual = Counter(each.depth for each in chapters).most_common(1)[0][0]
        for this, following in pairwise(boundaries):
            if this.rank == "part" and (following.series == main or following.rank == "part"):
                this.depth = min(this.depth, usual)
    else:
        _lower_under_capitals(boundaries)
        _lower_replies(boundaries)
        _lift_later_works(boundaries)
    sizes = text.sizes(boundaries)
    for series in dict.fromkeys(each.series for each in boundaries if each.rank == "part"):
        for place, this in enumerate(boundaries):
            if this.series == series:
                _lower_under_part(boundaries, sizes, place, main)


def _branch_ends(boundaries: list[Boundary], text: Text) -> dict[Boundary, int]:
    ends = dict.fromkeys(boundaries, text.end)
    path: list[Boundary] = []
    for this in boundaries:
        while path and path[-1].depth >= this.depth:
            ends[path.pop()] = this.start
        path.append(this)
    return ends


def _level_numerals(boundaries: list[Boundary]) -> None:
    """`V` stands beside the `IV` before it, whatever the size of its type."""
    for before, this in pairwise(boundaries):
        if this.follows(before) and this.is_numeral and before.is_numeral:
            this.depth = before.depth


def _lower_sections(boundaries: list[Boundary]) -> None:
    """Put sections that the source lists beside their act or story one level below it."""
    after_titles = {
        first
        for title, first in pairwise(boundaries)
        if first.is_numeral and first.number in (1, 2) and not title.label and not title.role
    }
    for place, (title, first) in enumerate(pairwise(boundaries), 1):
        if first.depth != title.depth:
            continue
        if first.opens_story(title):
            _lower_run(boundaries, place, lambda a, b: b.follows(a) and b.is_numeral)
        elif title.rank == "chapter" and (first.rank == "section" or first.series == "article"):
            _lower_run(boundaries, place, lambda _, b: b.rank == "section" or b.series == "article")
        elif (first in after_titles and len(after_titles) > 1) or (
            title.rank == "piece" and first.rank == "section"
        ):
            _lower_run(boundaries, place, lambda a, b: b.follows(a) or b.rank == "section")


def _lower_run(
    boundaries: list[Boundary], start: int, goes_on: Callable[[Boundary, Boundary], bool]
) -> None:
    """Lower one boundary, and those beside it for as long as each goes on from the one before."""
    depth = boundaries[start].depth
    pairs = ((boundaries[n - 1], boundaries[n]) for n in range(start + 1, len(boundaries)))
    run = takewhile(lambda pair: pair[1].depth == depth and goes_on(*pair), pairs)
    for each in [boundaries[start], *(later for _, later in run)]:
        each.depth += 1


def _lower_under_capitals(boundaries: list[Boundary]) -> None:
    """An article may set its sections and subsections in one size, and only the first in capitals.

    That shows where a heading in capitals has one in small letters right under it.
    """
    depths = {
        this.depth
        for this, following in pairwise(boundaries)
        if this.title.isupper()
        and not (this.label or following.label or following.title.isupper())
        and (following.depth, following.start) == (this.depth, this.start + 1)
    }
    for depth in sorted(depths, reverse=True):
        peers = [each for each in boundaries if each.depth == depth]
        capitals = [each for each in peers if each.title.isupper()]
        if len(capitals) >= max(_LEAST_HEADINGS_IN_CAPITALS, _SHARE_IN_CAPITALS * len(peers)):
            for each in boundaries[boundaries.index(capitals[0]) :]:
                is_small = each.depth == depth and not each.title.isupper() and not each.role
                if is_small or each.depth > depth:
                    each.depth += 1


def _lower_replies(boundaries: list[Boundary]) -> None:
    """A title such as `Answer` that follows each of a row of others belongs to the one before."""
    places = defaultdict(list)
    for place, each in enumerate(boundaries):
        if not each.label:
            places[each.title.lower().rstrip(".")].append(place)
    for own in places.values():
        in_turn = sum(after - before == 2 for before, after in pairwise(own))
        if in_turn >= max(_LEAST_REPLIES, len(own) / 2) and own[0] > 0:
            before = [boundaries[place - 1] for place in own]
            # Two narrators may take turns too, but then both titles come again.
            if len({each.title for each in before}) > len(own) / 2:
                for place, question in zip(own, before, strict=True):
                    boundaries[place].depth = max(boundaries[place].depth, question.depth + 1)


def _lift_later_works(boundaries: list[Boundary]) -> None:
    """In a volume of several works, the contents may list all of them under the first one's title.

    The next work starts where one count of parts ends, if another count starts soon after.
    """
    for place, (last, title) in enumerate(pairwise(boundaries[1:]), 2):
        ends_count = last.rank in ("part", "piece") and last.follows(boundaries[place - 2])
        if not ends_count or title.label or title.role or title.depth != last.depth:
            continue
        outer = next((b for b in reversed(boundaries[:place]) if b.depth < last.depth), None)
        following = next((b for b in boundaries[place : place + _WORK_REACH] if b.label), None)
        if not outer or outer.label or not following:
            continue
        if following.number == 1 and following.series != last.series and following.rank != "bare":
            title.depth = outer.depth


def _lift_closing_matter(boundaries: list[Boundary], last: Boundary) -> None:
    """A book's only appendix is no subsection of its last chapter, however small its type."""
    earlier = {b.role for b in boundaries if b.start < last.start and b.depth > last.depth}
    for each in boundaries:
        if each.start > last.start and each.role in {"back", "notes"} - earlier:
            each.depth = min(each.depth, last.depth)


def _label_parts(boundaries: list[Boundary], main: str | None, text: Text) -> None:
    """A title right before a chapter 1 is a part's, in a book that has several chapters 1."""
    firsts = [n for n, each in enumerate(boundaries) if each.series == main and each.number == 1]
    if len(firsts) < 2:
        return
    series = next((each.series for each in reversed(boundaries) if each.rank == "part"), None)
    for place in firsts:
        title, first = boundaries[max(0, place - 1)], boundaries[place]
        is_after_part = place > 1 and boundaries[place - 2].rank == "part"
        is_near = text.size(title.start, first.start) < _LONGEST_UNLABELLED_PART_PAGE
        opens_book = place == firsts[0] and series is not None
        is_plain = not title.label and title.role in (None, "body")
        if is_plain and is_near and not (is_after_part or opens_book):
            title.label = Label("part", series or "part", 0, title.title)


def _lower_under_part(
    boundaries: list[Boundary], sizes: list[int], place: int, main: str | None
) -> None:
    """Put what a part holds one level below it, if the source lists the two side by side."""
    part = boundaries[place]
    end = _end_of_part(boundaries, place, main)
    followers = boundaries[place + 1 : end]
    if chapters := [each for each in followers if main and each.series == main]:
        is_flat = any(each.depth == part.depth for each in chapters)
    else:
        is_title_page = sizes[place] < min(LONGEST_PART_PAGE, sum(sizes[place + 1 : end]))
        is_flat = is_title_page and followers[0].depth == part.depth
    if is_flat:
        for each in followers:
            each.depth += 1


def _end_of_part(boundaries: list[Boundary], place: int, main: str | None) -> int:
    """A part ends at the next, at the back matter, or where the chapters start again from 1."""
    part = boundaries[place]
    is_counting = False
    for end in range(place + 1, len(boundaries)):
        this = boundaries[end]
        if this.series == part.series or this.depth < part.depth:
            return end
        closing_roles = ("back", "notes", "front") if is_counting else ("back", "notes")
        is_closing = this.role in closing_roles or this.is_titled("epilogue")
        if this.depth == part.depth and is_closing and not _count_resumes_after(boundaries, end):
            return end
        is_chapter = main is not None and this.series == main
        if is_chapter and is_counting and this.number == 1:
            return end
        is_counting = is_chapter or (is_counting and this.rank != "part")
    return len(boundaries)


def _count_resumes_after(boundaries: list[Boundary], place: int) -> bool:
    """Whether the chapters go on counting after a heading, such as one chapter's `Notes`."""
    return place + 1 < len(boundaries) and boundaries[place + 1].follows(boundaries[place - 1])

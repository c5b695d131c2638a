"""Prepare marks for the outline: drop echoes, join split titles, and nest what is listed flat."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from .labels import Label
from .marks import WORD, Mark, Text, joined_title, title_of

_LONGEST_ECHO = 120 * WORD
_LONGEST_PART_PAGE = 200 * WORD
_LONGEST_SUBTITLE = 300  # characters


def without_echoes(marks: list[Mark], text: Text) -> list[Mark]:
    """A list of contents, or of notes, repeats the labels with next to nothing between them."""
    series = defaultdict(list)
    for mark in marks:
        if mark.label:
            series[mark.label.series].append(mark)
    echoes: set[int] = set()
    for members in series.values():
        runs = list(_runs(members))
        sizes = [median(text.sizes(run)[:-1]) if run[1:] else None for run in runs]
        fullest = max(filter(None, sizes), default=0)
        for run, size in zip(runs, sizes, strict=True):
            listed = size is not None and size < min(fullest / 8, _LONGEST_ECHO)
            is_part = run[0].rank == "part" and size is not None and size < fullest / 20
            if listed or is_part:
                echoes.update(map(id, run))
    return [mark for mark in marks if id(mark) not in echoes]


def with_whole_titles(marks: list[Mark], text: Text) -> list[Mark]:
    """Join `Chapter 1` to the name that stands on the next line."""
    kept = []
    absorbed = None
    for mark, following, size in zip(
        marks, [*marks[1:], None], [*text.sizes(marks)[1:], 0], strict=False
    ):
        if mark is absorbed:
            continue
        kept.append(mark)
        if not mark.label or mark.label.rest or mark.start + 1 >= text.end:
            continue
        name = _name_after(mark, text)
        if following and following.start <= mark.start + 1:
            names_part = size < _LONGEST_PART_PAGE / 10
            if following.label or following.role or (mark.rank == "part" and not names_part):
                continue
            absorbed, name = following, following.title
        if name:
            mark.title = joined_title(mark.title, name)
    return kept


def main_series(marks: list[Mark], text: Text) -> str | None:
    """The series of labels that numbers the book's chapters, if one accounts for most of it."""
    covered: Counter[str] = Counter()
    counts = Counter(mark.label.series for mark in marks if mark.label)
    for series in counts:
        members = [mark for mark in marks if mark.label and mark.label.series == series]
        if members[0].rank in ("chapter", "piece") and len(members) > 1:
            covered[series] = _covered(members, marks, text)
    if covered["chapter"] > text.total / 3:
        return "chapter"
    return next((name for name, size in covered.most_common(1) if size > text.total / 2), None)


def nest_parts(marks: list[Mark], main: str | None, text: Text) -> None:
    """Put chapters under their parts where the source lists both at one depth."""
    chapters = [mark for mark in marks if mark.label and mark.label.series == main]
    if chapters:
        _name_unlabelled_parts(marks, main, text)
        usual = Counter(mark.depth for mark in chapters).most_common(1)[0][0]
        for mark in marks:
            if mark.rank == "part" and not _has_deeper_parts(mark, usual):
                mark.depth = min(mark.depth, usual)
    parts = [mark.label.series for mark in marks if mark.label and mark.rank == "part"]
    sizes = text.sizes(marks)
    for series in dict.fromkeys(parts):
        for place, mark in enumerate(marks):
            if mark.label and mark.label.series == series:
                _adopt(marks, sizes, place, main)


def _has_deeper_parts(mark: Mark, usual: int) -> bool:
    return mark.label is not None and mark.depth > usual + 1


def _runs(members: list[Mark]) -> Iterator[list[Mark]]:
    """Cut a series wherever its numbers start again."""
    run = [members[0]]
    for before, mark in pairwise(members):
        if before.label and mark.label and 0 < mark.label.number <= min(before.label.number, 1):
            yield run
            run = []
        run.append(mark)
    yield run


def _name_after(mark: Mark, text: Text) -> str | None:
    block, following = text.blocks[mark.start : mark.start + 2]
    heading = title_of(block)
    if heading != mark.title:
        own = Mark(mark.start, heading, 1).label if block.kind == "heading" else None
        if not own or not mark.label or own.number != mark.label.number:
            return None
        if own.rest:
            return own.rest
    if (
        following.kind not in ("heading", "paragraph", "verse")
        or len(following.text) > _LONGEST_SUBTITLE
    ):
        return None
    name = title_of(following)
    if Mark(0, name, 1).label and following.kind == "heading" and not name.isupper():
        return None
    unpunctuated = len(name) < 60 and name[-1:].isalnum() and following.kind == "paragraph"
    spoken = name[:1] in "\"“‘'«—-["
    return (
        name
        if following.kind == "heading" or (not spoken and (name.isupper() or unpunctuated))
        else None
    )


def _covered(members: list[Mark], marks: list[Mark], text: Text) -> int:
    """The text under a series: up to its next member, or else to the end of the mark's branch."""
    places = {id(mark): place for place, mark in enumerate(marks)}
    covered = 0
    for mark, following in zip(members, [*members[1:], None], strict=True):
        if (
            following
            and following.label
            and mark.label
            and following.label.number == mark.label.number + 1
        ):
            end = following.start
        else:
            later = (marks[place] for place in range(places[id(mark)] + 1, len(marks)))
            end = next((each.start for each in later if each.depth <= mark.depth), text.end)
        covered += text.size(mark.start, end)
    return covered


def _name_unlabelled_parts(marks: list[Mark], main: str | None, text: Text) -> None:
    """A bare heading before chapter 1 is a part, in a book whose chapters count up more than once."""
    firsts = [
        place
        for place, mark in enumerate(marks)
        if mark.label and mark.label.series == main and mark.label.number == 1
    ]
    series = next(
        (mark.label.series for mark in reversed(marks) if mark.label and mark.rank == "part"),
        "part",
    )
    for place in firsts if len(firsts) > 1 else ():
        if place == 0:
            continue
        mark, first = marks[place - 1], marks[place]
        after_part = place > 1 and marks[place - 2].rank == "part"
        short = text.size(mark.start, first.start) < _LONGEST_PART_PAGE
        if not mark.label and mark.role in (None, "body") and short and not after_part:
            mark.label = Label("part", series, 0, mark.title)


def _adopt(marks: list[Mark], sizes: list[int], place: int, main: str | None) -> None:
    part = marks[place]
    end = place + 1
    while end < len(marks) and not _ends_part(marks[end], part):
        end += 1
    followers = marks[place + 1 : end]
    has_chapters = any(mark.label and mark.label.series == main for mark in followers)
    if (
        followers
        and followers[0].depth > part.depth
        and not (
            has_chapters
            and any(mark.depth == part.depth and mark.rank == "chapter" for mark in followers)
        )
    ):
        return
    if has_chapters or sizes[place] < sum(sizes[place + 1 : end]):
        for mark in followers:
            mark.depth += 1


def _ends_part(mark: Mark, part: Mark) -> bool:
    if mark.label and part.label and mark.label.series == part.label.series:
        return True
    closing = mark.role in ("back", "notes") or (
        mark.role == "body" and "pilog" in mark.title.lower()
    )
    return mark.depth < part.depth or (mark.depth == part.depth and closing and not mark.label)

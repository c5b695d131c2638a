"""Prepare marks for the outline: drop their echoes, and make their titles whole."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from .labels import label_of
from .marks import WORD, Mark, Text, by_series, joined_title, title_of
from .titles import role_of_title

_LONGEST_ECHO = 120 * WORD
_NEXT_TO_NOTHING = 20 * WORD
_LONGEST_NAME = 300  # characters
_OPENING_PUNCTUATION = tuple("\"“‘'«—-[")


def without_echoes(marks: list[Mark], text: Text) -> list[Mark]:
    """A list of contents, or of notes, repeats the titles with next to nothing between them."""
    echoes = set(_repeated(marks, text))
    for members in by_series(marks).values():
        echoes.update(_listed(members, text))
    return [mark for mark in marks if mark not in echoes]


def without_side_counts(marks: list[Mark], text: Text) -> list[Mark]:
    """A preface or the notes may have numbered sections, which are not the book's chapters."""
    before = dict(zip(marks[1:], marks, strict=False))
    aside: set[Mark] = set()
    for members in by_series(marks).values():
        runs = list(_runs(members))
        ends = ((runs[0], ("front",)), (runs[-1], ("notes", "back"))) if len(runs) > 1 else ()
        for run, roles in ends:
            head = before.get(run[0])
            small = text.size(run[0].start, run[-1].start) < text.total / 3
            opens_part = runs[1][0] in before and before[runs[1][0]].rank == "part"
            if head is None or head.role not in roles or not small or run[0].rank == "part":
                continue
            brief = text.size(head.start, run[0].start) < 2 * _LONGEST_ECHO
            if head.role != "front" or (brief and run[0].rank == "bare" and not opens_part):
                aside.update(run)
    return [mark for mark in marks if mark not in aside]


def with_whole_titles(marks: list[Mark], text: Text) -> list[Mark]:
    """Join `Chapter 1` to the name on the next line, where most of its fellows have one too."""
    sizes = text.sizes(marks)
    names: dict[Mark, str] = {}
    absorbed: dict[Mark, Mark] = {}
    for place, mark in enumerate(marks):
        if not mark.label or mark.label.rest or mark.start + 1 >= text.end:
            continue
        following = marks[place + 1] if place + 1 < len(marks) else None
        if following is None or following.start > mark.start + 1:
            names[mark] = _name_after(mark, text)
        elif _is_name(following, sizes[place + 1], mark):
            names[mark], absorbed[mark] = following.title, following
    gone = set()
    for members in by_series(marks).values():
        named = [mark for mark in members if names.get(mark)]
        if len(named) >= sum(mark in names for mark in members) / 2:
            for mark in named:
                mark.title = joined_title(mark.title, names[mark])
                gone.add(absorbed.get(mark))
    return [mark for mark in marks if mark not in gone]


def _repeated(marks: list[Mark], text: Text) -> Iterator[Mark]:
    """Single lines of a list of contents, such as its first, may be taken for headings."""
    last_of = {mark.title.lower(): mark for mark in marks}
    sizes = dict(zip(marks, text.sizes(marks), strict=True))
    opens_list = False
    for mark, following in pairwise(marks):
        recurs = last_of[mark.title.lower()] is not mark
        twice_first = mark.number == following.number == 1 and mark.series == following.series
        if twice_first and following.depth <= mark.depth and not following.opens_story(mark):
            is_echo = sizes[mark] < sizes[following] / 8
        elif opens_list:
            is_echo = recurs and _is_list(mark, text)
        else:
            is_echo = recurs and sizes[mark] < _LONGEST_ECHO and bool(role_of_title(mark.title))
        if is_echo:
            yield mark
        opens_list = mark.role == "contents" and following.start == mark.start + 1


def _is_list(mark: Mark, text: Text) -> bool:
    following = text.blocks[mark.start + 1 : mark.start + 3]
    return all(len(block.text) < _LONGEST_NAME or block.kind == "verse" for block in following)


def _listed(members: list[Mark], text: Text) -> Iterator[Mark]:
    runs = [run for run in _runs(members) if len(run) > 1]
    sizes = [median(text.sizes(run)[:-1]) for run in runs]
    fullest = max(sizes, default=0)
    for run, size in zip(runs, sizes, strict=True):
        rank = run[0].rank
        huddled = len(run) > 2 and text.size(run[0].start, run[-1].start) < text.total / 10
        thin = size < _LONGEST_ECHO and (size < fullest / 8 or (huddled and rank != "bare"))
        if thin or (rank != "bare" and size < fullest / 20 and run is runs[0]):
            yield from run


def _runs(members: list[Mark]) -> Iterator[list[Mark]]:
    """Cut a series wherever its numbers start again."""
    run = [members[0]]
    for before, mark in pairwise(members):
        if mark.number == 1 and before.number != 0:
            yield run
            run = []
        run.append(mark)
    yield run


def _is_name(following: Mark, size: int, mark: Mark) -> bool:
    """What stands right under `Part One` may be its first chapter instead."""
    if following.label or following.stated_role in ("chapter", "part"):
        return False
    return mark.rank != "part" or size < _NEXT_TO_NOTHING


def _name_after(mark: Mark, text: Text) -> str:
    block, following = text.blocks[mark.start : mark.start + 2]
    if (heading := title_of(block)) != mark.title:
        own = label_of(heading) if block.kind == "heading" else None
        if own is None or own.number != mark.number:
            return ""
        if own.rest:
            return own.rest
    if following.kind not in ("heading", "paragraph", "verse"):
        return ""
    name = title_of(following)
    label = label_of(name)
    if (
        not name
        or len(name) > _LONGEST_NAME
        or (label and (label.rank != "bare" or not label.rest))
    ):
        return ""
    if following.kind == "heading":
        return name
    unpunctuated = len(name) < 70 and following.kind == "paragraph" and name[-1] not in '.,:;!?。”"'
    is_name = name.isupper() or (unpunctuated and not name.startswith(_OPENING_PUNCTUATION))
    return name if is_name else ""

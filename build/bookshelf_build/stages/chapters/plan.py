"""Turn divisions into the book's chapters, merging those that are too slight to stand alone."""

from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from ...book import ChapterKind
from .body import body_end, body_start, is_appendix
from .boundaries import WORD, Boundary, Text
from .outline import Division

FRONT_TITLE = "Front matter"
PART_JOINT = " — "

_EMPTY = 3 * WORD


@dataclass
class Span:
    """The blocks of one chapter, up to the start of the next."""

    start: int
    title: str
    kind: ChapterKind
    heading: Boundary | None = None
    parts: tuple[Boundary, ...] = ()


def plan(divisions: list[Division], text: Text, names: list[str], keep_all: bool) -> list[Span]:
    """`names` are the book's title and authors, by which its title page is known.

    Unless `keep_all` is set, a stray heading between two numbered chapters joins the first.
    """
    numbered = _numbered_chapters(divisions, text)
    if not keep_all:
        divisions = _without_interruptions(divisions, numbered)
    divisions = _merge_empty(divisions, numbered, text)
    if not divisions:
        return []
    places = [place for place, each in enumerate(divisions) if each in numbered]
    counts_from_one = bool(places) and (divisions[places[0]].heading.number or 0) <= 1
    first = body_start(divisions, text, places[0] if counts_from_one else None, names)
    end = body_end(divisions, text, places[-1] if places else None)
    spans = [Span(0, FRONT_TITLE, "front")] if divisions[first].start else []
    for place, division in enumerate(divisions[first:], first):
        heading, parts = division.heading, division.parts
        if place > first and place >= end:
            kind: ChapterKind = "notes" if heading.role == "notes" else "back"
            spans.append(Span(division.start, heading.title, kind, heading))
        elif place == first or not _continues(division, divisions[place - 1]):
            title = PART_JOINT.join([*(part.title.rstrip(".:") for part in parts), heading.title])
            spans.append(Span(division.start, title, "body", heading, parts))
    return spans


def _numbered_chapters(divisions: list[Division], text: Text) -> set[Division]:
    """The divisions that make up the book's run of chapters, if it has one."""
    sizes = dict(zip(divisions, text.sizes(divisions), strict=True))
    covered: Counter[str | None] = Counter()
    for division in divisions:
        covered[division.heading.series] += sizes[division] if division.heading.label else 0
    series = max(covered, key=covered.__getitem__, default=None)
    members = [each for each in divisions if series and each.heading.series == series]
    interruptions = sum(
        text.size(before.start, after.start) - sizes[before]
        for before, after in pairwise(members)
        if after.heading.follows(before.heading) and after.parts == before.parts
    )
    if len(members) < 2 or covered[series] + interruptions < text.total / 2:
        return set()
    # Some books number their appendices like chapters.
    appendices = (n for n, each in enumerate(members) if n > 1 and is_appendix(each.heading))
    return set(members[: next(appendices, None)])


def _without_interruptions(divisions: list[Division], numbered: set[Division]) -> list[Division]:
    """A heading between chapters 4 and 5 is part of chapter 4, unless it is an interlude."""
    kept: list[Division] = []
    between: list[Division] = []
    previous = None
    for division in divisions:
        is_opening_letter = division.heading.rank == "piece" and previous not in numbered
        if division not in numbered and not (numbered and is_opening_letter):
            between.append(division)
            continue
        if previous and (division.heading.follows(previous.heading) or previous not in numbered):
            between = [each for each in between if _stands_alone(each, previous, division)]
        kept += [*between, division]
        previous, between = division, []
    # Where such headings are common, the last chapter has its own too.
    if previous and len(divisions) - len(kept) - len(between) > 1:
        between = list(dropwhile(lambda d: not (d.heading.role or d.heading.label), between))
    return kept + between


def _stands_alone(division: Division, before: Division, after: Division) -> bool:
    heading = division.heading
    is_interlude = heading.role == "body" and not heading.is_titled("conclusion")
    opens_part = division.parts != before.parts and bool(after.parts)
    return is_interlude or opens_part or heading.role == "chapter"


def _merge_empty(divisions: list[Division], numbered: set[Division], text: Text) -> list[Division]:
    """Merge an empty heading into the next division, which inherits its role."""
    kept: list[Division] = []
    empty: Division | None = None
    for division, size in zip(divisions, text.sizes(divisions), strict=True):
        heading = division.heading
        if empty and kept and kept[-1].heading.role not in ("front", "contents"):
            division.start = empty.start
            if empty.heading.role in ("back", "notes") and division not in numbered:
                heading.stated_role = heading.stated_role or empty.heading.role
        is_empty = size < (1 if division in numbered else _EMPTY)
        ends_front = heading.role in ("front", "contents") and division.start < text.end / 2
        empty = division if is_empty and not ends_front else None
        if not empty:
            kept.append(division)
    return kept


def _continues(division: Division, before: Division) -> bool:
    """Amid the body, notes and lists stay with their chapter, and prefaces with each other."""
    role = division.heading.role
    if role in ("notes", "contents"):
        return division.start == division.heading.start
    return role == "front" == before.heading.role and division.parts == before.parts

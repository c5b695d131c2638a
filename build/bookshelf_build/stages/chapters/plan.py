"""Turn divisions into the book's chapters: gather its front matter, and give each its kind."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from ...book import ChapterKind
from ...text.fold import words
from .marks import WORD, Mark, Text
from .outline import Division

FRONT_TITLE = "Front matter"
PART_JOINT = " — "

_EMPTY = 3 * WORD
_TITLE_PAGE = 150 * WORD
_CLOSING_LINES = 400 * WORD
_MOST_UNEXPLAINED = 5  # divisions with ordinary titles amid the front or back matter
_BYLINE = re.compile(r"(?:\w+ ){0,3}by\b|(?:par|von|por) ", re.IGNORECASE)
_APPENDIX = re.compile(r"\b(?:appendi[xc]|annex|anhang|приложени)|^A[.:] |^附[录錄]", re.IGNORECASE)
_NOT_BODY = ("front", "contents", "back", "notes")


@dataclass
class Span:
    """The blocks of one chapter, up to the start of the next."""

    start: int
    title: str
    kind: ChapterKind
    mark: Mark | None = None


def plan(divisions: list[Division], text: Text, names: list[str]) -> list[Span]:
    """`names` are the book's title and authors, by which its title page is known."""
    numbered = _numbered(divisions, text)
    divisions = _without_empty(_without_interruptions(divisions, numbered), numbered, text)
    if not divisions:
        return []
    sizes = text.sizes(divisions)
    places = [place for place, each in enumerate(divisions) if each in numbered]
    opens = bool(places) and (divisions[places[0]].mark.number or 0) <= 1
    first = _body_start(divisions, sizes, places[0] if opens else None, names)
    end = _body_end(divisions, sizes, places[-1] if places else None)
    spans = [Span(0, FRONT_TITLE, "front")] if divisions[first].start else []
    for place, division in enumerate(divisions[first:], first):
        mark = division.mark
        if place > first and place >= end:
            spans.append(
                Span(division.start, mark.title, "notes" if mark.role == "notes" else "back", mark)
            )
        elif place == first or not _continues(division, divisions[place - 1]):
            parts = [part.rstrip(".:") for part in division.parts]
            spans.append(Span(division.start, PART_JOINT.join([*parts, mark.title]), "body", mark))
    return spans


def _numbered(divisions: list[Division], text: Text) -> set[Division]:
    """The divisions that make up the book's run of chapters, if it has one."""
    sizes = dict(zip(divisions, text.sizes(divisions), strict=True))
    covered: Counter[str | None] = Counter()
    for division in divisions:
        covered[division.mark.series] += sizes[division] if division.mark.label else 0
    series = max(covered, key=covered.__getitem__, default=None)
    members = [each for each in divisions if series and each.mark.series == series]
    interruptions = sum(
        text.size(before.start, after.start) - sizes[before]
        for before, after in pairwise(members)
        if after.mark.follows(before.mark) and after.parts == before.parts
    )
    if len(members) < 2 or covered[series] + interruptions < text.total / 2:
        return set()
    appendices = (n for n, each in enumerate(members) if n > 1 and _opens_appendices(each.mark))
    return set(members[: next(appendices, None)])


def _opens_appendices(mark: Mark) -> bool:
    """Some books number their appendices like chapters."""
    name = mark.label.rest.lower() if mark.label else ""
    restarts = mark.number == 1 and bool(_APPENDIX.search(name))
    return restarts or name.startswith("appendix") or "appendices" in name


def _without_interruptions(divisions: list[Division], numbered: set[Division]) -> list[Division]:
    """A heading between chapters 4 and 5 is part of chapter 4, unless it is an interlude."""
    kept: list[Division] = []
    between: list[Division] = []
    previous = None
    for division in divisions:
        opening_letter = division.mark.rank == "piece" and previous not in numbered
        if division not in numbered and not (numbered and opening_letter):
            between.append(division)
            continue
        if previous and (division.mark.follows(previous.mark) or previous not in numbered):
            between = [each for each in between if _stands_alone(each, previous, division)]
        kept += [*between, division]
        previous, between = division, []
    # Where such headings are common, the last chapter has its own too.
    if previous and len(divisions) - len(kept) - len(between) > 1:
        between = list(dropwhile(lambda each: not (each.mark.role or each.mark.label), between))
    return kept + between


def _stands_alone(division: Division, before: Division, after: Division) -> bool:
    mark = division.mark
    interlude = mark.role == "body" and not mark.title.lower().startswith("conclusion")
    opens_part = division.parts != before.parts and bool(after.parts)
    return interlude or opens_part or mark.role == "chapter"


def _without_empty(
    divisions: list[Division], numbered: set[Division], text: Text
) -> list[Division]:
    """A heading with nothing under it goes with what follows, and so does its word on that."""
    kept: list[Division] = []
    empty: Division | None = None
    for division, size in zip(divisions, text.sizes(divisions), strict=True):
        if empty and kept and kept[-1].mark.role not in ("front", "contents"):
            division.start = empty.start
            if empty.mark.role in ("back", "notes") and division not in numbered:
                division.mark.stated_role = division.mark.stated_role or empty.mark.role
        is_empty = size < (1 if division in numbered else _EMPTY)
        ends_front = division.mark.role in ("front", "contents") and division.start < text.end / 2
        empty = division if is_empty and not ends_front else None
        if not empty:
            kept.append(division)
    return kept


def _body_start(
    divisions: list[Division], sizes: list[int], chapter_one: int | None, names: list[str]
) -> int:
    """Before a chapter 1, all is front matter unless it is plainly story, or too much to be so."""
    allowance = sum(sizes) / (20 if chapter_one is None else 3)
    start = unexplained = 0
    for place, division in enumerate(divisions[: -1 if chapter_one is None else chapter_one]):
        mark, size = division.mark, sizes[place]
        if mark.role in _NOT_BODY or (size < _TITLE_PAGE and _is_title_page(mark, names)):
            start, unexplained = place + 1, 0
        elif (
            mark.role
            or division.parts
            or (mark.rank in ("chapter", "piece") and size > _TITLE_PAGE)
        ):
            return start if chapter_one is None or unexplained > sum(sizes) / 10 else place

        else:
            unexplained += size
        if unexplained > allowance or (chapter_one is None and place - start >= _MOST_UNEXPLAINED):
            return start
    return start if chapter_one is None or unexplained > sum(sizes) / 10 else chapter_one


def _is_title_page(mark: Mark, names: list[str]) -> bool:
    title = words(mark.title)
    known = filter(None, map(words, names))
    is_named = any(title[: len(name)] == name[: len(title)] for name in known)
    return is_named or mark.rank == "part" or bool(_BYLINE.match(mark.title))


def _body_end(divisions: list[Division], sizes: list[int], last_chapter: int | None) -> int:
    if last_chapter is not None:
        return _end_after(last_chapter, divisions, sizes)
    end = len(divisions)
    allowance = sum(sizes) / 20
    for place in range(len(divisions) - 1, 0, -1):
        role = divisions[place].mark.role
        if role in _NOT_BODY:
            end = place
        elif role or sum(sizes[place:end]) > allowance or end - place > _MOST_UNEXPLAINED:
            break
    return end


def _end_after(last_chapter: int, divisions: list[Division], sizes: list[int]) -> int:
    """After the last chapter, the body ends at the first back matter, or before a few lines."""
    later = range(last_chapter + 1, len(divisions))
    marks = [each.mark for each in divisions]
    closing = (n for n in later if marks[n].role in _NOT_BODY or _APPENDIX.search(marks[n].title))
    end = first_back = next(closing, len(divisions))
    story = [n for n in later if marks[n].is_epilogue or marks[n].stated_role == "chapter"]
    if story and story[-1] >= end:
        return _end_after(story[-1], divisions, sizes)
    while (
        end - 1 in later
        and not marks[end - 1].role
        and sum(sizes[end - 1 : first_back]) < _CLOSING_LINES
    ):
        end -= 1
    return end


def _continues(division: Division, before: Division) -> bool:
    """Amid the body, notes and lists stay with their chapter, and prefaces with each other."""
    role = division.mark.role
    if role in ("notes", "contents"):
        return division.start == division.mark.start
    return role == "front" == before.mark.role and division.parts == before.parts

"""Turn divisions into the book's chapters: gather its front matter, and give each its kind."""

from collections import Counter
from dataclasses import dataclass

from ..book import ChapterKind
from ..text.fold import words
from .marks import WORD, Mark, Text
from .outline import Division

FRONT_TITLE = "Front matter"
PART_JOINT = " — "

_EMPTY = 3 * WORD
_TITLE_PAGE = 150 * WORD
_SMALLEST_EXTRA = 250 * WORD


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
    sizes = _sizes(divisions, text)
    places = [place for place, each in enumerate(divisions) if id(each) in numbered]
    first = _body_start(divisions, sizes, places, names)
    end = max(first + 1, _body_end(divisions, sizes, places))
    spans = (
        [Span(0, FRONT_TITLE, "front")] if first == len(divisions) or divisions[first].start else []
    )
    for place, division in enumerate(divisions[first:], first):
        mark = division.mark
        kind: ChapterKind = "body" if place < end else "notes" if mark.role == "notes" else "back"
        if kind == "body" and place > first and _continues(division, divisions[place - 1]):
            continue
        parts = division.parts if kind == "body" else ()
        spans.append(Span(division.start, PART_JOINT.join([*parts, mark.title]), kind, mark))
    return spans


def _sizes(divisions: list[Division], text: Text) -> list[int]:
    ends = [*(each.start for each in divisions[1:]), text.end]
    return [text.size(each.start, end) for each, end in zip(divisions, ends, strict=False)]


def _numbered(divisions: list[Division], text: Text) -> set[int]:
    """The ids of the divisions that make up the book's run of chapters, if it has one."""
    series: dict[str, list[Division]] = {}
    covered: Counter[str] = Counter()
    for division, size in zip(divisions, _sizes(divisions, text), strict=True):
        if label := division.mark.label:
            series.setdefault(label.series, []).append(division)
            covered[label.series] += size
    for name, _ in covered.most_common(1):
        members = series[name]
        reach = covered[name] + sum(
            text.size(before.start, after.start)
            for before, after in zip(members, members[1:], strict=False)
            if _follows(before, after)
        )
        if len(members) > 1 and (reach > text.total * 0.7 or covered[name] > text.total / 2):
            return set(map(id, members))
    return set()


def _follows(before: Division, after: Division) -> bool:
    first, second = before.mark.label, after.mark.label
    return first is not None and second is not None and second.number == first.number + 1


def _without_interruptions(divisions: list[Division], numbered: set[int]) -> list[Division]:
    """A heading between chapters 4 and 5 is part of chapter 4, unless it is an interlude."""
    kept: list[Division] = []
    between: list[Division] = []
    previous = None
    for division in divisions:
        if id(division) not in numbered:
            between.append(division)
            continue
        if previous and _follows(previous, division):
            between = [each for each in between if _stands_alone(each, previous)]
        kept += [*between, division]
        previous, between = division, []
    return kept + between


def _stands_alone(division: Division, chapter: Division) -> bool:
    mark = division.mark
    interlude = mark.role == "body" and not mark.title.lower().startswith("conclusion")
    return interlude or mark.role == "chapter" or division.parts != chapter.parts


def _without_empty(divisions: list[Division], numbered: set[int], text: Text) -> list[Division]:
    """A heading with nothing under it goes with what follows."""
    kept: list[Division] = []
    carried = None
    for division, size in zip(divisions, _sizes(divisions, text), strict=True):
        if carried is not None:
            division.start = carried
        is_empty = size < _EMPTY and (id(division) not in numbered or not size)
        carried = (
            division.start
            if is_empty and kept and kept[-1].mark.role not in ("front", "contents")
            else None
        )
        if not is_empty:
            kept.append(division)
    return kept


def _body_start(
    divisions: list[Division], sizes: list[int], numbered: list[int], names: list[str]
) -> int:
    total = sum(sizes)
    limit = numbered[0] if numbered else len(divisions) - 1
    start = unexplained = 0
    for place in range(limit):
        division = divisions[place]
        mark = division.mark
        if mark.role in ("body", "chapter") and not _is_title_page(mark, sizes[place], names):
            return place if numbered and unexplained < total / 5 else start
        if mark.rank in ("chapter", "piece") and sizes[place] > _TITLE_PAGE:
            return place if numbered and unexplained < total / 5 else start
        if mark.role in ("front", "contents", "back", "notes") or _is_title_page(
            mark, sizes[place], names
        ):
            start, unexplained = place + 1, 0
        else:
            unexplained += sizes[place]
        if unexplained > (total / 5 if numbered else total / 20):
            return start
        if not numbered and place - start > 5:
            return start
    return limit if numbered else start


def _is_title_page(mark: Mark, size: int, names: list[str]) -> bool:
    title = words(mark.title)
    if size > _TITLE_PAGE or not title:
        return False
    known = (each for each in map(words, names) if each)
    return title[0] in ("by", "par", "von") or any(
        title[: len(name)] == name[: len(title)] for name in known
    )


def _body_end(divisions: list[Division], sizes: list[int], numbered: list[int]) -> int:
    end = len(divisions)
    unexplained = 0
    for place in range(len(divisions) - 1, numbered[-1] if numbered else 0, -1):
        role = divisions[place].mark.role
        if role in ("body", "chapter") and not numbered:
            break
        if role in ("back", "notes", "contents", "front"):
            end, unexplained = place, 0
        elif numbered and role is None and sizes[place] < _SMALLEST_EXTRA and end == place + 1:
            end = place
        else:
            unexplained += sizes[place]
        if not numbered and (unexplained > sum(sizes) / 20 or end - place > 5):
            break
    return end


def _continues(division: Division, before: Division) -> bool:
    """Amid the body, notes and lists stay with their chapter, and prefaces with each other."""
    role = division.mark.role
    if division.parts != before.parts:
        return False
    return role in ("notes", "contents") or (role == "front" and before.mark.role == "front")

"""Cite a law by its articles or sections, and a manual or a textbook by its section numbers."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...document import Block
from ...language.labels import label_of, unit_of
from .lines import Citation, without_notes
from .sections import Extent

_LEAST_SECTIONS = 3
_LONGEST_JUMP = 5  # chapters, as some have no numbered sections
_DIGITS = re.compile(r"\d+")
_SHARE_IN_ORDER = 0.7
_SECTION_SIGN = re.compile(r"§ ?(\d+[a-z]?(?:\.\d+)*)\b")
_LETTER_AFTER_NUMBER = re.compile(r"\w+\.? \d+([a-zA-Z]| bis| ter)\b")
_RUN_IN = re.compile(r"(§|[^\W\d]{3,8})\.? ?(\d{1,4})\.(?!\d)")
_DOTTED = re.compile(r"(?:[^\W\d]+ )?((?:[1-9]\d?|[A-Z])(?:\.\d\d?){1,5})\.?(?![\w.])")


def cite_articles(blocks: list[Block], extents: list[Extent]) -> list[Citation]:
    """`Art. 17`, or `§ 12` in a law whose sections are numbered straight through."""
    for unit, sign in (("article", "Art."), ("section", "§")):
        numbered = [(each, number) for each in extents if (number := _number(each, unit))]
        run = _first_count(numbered)
        if len(run) >= _LEAST_SECTIONS and (unit == "article" or len(run) > len(numbered) / 2):
            return _cite_sections(blocks, {each: f"{sign} {number}" for each, number in run})
    return []


def cite_run_in_articles(blocks: list[Block], extents: list[Extent]) -> list[Citation]:
    """A code may start a paragraph with `Art. 4.` or `§ 4.`, and give it no heading."""
    numbered = {
        place: ("§" if found[1] == "§" else "Art.", int(found[2]))
        for place, block in enumerate(blocks)
        if block.kind == "paragraph" and (found := _RUN_IN.match(block.text))
        if found[1] == "§" or unit_of(found[1]) == "article"
    }
    numbers = [number for _, number in numbered.values()]
    if len(numbers) < _LEAST_SECTIONS or numbers != sorted(set(numbers)):
        return []
    ends = [without_notes(blocks, 0, each.start) for each in extents]
    citations = [Citation(end, 0, "") for end in ends]
    for (place, (sign, number)), following in zip(numbered.items(), [*numbers[1:], 0], strict=True):
        citations.append(Citation(place, 0, f"{sign} {number}"))
        if following != number + 1:  # nothing says where this one ends
            citations.append(Citation(place + 1, 0, ""))
    return citations


def cite_numbered_sections(blocks: list[Block], extents: list[Extent]) -> list[Citation]:
    """`4.4`, and `4` for what comes before 4.1."""
    dotted = {each: found[1] for each in extents if (found := _DOTTED.match(each.section.title))}
    numbers = [[part.zfill(2) for part in number.split(".")] for number in dotted.values()]
    in_order = sum(before < after for before, after in pairwise(numbers))
    if len(dotted) < _LEAST_SECTIONS or in_order < _SHARE_IN_ORDER * (len(dotted) - 1):
        return []
    dotted = dict(_without_jumps(dotted))
    chapters = {
        each: str(label.number)
        for each in extents
        if (label := label_of(each.section.title)) and label.unit in ("chapter", "number")
        if label.series != "I" and _holds(each, label.number, dotted)
    }
    return _cite_sections(blocks, chapters | dotted)


def _without_jumps(dotted: dict[Extent, str]) -> Iterator[tuple[Extent, str]]:
    """A bold figure in a table, such as "44.9", may have been taken for a heading."""
    reached = None
    for extent, number in dotted.items():
        first = number.partition(".")[0]
        if first.isdecimal():
            is_in_chapter = any(first in _DIGITS.findall(each.title) for each in extent.parents)
            if reached is not None and int(first) > reached + _LONGEST_JUMP and not is_in_chapter:
                continue
            reached = int(first)
        yield extent, number


def _holds(chapter: Extent, number: int, dotted: dict[Extent, str]) -> bool:
    is_outermost = not any(_DOTTED.match(each.title) for each in chapter.parents)
    inner = (label for each, label in dotted.items() if chapter.start <= each.start < chapter.end)
    return is_outermost and next(inner, "").startswith(f"{number}.")


def _number(extent: Extent, unit: str) -> str | None:
    title = extent.section.title
    if any(each.kind != "text" for each in (*extent.parents, extent.section)):
        return None
    if found := _SECTION_SIGN.match(title):
        return found[1] if unit == "section" else None
    label = label_of(title) if title[:1].isalnum() else None
    # Sections with letters for names, such as "Section LI", have no numbers.
    if not label or label.unit != unit or (unit == "section" and str(label.number) not in title):
        return None
    letter = _LETTER_AFTER_NUMBER.match(title)
    return f"{label.number}{letter[1] if letter else ''}"


def _first_count(numbered: list[tuple[Extent, str]]) -> list[tuple[Extent, str]]:
    """Amendments and protocols count again from 1, and "Art. 1" would not find theirs."""
    runs: list[list[tuple[Extent, str]]] = [[]]
    for extent, number in numbered:
        if number == "1":
            runs.append([])
        runs[-1].append((extent, number))
    return next((run for run in runs if len(run) >= _LEAST_SECTIONS), [])


def _cite_sections(blocks: list[Block], labels: dict[Extent, str]) -> list[Citation]:
    """Each section's label holds to its end, but for the numbered sections inside it."""
    citations = []
    path: list[Extent] = []

    def close(before: int) -> None:
        while path and path[-1].end <= before:
            ended = path.pop()
            text_end = without_notes(blocks, ended.start, ended.end)
            citations.append(Citation(text_end, 0, ""))
            if path and path[-1].end > ended.end:
                citations.append(Citation(ended.end, 0, labels[path[-1]]))

    for extent in sorted(labels, key=lambda each: (each.start, each.section.depth)):
        close(extent.start)
        path.append(extent)
        citations.append(Citation(extent.start, 0, labels[extent]))
    close(len(blocks))
    return citations

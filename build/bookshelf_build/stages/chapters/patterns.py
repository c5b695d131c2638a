"""Find chapters whose headings are not marked as such, by their words and their numbering."""

import re
from bisect import bisect
from collections import defaultdict
from itertools import pairwise
from statistics import median

from ...document import Block
from ...language.labels import Label, label_of, may_be_labelled
from ...language.numerals import LAST
from ...language.titles import matter_of
from .boundaries import LONGEST_TITLE, WORD, Boundary, Text, by_series, title_of
from .echoes import without_echoes

_CANDIDATE_KINDS = ("heading", "paragraph", "verse")
_LONGEST_KEYWORD_TITLE = 60
_LONGEST_BARE_TITLE = 100
_LONGEST_PART_TITLE = 150
_LONGEST_EPIGRAPH = 200 * WORD
_SMALLEST_BARE_CHAPTER = 150 * WORD
_LONGEST_STEP = 3  # from one chapter's number to the next that is found
_NOTE_OPENINGS = ("(return", "[", "↑")
_SPEECH_AND_BULLETS = (*"\"“‘'«", "* ", "• ")
_LEADER_AND_PAGE = re.compile(r"\. ?\. ?\. ?\d+$")


def from_patterns(text: Text) -> list[Boundary]:
    candidates = [
        line
        for place, block in enumerate(text.blocks)
        if 0 < len(block.text) < LONGEST_TITLE and block.kind in _CANDIDATE_KINDS
        if not block.speaker and _could_open(block)
        if (line := _candidate(place, block))
    ]
    candidates = without_echoes(candidates, text)
    counted = [
        each for lines in by_series(candidates).values() if (each := _counting_up(lines, text))
    ]
    kept = [line for line in candidates if not line.label]
    kept += [line for lines in counted if lines[0].rank != "bare" for line in lines]
    bare = [lines for lines in counted if lines[0].rank == "bare"]
    chapters = [line for line in kept if line.rank == "chapter"]
    if len(chapters) > 1:
        kept = [line for line in kept if line.rank != "part" or _opens(line, chapters, text)]
        kept += _titles_of_works(chapters, {line.start for line in kept}, text)
    elif bare:
        kept += _outermost(bare, text)
    return sorted(kept, key=lambda line: line.start)


def _outermost(series: list[list[Boundary]], text: Text) -> list[Boundary]:
    """The numerals of the largest divisions. They are parts if a count runs on through them."""
    outer, *others = sorted(series, key=lambda lines: -median(text.sizes(lines)))
    for inner in others:
        starts = {line.start for line in inner}
        is_one_count = all(line.follows(before) for before, line in pairwise(inner))
        if is_one_count and all(line.is_numeral and line.start + 1 in starts for line in outer):
            for line in outer:
                line.label = Label("part", "part", line.number or 0, "")
            return outer + inner
    return outer


def _opens(part: Boundary, chapters: list[Boundary], text: Text) -> bool:
    """Whether a part's label has a chapter after it, and so is not a line of some chapter."""
    place = bisect(chapters, part.start, key=lambda line: line.start)
    if place == len(chapters) or text.blocks[part.start].kind == "heading":
        return text.blocks[part.start].kind == "heading"
    near = text.size(part.start, chapters[place].start) < _LONGEST_EPIGRAPH
    return near or chapters[place].number == 1


def _titles_of_works(chapters: list[Boundary], taken: set[int], text: Text) -> list[Boundary]:
    """In a volume of several works, the line before each chapter 1, if each has such a line."""
    places = [each.start - 1 for each in chapters if each.number == 1 and each.start]
    lines = {place: text.blocks[place] for place in places if place not in taken}
    titles = [
        Boundary(n, title_of(block), 1) for n, block in lines.items() if _is_title_line(block)
    ]
    return titles if len(titles) == len(places) > 1 else []


def _is_title_line(block: Block) -> bool:
    title = block.text
    if block.kind == "heading":
        return True
    is_short = block.kind == "paragraph" and 0 < len(title) < _LONGEST_KEYWORD_TITLE
    if not is_short or title[-1] in ',;!?。”’"':
        return False
    return title[-1] != "." or title.isupper() or " " not in title


def _could_open(block: Block) -> bool:
    """A quick test, which rules out nearly all of a book's paragraphs."""
    return (
        block.kind == "heading"
        or may_be_labelled(block.text)
        or (_is_title_line(block) and bool(matter_of(block.text) or label_of(block.text)))
    )


def _candidate(place: int, block: Block) -> Boundary | None:
    line = Boundary(place, title_of(block), 1, block.role)
    title, is_heading = line.title, block.kind == "heading"
    if not title or title[0].islower() or title.startswith(_SPEECH_AND_BULLETS):
        return None
    if line.label is None:
        is_callout = line.is_titled("note") and not is_heading and not title.isupper()
        return line if line.matter and _is_title_line(block) and not is_callout else None
    return line if is_heading or _reads_as_title(title, line.label) else None


def _reads_as_title(title: str, label: Label) -> bool:
    """Tell `Chapter 2. The Storm` from a sentence, a note, or a line of the contents."""
    rest = label.rest
    if label.rank == "bare" and rest.startswith(_NOTE_OPENINGS):
        return False
    if not rest or rest.isupper():
        return True
    if label.rank == "bare":
        return len(title) < _LONGEST_BARE_TITLE and title[-1] not in ",;:"
    if label.rank != "chapter" and len(title) > _LONGEST_PART_TITLE:
        return False
    is_sentence = rest[0].islower() and (label.rank != "part" or title[-1] in ".,:;!?")
    return not (is_sentence or "。" in rest[:-1] or _LEADER_AND_PAGE.search(rest))


def _counting_up(lines: list[Boundary], text: Text) -> list[Boundary]:
    """The lines of one series that fit their neighbours, and so are not chance words."""
    numbers = [line.label.number for line in lines if line.label]
    if lines[0].rank == "bare":
        return [
            line for run in _bare_runs(lines, numbers) if _holds_chapters(run, text) for line in run
        ]
    kept = []
    previous = 0
    for line, number, following in zip(lines, numbers, [*numbers[1:], -1], strict=True):
        alone = line.label is not None and not line.label.rest and line.rank == "chapter"
        fits = number in (previous + 1, following - 1, LAST) or following == previous + 2
        if alone or fits or 0 < number - previous <= _LONGEST_STEP:
            kept.append(line)
            previous = number
    return kept


def _bare_runs(lines: list[Boundary], numbers: list[int]) -> list[list[Boundary]]:
    """Each number continues the latest run that it can, so a list inside a chapter stays apart."""
    runs: list[list[Boundary]] = []
    expecting: dict[int, list[list[Boundary]]] = defaultdict(list)
    for line, number in zip(lines, numbers, strict=True):
        if number == 1:
            runs.append(run := [])
        elif waiting := expecting[number] or (number > _LONGEST_STEP and expecting[number - 1]):
            run = waiting.pop()
        else:
            continue
        run.append(line)
        expecting[number + 1].append(run)
    outermost: list[list[Boundary]] = []
    for run in runs:
        if not outermost or run[0].start > outermost[-1][-1].start:
            outermost.append(run)
    return outermost


def _holds_chapters(run: list[Boundary], text: Text) -> bool:
    return len(run) > 1 and median(text.sizes(run)[:-1]) >= _SMALLEST_BARE_CHAPTER

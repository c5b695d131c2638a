"""Find chapters whose headings are not marked as such, by their words and their numbering."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

from ...legacy import Block
from ...text.markup import LINE_BREAK
from .labels import Label, label_of, may_be_labelled
from .marks import LONGEST_TITLE, WORD, Mark, Text, by_series, title_of
from .numbers import LAST
from .sifting import without_echoes
from .titles import role_of_title

_CANDIDATE_KINDS = ("heading", "paragraph", "verse")
_LONGEST_KEYWORD_TITLE = 60
_LONGEST_BARE_TITLE = 100
_LONGEST_EPIGRAPH = 200 * WORD
_SMALLEST_BARE_CHAPTER = 150 * WORD
_NOTE_OPENINGS = ("(return", "[", "↑")
_NUMERAL_LINE = re.compile(r"[IVXL]+\.?|\d{1,3}(?:\\\.)?")
_MAY_BE_LABEL = re.compile(r"\W*(?:[第卷巻제]|[^\W\d_]+\.? (?:[\dIVXLC]+\b|\S+(?: \S+)?\s*$))")


def isolate_labels(blocks: list[Block]) -> list[Block]:
    """Free a line such as `Chapter 2` from the lines that it was typed among."""
    return [
        each
        for block in blocks
        for each in (_isolated(block) if block.kind == "verse" else [block])
    ]


def from_patterns(text: Text) -> list[Mark]:
    candidates = [
        mark
        for place, block in enumerate(text.blocks)
        if len(block.text) < LONGEST_TITLE and block.kind in _CANDIDATE_KINDS
        if (mark := _candidate(place, block))
    ]
    candidates = without_echoes(candidates, text)
    counted = [
        each for marks in by_series(candidates).values() if (each := _counting_up(marks, text))
    ]
    kept = [mark for mark in candidates if not mark.label]
    kept += [mark for marks in counted if marks[0].rank != "bare" for mark in marks]
    bare = [marks for marks in counted if marks[0].rank == "bare"]
    chapters = [mark for mark in kept if mark.rank == "chapter"]
    if len(chapters) > 1:
        kept = [mark for mark in kept if mark.rank != "part" or _opens(mark, chapters, text)]
    elif bare:
        kept += _outermost(bare, text)
    return sorted(kept, key=lambda mark: mark.start)


def _outermost(series: list[list[Mark]], text: Text) -> list[Mark]:
    """The numerals of the largest divisions. They are parts if a count runs on through them."""
    outer, *others = sorted(series, key=lambda marks: -median(text.sizes(marks)))
    for inner in others:
        starts = {mark.start for mark in inner}
        is_one_count = all(mark.follows(before) for before, mark in pairwise(inner))
        if is_one_count and all(mark.is_numeral and mark.start + 1 in starts for mark in outer):
            for mark in outer:
                mark.label = Label("part", "part", mark.number or 0, "")
            return outer + inner
    return outer


def _opens(part: Mark, chapters: list[Mark], text: Text) -> bool:
    """Whether a part's label has a chapter after it, and so is not a line of some chapter."""
    place = bisect(chapters, part.start, key=lambda mark: mark.start)
    if place == len(chapters) or text.blocks[part.start].kind == "heading":
        return text.blocks[part.start].kind == "heading"
    near = text.size(part.start, chapters[place].start) < _LONGEST_EPIGRAPH
    return near or chapters[place].number == 1


def _isolated(block: Block) -> Iterator[Block]:
    lines = block.text.split(LINE_BREAK)
    labelled = {place for place, line in enumerate(lines) if _is_label_line(line)}
    is_list = len(labelled) > len(lines) / 4 and len(labelled) > 2
    if not labelled or is_list or (labelled == {0} and len(lines) == 2):
        yield block
        return
    labelled |= {n + 1 for n in labelled if n + 1 < len(lines) and lines[n + 1].isupper()}
    hints = block
    for _, run in groupby(range(len(lines)), lambda n: n if n in labelled else -1):
        kept = [lines[n] for n in run]
        yield replace(hints, text=LINE_BREAK.join(kept), kind="verse" if kept[1:] else "paragraph")
        hints = Block("")


def _is_label_line(line: str) -> bool:
    if _NUMERAL_LINE.fullmatch(line):
        return True
    label = (
        label_of(line)
        if len(line) < 100 and _MAY_BE_LABEL.match(line) and may_be_labelled(line)
        else None
    )
    return label is not None and label.rank in ("chapter", "part") and not line[0].islower()


def _candidate(place: int, block: Block) -> Mark | None:
    if not _could_open(block):
        return None
    mark = Mark(place, title_of(block), 1, block.role)
    title, is_heading = mark.title, block.kind == "heading"
    if not title or title[0].islower() or title[0] in "\"“‘'«" or title.startswith(("* ", "• ")):
        return None
    if mark.label is None:
        short = len(title) < _LONGEST_KEYWORD_TITLE and title[-1] not in ",;!?。"
        plain_words = title[-1] != "." or title.isupper() or " " not in title
        is_title = is_heading or (short and plain_words and block.kind == "paragraph")
        is_callout = title == "Note" and not is_heading
        return mark if is_title and not is_callout and role_of_title(title) else None
    rest = mark.label.rest
    if mark.rank == "bare" and rest.startswith(_NOTE_OPENINGS) and not is_heading:
        return None
    if is_heading or not rest or rest.isupper():
        return mark
    if mark.rank == "bare":
        return mark if len(title) < _LONGEST_BARE_TITLE and title[-1] not in ",;:" else None
    if mark.rank != "chapter" and len(title) > _LONGEST_BARE_TITLE * 1.5:
        return None
    is_sentence = rest[0].islower() and (mark.rank != "part" or title[-1] in ".,:;!?")
    return (
        None if is_sentence or "。" in rest[:-1] or re.search(r"\. ?\. ?\. ?\d+$", rest) else mark
    )


def _could_open(block: Block) -> bool:
    text = block.text
    if block.kind == "heading" or may_be_labelled(text):
        return True
    return (
        len(text) < _LONGEST_KEYWORD_TITLE
        and block.kind == "paragraph"
        and text[-1] not in ',;!?。”’"'
    )


def _counting_up(marks: list[Mark], text: Text) -> list[Mark]:
    """The marks of one series that fit their neighbours, and so are not chance words."""
    numbers = [mark.label.number for mark in marks if mark.label]
    if marks[0].rank == "bare":
        return [
            mark for run in _bare_runs(marks, numbers) if _holds_chapters(run, text) for mark in run
        ]
    kept = []
    previous = 0
    for mark, number, following in zip(marks, numbers, [*numbers[1:], -1], strict=True):
        alone = mark.label is not None and not mark.label.rest and mark.rank == "chapter"
        fits = number in (previous + 1, following - 1, LAST) or following == previous + 2
        if alone or fits or 0 < number - previous <= 3:
            kept.append(mark)
            previous = number
    return kept


def _bare_runs(marks: list[Mark], numbers: list[int]) -> list[list[Mark]]:
    """Each number continues the latest run that it can, so a list inside a chapter stays apart."""
    runs: list[list[Mark]] = []
    expecting: dict[int, list[list[Mark]]] = defaultdict(list)
    for mark, number in zip(marks, numbers, strict=True):
        if number == 1:
            runs.append(run := [])
        elif waiting := expecting[number] or (number > 3 and expecting[number - 1]):
            run = waiting.pop()
        else:
            continue
        run.append(mark)
        expecting[number + 1].append(run)
    outermost: list[list[Mark]] = []
    for run in runs:
        if not outermost or run[0].start > outermost[-1][-1].start:
            outermost.append(run)
    return outermost


def _holds_chapters(run: list[Mark], text: Text) -> bool:
    return len(run) > 1 and median(text.sizes(run)[:-1]) >= _SMALLEST_BARE_CHAPTER

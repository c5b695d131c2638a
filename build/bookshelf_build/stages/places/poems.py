"""Cite a long poem by book or canto, any numbered stanza, and line."""

from bisect import bisect
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from ...document import Block
from ...language.labels import label_of
from ...language.numerals import BARE_NUMBER, numeral_value
from ...language.titles import is_titled
from .directions import is_italic
from .lines import (
    LONGEST_LINE,
    Citation,
    Line,
    by_printed_numbers,
    cite_lines,
    lines_of,
    without_notes,
)
from .sections import Extent

_POEM_UNITS = ("book", "canto")
_LEAST_LINES = 20
_LEAST_LINES_OF_CANTO = 100  # that tell one from a numbered poem in a collection
_SHARE_OF_BOOKS_IN_VERSE = 0.8
_SHARE_OF_TEXT_IN_LINES = 0.7
# Prose that is broken into lines has far fewer that start with a capital or end at a pause.
_SHARE_WITH_CAPITALS, _SHARE_WITH_PAUSES = 0.8, 0.35
# Shares of the usual length of a line.
_TWO_LINES_JOINED = 1.7
_SHORT_AS_A_CAPTION = 0.6
_SHORT_AS_A_RUN_OVER = 0.5


def cite_poem(blocks: list[Block], extents: list[Extent]) -> list[Citation]:
    return cite_poem_in_books(blocks, extents) or _cite_printed_lines(blocks, extents)


def cite_poem_in_books(blocks: list[Block], extents: list[Extent]) -> list[Citation]:
    """Nothing unless nearly all the books or cantos among these sections are in verse."""
    books = [(each, prefix) for each in extents if (prefix := _number_of_book(each))]
    books = books or _numbered_divisions(blocks, extents)
    # Where books hold cantos, the lines are counted in each canto.
    outer = {this for (this, _), (following, _) in pairwise(books) if following.start < this.end}
    cited = [_cite_book(blocks, each, extents, n) for each, n in books if each not in outer]
    is_poem = sum(map(bool, cited)) >= _SHARE_OF_BOOKS_IN_VERSE * len(cited)
    return [citation for each in cited for citation in each] if is_poem else []


def _number_of_book(extent: Extent) -> str | None:
    """`3` for Canto III, or `1.3` if that is in Book I."""
    path = (*extent.parents, extent.section)
    labels = [label_of(section.title) for section in path]
    if any(each.kind != "text" for each in path) or not labels[-1]:
        return None
    numbers = [str(label.number) for label in labels if label and label.unit in _POEM_UNITS]
    return ".".join(numbers) if labels[-1].unit in _POEM_UNITS and labels[-1].number else None


def _numbered_divisions(blocks: list[Block], extents: list[Extent]) -> list[tuple[Extent, str]]:
    """Long divisions with only a number, if they count from 1 through the whole work."""
    numbered = [
        (each, label.number)
        for each in extents
        if not each.parents and (label := label_of(each.section.title)) and not label.rest
        if label.rank == "bare"
    ]
    if len(numbered) < 2 or [number for _, number in numbered] != [*range(1, len(numbered) + 1)]:
        return []
    lengths = [sum(b.text.count("\n") + 1 for b in blocks[a.start : a.end]) for a, _ in numbered]
    is_long = median(lengths) >= _LEAST_LINES_OF_CANTO
    return [(each, str(number)) for each, number in numbered] if is_long else []


def _cite_book(
    blocks: list[Block], book: Extent, extents: list[Extent], prefix: str
) -> list[Citation]:
    """Nothing if it is prose, or a group of poems with titles of their own."""
    inner = [each for each in extents if book.start < each.start < book.end]
    end = next((each.start for each in inner if each.section.kind == "notes"), book.end)
    end = without_notes(blocks, book.start, end)
    size = sum(len(block.text) for block in blocks[book.start : end])
    breaks = sum(block.text.count("\n") + 1 for block in blocks[book.start : end])
    lines = list(lines_of(blocks, book.start, end)) if size < LONGEST_LINE * breaks else []
    if not _is_verse(lines):
        return []
    titles = [each for each in inner if each.start < end and each.section.title]
    stanzas = {
        (each.start, 0): label.number
        for each in titles
        if (label := label_of(each.section.title)) and not label.rest
    }
    arguments = [each for each in titles if is_titled(each.section.title, "argument")]
    if len(titles) - len(stanzas) - len(arguments) > 1:
        return []
    typed = {line: found[1] for line in lines if (found := BARE_NUMBER.fullmatch(line.text))}
    stanzas |= {(line.place, line.start): numeral_value(n) or 0 for line, n in typed.items()}
    lines = [line for line in lines if line not in typed]
    if any(printed := by_printed_numbers(lines)):
        cited = cite_lines(lines, printed, prefix)
    elif stanzas:
        cited = _cite_stanzas(lines, blocks, stanzas, prefix)
    else:
        lines = _from_first_line(lines, blocks, has_argument=bool(arguments))
        counted = _count_sure_lines(lines, blocks, _usual_length(lines))
        cited = cite_lines(lines, [*range(1, counted + 1), *[None] * len(lines)], prefix)
    return [Citation(book.start, 0, prefix), *cited, Citation(end, 0, "")]


def _cite_stanzas(
    lines: list[Line], blocks: list[Block], stanzas: dict[tuple[int, int], int], prefix: str
) -> Iterator[Citation]:
    """`1.5.3` is canto 1, stanza 5, line 3. `stanzas` has each number by where it stands."""
    starts, usual = sorted(stanzas), _usual_length(lines)
    if any(stanzas[after] <= stanzas[before] for before, after in pairwise(starts)):
        return  # a song inside the canto has numbers of its own, or these are not stanzas
    for index, group in groupby(lines, lambda line: bisect(starts, (line.place, line.start))):
        own = list(group)
        if index == 0:
            continue
        number = stanzas[starts[index - 1]]
        counted = _count_sure_lines(own, blocks, usual)
        if index < len(starts) and stanzas[starts[index]] > number + 1:
            # The next stanza's number may have been missed, so only the first block is sure.
            counted = min(counted, sum(line.place == own[0].place for line in own))
        for count, line in enumerate(own, 1):
            label = f"{prefix}.{number}.{count}" if count <= counted else prefix
            yield Citation(line.place, line.start, label)
        yield Citation(own[-1].place + 1, 0, prefix)


def _cite_printed_lines(blocks: list[Block], extents: list[Extent]) -> list[Citation]:
    """A poem or a Greek play whose lines are numbered straight through."""
    if not any(mark.kind == "unit" for block in blocks for mark in block.marks):
        return []
    citations: list[Citation] = []
    starts = sorted({0, *(each.start for each in extents)})
    for start, end in pairwise([*starts, len(blocks)]):
        lines = list(lines_of(blocks, start, end))
        if _is_verse(lines, least=1):
            citations += cite_lines(lines, by_printed_numbers(lines), "")
    return citations


def _is_verse(lines: list[Line], least: int = _LEAST_LINES) -> bool:
    short = [line.text for line in lines if len(line.text) <= LONGEST_LINE]
    total = sum(len(line.text) for line in lines)
    if len(short) < least or sum(map(len, short)) < _SHARE_OF_TEXT_IN_LINES * total:
        return False
    capitals = sum(not text[0].islower() for text in short)
    pauses = sum(not text[-1].isalnum() for text in short)
    return capitals > _SHARE_WITH_CAPITALS * len(short) or pauses > _SHARE_WITH_PAUSES * len(short)


def _from_first_line(lines: list[Line], blocks: list[Block], has_argument: bool) -> list[Line]:
    """Skip a title, an argument or an epigraph. If an argument is in verse, nothing is counted."""
    usual = _usual_length(lines)
    first = 0
    while first < len(lines) and _stands_before_poem(lines[first], blocks, usual):
        first += 1
    skipped_prose = any(len(line.text) > LONGEST_LINE for line in lines[:first])
    is_titled_in_text = any(is_titled(line.text, "argument") for line in lines[:first])
    return [] if (has_argument or is_titled_in_text) and not skipped_prose else lines[first:]


def _stands_before_poem(line: Line, blocks: list[Block], usual: float) -> bool:
    block = blocks[line.place]
    is_set_off = is_italic(block, 0, len(block.text)) or "not-the-author" in block.cautions
    return is_set_off or line.text.isupper() or not _is_one_line(line, blocks, usual)


def _usual_length(lines: list[Line]) -> float:
    return median(len(line.text) for line in lines) if lines else 0


def _count_sure_lines(lines: list[Line], blocks: list[Block], usual: float) -> int:
    """How many lines, from the first, are surely each one line of the poem."""
    has_capitals = sum(line.text[0].islower() for line in lines) < len(lines) / 2
    for count, (before, line) in enumerate(pairwise([*lines[:1], *lines])):
        is_short = len(line.text) < _SHORT_AS_A_RUN_OVER * usual
        is_run_over = has_capitals and is_short and line.text[0].islower()
        # A reader may have taken some of the poem's lines for a table, a list or a heading.
        between = blocks[before.place + 1 : line.place]
        is_after_gap = any(block.kind in ("table", "list", "heading") for block in between)
        if is_run_over or is_after_gap or not _is_one_line(line, blocks, usual):
            return count
    return len(lines)


def _is_one_line(line: Line, blocks: list[Block], usual: float) -> bool:
    """A line that stands alone may also be a caption, a side note or a title."""
    if len(line.text) > _TWO_LINES_JOINED * usual or (line.text[0] == "[" and line.text[-1] == "]"):
        return False
    is_alone = "\n" not in blocks[line.place].text
    return not is_alone or (
        len(line.text) > _SHORT_AS_A_CAPTION * usual and not line.text.isupper()
    )

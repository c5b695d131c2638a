"""Rejoin each sentence that a figure, a box, a pull quote or small print interrupted."""

from dataclasses import dataclass
from itertools import pairwise

from ...language.labels import label_of
from .captions import caption_kind
from .model import LARGE_TYPE, SMALL_TYPE, BodyType, Line, Paragraph
from .paragraphs import is_full

_LONGEST_INTERRUPTION = 600  # paragraphs, or cells of a table
_MOST_LIKE_PARAGRAPHS = 25  # of those, in the type of the text
_MOST_PAGES_SKIPPED = 20  # a table may run on for many
_LONGEST_SIDEBAR = 4  # paragraphs
_LEAST_PROSE_LINES = 3
_LONGEST_WORD, _NEXT_LINE, _MOST_HANG = 12, 1.5, 4  # ems
_SIZE_TOLERANCE = 0.03
_WIDTH_TOLERANCE = 0.15  # between the columns of one story


def rejoin_interrupted(paragraphs: list[Paragraph], body: BodyType) -> list[Paragraph]:
    """What interrupted a paragraph comes to stand after it."""
    index = 0
    while index < len(paragraphs):
        rest = _place_of_rest(paragraphs, index, body)
        if rest is None:
            index += 1
            continue
        for aside in paragraphs[index + 1 : rest]:
            if aside.kind == "heading" and _is_pull_quote(aside, body):
                aside.kind = "paragraph"
        paragraphs[index].lines += paragraphs.pop(rest).lines
    for index in range(1, len(paragraphs)):
        _take_back_sidebar(paragraphs, index)
    return paragraphs


def _take_back_sidebar(paragraphs: list[Paragraph], index: int) -> None:
    """A sidebar in the type of the text passes for the rest of a sentence at the top of a column.

    The true rest gives it away, by starting in lower case after a full stop.
    """
    rest, before = paragraphs[index], paragraphs[index - 1]
    if not (is_orphan(rest) and before.lines[-1].text.endswith(".")):
        return
    for place in range(index - 1, max(index - _LONGEST_SIDEBAR, 0) - 1, -1):
        lines = paragraphs[place].lines
        for cut, (last, line) in enumerate(pairwise(lines), 1):
            is_turn = not last.shares_column_with(line) and line.page == rest.lines[0].page
            is_cut_off = last.text[-1].islower() and line.text[0].isupper()
            if is_turn and is_cut_off and _is_same_type(last, rest.lines[0]):
                paragraphs[place].lines = lines[:cut] + rest.lines
                paragraphs.pop(index)
                paragraphs.insert(place + 1, Paragraph("paragraph", lines[cut:]))
                return


def is_orphan(paragraph: Paragraph) -> bool:
    """Whether this is prose that starts at the margin, with a plain word in lower case."""
    first = paragraph.lines[0]
    word = first.text.partition(" ")[0].rstrip(",.")
    is_prose = paragraph.kind == "paragraph" and len(paragraph.lines) > 1
    is_plain = word.isalpha() and word.islower() and not (first.has_math or ":" in first.text)
    return is_prose and is_plain and first.indent < first.size / 2


def _place_of_rest(paragraphs: list[Paragraph], index: int, body: BodyType) -> int | None:
    paragraph = paragraphs[index]
    last = paragraph.lines[-1]
    if not _may_be_cut_off(paragraph, body):
        return None
    last_page = last.page + (_MOST_PAGES_SKIPPED if body.is_size_of(last) else 1)
    skipped = _Interruption(is_foreign=body.is_size_of(last))
    for place in range(index + 1, min(index + _LONGEST_INTERRUPTION, len(paragraphs))):
        other = paragraphs[place]
        first = other.lines[0]
        if first.page > last_page or skipped.like_paragraphs > _MOST_LIKE_PARAGRAPHS:
            return None
        if _may_be_rest(other, last):
            if place > index + 1 and not first.entries:
                if _is_next_line(last, first) or last.shares_tag_with(first):
                    return place
                has_turned = not last.shares_column_with(first)
                is_flush = first.indent <= last.indent + 1
                is_cut_off = is_full(paragraph, first)
                if (
                    skipped.is_foreign
                    and (has_turned or skipped.has_float)
                    and is_flush
                    and is_cut_off
                ):
                    return place
                if _starts_mid_sentence(other, last):
                    ends_column = not last.shares_column_with(paragraphs[index + 1].lines[0])
                    is_set_apart = skipped.has_float or (has_turned and ends_column)
                    return place if is_set_apart and is_cut_off else None
            is_prose = len(other.lines) >= _LEAST_PROSE_LINES
            if is_prose and _is_same_story(last, first) and not skipped.has_heading:
                return None
        skipped.add(other, last, body)
    return None


@dataclass
class _Interruption:
    """What stands between a paragraph and what may be its rest."""

    is_foreign: bool  # all of it is plainly no part of the text
    has_float: bool = False
    has_heading: bool = False
    like_paragraphs: int = 0

    def add(self, paragraph: Paragraph, text: Line, body: BodyType) -> None:
        first = paragraph.lines[0]
        is_apart = first.size < SMALL_TYPE * body.size or first.frame != text.frame
        is_foreign = (is_apart and paragraph.kind != "code") or _is_pull_quote(paragraph, body)
        self.is_foreign &= bool(is_foreign or caption_kind(first.text)) and not first.entries
        self.has_float |= _is_float(paragraph, text)
        self.has_heading |= paragraph.kind == "heading"
        self.like_paragraphs += _is_same_type(text, first)


def _may_be_cut_off(paragraph: Paragraph, body: BodyType) -> bool:
    last = paragraph.lines[-1]
    if paragraph.kind not in ("paragraph", "item") or last.is_finished or last.is_in_verse:
        return False
    is_prose = body.is_size_of(last) or len(paragraph.lines) > 1
    is_long = last.edge - last.right < max(_LONGEST_WORD * last.size, last.width)
    return is_prose and is_long and not caption_kind(paragraph.lines[0].text)


def _may_be_rest(paragraph: Paragraph, last: Line) -> bool:
    first = paragraph.lines[0]
    is_alike = _is_same_type(last, first) and bool(first.frame) == bool(last.frame)
    return is_alike and paragraph.kind == "paragraph" and not caption_kind(first.text)


def _is_pull_quote(paragraph: Paragraph, body: BodyType) -> bool:
    """Large type over several lines, which states something. A long heading may ask a question."""
    first, last = paragraph.lines[0], paragraph.lines[-1]
    is_statement = last.is_finished and not last.text.endswith(("?", ":"))
    is_heading = first is last or first.entries or first.is_title or label_of(first.text)
    return is_statement and not is_heading and first.size > LARGE_TYPE * body.size


def _is_next_line(above: Line, line: Line) -> bool:
    is_below = (
        above.page == line.page and above.size / 2 < line.y - above.y < _NEXT_LINE * line.size
    )
    is_aligned = min(abs(line.left - above.left), abs(line.right - above.right), line.indent) < 1
    return is_below and is_aligned and above.box.overlaps_across(line.box) and not line.has_math


def _is_same_type(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= _SIZE_TOLERANCE * one.size


def _is_same_story(text: Line, first: Line) -> bool:
    """A sidebar or a cell may have the size of the text, but it has another typeface or width."""
    width = text.edge - text.margin
    is_as_wide = abs(first.edge - first.margin - width) < _WIDTH_TOLERANCE * width
    return text.typeface == first.typeface and is_as_wide and first.width > width / 2


def _starts_mid_sentence(paragraph: Paragraph, text: Line) -> bool:
    """A formula, a label or a cell may start in lower case too, but it is set in or narrow."""
    first = paragraph.lines[0]
    is_placed = first.indent < text.indent + _MOST_HANG * first.size
    is_wide = first.width > text.width / 2 or (first.is_finished and first.indent < text.indent + 1)
    return first.starts_in_lower_case and is_placed and is_wide


def _is_float(paragraph: Paragraph, text: Line) -> bool:
    """Whether this is a caption, or prose in other type than the text. A formula is neither."""
    first = paragraph.lines[0]
    if caption_kind(first.text):
        return True
    is_prose = len(paragraph.lines) > 1 and paragraph.kind != "code"
    return is_prose and (first.frame != text.frame or not _is_same_type(text, first))

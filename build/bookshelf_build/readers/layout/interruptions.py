"""Rejoin each sentence that a figure, a box, a pull quote or small print interrupted."""

from dataclasses import dataclass

from .captions import caption_kind
from .model import SMALL_TYPE, BodyType, Line, Paragraph
from .paragraphs import is_full

_LONGEST_INTERRUPTION = 600  # paragraphs, or cells of a table
_MOST_LIKE_PARAGRAPHS = 25  # of those, in the type of the text
_MOST_PAGES_SKIPPED = 20  # a table may run on for many
_LEAST_PROSE_LINES = 3
_LONGEST_WORD, _NEXT_LINE = 12, 1.5  # ems
_SIZE_TOLERANCE = 0.03
_WIDTH_TOLERANCE = 0.15  # between the columns of one story


def rejoin_interrupted(paragraphs: list[Paragraph], body: BodyType) -> list[Paragraph]:
    """What interrupted a paragraph comes to stand after it."""
    index = 0
    while index < len(paragraphs):
        rest = _place_of_rest(paragraphs, index, body)
        if rest is None:
            index += 1
        else:
            paragraphs[index].lines += paragraphs.pop(rest).lines
    return paragraphs


def _place_of_rest(paragraphs: list[Paragraph], index: int, body: BodyType) -> int | None:
    paragraph = paragraphs[index]
    last = paragraph.lines[-1]
    if not _may_be_cut_off(paragraph, body):
        return None
    last_page = last.page + (_MOST_PAGES_SKIPPED if body.is_size_of(last) else 1)
    skipped = _Interruption(is_small_print=body.is_size_of(last))
    for place in range(index + 1, min(index + _LONGEST_INTERRUPTION, len(paragraphs))):
        other = paragraphs[place]
        first = other.lines[0]
        if first.page > last_page or skipped.like_paragraphs > _MOST_LIKE_PARAGRAPHS:
            return None
        if (
            other.kind == "paragraph"
            and _is_same_type(last, first)
            and not caption_kind(first.text)
        ):
            if place > index + 1 and not first.entries:
                has_turned = not _is_same_column(last, first)
                is_flush = first.indent <= last.indent + 1
                if skipped.is_small_print and has_turned and is_flush and is_full(paragraph, first):
                    return place
                if _is_next_line(last, first) or last.shares_tag_with(first):
                    return place
                if _starts_mid_sentence(other):
                    ends_column = not _is_same_column(last, paragraphs[index + 1].lines[0])
                    is_set_apart = skipped.has_float or (has_turned and ends_column)
                    return place if is_set_apart and is_full(paragraph, first) else None
            is_prose = len(other.lines) >= _LEAST_PROSE_LINES
            if is_prose and _is_same_story(last, first) and not skipped.has_heading:
                return None
        skipped.add(other, last, body)
    return None


@dataclass
class _Interruption:
    """What stands between a paragraph and what may be its rest."""

    is_small_print: bool
    has_float: bool = False
    has_heading: bool = False
    like_paragraphs: int = 0

    def add(self, paragraph: Paragraph, text: Line, body: BodyType) -> None:
        first = paragraph.lines[0]
        is_small = first.size < SMALL_TYPE * body.size and paragraph.kind != "code"
        self.is_small_print = self.is_small_print and is_small and not first.entries
        self.has_float = self.has_float or _is_float(paragraph, text)
        self.has_heading = self.has_heading or paragraph.kind == "heading"
        self.like_paragraphs += _is_same_type(text, first)


def _may_be_cut_off(paragraph: Paragraph, body: BodyType) -> bool:
    last = paragraph.lines[-1]
    if paragraph.kind not in ("paragraph", "item") or last.is_finished or last.is_in_verse:
        return False
    is_prose = body.is_size_of(last) or len(paragraph.lines) > 1
    is_long = last.edge - last.right < _LONGEST_WORD * last.size
    return is_prose and is_long and not caption_kind(paragraph.lines[0].text)


def _is_same_column(one: Line, other: Line) -> bool:
    return (one.page, one.margin) == (other.page, other.margin)


def _is_next_line(above: Line, line: Line) -> bool:
    is_below = (
        above.page == line.page and above.size / 2 < line.y - above.y < _NEXT_LINE * line.size
    )
    return is_below and abs(line.left - above.left) < 1 and not line.has_math


def _is_same_type(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= _SIZE_TOLERANCE * one.size


def _is_same_story(one: Line, other: Line) -> bool:
    """A sidebar may have the size of the text, but it has another typeface or width."""
    width, other_width = one.edge - one.margin, other.edge - other.margin
    return one.typeface == other.typeface and abs(width - other_width) < _WIDTH_TOLERANCE * width


def _starts_mid_sentence(paragraph: Paragraph) -> bool:
    """A short line that is set in, such as a formula or a label, does not count."""
    first = paragraph.lines[0]
    is_prose = len(paragraph.lines) > 1 or first.is_finished or first.indent < first.size
    return is_prose and first.starts_in_lower_case


def _is_float(paragraph: Paragraph, text: Line) -> bool:
    """Whether this is a caption, or prose in other type than the text. A formula is neither."""
    first = paragraph.lines[0]
    if caption_kind(first.text):
        return True
    is_prose = len(paragraph.lines) > 1 and paragraph.kind != "code"
    return is_prose and not _is_same_type(text, first)

"""Rejoin each sentence that a figure, a box, a pull quote or small print interrupted."""

from .captions import caption_kind
from .model import SMALL_TYPE, BodyType, Line, Paragraph
from .paragraphs import is_full

_LONGEST_INTERRUPTION = 150  # paragraphs, or rows of a table
_MOST_PAGES_SKIPPED = 6
_LEAST_PROSE_LINES = 3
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
    if paragraph.kind not in ("paragraph", "item") or last.is_finished:
        return None
    is_body = body.is_size_of(last)
    if not (is_body or len(paragraph.lines) > 1) or caption_kind(paragraph.lines[0].text):
        return None
    has_float, is_all_small, has_heading = False, is_body, False
    for place in range(index + 1, min(index + _LONGEST_INTERRUPTION, len(paragraphs))):
        other = paragraphs[place]
        first = other.lines[0]
        if first.page > last.page + (_MOST_PAGES_SKIPPED if is_body else 1):
            return None
        has_turned = (first.page, first.margin) != (last.page, last.margin)
        is_alike = _is_same_type(last, first) and other.kind == "paragraph"
        if is_alike and place > index + 1 and not caption_kind(first.text) and not first.entries:
            is_flush = first.indent <= last.indent + 1
            is_cut_off = is_full(paragraph, first)
            if is_all_small and has_turned and is_flush and is_cut_off:
                return place
            if _starts_mid_sentence(other):
                is_set_apart = has_float or (has_turned and _ends_column(paragraphs, index))
                return place if is_cut_off and is_set_apart else None
        is_prose = len(other.lines) >= _LEAST_PROSE_LINES and not caption_kind(first.text)
        if is_alike and is_prose and _is_same_story(last, first) and not has_heading:
            return None
        has_heading = has_heading or other.kind == "heading"
        has_float = has_float or _is_float(other, last)
        is_small = first.size < SMALL_TYPE * body.size and other.kind != "code"
        is_all_small = is_all_small and is_small and not first.entries
    return None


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
    return is_prose and first.text.lstrip('(“‘"')[:1].islower()


def _ends_column(paragraphs: list[Paragraph], index: int) -> bool:
    last, following = paragraphs[index].lines[-1], paragraphs[index + 1].lines[0]
    return (following.page, following.margin) != (last.page, last.margin)


def _is_float(paragraph: Paragraph, text: Line) -> bool:
    """Whether this is a caption, or prose in other type than the text. A formula is neither."""
    first = paragraph.lines[0]
    if caption_kind(first.text):
        return True
    is_prose = len(paragraph.lines) > 1 and paragraph.kind != "code"
    return is_prose and not _is_same_type(text, first)

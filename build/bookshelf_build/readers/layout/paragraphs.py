"""Gather lines into paragraphs, headings, list items and listings, across columns and pages."""

import re

from ...language.labels import unit_of
from ...language.scripts import HAN_AND_KANA_TEXT
from ..asides import ASIDE
from .captions import caption_kind
from .model import (
    LARGE_TYPE,
    RAISED_DIGITS,
    SMALL_TYPE,
    BodyType,
    Line,
    Page,
    Paragraph,
    ParagraphKind,
)

BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·▶►➢✓] ?(?=.)")
LEADER = re.compile(r"[ .·…_]*(?:[.·…_] ?){4} ?(?=\w{1,6}(?:, \w+)*$)")
BARE_LABEL = re.compile(r"(?:\w+\.? )?(?:\d+|[IVXLC]+)\.?|第.{1,5}[章部回篇卷]")
_ITEM = re.compile(rf"(?:\d{{1,3}}[.)]|\(?[a-z]\)|\(\d\d?\)|[-–*]|[{RAISED_DIGITS}]+) ")
_LEADER_REACH = 40  # characters from the end of a line

# By how much the sizes of one paragraph's lines may differ. Small capitals and OCR blur them.
_SIZE_TOLERANCE_MID_SENTENCE, _SIZE_TOLERANCE, _SIZE_TOLERANCE_NEW_SENTENCE = 0.25, 0.11, 0.06
# Steps from one baseline to the next, in the book's usual leading:
NEXT_LINE = 1.17
_NEXT_LINE_MID_SENTENCE = 1.8  # a formula or a tall letter pushes lines apart
# In ems:
_NEXT_CODE_LINE = 3
_NEXT_HEADING_LINE = 1.7
_LEAST_INDENT, _MOST_INDENT = 0.5, 4
# Shares of a column's width:
_TURNOVER_WIDTH = 0.3
_NEARLY_FULL = 0.7
_LEAST_QUOTATION_WIDTH = 0.6
_WORD_ALLOWANCE = 1.1  # a word may be this much wider than the line's other letters suggest


def gather_paragraphs(pages: list[Page], body: BodyType) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    waiting: list[Paragraph] = []  # for the end of the paragraph
    for page in pages:
        for line in page.lines:
            kind = _kind(line, body)
            if paragraphs and not line.entries and _continues(paragraphs[-1], line, kind, body):
                paragraphs[-1].lines.append(line)
            else:
                paragraphs += (*waiting, Paragraph(kind, [line]))
                waiting = []
        if page.angled_lines:
            waiting.append(Paragraph("paragraph", page.angled_lines, classes=frozenset([ASIDE])))
    return paragraphs + waiting


def has_dots(text: str) -> bool:
    return ". . . ." in text or "...." in text or "……" in text


def has_leader(text: str) -> bool:
    """Whether a row of dots leads to a page number."""
    return has_dots(text) and bool(LEADER.search(text[-_LEADER_REACH:]))


def _kind(line: Line, body: BodyType) -> ParagraphKind:
    text = line.text
    if line.is_formula:
        return "formula"
    if has_leader(text):
        return "contents"
    if line.is_title or (line.tag and line.tag.heading_level) or line.size > LARGE_TYPE * body.size:
        return "heading"
    if line.mono and not body.mono:
        return "code"
    if BULLET.match(text) or _ITEM.match(text):
        return "item"
    is_bold = line.bold and not body.bold and line.size >= SMALL_TYPE * body.size
    return "heading" if is_bold else "paragraph"


def _continues(paragraph: Paragraph, line: Line, kind: ParagraphKind, body: BodyType) -> bool:
    above = paragraph.lines[-1]
    if paragraph.kind in ("contents", "formula") or kind == "formula":
        return False
    if kind == "item" and BULLET.match(line.text):
        return False
    is_other_frame = above.frame != line.frame and above.shares_column_with(line)
    if is_other_frame or bool(above.frame) != bool(line.frame):
        return False
    if paragraph.kind == kind == "code":
        return above.page == line.page and -1 < line.y - above.y < _NEXT_CODE_LINE * line.size
    is_tagged = above.tag and line.tag and above.page == line.page
    if is_tagged and not (above.shares_tag_with(line) or _is_mid_sentence(above, line)):
        return False
    if above.shares_tag_with(line) and above.is_title == line.is_title and is_full(paragraph, line):
        return True
    if paragraph.kind == kind == "heading":
        return _continues_heading(paragraph, line)
    if above.is_title or line.is_title or not _is_like(above, line):
        return False
    if not _breaks_word(above, line):
        if line.is_in_verse and above.is_in_verse and not _is_turnover(above, line):
            return False
        if "heading" in (kind, paragraph.kind) and not _is_mid_sentence(above, line):
            return False
        if kind == "item" and (above.is_finished or _starts_item(paragraph, line)):
            return False
        if not _runs_on(paragraph, line, body):
            return False
    if paragraph.kind in ("code", "heading"):  # it only began in that type
        paragraph.kind = "paragraph"
    return True


def _continues_heading(heading: Paragraph, line: Line) -> bool:
    above = heading.lines[-1]
    if _breaks_word(above, line) and _is_like(above, line):
        return True
    if unit_of(above.text) and " " not in line.text and not line.is_title:
        return True  # "CHAPTER" above "TWO"
    is_alike = above.size == line.size and above.is_title == line.is_title
    is_close = above.page == line.page and -1 < line.y - above.y < _NEXT_HEADING_LINE * line.size
    is_label = len(heading.lines) == 1 and BARE_LABEL.fullmatch(above.text) and line.y > above.y + 1
    return is_alike and is_close and not is_label and not BARE_LABEL.fullmatch(line.text)


def _is_turnover(above: Line, line: Line) -> bool:
    """Whether this is the end of a line of verse that was too long for the page."""
    is_full_line = above.edge - above.right < _MOST_INDENT * above.size
    return line.starts_in_lower_case or (
        is_full_line and line.width < above.width * _TURNOVER_WIDTH
    )


def _starts_item(paragraph: Paragraph, line: Line) -> bool:
    return paragraph.kind == "item" and line.left < paragraph.lines[0].left + 1


def _is_like(above: Line, line: Line) -> bool:
    """Whether two lines are in one size of type."""
    if above.shares_column_with(line) and 0 < line.y - above.y < _NEXT_CODE_LINE * line.size:
        tolerance = _SIZE_TOLERANCE_MID_SENTENCE if line.text[0].islower() else _SIZE_TOLERANCE
    elif _is_mid_sentence(above, line):
        tolerance = _SIZE_TOLERANCE
    elif above.typeface != line.typeface and not (above.mono or line.mono or line.has_math):
        return False
    else:
        tolerance = _SIZE_TOLERANCE_NEW_SENTENCE
    return abs(above.size - line.size) <= tolerance * max(above.size, line.size)


def _breaks_word(above: Line, line: Line) -> bool:
    return above.text[-1] == "-" and above.text[-2:-1].isalpha() and line.text[0].islower()


def _is_mid_sentence(above: Line, line: Line) -> bool:
    return line.starts_in_lower_case and not above.is_finished


def _runs_on(paragraph: Paragraph, line: Line, body: BodyType) -> bool:
    """Whether the places of two lines make them one paragraph."""
    above, least_indent = paragraph.lines[-1], _LEAST_INDENT * line.size
    is_same_column = above.shares_column_with(line)
    if is_same_column and not _is_next_line(above, line, body):
        return False
    shift = line.indent - above.indent
    if not is_full(paragraph, line):
        is_nearly_full = above.width > _NEARLY_FULL * (above.edge - above.left)
        return is_nearly_full and shift < least_indent and _is_mid_sentence(above, line)
    ends_sentence = above.is_finished and not line.text[0].islower()
    if not is_same_column:
        if caption_kind(line.text):
            return False
        if ends_sentence:
            may_be_heading = line.width < above.width / 2 and not line.is_finished
            return not may_be_heading and (line.indent < least_indent or abs(shift) < 1)
        may_hang = len(paragraph.lines) == 1 or line.text[0].islower()
        return shift < (_MOST_INDENT * line.size if may_hang else least_indent)
    if len(paragraph.lines) > 1:
        return abs(shift) < least_indent or _is_mid_sentence(above, line)
    # Under a first line, the next may hang or go back to the margin, but not repeat its indent.
    is_indented = least_indent < line.indent < _MOST_INDENT * line.size
    starts_anew = ends_sentence and is_indented and shift > -least_indent
    return not starts_anew or paragraph.kind == "item"


def _is_next_line(above: Line, line: Line, body: BodyType) -> bool:
    steps = (line.y - above.y) / (body.leading * max(line.size, above.size))
    return 0 < steps < (_NEXT_LINE_MID_SENTENCE if _is_mid_sentence(above, line) else NEXT_LINE)


def is_full(paragraph: Paragraph, line: Line) -> bool:
    """Whether the first word of `line` had no room on the paragraph's last line."""
    above = paragraph.lines[-1]
    room = above.edge - above.right
    if room < above.size or room < first_word_width(line):
        return True
    # An indented quotation has an edge of its own.
    neighbour = paragraph.lines[-2] if len(paragraph.lines) > 1 else line
    is_long = above.width > _LEAST_QUOTATION_WIDTH * (above.edge - above.margin)
    return is_long and abs(neighbour.right - above.right) < 1 / 2 and not above.mono


def first_word_width(line: Line) -> float:
    """About how much room the first word would have needed on the line above."""
    word = line.text.partition(" ")[0]
    wide_letter = HAN_AND_KANA_TEXT.search(word)
    letters = max(wide_letter.start(), 1) if wide_letter else len(word)
    return (letters + 2) * _WORD_ALLOWANCE * line.width / len(line.text)

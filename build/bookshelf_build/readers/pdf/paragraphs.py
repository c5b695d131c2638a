"""Gather lines into paragraphs, headings, list items and listings, across columns and pages."""

import re
from dataclasses import dataclass
from typing import Literal

from .characters import CJK
from .model import BREAK_HYPHEN, LOWER, RAISE, SENTENCE_END, Body, Line, Page
from .numerals import DIVISION

Kind = Literal["paragraph", "heading", "item", "code", "contents", "verse"]

BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·▶►➢✓] ?(?=.)")
LEADER = re.compile(r"[ .·…_]*(?:[.·…_] ?){4}(?= ?\w{1,6}(?:, \w+)*$)")
_ITEM = re.compile(rf"(?:\d{{1,3}}[.)]|\(?[a-z]\)|\(\d\d?\)|[-–*]|{RAISE}[\d*]+{LOWER}) ")
_LABEL = re.compile(r"(?:\w+\.? )?(?:\d+|[IVXLC]+)\.?|第.{1,5}[章部回篇卷]")
_CAPTION = re.compile(
    r"(?i:fig(?:ure?|ura|\.)|tab(?:le(?:au)?|elle|la|\.)|abb\w*\.?|рис\w*\.?|[图図表])"
    r" ?\d+(?:[.-]\d+)*(?:[.:：]?$|[.:：] | [-–—A-Z])"
)
_ENDS_IN_PAGE = re.compile(r"\w.* \d+$")
_FIRST_WORD = re.compile(rf"[{CJK}]|[^ {CJK}]*")
_LONGEST_HEADING = 200
_LONGEST_INTERRUPTION = 40  # paragraphs, or rows of a table


@dataclass(slots=True)
class Paragraph:
    kind: Kind
    lines: list[Line]
    note: int = 0  # its number, if it is an endnote


def gather(pages: list[Page], body: Body) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    asides: list[Paragraph] = []  # they wait for the end of the paragraph
    for page in pages:
        for line in page.lines:
            kind = _kind(line, body)
            if paragraphs and not line.entries and _continues(paragraphs[-1], line, kind, body):
                paragraphs[-1].lines.append(line)
            else:
                paragraphs += (*asides, Paragraph(kind, [line]))
                asides = []
        if page.asides:
            asides.append(Paragraph("paragraph", page.asides))
    paragraphs += asides
    _demote_false_headings(paragraphs, body)
    return _with_verse(_resumed(paragraphs, body), body)


def _kind(line: Line, body: Body) -> Kind:
    text = line.text
    if (". ." in text or "...." in text or "……" in text) and LEADER.search(text[-40:]):
        return "contents"
    if line.is_title or line.size > 1.12 * body.size:
        return "heading"
    if line.mono and not body.mono:
        return "code"
    if BULLET.match(text) or _ITEM.match(text):
        return "item"
    return (
        "heading" if line.bold and not body.bold and line.size > 0.95 * body.size else "paragraph"
    )


def _continues(paragraph: Paragraph, line: Line, kind: Kind, body: Body) -> bool:
    above = paragraph.lines[-1]
    if paragraph.kind == "contents" or (kind == "item" and BULLET.match(line.text)):
        return False
    if above.text[-1] == BREAK_HYPHEN and line.text[0].islower() and _is_like(above, line):
        return True
    if paragraph.kind == "code" and kind == "code":
        return above.page == line.page and -1 < line.y - above.y < 3 * line.size
    if paragraph.kind == "heading" and kind == "heading":
        if DIVISION.fullmatch(above.text) and " " not in line.text and not line.is_title:
            return True  # "CHAPTER" above "TWO"
        is_alike = above.size == line.size and above.is_title == line.is_title
        is_close = above.page == line.page and -1 < line.y - above.y < 1.7 * line.size
        is_label = (
            len(paragraph.lines) == 1 and _LABEL.fullmatch(above.text) and line.y > above.y + 1
        )
        return is_alike and is_close and not is_label and not _LABEL.fullmatch(line.text)
    if above.is_title or line.is_title or not _is_like(above, line):
        return False
    if "heading" in (kind, paragraph.kind) and not _is_mid_sentence(above, line):
        return False
    if kind == "item" and (SENTENCE_END.search(above.text[-8:]) or _starts_item(paragraph, line)):
        return False
    if not _runs_on(paragraph, line, body):
        return False
    if paragraph.kind in ("code", "heading"):  # it only began in that type
        paragraph.kind = "paragraph"
    return True


def _starts_item(paragraph: Paragraph, line: Line) -> bool:
    return paragraph.kind == "item" and line.left < paragraph.lines[0].left + 1


def _is_like(above: Line, line: Line) -> bool:
    """Whether two lines are in one size of type. Small capitals and OCR blur it."""
    is_broken = above.text[-1] in ("-", BREAK_HYPHEN)
    if above.page == line.page or is_broken:
        tolerance = 0.25 if line.text[0].islower() else 0.11
    else:
        tolerance = 0.06 if SENTENCE_END.search(above.text[-8:]) else 0.11
    return abs(above.size - line.size) <= tolerance * max(above.size, line.size)


def _is_mid_sentence(above: Line, line: Line) -> bool:
    return line.text[0].islower() and not SENTENCE_END.search(above.text[-8:])


def _runs_on(paragraph: Paragraph, line: Line, body: Body) -> bool:
    """Whether the places of two lines make them one paragraph."""
    above, size = paragraph.lines[-1], line.size
    step = line.y - above.y
    same_column = above.page == line.page and above.margin == line.margin
    if same_column and abs(step) < size / 2:
        return line.left > above.left  # cells of a row, or a label and its text
    if same_column and not _is_next_line(above, line, body):
        return False
    shift = (line.left - line.margin) - (above.left - above.margin)
    if not _is_full(paragraph, line):
        is_nearly_full = above.right - above.left > 0.7 * (above.edge - above.left)
        return is_nearly_full and shift < size / 2 and _is_mid_sentence(above, line)
    ends_sentence = SENTENCE_END.search(above.text[-8:]) and not line.text[0].islower()
    if not same_column:
        if ends_sentence:
            return line.left - line.margin < size / 2 or abs(shift) < 1
        may_hang = len(paragraph.lines) == 1 or line.text[0].islower()
        return shift < size * (4 if may_hang else 0.5) and not _CAPTION.match(line.text)
    if len(paragraph.lines) > 1:
        return abs(shift) < size / 2 or (not ends_sentence and _is_mid_sentence(above, line))
    # Under a first line, the next may hang or go back to the margin, but not repeat its indent.
    is_indented = size / 2 < line.left - line.margin < 4 * size
    return not (ends_sentence and is_indented and shift > -size / 2 and paragraph.kind != "item")


def _is_next_line(above: Line, line: Line, body: Body) -> bool:
    steps = (line.y - above.y) / (body.leading * max(line.size, above.size))
    # A formula or a tall letter pushes lines apart, and a quotation may be set more openly.
    return 0 < steps < 1.17 or (0 < steps < 1.8 and _is_mid_sentence(above, line))


def _is_full(paragraph: Paragraph, line: Line) -> bool:
    """Whether the first word of `line` had no room on the line above."""
    above = paragraph.lines[-1]
    room = above.edge - above.right
    if room < above.size:
        return True
    word = _FIRST_WORD.match(line.text)
    letters = len(word[0]) if word else 0
    if room < (letters + 2) * 1.1 * (line.right - line.left) / len(line.text):
        return True
    # An indented quotation has an edge of its own.
    neighbour = paragraph.lines[-2] if len(paragraph.lines) > 1 else line
    is_long = above.right - above.left > 0.6 * (above.edge - above.margin)
    return is_long and abs(neighbour.right - above.right) < 0.5 and not above.mono


def _demote_false_headings(paragraphs: list[Paragraph], body: Body) -> None:
    for paragraph in paragraphs:
        if paragraph.kind == "heading" and not paragraph.lines[0].is_title:
            text = " ".join(line.text for line in paragraph.lines)
            is_large = paragraph.lines[0].size > 1.12 * body.size
            is_phrase = len(text) < _LONGEST_HEADING / 2 and not text.endswith((",", ":", ";"))
            is_heading = len(text) < _LONGEST_HEADING and (is_large or is_phrase)
            if _leads_to_a_page(paragraph.lines[-1]):
                paragraph.kind = "contents"
            elif not is_heading or _CAPTION.match(text) or not any(map(str.isalnum, text)):
                paragraph.kind = "paragraph"


def _leads_to_a_page(line: Line) -> bool:
    """A line of the contents with no dots: a title, a long gap, and a number at the edge."""
    is_stretched = line.right - line.left > max(15, 0.62 * len(line.text)) * line.size
    return is_stretched and line.edge - line.right < 1 and bool(_ENDS_IN_PAGE.search(line.text))


def _resumed(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    """Rejoin each sentence that a figure, a table or small print interrupted."""
    index = 0
    while index < len(paragraphs):
        rest = _rest_of(paragraphs, index, body)
        if rest is None:
            index += 1
        else:
            paragraphs[index].lines += paragraphs.pop(rest).lines
    return paragraphs


def _rest_of(paragraphs: list[Paragraph], index: int, body: Body) -> int | None:
    paragraph = paragraphs[index]
    last = paragraph.lines[-1]
    if paragraph.kind not in ("paragraph", "item") or last.edge - last.right > 3 * last.size:
        return None
    if abs(last.size - body.size) > 0.3 or SENTENCE_END.search(last.text[-8:]):
        return None
    has_caption, is_all_small = False, True
    for place in range(index + 1, min(index + _LONGEST_INTERRUPTION, len(paragraphs))):
        other = paragraphs[place]
        first = other.lines[0]
        if first.entries or first.page > last.page + 2 or first.size > 1.25 * body.size:
            return None
        is_text = other.kind == "paragraph" and abs(first.size - body.size) <= 0.3
        at_margin = first.left - first.margin <= last.left - last.margin + 1
        has_turned = (first.page, first.margin) != (last.page, last.margin)
        if is_text and at_margin and place > index + 1 and not _CAPTION.match(first.text):
            if is_all_small and has_turned:
                return place
            if first.text[0].islower():
                return place if has_caption else None
        if _CAPTION.match(first.text):
            has_caption = True
        elif is_text and len(other.lines) > 2:
            return None
        is_all_small = is_all_small and first.size < 0.96 * body.size and other.kind != "code"
    return None


def _with_verse(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    """Short lines, set close, of which many end in mid-sentence, are kept as lines."""
    stanzas: list[list[Paragraph]] = []
    for paragraph in paragraphs:
        if stanzas and _are_close_lines(stanzas[-1][-1], paragraph, body):
            stanzas[-1].append(paragraph)
        else:
            stanzas.append([paragraph])
    result = []
    for stanza in stanzas:
        lines = [paragraph.lines[0] for paragraph in stanza]
        unfinished = sum(_is_unfinished(line.text) for line in lines[:-1])
        result += [Paragraph("verse", lines)] if unfinished > len(lines) / 4 else stanza
    return result


def _is_unfinished(text: str) -> bool:
    return not SENTENCE_END.search(text[-8:]) and not text.rstrip("”’\"'").endswith("—")


def _are_close_lines(one: Paragraph, other: Paragraph, body: Body) -> bool:
    if not (one.kind == other.kind == "paragraph" and len(one.lines) == len(other.lines) == 1):
        return False
    above, line = one.lines[0], other.lines[0]
    if line.entries or above.page != line.page or _LABEL.fullmatch(above.text):
        return False
    return 0 < line.y - above.y < 1.17 * body.leading * line.size and not _LABEL.fullmatch(
        line.text
    )

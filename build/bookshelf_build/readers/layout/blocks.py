"""Make the document's blocks from paragraphs and notes."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from ...document import Block, Caution, Mark, Picture
from ...editing import Edit, apply_edits, join_blocks, substitute
from ...language.scripts import HAN_AND_KANA_TEXT
from .line_joining import LineJoiner
from .model import MONO_WIDTH, SAME_ROW, Box, Line, Page, Paragraph
from .paragraphs import BULLET, LEADER

DrawFigure = Callable[[Page, Box], Picture | None]

_UNNUMBERED = "?"
_ITEM_LABEL = re.compile(rf"{BULLET.pattern}|(\d+)[.)] (?=.)")
# Widely set Chinese or Japanese seems to have spaces between its characters.
_FALSE_SPACE = re.compile(
    rf" (?:(?<=  )|(?={HAN_AND_KANA_TEXT.pattern})(?<={HAN_AND_KANA_TEXT.pattern} ))"
)
_CLOSING_DOTS = re.compile(r"(?: ?\.){4,}$")
_LONGEST_LIST = 40  # items in one block
_DEEPEST_CODE_INDENT = 100  # characters
_EMPTY_CODE_LINE = 1.9  # ems from one baseline to the next


def make_blocks(
    paragraphs: list[Paragraph], notes: list[Paragraph], pages: list[Page], draw: DrawFigure | None
) -> list[Block]:
    """Each footnote follows the block that calls it."""
    texts = [line.text for paragraph in (*paragraphs, *notes) for line in paragraph.lines]
    maker = _BlockMaker(pages, LineJoiner(texts), notes, draw)
    for paragraph in paragraphs:
        maker.add(paragraph)
    maker.add_notes(list(maker.waiting_notes))
    return maker.blocks


class _BlockMaker:
    def __init__(
        self, pages: list[Page], joiner: LineJoiner, notes: list[Paragraph], draw: DrawFigure | None
    ) -> None:
        self._draw = draw
        self.blocks: list[Block] = []
        self.waiting_notes = {note.note: note for note in notes}
        self._pages = pages
        self._joiner = joiner
        self._folio: str | None = None

    def add(self, paragraph: Paragraph) -> None:
        block = self._block(paragraph)
        if block.kind == "figure" and not (block.text or block.picture):
            return
        block.entries = paragraph.lines[0].entries
        block.classes |= paragraph.classes
        block.cautions = self._cautions(paragraph)
        if self.blocks and _extends_list(self.blocks[-1], block):
            self.blocks[-1] = join_blocks([self.blocks[-1], block], "\n")
        else:
            self.blocks.append(block)
        self.add_notes([int(mark.label) for mark in block.marks if mark.kind == "call"])

    def add_notes(self, numbers: list[int]) -> None:
        for number in numbers:
            if note := self.waiting_notes.pop(number, None):
                self.add(note)

    def _block(self, paragraph: Paragraph) -> Block:
        kind, lines = paragraph.kind, paragraph.lines
        is_listing = kind == "code" and not any(line.marks for line in lines)
        if (is_listing or kind in ("table", "figure")) and (turn := self._turn_to(lines[0])):
            self.blocks.append(Block("", marks=turn))
        if is_listing:
            return Block(_listing(lines), "code")
        if kind == "table":
            return self._table(paragraph)
        if kind == "verse":
            starts = [n for n, line in enumerate(lines) if line not in paragraph.turnovers]
            verses = (lines[start:end] for start, end in pairwise([*starts, len(lines)]))
            block = join_blocks([self._prose(verse) for verse in verses], "\n")
        else:
            block = self._prose(lines)
        if paragraph.picture and self._draw:
            block.picture = self._draw(self._pages[lines[0].page], paragraph.picture)
        if kind == "contents":
            return _as_item(substitute(block, LEADER, " ... "), "")
        if kind == "item" and (label := _ITEM_LABEL.match(block.text)):
            return _as_item(apply_edits(block, [Edit(*label.span())]), label[1] or "")
        if kind in ("heading", "verse", "note", "figure"):
            block.kind, block.level, block.note = kind, paragraph.level, paragraph.note
        if _is_indented(paragraph):
            block.classes = frozenset(["indented"])
        return block

    def _table(self, table: Paragraph) -> Block:
        text = ""
        marks: list[Mark] = []
        for row in table.cells:
            for cell in (self._prose(lines) if lines else Block("") for lines in row):
                cell = substitute(cell, _CLOSING_DOTS, "")
                marks += [mark._replace(position=len(text) + mark.position) for mark in cell.marks]
                text += cell.text + "\t"
            text = text[:-1] + "\n"
        return Block(text[:-1], "table", marks=tuple(marks))

    def _cautions(self, paragraph: Paragraph) -> frozenset[Caution]:
        cautions = {caution for line in paragraph.lines for caution in line.cautions}
        for page in {self._pages[line.page] for line in paragraph.lines}:
            if page.is_recognised:
                cautions.add("ocr-text")
            if page.doubt or paragraph.kind == "formula":
                cautions.add("doubtful-page")
        return frozenset(cautions)

    def _prose(self, lines: list[Line]) -> Block:
        pieces: list[str] = []
        marks: list[Mark] = []
        length, page = 0, None
        for line in lines:
            if pieces and line.text:
                above = pieces.pop()
                pieces += self._joiner.join(above, line.text)
                length += len(pieces[-2]) + len(pieces[-1]) - len(above)
            if line.page != page or line.marks:
                own = (*self._turn_to(line), *line.marks)
                marks += [mark._replace(position=length + mark.position) for mark in own]
            if line.text:
                pieces.append(line.text)
            length, page = length + len(line.text), line.page
        block = Block("".join(pieces), marks=tuple(marks))
        if lines[0].has_drop_cap and (gap := self._joiner.space_after_drop_cap(block.text)):
            block = apply_edits(block, [Edit(gap, gap, " ")])
        if "  " in block.text or not block.text.isascii():
            block = substitute(block, _FALSE_SPACE, "")
        return block

    def _turn_to(self, line: Line) -> tuple[Mark, ...]:
        """The mark that a line needs, if the text before it was on another page."""
        folio = self._pages[line.page].folio
        if folio == self._folio:
            return ()
        self._folio = folio
        return (Mark(0, "page", folio or _UNNUMBERED),)


def _as_item(block: Block, label: str) -> Block:
    return replace(block, kind="list", marks=(Mark(0, "item", label), *block.marks))


def _extends_list(last: Block, block: Block) -> bool:
    if not last.kind == block.kind == "list" or block.entries:
        return False
    is_alike = bool(last.marks[0].label) == bool(block.marks[0].label)
    return is_alike and last.text.count("\n") < _LONGEST_LIST


def _is_indented(paragraph: Paragraph) -> bool:
    """Whether it is set in as a whole, as a quotation is."""
    lines = paragraph.lines
    is_text = paragraph.kind in ("paragraph", "verse") and len(lines) > 1
    return is_text and not paragraph.classes and all(line.indent > line.size for line in lines)


def _listing(lines: list[Line]) -> str:
    left = min(line.left for line in lines)
    rows = [""]
    for above, line in zip([lines[0], *lines], lines, strict=False):
        step = (line.y - above.y) / line.size
        if step > SAME_ROW:
            rows += ["", ""] if step > _EMPTY_CODE_LINE else [""]
        column = min(round((line.left - left) / (MONO_WIDTH * line.size)), _DEEPEST_CODE_INDENT)
        rows[-1] = (rows[-1] + " " if rows[-1] else "").ljust(column) + line.text
    return "\n".join(rows)

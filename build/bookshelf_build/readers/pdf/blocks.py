"""Write paragraphs and notes as blocks of the stored Markdown."""

import re
from collections import Counter

from ...document import Entry
from ...legacy import Block
from ...text.markup import LINE_BREAK, escape, escape_line_start, note_call, one_line, page_marker
from ..walker.figures import code_block, raised
from .characters import CJK, close_up
from .joints import Joints
from .model import AFTER_INITIAL, BREAK_HYPHEN, CALL, END_CALL, RAISE, RAISED, Line, Page
from .notes import Note
from .paragraphs import BULLET, LEADER, Paragraph

_CALLED = re.compile(f" ?{CALL}(\\d+){END_CALL}")
_TURN = "\ufdd5"  # holds the place of a page marker while the text is escaped
_REST_OF_WORD = re.compile(rf"[^ {CJK}—–]*[—–]?")
_NUMBERED_ITEM = re.compile(r"\d+[.)] ")
_DEEPEST_LEVEL = 6
_LONGEST_LIST = 40  # items in one block


def write_blocks(paragraphs: list[Paragraph], notes: list[Note], pages: list[Page]) -> list[Block]:
    texts = [line.text for paragraph in paragraphs for line in paragraph.lines]
    texts += [line.text for note in notes for line in note.lines]
    writer = _Writer(pages, Joints(texts), notes)
    levels = _heading_levels(paragraphs)
    for paragraph in paragraphs:
        writer.add(paragraph, levels)
    writer.add_notes(list(writer.notes))
    return writer.blocks


def _rank(paragraph: Paragraph) -> int:
    return round(max(line.size for line in paragraph.lines) * 2)


def _heading_levels(paragraphs: list[Paragraph]) -> dict[int, int]:
    """By size of type. Sizes that only a title page uses share the level of the next one down."""
    counts = Counter(_rank(each) for each in paragraphs if each.kind == "heading")
    levels, level = {}, 1
    for rank in sorted(counts, reverse=True):
        levels[rank] = min(level, _DEEPEST_LEVEL)
        level += counts[rank] > 1 or level == 1
    return levels


class _Writer:
    def __init__(self, pages: list[Page], joints: Joints, notes: list[Note]) -> None:
        self.blocks: list[Block] = []
        self.notes = {note.number: note for note in notes}  # that are not yet written
        self._pages = pages
        self._joints = joints
        self._folio: str | None = None
        self._called: list[int] = []

    def add(self, paragraph: Paragraph, levels: dict[int, int]) -> None:
        lines, entries = paragraph.lines, paragraph.lines[0].entries
        if paragraph.note:
            self.blocks.append(self._note(paragraph.note, lines, entries))
        elif paragraph.kind == "heading":
            self.blocks.append(
                Block(self._prose(lines), "heading", levels[_rank(paragraph)], entries)
            )
        elif paragraph.kind == "verse":
            text = LINE_BREAK.join(self._prose([line]) for line in lines)
            self.blocks.append(Block(text, "verse", entries=entries))
        elif paragraph.kind == "code" and not any(CALL in line.text for line in lines):
            if marker := self._turn_to(lines[0]):
                self.blocks.append(Block(marker, entries=entries))
            self.blocks.append(Block(_listing(lines), "code", entries=() if marker else entries))
        elif paragraph.kind in ("item", "contents"):
            self._add_item(paragraph)
        else:
            self.blocks.append(Block(self._prose(lines), entries=entries))
        while self._called:
            called, self._called = self._called, []
            self.add_notes(called)

    def add_notes(self, numbers: list[int]) -> None:
        for number in numbers:
            if note := self.notes.pop(number, None):
                self.blocks.append(self._note(number, note.lines))

    def _note(self, number: int, lines: list[Line], entries: tuple[Entry, ...] = ()) -> Block:
        return Block(f"{note_call(number)}: {self._prose(lines)}", "note", entries=entries)

    def _add_item(self, paragraph: Paragraph) -> None:
        first = paragraph.lines[0]
        if paragraph.kind == "contents":
            first.text, lead = LEADER.sub(" ... ", first.text).replace("  ", " "), "- "
        elif found := BULLET.match(first.text) or _NUMBERED_ITEM.match(first.text):
            first.text, lead = (
                first.text[found.end() :],
                found[0] if found[0][0].isdigit() else "- ",
            )
        else:
            self.blocks.append(Block(self._prose(paragraph.lines), entries=first.entries))
            return
        text, last = lead + self._prose(paragraph.lines), self.blocks[-1] if self.blocks else None
        if last and last.kind == "list" and not first.entries and _has_room(last, lead):
            last.text += "\n" + text
        else:
            self.blocks.append(Block(text, "list", entries=first.entries))

    def _prose(self, lines: list[Line]) -> str:
        lines = [line for line in lines if line.text]
        if not lines:
            return ""
        opening, markers = self._turn_to(lines[0]), []
        pieces: list[str] = []
        above, page = lines[0].text, lines[0].page
        for line in lines[1:]:
            below = line.text
            above, space = self._joints.join(above, below)
            if line.page != page and (marker := self._turn_to(line)):
                markers.append(marker)
                below = f"{_TURN} {below}" if space else _after_its_word(above, below)
            pieces += (above, space)
            above, page = below, line.page
        text = self._markdown("".join(pieces) + above)
        for marker in markers:
            text = text.replace(_TURN, marker, 1)
        return f"{opening} {text}" if opening else text

    def _markdown(self, text: str) -> str:
        if "  " in text:
            text = one_line(text)
        if text.isascii():
            return escape_line_start(escape(text))
        if AFTER_INITIAL in text:
            text = self._joints.with_initial(text)
        text = escape(_plain(close_up(text)))
        if CALL in text:
            self._called += map(int, _CALLED.findall(text))
            # At the start of a line, a call and a colon would read as a note.
            text = _CALLED.sub(lambda call: note_call(int(call[1])), text)
            text = re.sub(r"^(\[\^\d+\]):", r"\1\\:", text)
        return escape_line_start(text)

    def _turn_to(self, line: Line) -> str:
        """The marker that a line needs, if the text before it was on another page."""
        folio = self._pages[line.page].folio
        if folio == self._folio:
            return ""
        self._folio = folio
        return page_marker(folio or "")


def _after_its_word(above: str, below: str) -> str:
    """Mark a page turn that falls within a word, or in a script without spaces."""
    rest = _REST_OF_WORD.match(below)
    end = rest.end() if rest and above[-1] not in "—–" else 0
    space = " " if below[end : end + 1] == " " or end == len(below) else ""
    if end == len(below) and below[-1] in ("-", BREAK_HYPHEN):  # the word goes on again
        return _TURN + below
    return f"{below[:end]}{space}{_TURN}{below[end:]}"


def _has_room(block: Block, lead: str) -> bool:
    return block.text.count("\n") < _LONGEST_LIST and (block.text[0] == "-") == (lead[0] == "-")


def _plain(text: str) -> str:
    if RAISE in text:
        text = RAISED.sub(lambda found: found[0].partition(RAISE)[0] + raised(found[1]), text)
    return text.replace(BREAK_HYPHEN, "-").replace(AFTER_INITIAL, "")


def _listing(lines: list[Line]) -> str:
    left = min(line.left for line in lines)
    rows = [""]
    for above, line in zip([lines[0], *lines], lines, strict=False):
        step = (line.y - above.y) / line.size
        rows += [""] * (2 if step > 1.9 else step > 0.5)
        column = min(round((line.left - left) / (0.6 * line.size)), 100)
        rows[-1] = (rows[-1] + " " if rows[-1] else "").ljust(column) + _plain(line.text)
    return code_block("\n".join(rows))

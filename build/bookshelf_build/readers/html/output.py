"""Collect a walk's paragraphs as blocks, each with the quotations and lists that it is inside."""

from collections.abc import Sequence
from dataclasses import replace

from ...document import Block, Entry, Mark, Role, Style
from ...editing import Edit, apply_edits, collapse_spaces, join_blocks, without_marks
from ..paragraph import ParagraphBuilder

_MOST_LINES_IN_LIST = 40  # a longer list is cut, so that a passage can end inside it


class Output:
    def __init__(self, classes: frozenset[str] = frozenset()) -> None:
        self.blocks: list[Block] = []
        self.paragraph = ParagraphBuilder()
        self.waiting: list[Block] = []  # these follow the paragraph that they interrupt
        self.entries: tuple[Entry, ...] = ()  # for the next block, as is the role
        self.role: Role | None = None
        self.classes = classes
        self.speaker: str | None = None
        self.in_stanza = False
        self.in_line = False  # of verse
        self.quote_depth = 0
        self.item_labels: list[str | None] = []  # of each open list item, until it has text
        self._open_list: Block | None = None

    def end_paragraph(self) -> None:
        paragraph = self.paragraph
        if (paragraph.pieces or paragraph.is_started) and (block := paragraph.take()):
            if self.speaker and not _is_direction(block):
                block.speaker = self.speaker
            if self.quote_depth and block.text:
                block.kind, block.quote_depth = "quote", self.quote_depth
            if self.item_labels and block.text:
                self._add_to_list(block)
            else:
                self.add(block)
        # The picture above a chapter's heading waits for that heading, so as to be in its chapter.
        if self.waiting and not self.entries:
            self.release_waiting()

    def release_waiting(self) -> None:
        self.blocks += self.waiting
        self.waiting = []

    def add_figure(self, figure: Block) -> None:
        self.waiting.append(figure)
        if not self.paragraph.has_text():
            self.end_paragraph()

    def add(self, block: Block) -> None:
        """Add a whole block. One that has only marks leaves the entries and role to the next."""
        block.classes = block.classes | self.classes if block.classes else self.classes
        if block.text or block.kind == "note":
            block.entries, block.role = self.entries, self.role
            self.entries, self.role = (), None
            self.blocks.append(block)
        elif block.marks:
            self.blocks.append(Block("", marks=block.marks))

    def hint(self, entries: tuple[Entry, ...], role: Role | None) -> None:
        self.entries += entries
        self.role = self.role or role

    def end_list(self) -> None:
        if not self.item_labels:
            self._open_list = None

    def _add_to_list(self, block: Block) -> None:
        labels = enumerate(self.item_labels)
        items = [Mark(0, "item", label, depth) for depth, label in labels if label is not None]
        # Markdown counts only in digits, so "b." and "iv." become text after a bullet.
        if letters := [Block(f"{item.label}.") for item in items if item.label.isalpha()]:
            block = join_blocks([replace(block, text="", styles=(), marks=()), *letters, block])
            items = [item._replace(label="") if item.label.isalpha() else item for item in items]
        self.item_labels = [None] * len(self.item_labels)
        block.marks = (*items, *block.marks)
        earlier = self._open_list
        goes_on = earlier and self.blocks[-1] is earlier and not (self.entries or self.role)
        if earlier and goes_on and earlier.text.count("\n") < _MOST_LINES_IN_LIST:
            self._open_list = self.blocks[-1] = join_blocks([earlier, block], "\n")
            return
        if items:
            block.kind = "list"
        self.add(block)
        self._open_list = block if items else None


def _is_direction(block: Block) -> bool:
    """Whether all its words are stage directions."""
    directions = [Edit(start, end) for start, end, kind in block.styles if kind == "direction"]
    return bool(directions) and not any(map(str.isalnum, apply_edits(block, directions).text))


def on_one_line(blocks: Sequence[Block]) -> Block:
    """The blocks as one line, for a heading or a table's cell."""
    if not blocks:
        return Block("")
    lines = [_unbroken(block) if block.kind != "paragraph" else block for block in blocks]
    return join_blocks(lines) if len(lines) > 1 else lines[0]


def _unbroken(block: Block) -> Block:
    items = (mark for mark in block.marks if mark.kind == "item" and mark.label)
    line = apply_edits(block, [Edit(at, at, f"{number}. ") for at, _, number, _ in items])
    line = collapse_spaces(replace(line, text=line.text.replace("\n", " ")))
    styles = (Style(0, len(line.text), "code"),) if block.kind == "code" else line.styles
    return replace(without_marks(line, "item"), kind="paragraph", styles=styles, quote_depth=0)

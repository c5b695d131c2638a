"""Collects a walk's paragraphs as blocks, dressed for the quotations and lists around them."""

from ...document import BlockKind, Entry, Role
from ...legacy import Block
from ...text.markup import LINE_BREAK, PAGE_MARKER
from .inline import Run

_LONGEST_LIST = 40  # lines in one block


class Output:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.run = Run()
        self.asides: list[Block] = []  # they follow the paragraph that they interrupt
        self.entries: tuple[Entry, ...] = ()  # for the next block, as is the role
        self.role: Role | None = None
        self.in_stanza = False
        self.quote_depth = 0
        self.bullets: list[str] = []  # of each open list item; spaces once it is printed
        self._open_list: Block | None = None

    def end_paragraph(self) -> None:
        if self.run.pieces:
            for lines in self.run.take():
                self.add_lines(lines)
        if self.asides:
            self.blocks += self.asides
            self.asides = []

    def add_lines(self, lines: list[str]) -> None:
        if lines[0][0] == "[" and _only_pages("".join(lines)):
            self.blocks.append(Block(" ".join(lines)))
        elif self.bullets:
            self._add_to_list(lines)
        elif self.quote_depth:
            prefix = "> " * self.quote_depth
            self.add(LINE_BREAK.join(prefix + line for line in lines), "quote")
        else:
            self.add(LINE_BREAK.join(lines), "verse" if len(lines) > 1 else "paragraph")

    def add(self, text: str, kind: BlockKind, level: int = 0) -> None:
        if text:
            self.blocks.append(Block(text, kind, level, self.entries, self.role))
            self.entries, self.role = (), None

    def add_heading(self, text: str, level: int) -> None:
        if text and _only_pages(text):
            self.blocks.append(Block(text))
        else:
            self.add(text, "heading", level)

    def hint(self, entries: tuple[Entry, ...], role: Role | None) -> None:
        self.entries += entries
        self.role = self.role or role

    def end_list(self) -> None:
        if not self.bullets:
            self._open_list = None

    def _add_to_list(self, lines: list[str]) -> None:
        block = self._open_list
        hinted = self.entries or self.role
        if block and self.blocks[-1] is block and not hinted and not self._is_full(block):
            lead, indent = "".join(self.bullets), " " * sum(map(len, self.bullets))
            joint = "\n" if lead.strip() else LINE_BREAK
            block.text += joint + lead + (LINE_BREAK + indent).join(lines)
        else:
            lead = "".join(self.bullets).lstrip()
            self.add(
                lead + (LINE_BREAK + " " * len(lead)).join(lines), "list" if lead else "paragraph"
            )
            self._open_list = self.blocks[-1] if lead else None
        self.bullets = [" " * len(bullet) for bullet in self.bullets]

    def _is_full(self, block: Block) -> bool:
        return block.text.count("\n") >= _LONGEST_LIST


def _only_pages(text: str) -> bool:
    return not PAGE_MARKER.sub("", text).strip()

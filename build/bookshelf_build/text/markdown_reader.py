"""Read the stored Markdown back into blocks. Markup is only ever left out.

A general Markdown parser forgets where each character came from, and highlights, speakers and
references are given in those positions.
"""

import re
from collections.abc import Iterator

from ..document import Block, BlockKind, Mark, Style, StyleKind
from .markup import BLOCK_BREAK, FIGURE_END, NOTE_CALL, PAGE_MARKER, UNIT_MARKER
from .written import Written

_FENCE = re.compile(r"(?P<quoted>(?:> )*)`{3,}\n")
_OPENING = re.compile(r"(?P<hashes>#{1,6}) |\[\^(?P<note>\d+)\]: |(?P<figure>!\[(?!p\. |§ |\^))")
_TABLE = re.compile(r"\|.*\|(?:\n\|.*\|)*")
_TABLE_RULE = re.compile(r"(?:\| --- )+\|")
_LINE_START = re.compile(r"(?P<quoted>(?:> ?)*)(?P<indent> *)(?P<bullets>(?:(?:-|\d{1,9}[.)]) )*)")
_INLINE = re.compile(
    r"(?=[ \\`\[*\]|])(?! [^\[|])(?:"  # most places are ruled out at a glance
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<ticks>`+)(?P<code>.+?)(?P=ticks)"
    rf"|(?P<margins>(?: ?(?:{PAGE_MARKER.pattern}|{UNIT_MARKER.pattern}))+ ?)"
    rf"|(?P<call>{NOTE_CALL.pattern})"
    r"|(?P<stars>\*+)"
    rf"|(?P<figure>{FIGURE_END.pattern})"
    r"|(?P<bar> ?\|(?= )))"
)
_MARGIN = re.compile(f"{PAGE_MARKER.pattern}|{UNIT_MARKER.pattern}")


def read_blocks(markdown: str) -> Iterator[tuple[int, Written]]:
    """Each block, with the place where its Markdown starts."""
    start = 0
    for text in markdown.split(BLOCK_BREAK):
        if text.strip():
            yield start, read_block(text.rstrip())
        start += len(text) + len(BLOCK_BREAK)


def read_block(markdown: str) -> Written:
    if markdown == "---":
        return Written(Block("", "rule"), markdown)
    reader = _BlockReader(markdown)
    if fence := _FENCE.match(markdown):
        reader.read_code(fence)
    elif _TABLE.fullmatch(markdown):
        reader.read_table()
    else:
        reader.read_lines()
    return reader.finish()


class _BlockReader:
    """Goes through the Markdown once. Each character is either kept as text or skipped."""

    def __init__(self, markdown: str) -> None:
        self.markdown = markdown
        self.position = 0
        self.block = Block("")
        self.pieces: list[str] = []
        self.length = 0
        self.shifts: list[tuple[int, int]] = []
        self.styles: list[Style] = []
        self.marks: list[Mark] = []
        self.open_styles: dict[StyleKind, int] = {}
        self.item_indents: list[int] = []

    def read_code(self, fence: re.Match[str]) -> None:
        self.block = Block("", "code", quote_depth=fence["quoted"].count(">"))
        lines = list(self._lines(fence.end()))[:-1]
        for start, end in lines:
            self._skip_to(start + len(fence["quoted"]))
            if self.markdown[self.position : end] == " ":
                self._skip_to(end)
            self._keep_to(end + (end < lines[-1][1]))

    def read_table(self) -> None:
        self.block.kind = "table"
        for row, (start, end) in enumerate(self._lines(0)):
            if row == 1 and _TABLE_RULE.fullmatch(self.markdown, start, end):
                continue
            if row:
                self._skip_to(start - 1)
                self._keep_to(start)
            self._skip_to(start + len("| "))
            self._read_inline(max(self.position, end - len(" |")))

    def read_lines(self) -> None:
        if opening := _OPENING.match(self.markdown):
            kind: BlockKind = "heading" if opening["hashes"] else "note"
            self.block.kind = "figure" if opening["figure"] else kind
            self.block.level = len(opening["hashes"] or "")
            self.block.note = int(opening["note"] or 0)
            self._skip_to(opening.end())
        for start, end in self._lines(self.position):
            if self.block.kind not in ("heading", "figure"):
                self._read_line_start(start, end)
            self._read_inline(self.position + len(self.markdown[self.position : end].rstrip(" ")))
            self._skip_to(end)
            self._keep_to(end + 1)

    def finish(self) -> Written:
        self._skip_to(len(self.markdown))
        block = self.block
        block.text = "".join(self.pieces)
        block.styles, block.marks = tuple(sorted(self.styles)), tuple(self.marks)
        if block.kind == "paragraph":
            block.kind = (
                "list" if self.item_indents
                else "quote" if block.quote_depth
                else "verse" if "\n" in block.text
                else "paragraph"
            )  # fmt: skip
        return Written(block, self.markdown, self.shifts)

    def _lines(self, start: int) -> Iterator[tuple[int, int]]:
        for line in self.markdown[start:].split("\n"):
            yield start, start + len(line)
            start += len(line) + 1

    def _read_line_start(self, start: int, end: int) -> None:
        found = _LINE_START.match(self.markdown, start, end)
        assert found  # every part of it is optional
        self.block.quote_depth = max(self.block.quote_depth, found["quoted"].count(">"))
        indent = len(found["indent"])
        for bullet in found["bullets"].split():
            self.item_indents = [*(each for each in self.item_indents if each < indent), indent]
            depth = len(self.item_indents) - 1
            self.marks.append(Mark(self.length, "item", bullet.strip("-.)"), depth))
            indent += len(bullet) + 1
        self._skip_to(found.end())

    def _read_inline(self, end: int) -> None:
        line_start = self.position
        for found in _INLINE.finditer(self.markdown, self.position, end):
            self._keep_to(found.start())
            if found["escaped"]:
                self._skip_to(found.start("escaped"))
                self._keep_to(found.end())
            elif found["code"]:
                self._read_code_span(found)
            elif found["margins"]:
                self._read_margins(found, line_start < found.start() and found.end() < end)
            elif found["call"]:
                self.marks.append(Mark(self.length, "call", found[0].strip("[^]")))
            elif found["stars"]:
                self._toggle_emphasis(len(found[0]))
            elif found["bar"]:
                self._skip_to(found.end())
                self._keep_to(found.end() + 1, "\t")
            self._skip_to(found.end())
        self._keep_to(end)

    def _read_code_span(self, found: re.Match[str]) -> None:
        padding = int(len(found["ticks"]) > 1 and found["code"].startswith(" "))
        self._skip_to(found.start("code") + padding)
        start = self.length
        self._keep_to(found.end("code") - padding)
        self.styles.append(Style(start, self.length, "code"))

    def _read_margins(self, found: re.Match[str], is_between_words: bool) -> None:
        """Of the spaces around the markers, one is the text's."""
        if is_between_words and found[0].startswith(" "):
            self._keep_to(found.start() + 1)
        for page, unit in _MARGIN.findall(found[0]):
            self.marks.append(Mark(self.length, "page" if page else "unit", page or unit))

    def _toggle_emphasis(self, stars: int) -> None:
        """The book's own stars are escaped, so each of these opens or closes."""
        toggles: dict[StyleKind, int] = {"bold": stars // 2 % 2, "italic": stars % 2}
        for kind in filter(toggles.get, toggles):
            if kind in self.open_styles:
                self.styles.append(Style(self.open_styles.pop(kind), self.length, kind))
            else:
                self.open_styles[kind] = self.length

    def _keep_to(self, end: int, instead: str | None = None) -> None:
        if end > self.position:
            piece = instead or self.markdown[self.position : end]
            self.pieces.append(piece)
            self.position += len(piece)
            self.length += len(piece)

    def _skip_to(self, end: int) -> None:
        if end > self.position:
            self.position = end
            self.shifts.append((self.length, end - self.length))

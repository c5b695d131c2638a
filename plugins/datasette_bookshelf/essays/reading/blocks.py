"""Make a manuscript of the blocks that a reader of books gives, with none of them left out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from bookshelf_build.document import Block
from bookshelf_build.editing import split_lines, substitute
from bookshelf_build.text.markup import BLOCK_BREAK, UNNUMBERED

from ..manuscript import Call, Landmark, Manuscript, Paragraph, ParagraphKind
from ..marks import with_double_marks

# The names that publishers' templates give to the styles of displayed quotations.
_QUOTATION_STYLE = re.compile(
    r"extract|epigraph|quot(?:e|ation)|excerpt|verse|poem|poetry|stanza|zitat|^(?:ext|bq|epi)$"
)
# Preformatted text that has none of these is more likely a poem than a program.
_SIGNS_OF_CODE = re.compile(r"[{}=$]|\w\(|--\w")
# A reader puts a note's printed label first, where that is not its number.
_NOTE_LABEL = re.compile(r"\A\(([^()\s]{1,5})\) ")
# The caption of a quotation gives its source, unless it is such as "Table 1".
_START_OF_SOURCE = re.compile(r"\A(?=\w)(?!\w+\.? \d+(?:[.:]\s|\s|\Z))")
_TAB = re.compile("\t")
_STYLE_OF_WHAT_FOLLOWS = re.compile(r"after|following|post")


def from_blocks(blocks: Sequence[Block]) -> Manuscript:
    manuscript = Manuscript()
    texts: list[str] = []
    position = 0
    places = _Places()
    for previous, block in zip([None, *blocks], blocks, strict=False):
        if block.kind == "rule" or (block.kind == "code" and _SIGNS_OF_CODE.search(block.text)):
            continue
        manuscript.landmarks += places.landmarks(block, position)
        if "caption" in block.classes and previous and _kind(previous) == "quotation":
            block = substitute(block, _START_OF_SOURCE, "— ")
        for part in _parts(_without_label(block)):
            items = [mark.label for mark in part.marks if mark.kind == "item"]
            manuscript.paragraphs.append(
                Paragraph(
                    with_double_marks(part.text),
                    position,
                    _kind(block),
                    note=str(block.note) if block.kind == "note" else None,
                    number=items[0].rstrip(".)") if items else None,
                )
            )
            calls = (mark for mark in part.marks if mark.kind == "call")
            manuscript.calls += [Call(position + mark.position, mark.label) for mark in calls]
            italics = sorted(style for style in part.styles if style.kind == "italic")
            manuscript.italics += [(position + start, position + end) for start, end, _ in italics]
            texts.append(part.text)
            position += len(part.text) + len(BLOCK_BREAK)
    manuscript.text = BLOCK_BREAK.join(texts)
    manuscript.number_notes()
    return manuscript


def _kind(block: Block) -> ParagraphKind:
    styles = (name for name in block.classes if not _STYLE_OF_WHAT_FOLLOWS.search(name))
    if block.kind == "heading":
        return "heading"
    if block.quote_depth or block.kind == "quote" or any(map(_QUOTATION_STYLE.search, styles)):
        return "quotation"
    if block.kind in ("list", "table"):
        return "item" if block.kind == "list" else "row"
    return "indented" if "indented" in block.classes or block.kind in ("verse", "code") else "prose"


def _without_label(block: Block) -> Block:
    return substitute(block, _NOTE_LABEL, "") if block.kind == "note" else block


def _parts(block: Block) -> Iterator[Block]:
    """Each item of a list, row of a table and paragraph of a note is a paragraph."""
    if block.kind == "table":
        block = substitute(block, _TAB, " | ")
    lines = split_lines(block) if block.kind in ("list", "table", "note") else [block]
    return (line for line in lines if line.text.strip())


class _Places:
    """Counts paragraphs, pages, tables and notes as a reader of the manuscript would."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._page: str | None = None

    def landmarks(self, block: Block, start: int) -> list[Landmark]:
        turns = [mark for mark in block.marks if mark.kind == "page"]
        for turn in turns:
            if turn.position == 0:
                self._turn_to(turn.label)
        found = [self._landmark(block, start)] if block.text.strip() else []
        for turn in turns:
            if turn.position > 0:
                self._turn_to(turn.label)
                if block.kind != "note" and turn.position < len(block.text):
                    self._counts["on page"] = 1
                    name = f"page {self._page}, paragraph 1"
                    found.append(Landmark(start + turn.position, self._counts["all"], name))
        return found

    def _turn_to(self, label: str) -> None:
        self._counts["pages"] += 1
        self._counts["on page"] = 0
        self._page = str(self._counts["pages"]) if label == UNNUMBERED else label

    def _landmark(self, block: Block, start: int) -> Landmark:
        counts = self._counts
        counts["all"] += 1
        if block.kind in ("note", "table"):
            kind = "endnote" if "endnote" in block.classes else "footnote"
            kind = kind if block.kind == "note" else "table"
            counts[kind] += 1
            label = _NOTE_LABEL.match(block.text) if block.kind == "note" else None
            return Landmark(start, counts["all"], f"{kind} {label[1] if label else counts[kind]}")
        counts["on page"] += 1
        page = f"page {self._page}, " if self._page else ""
        return Landmark(start, counts["all"], f"{page}paragraph {counts['on page']}")

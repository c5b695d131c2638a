"""Read the model's Markdown as it arrives. Only its words and its outline are kept."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from bookshelf_build.text.fold import words

from ..essays.finder import block_quotation

Kind = Literal["prose", "heading", "quotation", "code", "cell"]

# Links, images and HTML are left out, so they are read as the text that they are.
_READER = MarkdownIt("zero", {"maxNesting": 20}).enable(
    "backticks blockquote code emphasis entity escape fence heading hr list table".split()
)
_KINDS: dict[str, Kind] = {
    "heading": "heading",
    "blockquote": "quotation",
    "code_block": "quotation",  # set off by its indent alone
    "fence": "code",
}
# [1], [1, 3-4], [^1], (Source 1), and [1, p. 9], whose page gives way to the true one.
_CITATION = re.compile(
    r"[^\S\n]{0,3}(?:[\[【]\^?|\((?=source|excerpt))(?:(?:source|excerpt)s?:? ?#?)?"
    r"(\d{1,3}(?:(?: ?[-–,;] ?| and )\d{1,3}){0,20})"
    r"(?:[,:;] ?(?:pp?|pages?|ch|chap|chapter)\b[^\[\]()\n]{1,40})?[\]】)]",
    re.IGNORECASE,
)
# A tick is ours to give, and every way to write a quotation mark must be one that is checked.
_RESERVED = str.maketrans("‟❝〝❞〞〟＂❛❜", '“““”””"‘’', "✓✔✅☑🗸🗹√")
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_STYLES = {"em": "*", "strong": "**"}
_LONGEST_RANGE = 20  # of sources, as in [1-4]
CODE = "`"


class SourceNumber(NamedTuple):
    at: int  # where it stood in the paragraph's text
    number: int


@dataclass
class Paragraph:
    """Its text is just what a reader will see, so that is where to look for quotations."""

    kind: Kind
    indent: str = ""  # inside a list
    bullet: str = ""
    row: int = 0  # of a table's cell
    text: str = ""
    styles: list[str] = field(default_factory=list)  # for each character, its Markdown delimiter
    citations: list[SourceNumber] = field(default_factory=list)

    @property
    def introduces(self) -> bool:
        return self.text.rstrip().endswith((":", "："))

    def write(self, text: str, style: str) -> None:
        pieces = [text] if style == CODE else _CITATION.split(text)
        for index, piece in enumerate(pieces):
            if index % 2:
                self.citations += [
                    SourceNumber(len(self.text), number) for number in _numbers(piece)
                ]
            else:
                shown = visible(piece.translate(_RESERVED))
                self.text += shown
                self.styles += [style] * len(shown)


Block = list[Paragraph]  # several for a list or a table


class Draft:
    """Holds lines back until the block that they belong to has certainly ended."""

    def __init__(self) -> None:
        self._held = ""

    def add(self, lines: str) -> list[Block]:
        self._held += re.sub(r"\r\n?", "\n", lines)
        nodes = self._nodes()
        ended = len(nodes) - 1
        if nodes and nodes[-1].type == "paragraph" and self._held.endswith("\n\n"):
            ended += 1
        elif ended > 0 and _KINDS.get(nodes[ended - 1].type) == "quotation":
            ended -= 1  # what follows may be its attribution
        if ended <= 0:
            return []
        _, last_line = nodes[ended - 1].map or (0, 0)
        self._held = "\n".join(self._held.split("\n")[last_line:])
        return _blocks(nodes[:ended])

    def finish(self) -> list[Block]:
        return _blocks(self._nodes())

    def _nodes(self) -> list[SyntaxTreeNode]:
        return SyntaxTreeNode(_READER.parse(self._held)).children


def visible(text: str) -> str:
    return _UNSEEN.sub("", text)


def _blocks(nodes: Sequence[SyntaxTreeNode]) -> list[Block]:
    blocks: list[Block] = []
    for block in filter(None, (list(_paragraphs(node)) for node in nodes)):
        before, first = blocks[-1][-1] if blocks else None, block[0]
        follows_quotation = before and before.kind == "quotation" and len(block) == 1
        if before and follows_quotation and first.kind == "prose" and _is_attribution(first):
            before.citations += [each._replace(at=len(before.text)) for each in first.citations]
        else:
            blocks.append(block)
    return blocks


def _is_attribution(paragraph: Paragraph) -> bool:
    """Whether it would be read as one, were it the last line of the quotation."""
    return not words(block_quotation(f"…\n{paragraph.text}").text)


def _paragraphs(node: SyntaxTreeNode, indent: str = "") -> Iterator[Paragraph]:
    if node.type in ("bullet_list", "ordered_list"):
        for item in node.children:
            bullet = f"{item.info}. " if node.type == "ordered_list" else "- "
            inner = indent + " " * len(bullet)
            paragraphs = [each for child in item.children for each in _paragraphs(child, inner)]
            if paragraphs and not paragraphs[0].bullet:
                paragraphs[0].indent, paragraphs[0].bullet = indent, bullet
            yield from paragraphs
    elif node.type == "table":
        rows = (row for part in node.children for row in part.children)
        for number, row in enumerate(rows):
            for cell in row.children:
                paragraph = Paragraph("cell", indent, row=number)
                _fill(paragraph, cell, "")
                yield paragraph
    elif node.type != "hr":
        paragraph = Paragraph(_KINDS.get(node.type, "prose"), indent)
        _fill(paragraph, node, "")
        if paragraph.text.strip() or paragraph.citations:
            yield paragraph


def _fill(paragraph: Paragraph, node: SyntaxTreeNode, style: str) -> None:
    if node.type in ("inline", "fence", "code_block") and paragraph.text:
        paragraph.write("\n", "")
    if node.type in ("code_inline", "fence"):
        paragraph.write(node.content.rstrip("\n"), CODE)
    elif node.type in ("text", "code_block"):
        paragraph.write(node.content, style)
    for child in node.children:
        _fill(paragraph, child, _STYLES.get(node.type, style))


def _numbers(listed: str) -> Iterator[int]:
    for first, last in re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", listed):
        numbers = range(int(first), max(int(first), int(last or 0)) + 1)
        yield from numbers[:_LONGEST_RANGE]

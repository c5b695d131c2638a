"""Write blocks as the stored Markdown, which `markup` describes. Markup is only ever inserted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from ..document import Block, Mark, Style
from ..language.scripts import HAN_AND_KANA_TEXT
from .markup import (
    BLOCK_SYNTAX,
    INLINE_SYNTAX,
    may_need_escapes,
    note_call,
    page_marker,
    unit_marker,
)
from .written import Written

DEEPEST_HEADING = 6

_STARS = {"italic": "*", "bold": "**"}
_REST_OF_WORD = re.compile(rf"(?:(?<=[^\s—–])(?:(?!{HAN_AND_KANA_TEXT.pattern})[^\s—–])*)?\s*")
_MARKER_IN_CODE = re.compile(r"(?<=\[p\.) |(?<=\[§) ")
_LINE = re.compile(r"^.*$", re.MULTILINE)
_CELL_TEXT = re.compile(r"[^\t\n]+")
_WORD_CHARACTER = re.compile(r"[^\W_]")
_TICKS = re.compile("`+")

# What comes first where several pieces of markup stand at one place.
_LINE_START, _CLOSE_CODE, _CLOSE_STYLE, _CALL, _MARGIN = range(5)
_OPEN_STYLE, _OPEN_CODE, _LINE_END, _ESCAPE = range(5, 9)

_Insertion = tuple[int, int, str]  # an offset in the text, one of the orders above, and markup
_offset_and_order = itemgetter(0, 1)


class MarkdownWriter:
    """Writes a book's blocks in order, keeping count of its pages and figures."""

    def __init__(self) -> None:
        self.page: str | None = None
        self.figures = 0

    def write(self, blocks: Iterable[Block]) -> Iterator[Written]:
        """Each block, with a page marker wherever its `page` is not the one that was reached."""
        for block in blocks:
            if block.page != self.page and block.page and block.kind != "rule":
                turn = Mark(0, "page", block.page)
                if block.kind in ("paragraph", "verse", "note") and not block.quote_depth:
                    block = replace(block, marks=(turn, *block.marks))
                else:
                    self.page = block.page
                    yield write_block(Block("", marks=(turn,)))
            for mark in block.marks:
                if mark.kind == "page" and block.kind != "code":
                    self.page = mark.label
            if block.kind == "figure":
                self.figures += 1
            if (written := write_block(block, self.figures)).markdown:
                yield written


def write_block(block: Block, figure_number: int = 0) -> Written:
    text, kind = block.text, block.kind
    if kind != "paragraph":
        if kind == "rule":
            return Written(block, "---")
        if kind == "code":
            return _with_markup(block, _MARKER_IN_CODE.sub("\xa0", text), _fences(block))
        if kind in ("heading", "figure"):
            text = text.replace("\n", " ")
    insertions: list[_Insertion] = []
    code: Sequence[Style] = ()
    # Most blocks need none of these, and each test is quicker than the call that it saves.
    if block.styles:
        code = [style for style in block.styles if style.kind == "code"]
        for start, end, _ in code:
            text = text[:start] + _MARKER_IN_CODE.sub("\xa0", text[start:end]) + text[end:]
        insertions += _emphasis(block, code)
        if code:
            insertions += _code_spans(text, code)
    may_start_markup = not text[:1].isalpha() and BLOCK_SYNTAX.match(text)
    if kind != "paragraph" or block.quote_depth or "\n" in text or may_start_markup:
        insertions += _line_markup(block, text, figure_number)
    if block.marks:
        insertions += _markers(block, code)
    if may_need_escapes(text):
        insertions += _escapes(text, code)
    if "\t" in text:
        text = text.replace("\t", " ")
    return _with_markup(block, text, insertions) if insertions else Written(block, text)


def _with_markup(block: Block, text: str, insertions: list[_Insertion]) -> Written:
    insertions.sort(key=_offset_and_order)
    pieces, shifts, position, added = [], [], 0, 0
    for offset, _, markup in insertions:
        pieces.append(text[position:offset])
        pieces.append(markup)
        position = offset
        added += len(markup)
        shifts.append((offset, added))
    pieces.append(text[position:])
    return Written(block, "".join(pieces), shifts)


def _fences(block: Block) -> list[_Insertion]:
    """An empty line would end the block, so it gets a space."""
    if not block.text:
        return []
    quoted = "> " * block.quote_depth
    fence = quoted + "`" * max(3, _longest_ticks(block.text) + 1)
    return [
        (0, _LINE_START, f"{fence}\n"),
        *(
            (line.start(), _MARGIN, quoted + ("" if line[0] else " "))
            for line in _LINE.finditer(block.text)
        ),
        (len(block.text), _LINE_END, f"\n{fence}"),
    ]


def _line_markup(block: Block, text: str, figure_number: int) -> Iterator[_Insertion]:
    """What starts and ends each line, by the kind of block."""
    if block.kind == "figure":
        yield 0, _LINE_START, "!["
        yield len(text), _LINE_END, f"](figure:{figure_number})"
    elif not text:
        return
    elif block.kind == "heading":
        yield 0, _LINE_START, "#" * min(max(block.level, 1), DEEPEST_HEADING) + " "
    elif block.kind == "table":
        yield from _table_markup(text)
    else:
        quoted = "> " * (block.quote_depth or block.kind == "quote")
        bullets = _bullets(block)
        indent = ""
        if block.kind == "note":
            yield 0, _LINE_START, f"{note_call(block.note)}: "
        start = 0
        for line in text.split("\n"):
            end = start + len(line)
            bullet = bullets.get(start, indent)
            indent = " " * len(bullet)
            if quoted or bullet:
                yield start, _LINE_START, quoted + bullet
            if not line[:1].isalpha() and (syntax := BLOCK_SYNTAX.match(line)):
                yield start + syntax.end(), _ESCAPE, "\\"
            start = end + 1
            goes_on = end < len(text) and start not in bullets
            if not line or (goes_on and block.kind != "note"):
                yield end, _LINE_END, "  "


def _bullets(block: Block) -> dict[int, str]:
    """What starts each item's line, by its offset. An item is indented under the ones it is in."""
    bullets: dict[int, str] = {}
    outer: list[str] = []
    for mark in block.marks:
        if mark.kind == "item":
            bullet = f"{mark.label}. " if mark.label else "- "
            outer[mark.depth :] = [bullet]
            indent = " " * sum(map(len, outer[:-1]))
            bullets[mark.position] = bullets.get(mark.position, indent) + bullet
    return bullets


def _table_markup(text: str) -> Iterator[_Insertion]:
    """The first row is the head, and is filled up to the width of the widest."""
    width = max(row.count("\t") for row in text.split("\n")) + 1
    for row in _LINE.finditer(text):
        yield row.start(), _LINE_START, "| "
        for tab in re.finditer("\t", row[0]):
            yield row.start() + tab.start(), _LINE_END, " |"
        yield row.end(), _LINE_END, " |"
        if row.start() == 0:
            missing = width - row[0].count("\t") - 1
            yield row.end(), _LINE_END, "  |" * missing + "\n|" + " --- |" * width


def _emphasis(block: Block, code: Sequence[Style]) -> Iterator[_Insertion]:
    text = block.text
    for stars, ranges in _emphasised_ranges(block).items():
        for start, end in ranges:
            inner = text[start:end]
            if not (inner and inner[0].isalnum() and inner[-1].isalnum()):
                # Stars must touch their words.
                start, end = end - len(inner.lstrip()), start + len(inner.rstrip())
                if not _shows_as_emphasis(text, start, end):
                    continue
            if not (code and (_inside(code, start) or _inside(code, end))):
                yield start, _OPEN_STYLE, stars
                yield end, _CLOSE_STYLE, stars


def _emphasised_ranges(block: Block) -> dict[str, list[tuple[int, int]]]:
    """Ranges that meet become one, and each stays in one cell of a table or line of a list."""
    text = block.text
    by_stars: dict[str, list[tuple[int, int]]] = {"*": [], "**": []}
    for start, end, kind in sorted(block.styles):
        if kind in _STARS:
            ranges = by_stars[_STARS[kind]]
            if ranges and not text[ranges[-1][1] : start].strip(" "):
                ranges[-1] = ranges[-1][0], max(end, ranges[-1][1])
            else:
                ranges.append((start, end))
    if block.kind in ("table", "list"):
        for ranges in by_stars.values():
            ranges[:] = [
                cell.span() for span in ranges for cell in _CELL_TEXT.finditer(text, *span)
            ]
    return by_stars


def _shows_as_emphasis(text: str, start: int, end: int) -> bool:
    """Markdown would show the stars of `*“so”*called`."""
    return (
        bool(_WORD_CHARACTER.search(text, start, end))
        and (text[start].isalnum() or not text[start - 1 : start].isalnum())
        and (text[end - 1].isalnum() or not text[end : end + 1].isalnum())
    )


def _code_spans(text: str, code: Sequence[Style]) -> Iterator[_Insertion]:
    for start, end, _ in code:
        ticks = "`" * (_longest_ticks(text[start:end]) + 1)
        padding = " " if len(ticks) > 1 else ""
        yield start, _OPEN_CODE, ticks + padding
        yield end, _CLOSE_CODE, padding + ticks


def _markers(block: Block, code: Sequence[Style]) -> Iterator[_Insertion]:
    """A page or a unit that starts inside a word is marked before the next word."""
    text = block.text
    spaced_at = None
    for position, kind, label, _ in block.marks:
        if code and (enclosing := _inside(code, position)):
            position = enclosing.end
        if kind == "call":
            yield position, _CALL, note_call(int(label))
        elif kind in ("page", "unit"):
            marker = page_marker(label) if kind == "page" else unit_marker(label)
            rest = _REST_OF_WORD.match(text, position)
            position = rest.end() if rest else position
            if enclosing := _inside(code, position):
                position = enclosing.end
            before, after = text[position - 1 : position], text[position : position + 1]
            if HAN_AND_KANA_TEXT.match(before) and HAN_AND_KANA_TEXT.match(after):
                yield position, _MARGIN, marker
                continue
            is_second = spaced_at == position
            lead = " " if (before.strip() and not is_second) or (is_second and not after) else ""
            yield position, _MARGIN, lead + marker + (" " if after.strip() else "")
            spaced_at = position


def _escapes(text: str, code: Sequence[Style]) -> Iterator[_Insertion]:
    for syntax in INLINE_SYNTAX.finditer(text):
        if not (code and any(start <= syntax.start() < end for start, end, _ in code)):
            yield syntax.start(), _ESCAPE, "\\"


def _inside(code: Sequence[Style], position: int) -> Style | None:
    return next((style for style in code if style.start < position < style.end), None)


def _longest_ticks(text: str) -> int:
    return max(map(len, _TICKS.findall(text)), default=0)

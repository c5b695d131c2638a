"""The blocks of the stored Markdown, as the reader's HTML."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from bookshelf_build.document import Block, Mark
from bookshelf_build.text.markdown_reader import read_blocks
from bookshelf_build.text.markup import FIGURE_END
from bookshelf_build.text.written import Written

from .inline import Inline, Notes, Range
from .languages import direction

_DEEPEST_ITEM = 3
_LINE = re.compile("^.*$", re.MULTILINE)

Line = tuple[int, int]


class HtmlBlock(NamedTuple):
    number: int
    start: int  # in the Markdown that was typeset
    kind: str
    html: Markup
    direction: str | None


def typeset(
    markdown: str,
    first_number: int,
    ranges: Sequence[Range],
    note_url: Callable[[str], str],
    picture_url: Callable[[int], str | None],
    line_numbers: Sequence[Range] = (),
) -> list[HtmlBlock]:
    """`ranges` are the highlight, speakers' names and stage directions, as places in `markdown`.

    `line_numbers` are lines of verse, each with a number to show that the book does not print.
    """
    blocks = list(read_blocks(markdown))
    notes = Notes({written.block.note for _, written in blocks}, note_url)
    own_ranges = _ranges_by_block(blocks, ranges)
    own_numbers = _ranges_by_block(blocks, line_numbers)
    typeset_blocks = []
    for index, (start, written) in enumerate(blocks):
        block = written.block
        numbered = own_numbers[index] if "\n" in block.text else []
        marks = [
            *block.marks,
            *(Mark(at, "unit", label) for at, end, label in numbered if at < end),
        ]
        inline = Inline(block.text, [*block.styles, *own_ranges[index]], marks, notes)
        if figure := block.kind == "figure" and FIGURE_END.search(written.markdown):
            kind, html = "figure", _figure(inline, picture_url(int(figure[1])))
        else:
            kind, html = _block(block, inline)
        if block.quote_depth:
            kind, html = "quote", f"<blockquote>{html}</blockquote>"
        typeset_blocks.append(
            HtmlBlock(first_number + index, start, kind, Markup(html), direction(block.text))
        )
    return typeset_blocks


def _ranges_by_block(
    blocks: list[tuple[int, Written]], ranges: Sequence[Range]
) -> list[list[Range]]:
    """For each block, the ranges that touch it, as offsets in its text."""
    starts = [start for start, _ in blocks]
    found: list[list[Range]] = [[] for _ in blocks]
    for first, stop, kind in ranges:
        for index in range(max(0, bisect_right(starts, first) - 1), bisect_right(starts, stop)):
            start, written = blocks[index]
            found[index].append((written.offset(first - start), written.offset(stop - start), kind))
    return found


def _block(block: Block, inline: Inline) -> tuple[str, str]:
    lines = [line.span() for line in _LINE.finditer(block.text)]
    match block.kind:
        case "code":
            return "code", f'<pre dir="ltr"><code>{inline.html(0, len(block.text))}</code></pre>'
        case "note":
            return "note", _note(block.note, _lines(lines, inline), inline.notes)
        case "heading":
            return "heading", f"<h{block.level}>{_lines(lines, inline)}</h{block.level}>"
        case "table":
            return "table", _table(lines, inline)
        case "list":
            return "list", f'<ul class="items">{"".join(_items(lines, inline))}</ul>'
        case "rule":
            return "rule", "<hr>"
    if len(lines) > 1:
        return "verse", f'<p class="lines">{_lines(lines, inline)}</p>'
    if not block.text:
        return "turn", inline.html(0, 0)
    speakers = [stop for _, stop, kind in inline.ranges if kind == "speaker"]
    is_cue = speakers and not any(map(str.isalnum, block.text[speakers[0] :]))
    kind = "cue" if is_cue else "speech" if speakers else "prose"
    return kind, f"<p>{_lines(lines, inline)}</p>"


def _lines(lines: list[Line], inline: Inline) -> str:
    if len(lines) == 1:
        return inline.html(*lines[0])
    return "\n".join(f'<span class="line">{inline.html(*line)}</span>' for line in lines)


def _note(number: int, html: str, notes: Notes) -> str:
    if number in notes.called:
        back = f'href="#call-{number}" aria-label="Back to the call of note {number}"'
        label = f'<a class="number" {back} data-note="{number}"></a>'
    else:
        label = f'<span class="number" data-note="{number}"></span>'
    return f'{label}<p id="note-{number}" role="note">{html}</p>'


def _figure(inline: Inline, url: str | None) -> str:
    alternative = "" if inline.text else "A figure with no caption"
    picture = f'<img src="{escape(url)}" alt="{alternative}" loading="lazy">' if url else ""
    return f"<figure>{picture}<figcaption>{inline.html(0, len(inline.text))}</figcaption></figure>"


def _items(lines: list[Line], inline: Inline) -> Iterator[str]:
    """The book's own numbers are kept: its list may start anywhere, and go on in the next block."""
    bullets = {mark.position: mark for mark in inline.marks if mark.kind == "item"}
    items: list[list[Line]] = []
    for line in lines:
        if line[0] in bullets or not items:
            items.append([])
        items[-1].append(line)
    for own in items:
        mark = bullets.get(own[0][0])
        depth = min(_DEEPEST_ITEM, mark.depth) if mark else 0
        bullet = escape(f"{mark.label}." if mark.label else "•") if mark else ""
        yield f'<li class="depth-{depth}" data-bullet="{bullet}">{_lines(own, inline)}</li>\n'


def _table(lines: list[Line], inline: Inline) -> str:
    rows = [_row(line, "td" if index else "th", inline) for index, line in enumerate(lines)]
    return f'<div class="scrolls" tabindex="0"><table>{"".join(rows)}</table></div>'


def _row(line: Line, tag: str, inline: Inline) -> str:
    cells, start = [], line[0]
    for text in inline.text[slice(*line)].split("\t"):
        own_tag = tag if text.strip() else "td"  # an empty header names nothing
        cells.append(f"<{own_tag}>{inline.html(start, start + len(text))} </{own_tag}>")
        start += len(text) + 1
    return f"<tr>{''.join(cells)}</tr>\n"

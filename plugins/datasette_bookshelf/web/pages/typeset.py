"""The blocks of the stored Markdown, as the reader's HTML."""

import re
from collections import Counter
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from bookshelf_build.text.markup import BLOCK_BREAK, NOTE_BLOCK, PAGE_MARKER

from .inline import Inline, Piece
from .languages import direction

_HEADING = re.compile(r"(#{1,6}) ")
_FENCE = re.compile(r"`{3,}")
_QUOTED = re.compile(r"(?:> ?)*")
_NOTE = re.compile(r"\[\^(\d+)\]: ")
_ITEM = re.compile(r"( *)((?:(?:-|\d{1,9}[.)]) )+)")
_CELL = re.compile(r"(?<=\|)(?:\\.|(`+).+?\1|[^|])+(?=\|)")
_TABLE_RULE = re.compile(r"(?:\| --- )+\|")
_DEEPEST_ITEM = 3
_NAME = re.compile(r"[^\W\d_]+(?: [^\W\d_]+){0,2}")
_LEAST_SPEECHES = 2
_LEAST_CUES = 12


class Block(NamedTuple):
    number: int
    kind: str
    html: Markup
    direction: str | None


def typeset(
    markdown: Piece, first_number: int, mark: range, note_url: Callable[[str], str]
) -> list[Block]:
    """`markdown` is a run of whole passages, so its first and last blocks may be cut."""
    inline = Inline(mark, set(NOTE_BLOCK.findall(markdown.text)), note_url)
    speakers = _speakers(markdown.text)
    blocks = []
    for number, block in enumerate(markdown.split(BLOCK_BREAK), first_number):
        if block.text.strip():
            inline.styles.clear()
            kind, html = _block(block.cut(0, len(block.text.rstrip())).split("\n"), inline)
            kind = "cue" if block.text in speakers else kind
            blocks.append(Block(number, kind, Markup(html), direction(block.text)))
    return blocks


def _speakers(markdown: str) -> set[str]:
    """In a play, the same few names stand alone as paragraphs again and again."""
    names = Counter(filter(_NAME.fullmatch, markdown.split(BLOCK_BREAK)))
    speakers = {name for name, count in names.items() if count >= _LEAST_SPEECHES}
    return speakers if sum(names[name] for name in speakers) >= _LEAST_CUES else set()


def _block(lines: list[Piece], inline: Inline) -> tuple[str, str]:
    first = lines[0]
    if first.text.startswith(">"):
        unquoted = [line.cut(_length(_QUOTED, line)) for line in lines]
        return "quote", f"<blockquote>{_block(unquoted, inline)[1]}</blockquote>"
    if _FENCE.fullmatch(first.text):
        code = "\n".join(inline.text(line) for line in lines if line.text != first.text)
        return "code", f'<pre dir="ltr"><code>{code}</code></pre>'
    if note := _NOTE.match(first.text):
        return "note", _note(note[1], [first.cut(note.end()), *lines[1:]], inline)
    if heading := _HEADING.match(first.text):
        tag = f"h{len(heading[1])}"
        return "heading", f"<{tag}>{_lines([first.cut(heading.end()), *lines[1:]], inline)}</{tag}>"
    if all(line.text.startswith("|") and line.text.endswith("|") for line in lines):
        return "table", _table(lines, inline)
    if _ITEM.match(first.text):
        return "list", _list(lines, inline)
    if len(lines) > 1:
        return "verse", f'<p class="lines">{_lines(lines, inline)}</p>'
    if first.text == "---":
        return "rule", "<hr>"
    if not PAGE_MARKER.sub("", first.text).strip():
        return "turn", inline.html(first)
    return "prose", f"<p>{inline.html(first)}</p>"


def _length(prefix: re.Pattern[str], line: Piece) -> int:
    found = prefix.match(line.text)
    return found.end() if found else 0


def _lines(lines: list[Piece], inline: Inline) -> str:
    if len(lines) == 1:
        return inline.html(lines[0])
    return "\n".join(f'<span class="line">{inline.html(line)}</span>' for line in lines)


def _note(number: str, lines: list[Piece], inline: Inline) -> str:
    if number in inline.called:
        label = f'<a class="number" href="#call-{number}" title="Back to the text">{number}</a>'
    else:
        label = f'<span class="number">{number}</span>'
    return f'{label}<p id="note-{number}" role="note">{_lines(lines, inline)}</p>'


def _list(lines: list[Piece], inline: Inline) -> str:
    """The book's own numbers are kept: its list may start anywhere, and go on in the next block."""
    items: list[tuple[int, str, list[Piece]]] = []
    for line in lines:
        if item := _ITEM.match(line.text):
            depth = min(_DEEPEST_ITEM, (len(item[1]) + 1) // 3)
            items.append((depth, item[2].replace("-", "•").strip(), [line.cut(item.end())]))
        else:
            items[-1][2].append(line)
    html = "".join(
        f'<li class="depth-{depth}" data-bullet="{escape(bullet)}">{_lines(own, inline)}</li>\n'
        for depth, bullet, own in items
    )
    return f'<ul class="items">{html}</ul>'


def _table(lines: list[Piece], inline: Inline) -> str:
    has_head = len(lines) > 1 and _TABLE_RULE.fullmatch(lines[1].text)
    rows = [_row(lines[0], "th" if has_head else "td", inline)]
    rows += [_row(line, "td", inline) for line in lines[2 if has_head else 1 :]]
    return f'<div class="scrolls" tabindex="0"><table>{"".join(rows)}</table></div>'


def _row(line: Piece, tag: str, inline: Inline) -> str:
    cells = (inline.html(line.cut(*cell.span())) for cell in _CELL.finditer(line.text))
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>\n"

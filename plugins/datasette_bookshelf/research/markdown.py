"""The answer's Markdown. All of its syntax is written here: other text enters only escaped."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt

from bookshelf_build.text.markup import LINE_BREAK, clipped, escape, escape_line_start, one_line

from ..library.places import page_range, reference_range
from .checking import CheckedQuote
from .draft import CODE, Paragraph
from .sources import Source

_LONGEST_NAME = 48
_RENDERER = MarkdownIt("commonmark", {"html": False}).enable(["strikethrough", "table"])
_RENDERER.disable(["autolink", "image", "reference"])
# What GitHub's flavour would strike out or turn into a link.
_EXTENDED_SYNTAX = re.compile(r"~|:(?=//)|(?<=www)\.|@|<", re.IGNORECASE)
_SPACES = re.compile(r"[^\S\n]+")
_CAUTIONS = {
    "not-the-author": "not by the book’s author",
    "perhaps-not-the-author": "perhaps not by the book’s author",
    "stage-direction": "a stage direction",
    "ocr-text": "read from a scan",
    "doubtful-page": "this page may be misread",
    "struck-text": "some words here are struck through",
    "book-in-review": "the book needs review",
    "several-speakers": "more than one speaker",
    "common-words": "common words",
}


def to_html(markdown: str) -> str:
    html = str(_RENDERER.render(markdown)).replace("<strong>[⚠", '<strong class="flag">[⚠')
    return re.sub(r'(<a href="[^"]*")>✓', r'\1 class="tick">✓', html)


def inert(text: str) -> str:
    """Text on one line, in which nothing is markup."""
    return _escaped(text.replace("\n", " "))


def with_line_breaks(markdown: str, prefix: str = "") -> str:
    """Keep the lines of verse, none of which may read as the start of another block."""
    lines = filter(None, map(str.strip, markdown.split("\n")))
    return LINE_BREAK.join(prefix + escape_line_start(line) for line in lines)


def table(rows: Sequence[Sequence[str]]) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(map(one_line, line))} |" for line in lines)


def _escaped(text: str) -> str:
    # Piece by piece, so that nothing is escaped twice.
    pieces = re.split(f"({_EXTENDED_SYNTAX.pattern})", _SPACES.sub(" ", text), flags=re.I)
    return "".join(f"\\{piece}" if at % 2 else escape(piece) for at, piece in enumerate(pieces))


def styled(paragraph: Paragraph, start: int, end: int) -> str:
    """Some of the model's words, with their emphasis."""
    written = []
    for style, run in groupby(range(start, end), key=paragraph.styles.__getitem__):
        text = "".join(paragraph.text[at] for at in run)
        if style == CODE:
            written.append(
                f"`{one_line(re.sub('[`|]', ' ', text))}`" if text.strip("`| \n") else " "
            )
        elif style and text.strip():
            written.append(re.sub(r"\S(?:.*\S)?", rf"{style}\g<0>{style}", _escaped(text)))
        else:
            written.append(_escaped(text))
    return "".join(written)


def fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}\n{code}\n{fence}"


def warning(note: str) -> str:
    return rf"**\[⚠ {note}\]**"


def link(label: str, url: str) -> str:
    return f"[{inert(label)}]({quote(url, safe='/:?#=%&[]')})"


def citation(place: Any, mark: str = "") -> str:
    where = reference_range(place) or _short(place["chapter_title"])
    names = dict.fromkeys([_short(place["book_title"]), where, place["speaker"], page_range(place)])
    return link(mark + ", ".join(filter(None, names)), place["url"])


def wording(checked: CheckedQuote) -> str:
    text = _escaped(checked.wording).strip()
    is_false = checked.status == "unconfirmed" and checked.verdict in ("distorted", "not_found")
    return f"~~{text}~~" if is_false else text


def verdict(checked: CheckedQuote) -> str:
    doubt, tick = ("unconfirmed: ", "") if checked.status == "unconfirmed" else ("", "✓ ")
    note = warning(doubt + checked.note) if checked.note else ""
    place = f"({citation(checked.place, tick)})" if checked.place else ""
    cautions = [warning(_CAUTIONS.get(code, code)) for code in checked.cautions]
    return " ".join(filter(None, [note, place, *cautions]))


def book_list(sources: Sequence[Source]) -> str:
    lines = []
    for book in {source["book_id"]: source for source in sources}.values():
        by = f", by {inert(', '.join(book['authors']))}" if book["authors"] else ""
        isbn = f"ISBN {inert(book['isbn'])}" if book["isbn"] else "no ISBN"
        lines.append(f"- {link(book['book_title'], book['book_url'])}{by} ({isbn})")
    return "## Books\n\n" + "\n".join(lines)


def _short(name: str) -> str:
    return clipped(one_line(name.replace("✓", "")).rstrip("."), _LONGEST_NAME)

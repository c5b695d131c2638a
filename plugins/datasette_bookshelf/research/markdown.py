"""The answer's Markdown. All of its syntax is written here: other text enters only escaped."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt

from bookshelf_build.text.markup import escape, one_line

from .checking import Outcome
from .draft import CODE, Paragraph
from .sources import Source

_LONGEST_NAME = 48
_RENDERER = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
_RENDERER.disable(["autolink", "image", "reference"])
# What GitHub's flavour would strike out or turn into a link.
_EXTENDED_SYNTAX = re.compile(r"~|:(?=//)|(?<=www)\.|@|<", re.IGNORECASE)


def to_html(markdown: str) -> str:
    html = str(_RENDERER.render(markdown)).replace("<strong>[⚠", '<strong class="flag">[⚠')
    return re.sub(r'(<a href="[^"]*")>✓', r'\1 class="tick">✓', html)


def inert(text: str) -> str:
    # Piece by piece, so that nothing is escaped twice.
    pieces = re.split(f"({_EXTENDED_SYNTAX.pattern})", re.sub(r"\s+", " ", text), flags=re.I)
    return "".join(f"\\{piece}" if at % 2 else escape(piece) for at, piece in enumerate(pieces))


def styled(paragraph: Paragraph, start: int, end: int) -> str:
    """Some of the model's words, with their emphasis."""
    written = []
    for style, run in groupby(range(start, end), key=paragraph.styles.__getitem__):
        text = "".join(paragraph.text[at] for at in run)
        if style == CODE:
            written.append(f"`{one_line(text.replace('`', ' '))}`" if text.strip("` \n") else " ")
        elif style and text.strip():
            written.append(re.sub(r"\S(?:.*\S)?", rf"{style}\g<0>{style}", inert(text)))
        else:
            written.append(inert(text))
    return "".join(written)


def fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}\n{code}\n{fence}"


def warning(note: str) -> str:
    return rf"**\[⚠ {note}\]**"


def link(label: str, url: str) -> str:
    return f"[{inert(label)}]({quote(url, safe='/:?#=%&[]')})"


def citation(place: Mapping[str, Any], mark: str = "") -> str:
    names = dict.fromkeys(_short(place[name]) for name in ("book_title", "chapter_title"))
    page = f", p. {place['page']}" if place["page"] else ""
    return link(f"{mark}{', '.join(filter(None, names))}{page}", place["url"])


def wording(outcome: Outcome) -> str:
    text = inert(outcome.wording).strip()
    is_false = outcome.status == "unconfirmed" and outcome.verdict in ("distorted", "not_found")
    return f"~~{text}~~" if is_false else text


def verdict(outcome: Outcome) -> str:
    doubt, tick = ("unconfirmed: ", "") if outcome.status == "unconfirmed" else ("", "✓ ")
    note = warning(doubt + outcome.note) if outcome.note else ""
    place = f"({citation(outcome.place, tick)})" if outcome.place else ""
    return f"{note} {place}".strip()


def book_list(sources: Sequence[Source]) -> str:
    lines = []
    for book in {source["book_id"]: source for source in sources}.values():
        by = f", by {inert(', '.join(book['authors']))}" if book["authors"] else ""
        isbn = f"ISBN {inert(book['isbn'])}" if book["isbn"] else "no ISBN"
        lines.append(f"- {link(book['book_title'], book['book_url'])}{by} ({isbn})")
    return "## Books\n\n" + "\n".join(lines)


def _short(name: str) -> str:
    name = one_line(name.replace("✓", "")).rstrip(".")
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1].rstrip() + "…"

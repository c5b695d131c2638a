r"""The Markdown in which books are stored.

Blocks are separated by exactly one empty line and never hold one: an empty line of code is a
single space. Headings start with `#`, emphasis is `*` or `**`, code is in backticks, and a line of
verse ends in two spaces. `[p. 42]` stands before the first word that starts on page 42, and
`[p. ?]` before a page with no printed number. `[^3]` calls the note whose block starts with
`[^3]: `; that number is unique in the book, and a note's further paragraphs are further lines of
its block. `[§ 5:5]` stands where a numbered verse or line starts. A figure is a block of its own:
`![caption](figure:7)`. Anything in the book's own text that would read as markup has a `\`
before it.
"""

import re
from collections.abc import Iterator

BLOCK_BREAK = "\n\n"
LINE_BREAK = "  \n"
UNNUMBERED = "?"

PAGE_MARKER = re.compile(r"\[p\. ([^\]\\\n]+)\]")
NOTE_CALL = re.compile(r"\[\^(\d+)\]")
UNIT_MARKER = re.compile(r"\[§ ([^\]\\\n]+)\]")
FIGURE_END = re.compile(r"\]\(figure:(\d+)\)")
MARKER = re.compile(r"\[(?:(?:p\.|§) [^\]\\\n]+|\^\d+)\]")
HEADING_BLOCK = re.compile(r"^#{1,6} .*", re.MULTILINE)
NOTE_BLOCK = re.compile(r"^\[\^(\d+)\]: .*(?:\n.+)*", re.MULTILINE)

# A pattern that starts with one set of characters is searched for several times faster.
INLINE_SYNTAX = re.compile(r"[\\*_`\[\]|<&](?<!<(?![A-Za-z/!?]))(?<!&(?!#?\w+;))")
BLOCK_SYNTAX = re.compile(r"\d{1,9}(?=[.)](?:\s|$))|(?=[#>]|[-+=](?:[-=\s]|$)|~~~)")
_MAY_BE_MARKUP = re.compile(r"[\\`*\[#>|\n](?:(?<!\n)| *-)")
_MARGIN = r"\[(?:p\.|§) [^\]\\\n]+\]"
_MARKUP = re.compile(
    r"(?:^|(?=[\\`*\[\]]| \[))(?:"  # most places are ruled out at a glance
    r"^(?P<fence>`{3,})\n(?P<block>(?s:.*?))\n(?P=fence)$"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<ticks>`+)(?P<code>[^\n]+?)(?P=ticks)"
    rf"|^\[\^\d+\]: |^(?:{_MARGIN} ?)+| ?{_MARGIN}|{NOTE_CALL.pattern}"
    rf"|^!\[|{FIGURE_END.pattern}"
    r"|^(?:> ?)+|^#{1,6} |^ *- |^[-|: ]{3,}$|\*+)",
    re.MULTILINE,
)


def escape(text: str) -> str:
    """Make a run of a book's text safe inside a line."""
    return INLINE_SYNTAX.sub(r"\\\g<0>", text)


def may_need_escapes(text: str) -> bool:
    """A test for `INLINE_SYNTAX` that is five times quicker than a search, and errs towards yes."""
    return (
        "[" in text or "]" in text or "*" in text or "_" in text or "&" in text
        or "<" in text or "|" in text or "`" in text or "\\" in text
    )  # fmt: skip


def escape_line_start(line: str) -> str:
    """Keep an escaped line from being read as a heading, list, rule or quotation."""
    found = None if line[:1].isalpha() else BLOCK_SYNTAX.match(line)
    return found[0] + "\\" + line[found.end() :] if found else line


def page_marker(label: str) -> str:
    return f"[p. {one_line(INLINE_SYNTAX.sub('', label)) or UNNUMBERED}]"


def unit_marker(label: str) -> str:
    return f"[§ {one_line(INLINE_SYNTAX.sub('', label)) or UNNUMBERED}]"


def note_call(number: int) -> str:
    return f"[^{number}]"


def page_at(markdown: str, position: int, first_page: str | None) -> str | None:
    """The printed page at a position in a text that starts on `first_page`."""
    page = first_page
    for marker in PAGE_MARKER.finditer(markdown):
        if marker.start() > position:
            break
        page = marker[1]
    return None if page == UNNUMBERED else page


def plain(markdown: str, start: int = 0, end: int | None = None) -> str:
    """What a reader sees of `markdown[start:end]`. The rest tells code from prose."""
    end = len(markdown) if end is None else end
    blocks_start = max(0, markdown.rfind(BLOCK_BREAK, 0, start))
    blocks_end = markdown.find(BLOCK_BREAK, end)
    blocks = blocks_start, len(markdown) if blocks_end < 0 else blocks_end
    if not _MAY_BE_MARKUP.search(markdown, *blocks) and not markdown.startswith("-"):
        return markdown[start:end]
    kept = []
    for first, last in _visible_ranges(markdown, *blocks):
        if first >= end:
            break
        kept.append(markdown[max(first, start) : min(last, end)])
    return "".join(kept)


def blank(pattern: re.Pattern[str], text: str) -> str:
    """Put spaces for each match, so that the rest keeps its positions."""
    return pattern.sub(lambda found: " " * len(found[0]), text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def clipped(text: str, most: int) -> str:
    """At most so many characters, cut between words if the text has spaces near there."""
    return text if len(text) <= most else re.sub(r"\s\S{0,30}$", "", text[: most - 1]) + "…"


def _visible_ranges(markdown: str, position: int, end: int) -> Iterator[tuple[int, int]]:
    for markup in _MARKUP.finditer(markdown, position, end):
        yield position, markup.start()
        if markup.lastgroup in ("block", "escaped", "code"):
            yield markup.span(markup.lastgroup)
        position = markup.end()
    yield position, end

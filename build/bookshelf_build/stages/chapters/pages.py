"""Keep page markers clear of headings, and each block on the page where it was printed."""

import re

from ...legacy import Block, without_empty
from ...text.markup import PAGE_MARKER, escape_line_start, one_line, page_marker

_LEADING = re.compile(rf"(?:{PAGE_MARKER.pattern}\s*)+")
_TRAILING = re.compile(rf"(?:\s?{PAGE_MARKER.pattern}){{1,9}}$")
_MARKER_TOO = re.compile(rf" ?{PAGE_MARKER.pattern}")
_INLINE_KINDS = ("paragraph", "verse")


def settle_pages(blocks: list[Block]) -> list[Block]:
    """Give each block its `page`, and take the markers from its edges."""
    page = None
    for block in blocks:
        block.page = page
        if "[" in block.text and block.kind != "code":
            page = _take_markers(block) or page
    return without_empty(blocks)


def without_markers(text: str) -> str:
    return _MARKER_TOO.sub("", text)


def with_markers(blocks: list[Block], page: str | None) -> tuple[list[str], str | None]:
    """The blocks' texts, marked wherever the page is not the one before; and the last page."""
    texts = []
    for block in blocks:
        text = block.text
        if block.page != page and block.page and block.kind != "rule":
            page, marker = block.page, page_marker(block.page)
            if block.kind in _INLINE_KINDS:
                text = f"{marker} {text}"
            elif block.kind == "note":
                text = text.replace(": ", f": {marker} ", 1)
            else:
                texts.append(marker)
        if "[" in text:
            page = _last_page(block) or page
        texts.append(text)
    return texts, page


def _last_page(block: Block) -> str | None:
    turns = PAGE_MARKER.findall(block.text) if block.kind != "code" else []
    return str(turns[-1]) if turns else None


def _take_markers(block: Block) -> str | None:
    last = _last_page(block)
    if leading := _LEADING.match(block.text):
        block.page, block.text = leading[1], block.text[leading.end() :]
    if block.kind == "heading":
        block.text = one_line(PAGE_MARKER.sub(" ", block.text))
    elif block.text.endswith("]") and (
        trailing := _TRAILING.search(block.text, max(0, len(block.text) - 200))
    ):
        block.text = block.text[: trailing.start()].rstrip()
    if leading and block.kind in _INLINE_KINDS:
        block.text = escape_line_start(block.text)
    return last

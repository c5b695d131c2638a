"""Find the titles of the books in a Bible that has no headings."""

import re
from dataclasses import replace

from ...document import Block
from ...language.scripture import CHAPTER_AND_VERSE, scripture_book_in

_TITLE_REACH = 4  # blocks before a book's first chapter or verse
_LONGEST_TITLE = 150  # characters
_LEAST_BOOKS = 2
# Verse 1:1, verse 1, or a title such as "CHAPTER I" or "Ruth 1".
_OPENING = re.compile(r"[\[{(]?(?:(?:\d\d:)?0*1:0*1\b|[1¹](?![\d:⁰¹²³⁴-⁹]))|.{1,30} [1I]\.?\Z")
_LONGEST_OPENING_TITLE = 33  # characters
_OPENING_CHARACTERS = "[{(0123456789¹"


def promote_books_of_scripture(blocks: list[Block]) -> None:
    """Make a heading of each line that names a book of scripture just before its beginning."""
    openings = [
        place
        for place, block in enumerate(blocks)
        if len(block.text) <= _LONGEST_OPENING_TITLE or block.text[0] in _OPENING_CHARACTERS
        if _OPENING.match(block.text)
    ]
    titles = {_title_before(place, blocks) for place in openings}
    typed = [place for place in titles if place is not None and blocks[place].kind == "paragraph"]
    if len(typed) < _LEAST_BOOKS:
        return
    for place in typed:
        blocks[place] = replace(blocks[place], kind="heading", level=1)


def _title_before(opening: int, blocks: list[Block]) -> int | None:
    """The nearest title that is not the book's other name, or that of its first chapter."""
    for place in range(opening - 1, max(0, opening - _TITLE_REACH) - 1, -1):
        line = blocks[place].text
        if CHAPTER_AND_VERSE.match(line):
            break
        is_title = len(line) < _LONGEST_TITLE and not line[-1:].isdecimal()
        is_other_name = place > 0 and blocks[place - 1].text.endswith(":")
        if is_title and not is_other_name and scripture_book_in(line):
            return place
    return None

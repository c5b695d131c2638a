"""Find the books of a Bible whose titles are not marked as headings."""

from ...language.scripture import scripture_book_in, verse_number_at
from .boundaries import Boundary, Text, title_of

_TITLE_REACH = 5  # blocks before a book's first verse
_LONGEST_TITLE = 150  # characters


def from_scripture(text: Text) -> list[Boundary]:
    """The title before each verse 1:1."""
    found = []
    for place, block in enumerate(text.blocks):
        verse = verse_number_at(block.text, 0)
        if verse and verse.chapter == verse.verse == 1:
            title = _title_before(place, text)
            if title is not None:
                found.append(Boundary(title, title_of(text.blocks[title]), 1, "chapter"))
    return found


def _title_before(verse: int, text: Text) -> int | None:
    """The nearest title that is not the book's other name, or that of its first chapter."""
    found = None
    for place in range(verse - 1, max(0, verse - _TITLE_REACH) - 1, -1):
        line = text.blocks[place].text
        if verse_number_at(line, 0):
            break
        if len(line) < _LONGEST_TITLE and scripture_book_in(line):
            is_alias = place > 0 and text.blocks[place - 1].text.endswith(":")
            found = place
            if not is_alias and not line[-1].isdecimal():
                break
    return found

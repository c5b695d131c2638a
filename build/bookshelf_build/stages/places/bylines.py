"""Read the names under titles, which say who wrote a preface or each piece of an anthology."""

import re
from functools import cache

from ...document import Block, Metadata
from ...language import words_of_any_language
from ...language.labels import label_of
from ...language.names import is_unnamed, looks_like_name
from ...language.titles import matter_of
from ..metadata.people import names_on_line
from .sections import Extent

LONGEST_NAME_LINE = 60  # characters
INITIALS = re.compile(r"(?:[^\W\d_]\. ?){1,3}[^\W\d_]\.?")
DASHES = "—–―-"

_BYLINE_CLASSES = frozenset(["author", "byline"])
_LEAST_BYLINES = 3


def name_on(line: str) -> str | None:
    """The name or the initials that are all of a line."""
    line = line.strip(f"{DASHES} ")
    if INITIALS.fullmatch(line) and line.isupper():
        return line
    if not line or len(line) > LONGEST_NAME_LINE or label_of(line) or matter_of(line):
        return None
    names = names_on_line(line)
    return " and ".join(names) if names and all(map(looks_like_name, names)) else None


def name_in_byline(line: str) -> str | None:
    """The name in `By Ann Lee`."""
    found = _byline().match(line)
    return name_on(line[found.end() :]) if found else None


def name_in_title(title: str) -> str | None:
    """The name in `Preface by Ann Lee`."""
    found = _byline().search(title)
    return name_on(title[found.end() :]) if found else None


def authors_of_pieces(
    extents: list[Extent], blocks: list[Block], metadata: Metadata
) -> dict[Extent, str]:
    """Empty unless the book is an anthology. One title may start with "By", so it takes several."""
    listed = {entry.title.lower() for block in blocks for entry in block.entries[:-1]}
    editors = [each.name for each in metadata.contributors if each.role == "editor"]
    has_only_editors = all(name in editors or is_unnamed(name) for name in metadata.authors)
    found = {}
    for extent in extents:
        if extent.section.kind != "text" or extent.start + 1 >= len(blocks):
            continue
        below = blocks[extent.start + 1]
        if below.speaker or len(below.text) > LONGEST_NAME_LINE:
            continue
        name = name_in_byline(below.text)
        is_vouched_for = (
            below.classes & _BYLINE_CLASSES
            or below.text.lower() in listed
            or (has_only_editors and _is_set_as_name(blocks, extent.start + 1))
        )
        if not name and is_vouched_for and below.kind == "paragraph" and below.text[-1:].isalpha():
            name = name_on(below.text)
        if name:
            found[extent] = name
    is_varied = len(set(found.values())) > 1
    return found if is_varied and (has_only_editors or len(found) >= _LEAST_BYLINES) else {}


def _is_set_as_name(blocks: list[Block], place: int) -> bool:
    """Whether a line is in capitals, between a title in small letters and the text."""
    title, name, *text = blocks[place - 1 : place + 2]
    has_text = bool(text) and len(text[0].text) > LONGEST_NAME_LINE
    return has_text and name.text.isupper() and not title.text.isupper()


@cache
def _byline() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words_of_any_language('byline_words'))}) ", re.IGNORECASE)

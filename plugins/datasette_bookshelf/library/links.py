"""Follow a ref or a link to its words. It never leads to others, even after the book is edited."""

import re
from typing import NamedTuple

from bookshelf_build.text import fold

from .anchors import ANCHOR_PATTERN, ANCHOR_WORDS, Highlight, starts_with, words_in
from .errors import BadArgument, NotFound
from .passage_range import PassageRange
from .shelf import Row, Shelf

_REF = re.compile(f"([0-9a-f]{{12}})-([0-9]{{1,12}})(?:-({ANCHOR_PATTERN}))?")
_REACH = 400  # characters past a highlight that hold the rest of its anchor
# Each place in the book is tried, so the search costs the book's length times the anchor's.
_LONGEST_ANCHOR_SOUGHT = 600


class _Words(NamedTuple):
    start: int
    stop: int


class Ref(NamedTuple):
    key: str  # the start of the source file's hash
    position: int
    anchor: str | None


def is_ref(text: str) -> bool:
    return bool(_REF.fullmatch(text))


def parse_ref(ref: str) -> Ref:
    parts = _REF.fullmatch(ref.strip())
    if not parts:
        raise BadArgument(f"ref {ref!r} is not a ref.", hint="Copy one from a result.")
    return Ref(parts[1], int(parts[2]), parts[3])


def resolve_ref(shelf: Shelf, ref: str) -> tuple[Row, int]:
    """The book that a ref points into, and how many characters in."""
    key, position, anchor = parse_ref(ref)
    former = [row["book_id"] for row in shelf.rows("former_texts_of", key=key)]
    ids = [*(row["id"] for row in shelf.rows("book_by_key", key=key)), *former]
    for book in map(shelf.book, ids):
        if anchor and (found := _find_again(shelf, book, Highlight(position, position, 0, anchor))):
            return book, found.start
        if not anchor and not former and position < book["characters"]:
            return book, position
    if former:
        raise NotFound(
            f"The text has changed since ref {ref!r} was made, and its words were not found again.",
            code="text-changed",
            hint="Search again.",
        )
    raise NotFound(
        f"ref {ref!r} is not in this library; its book may have been removed.", hint="Search again."
    )


def resolve_highlight(shelf: Shelf, book: Row, highlight: Highlight) -> Highlight | None:
    """Where a link's words stand now. None if the text has changed, and they cannot be found."""
    if not highlight.anchor:
        return None if shelf.rows("former_texts_of", book_id=book["id"]) else highlight
    found = _find_again(shelf, book, highlight)
    return found and highlight._replace(start=found.start, stop=found.stop)


def _find_again(shelf: Shelf, book: Row, highlight: Highlight) -> _Words | None:
    start, stop, count, anchor = highlight
    assert anchor
    if start < book["characters"]:
        here = PassageRange.covering(shelf, book["id"], start, stop + _REACH)
        is_same_length = len(fold.words(here.between(start, stop))) == count
        if is_same_length and starts_with(fold.words(here.text[start - here.start :]), anchor):
            return _Words(start, stop)
    size = words_in(anchor)
    if not book["characters"] or not 0 < size <= _LONGEST_ANCHOR_SOUGHT or count > size:
        return None
    whole = PassageRange.covering(shelf, book["id"], 0, book["characters"])
    words = whole.words
    places = [at for at in range(len(words)) if starts_with(words[at : at + size], anchor)]
    # A few words that stand in several places do not tell which one was meant.
    if not places or (len(places) > 1 and size < ANCHOR_WORDS):
        return None
    nearest = min(places, key=lambda at: abs(whole.spans[at][0] - start))
    first = whole.spans[nearest][0]
    return _Words(first, whole.spans[nearest + count - 1][1] if count else first)

"""Follow a ref or a link to its words. It never leads to others, even after the book is edited."""

import json
import re
from typing import NamedTuple

from bookshelf_build.text import fold

from .anchors import ANCHOR_PATTERN, ANCHOR_WORDS, Highlight, starts_with, words_in
from .errors import BadArgument, NotFound
from .passage_range import PassageRange
from .shelf import Row, Shelf

_REF = re.compile(f"([0-9a-f]{{12}})-([0-9]{{1,12}})(?:-({ANCHOR_PATTERN}))?")
_TWO_LETTERS = re.compile(r"\w\w")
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
    place = Highlight(position, position, 0, anchor)
    former = shelf.rows("earlier_texts", key=key)
    ids = [row["id"] for row in shelf.rows("book_by_key", key=key)]
    for book in map(shelf.book, [*ids, *(row["book_id"] for row in former)]):
        if _has_anchor(place):
            found = _find_again(shelf, book, place)
        else:
            found = _moved(book, former, place) if former else _Words(position, position)
        if found and found.start < book["characters"]:
            return book, found.start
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
    if _has_anchor(highlight):
        found = _find_again(shelf, book, highlight)
    elif former := shelf.rows("earlier_texts", book_id=book["id"]):
        found = _moved(book, former, highlight)
        # A program may have counted these offsets in the present text.
        if found and found.start != highlight.start and _is_whole_words(shelf, book, highlight):
            return None
    else:
        return highlight
    return found and highlight._replace(start=found.start, stop=found.stop)


def _has_anchor(highlight: Highlight) -> bool:
    return bool(highlight.anchor and words_in(highlight.anchor))


def _moved(book: Row, former_texts: list[Row], place: Highlight) -> _Words | None:
    """Where offsets into a book's first text lead now, if the lines there are unchanged."""
    for former in former_texts:
        if former["book_id"] == book["id"]:
            for start, stop, distance in json.loads(former["moves"] or "[]"):
                if start <= place.start <= place.stop < stop:
                    return _Words(place.start + distance, place.stop + distance)
    return None


def _is_whole_words(shelf: Shelf, book: Row, place: Highlight) -> bool:
    if place.stop > book["characters"]:
        return False
    here = PassageRange.covering(shelf, book["id"], place.start, place.stop)
    start, stop = place.start - here.start, place.stop - here.start
    marked = here.text[start:stop]
    cuts_a_word = any(_TWO_LETTERS.match(here.text, edge - 1) for edge in (start, stop) if edge)
    return marked == marked.strip() and not cuts_a_word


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

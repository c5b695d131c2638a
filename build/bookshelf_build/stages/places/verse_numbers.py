"""Read the verses of a Bible that prints only `5` before each, under the names of its books."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ...document import Block
from ...language.labels import label_of
from ...language.scripture import scripture_book_in
from .lines import LINE_KINDS, without_notes

TEXT_KINDS = (*LINE_KINDS, "list")

_LONGEST_USUAL_VERSE = 500  # characters
_LONGEST_LABEL = 30
_LOOK_AHEAD = 5  # numbers, as the text has some of its own between those of the verses
_LOW_NUMBER = 5
_MOST_OMITTED = 2  # verses in a row, which a translation may leave out
_TYPED_NUMBER = re.compile(
    r"(?<![\w,:.-])[\[(]?(\d{1,3})(?![,.:]?\d)[\]).]?(?:\s+|(?=[^\W\d]|[“‘\"]))"
    r"|(?<!\w)([⁰¹²³⁴-⁹]{1,3})\s*"
)
_NUMBER_AT_END = re.compile(r"(?<!\S)(\d{1,3})\.?$")


class Verse(NamedTuple):
    place: int
    start: int  # its number is typed from here to `end`
    end: int
    chapter: int
    number: int
    printed: str = ""  # empty if the number is a mark already, or is not printed
    book: str | None = None

    def follows(self, other: "Verse") -> bool:
        if self.chapter == other.chapter:
            return 0 < self.number - other.number <= _MOST_OMITTED + 1
        return (self.chapter, self.number) == (other.chapter + 1, 1)


class _Opening(NamedTuple):
    """The title of a chapter. A book's own title opens its first, or only, chapter."""

    place: int
    book: str | None
    chapter: int


def book_of_title(title: str) -> str | None:
    """The book that a file holds alone, by a title such as `The Bible, Book 40: Matthew`."""
    return scripture_book_in(title.rpartition(":")[2])


def numbers_under_chapters(blocks: list[Block], title: str) -> list[Verse]:
    """Bare numbers are verses only where they fill a chapter of a known book of scripture."""
    openings = list(_openings(blocks, title))
    ends = [*(each.place for each in openings[1:]), len(blocks)]
    verses: list[Verse] = []
    for (start, book, chapter), end in zip(openings, ends, strict=False):
        if not book:
            continue
        depth = blocks[start].sections[-1].depth if blocks[start].sections else 0
        outer = (
            n for n in range(start + 1, end) if any(s.depth < depth for s in blocks[n].sections)
        )
        end = without_notes(blocks, start, next(outer, end))
        found = list(_counting_up(blocks, start + 1, end, chapter))
        size = sum(len(block.text) for block in blocks[start : found[-1].place]) if found else 0
        if len(found) > 1 and size < _LONGEST_USUAL_VERSE * len(found):
            verses += [verse._replace(book=book) for verse in found]
    return verses


def _openings(blocks: list[Block], book_title: str) -> Iterator[_Opening]:
    book, chapter = book_of_title(book_title), 0
    for place, block in enumerate(blocks):
        is_typed = not block.sections
        if is_typed and not (
            book and block.kind == "paragraph" and len(block.text) < _LONGEST_LABEL
        ):
            continue
        for title in [block.text] if is_typed else [each.title for each in block.sections]:
            named = scripture_book_in(title)
            number = _chapter_number(title, named is not None)
            if named and (number or not is_typed):
                book, chapter = named, number or 0
            elif number and (number == chapter + 1 or not (is_typed and title.isdecimal())):
                # A count that starts again belongs to a book whose name is not known.
                book, chapter = book if number > chapter else None, number
            else:
                continue
            yield _Opening(place, book, chapter or 1)


def _chapter_number(title: str, names_book: bool) -> int | None:
    if names_book:
        found, label = _NUMBER_AT_END.search(title), label_of(title)
        return int(found[1]) if found else label.number if label and label.unit == "psalm" else None
    label = label_of(title)
    is_chapter = label and (
        label.unit in ("chapter", "psalm") or (label.rank == "bare" and not label.rest)
    )
    return label.number if label and is_chapter else None


def _counting_up(blocks: list[Block], start: int, end: int, chapter: int) -> Iterator[Verse]:
    """A first verse may have no number, or that of its chapter, which then needs no title."""
    numbers = [each for place in range(start, end) for each in numbers_in(blocks[place], place)]
    last = None
    for index, found in enumerate(numbers):
        # A chapter has begun if the next low numbers are those of its second and third verses.
        nearby = numbers[index + 1 : index + _LOOK_AHEAD]
        following = [each.number for each in nearby if each.number <= _LOW_NUMBER][:2]
        starts_again = following == [2, 3] or (following[:1] == [2] and last is None)
        if starts_again and found.start == 0 and found.number == chapter + (last is not None):
            chapter = found.number
            yield (last := found._replace(chapter=chapter, number=1))
            continue
        verse = found._replace(chapter=chapter)
        if last is None and verse.number == 2:
            opening = verse.place if verse.start else verse.place - 1
            if opening >= start and blocks[opening].kind in TEXT_KINDS:
                yield (last := Verse(opening, 0, 0, chapter, 1))
        is_set_apart = verse.start == 0 or not verse.printed
        if verse.number == (last.number + 1 if last else 1) or (
            last and is_set_apart and verse.follows(last)
        ):
            yield (last := verse)
        elif last and verse.number <= 2 and following[:1] == [verse.number + 1]:
            return  # a chapter has begun whose title was not found


def numbers_in(block: Block, place: int) -> list[Verse]:
    """Those that the markup states, or else those that are typed."""
    if block.kind not in TEXT_KINDS:
        return []
    stated = [
        Verse(place, mark.position, mark.position, 0, int(mark.label))
        for mark in block.marks
        if mark.kind in ("unit", "item") and mark.label.isdecimal()
    ]
    return stated or [
        Verse(place, *found.span(), 0, int(digits), digits)
        for found in _TYPED_NUMBER.finditer(block.text)
        if (digits := found[1] or unicodedata.normalize("NFKC", found[2]))
    ]

"""Cite scripture by book, chapter and verse, and take the verse numbers out of its words.

A Bible prints `5:5` before each verse, or it has a heading for each chapter and prints only `5`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...document import Block, Mark
from ...editing import Edit, apply_edits, with_marks
from ...language.labels import label_of
from ...language.scripture import CHAPTER_AND_VERSE, scripture_book, scripture_book_in
from .lines import without_notes

_LEAST_VERSES = 10
_SHARE_IN_SEQUENCE = 0.8
_LONGEST_USUAL_VERSE = 500  # characters
_MOST_OMITTED = 2  # verses in a row, which a translation may leave out
_LONGEST_TITLE = 150
_LONGEST_LABEL = 30
_TITLE_REACH = 6  # blocks before a book's first verse
_TEXT_KINDS = ("paragraph", "verse", "quote", "list", "code")
_NAMED_VERSE = re.compile(r"((?:[1-4] ?)?[^\W\d_]+(?: [^\W\d_]+){0,2}?)\.? ?(?=\d{1,3}:\d)")
_VERSE_ALONE = re.compile(
    r"(?<![\w,:.-])[\[(]?(\d{1,3})(?![,.:]?\d)[\]).]?(?:\s+|(?=[^\W\d]|[“‘\"]))"
    r"|(?<![\w])([⁰¹²³⁴-⁹]{1,3})\s*"
)
_RAISED_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_NUMBER_AT_END = re.compile(r"(?<!\S)(\d{1,3})\.?$")


class _Verse(NamedTuple):
    place: int
    start: int  # the printed number runs from here to `end`, unless it is a mark already
    end: int
    chapter: int
    number: int
    printed: str = ""
    book: str | None = None

    def follows(self, other: "_Verse") -> bool:
        if self.chapter == other.chapter:
            return 0 < self.number - other.number <= _MOST_OMITTED + 1
        return (self.chapter, self.number) == (other.chapter + 1, 1)


def mark_verses(blocks: list[Block], book_title: str) -> bool:
    """Whether the book is scripture. If so, its blocks now have "unit" and "reference" marks."""
    verses = list(_with_books(_full_numbers(blocks), blocks, book_title))
    if not _are_verses(verses):
        verses = _numbers_under_chapters(blocks, book_title)
    if not _are_verses(verses):
        return False
    marks: dict[int, list[Mark]] = defaultdict(list)
    edits: dict[int, list[Edit]] = defaultdict(list)
    for verse, following in zip(verses, [*verses[1:], None], strict=True):
        place, start, end, chapter, number, printed, book = verse
        if printed:
            marks[place].append(Mark(start, "unit", printed))
            edits[place].append(Edit(start, end))
        marks[place].append(Mark(start, "reference", f"{book or ''} {chapter}:{number}".strip()))
        if (stop := _end_of_verse(verse, following, blocks)) is not None:
            marks[stop].append(Mark(0, "reference", ""))
    for place, added in marks.items():
        blocks[place] = apply_edits(with_marks(blocks[place], added), edits[place])
    return True


def _are_verses(verses: list[_Verse]) -> bool:
    in_sequence = sum(after.follows(before) for before, after in pairwise(verses))
    return in_sequence >= max(_LEAST_VERSES, _SHARE_IN_SEQUENCE * len(verses))


def _end_of_verse(verse: _Verse, following: _Verse | None, blocks: list[Block]) -> int | None:
    """The first block after a verse that is not its text, unless the next verse starts there."""
    limit = following.place if following else len(blocks)
    goes_on = following is not None and following.chapter == verse.chapter
    for place in range(verse.place + 1, limit):
        # Between chapters stand titles and summaries, so only the lines of a poem go on there.
        is_poetry = blocks[place].kind in ("verse", "quote") or blocks[place].text[:1].islower()
        if blocks[place].kind not in _TEXT_KINDS or not (goes_on or is_poetry):
            return place
    return None


def _full_numbers(blocks: list[Block]) -> Iterator[_Verse]:
    """`5:5` at the start of a block, or inside one if it is the next verse."""
    last = None
    for place, block in enumerate(blocks):
        if block.kind not in _TEXT_KINDS:
            continue
        for mark in block.marks:
            if mark.kind == "unit" and (stated := CHAPTER_AND_VERSE.fullmatch(mark.label)):
                at = mark.position
                yield (last := _Verse(place, at, at, int(stated[1]), int(stated[2])))
        text = block.text
        if last is None and ":" not in text[:_LONGEST_LABEL]:
            continue
        named = _NAMED_VERSE.match(text)
        book = scripture_book(named[1]) if named else None
        for found in CHAPTER_AND_VERSE.finditer(text):
            chapter, number = int(found[1]), int(found[2])
            opens = found.start() == (named.end() if named and book else 0)
            start = 0 if opens else found.start()
            verse = _Verse(place, start, found.end(), chapter, number, f"{chapter}:{number}", book)
            if opens or (last and verse.follows(last) and place - last.place < _TITLE_REACH):
                yield (last := verse)


def _with_books(verses: Iterator[_Verse], blocks: list[Block], title: str) -> Iterator[_Verse]:
    """Look for the book's name wherever the count does not go on."""
    last, book = None, None
    for verse in verses:
        if last is None or not verse.follows(last):
            first = max(last.place + 1 if last else 0, verse.place - _TITLE_REACH)
            is_same_book = last is not None and verse.chapter >= last.chapter > 1
            named = _book_named(blocks[first : verse.place])
            book = named or (book if is_same_book else None if last else _book_of_title(title))
        last = verse
        yield verse._replace(book=verse.book or book)


def _book_named(blocks: list[Block]) -> str | None:
    """A heading's word counts for more than a paragraph's, which may give the book another name."""
    headings = [section.title for block in blocks for section in block.sections]
    lines = [block.text for block in reversed(blocks) if len(block.text) < _LONGEST_TITLE]
    return next(filter(None, map(scripture_book_in, [*headings, *lines])), None)


def _book_of_title(title: str) -> str | None:
    return scripture_book_in(title.rpartition(":")[2])


def _numbers_under_chapters(blocks: list[Block], book_title: str) -> list[_Verse]:
    """Bare numbers are verses only under the name of a book of scripture."""
    starts = list(_chapter_starts(blocks, book_title))
    headings = [place for place, block in enumerate(blocks) if block.sections] if starts else []
    verses: list[_Verse] = []
    for (start, book, chapter), following in zip(starts, [*starts[1:], None], strict=False):
        if not book or not chapter:
            continue
        end = without_notes(blocks, start, following[0] if following else len(blocks))
        depth = blocks[start].sections[-1].depth if blocks[start].sections else 0
        outer = (n for n in headings if start < n < end and blocks[n].sections[0].depth < depth)
        end = next(outer, end)
        found = list(_bare_numbers(blocks, start + 1, end, chapter))
        size = sum(len(block.text) for block in blocks[start:end])
        if len(found) > 1 and size < _LONGEST_USUAL_VERSE * len(found):
            verses += [verse._replace(book=book) for verse in found]
    return verses


def _chapter_starts(blocks: list[Block], title: str) -> Iterator[tuple[int, str | None, int]]:
    """The titles of books and chapters. A book's own title starts its first, or only, chapter."""
    book, chapter = _book_of_title(title), 0
    for place, block in enumerate(blocks):
        is_line = (
            book is not None and block.kind == "paragraph" and len(block.text) < _LONGEST_LABEL
        )
        for text in [each.title for each in block.sections] or [block.text][:is_line]:
            named, label = scripture_book_in(text), label_of(text)
            number = _NUMBER_AT_END.search(text) if named else None
            if (
                label
                and label.unit in ("chapter", "psalm", "number")
                and not (named and not number)
            ):
                if label.unit == "number" and (label.rest or not block.sections):
                    continue
                is_unnamed_book = label.number <= chapter
                book = named or (None if is_unnamed_book else book)
                chapter = label.number
                yield place, book, chapter
            elif named and block.sections:
                book, chapter = named, int(number[1]) if number else 0
                yield place, book, chapter or 1
            elif number:
                book, chapter = named, int(number[1])
                yield place, book, chapter


def _bare_numbers(blocks: list[Block], start: int, end: int, chapter: int) -> Iterator[_Verse]:
    """The numbers that count up. A first verse may have none, or the number of its chapter."""
    last = None
    for place, block in enumerate(blocks[start:end], start):
        if block.kind not in _TEXT_KINDS or not block.text:
            continue
        for verse in _numbers_in(block, place, chapter):
            if last is None and verse.number == chapter != 2 and verse.start == 0:
                verse = verse._replace(number=1)
            if last is None and verse.number == 2:
                opening = place if verse.start else place - 1
                if opening >= start and blocks[opening].kind in _TEXT_KINDS:
                    yield (last := _Verse(opening, 0, 0, chapter, 1))
            is_marked = verse.start == 0 or not verse.printed or not verse.printed.isascii()
            expected = last.number + 1 if last else 1
            if verse.number == expected or (last and is_marked and verse.follows(last)):
                yield (last := verse._replace(printed=verse.printed.translate(_RAISED_DIGITS)))
            elif last and is_marked and verse.number == 1 and verse.start == 0:
                return  # a chapter has begun whose heading was not found


def _numbers_in(block: Block, place: int, chapter: int) -> list[_Verse]:
    """Those that the markup states, or else those that are typed."""
    stated = [
        _Verse(place, mark.position, mark.position, chapter, int(mark.label))
        for mark in block.marks
        if mark.kind in ("unit", "item") and mark.label.isdecimal()
    ]
    return stated or [
        _Verse(place, *found.span(), chapter, int(digits.translate(_RAISED_DIGITS)), digits)
        for found in _VERSE_ALONE.finditer(block.text)
        if (digits := found[1] or found[2])
    ]

"""Cite scripture by book, chapter and verse, and take the verse numbers out of its words.

A Bible prints `5:5` before each verse, or it has a heading for each chapter and prints only `5`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ...document import Block, Mark
from ...editing import Edit, apply_edits, with_marks
from ...language.scripture import CHAPTER_AND_VERSE, scripture_book, scripture_book_in
from .verse_numbers import TEXT_KINDS, Verse, book_of_title, numbers_in, numbers_under_chapters

_LEAST_VERSES = 10
_SHARE_IN_SEQUENCE = 0.8
_LONGEST_TITLE = 150  # characters
_LONGEST_NAME_AND_NUMBER = 31
_TITLE_REACH = 6  # blocks before a book's first verse
# An editor's note between verses starts with the words that it explains: "A firmament... By this".
_GLOSS = re.compile(r"[^.\[\]\n]{1,60}(?:\.\.\.|…|\]) [A-Z]")
_COLON_IN_NUMBER = re.compile(r":\d")
_NAMED_VERSE = re.compile(r"((?:[1-4] ?)?[^\W\d_]+(?: [^\W\d_]+){0,2}?)\.? ?(?=\d{1,3}:\d)")


def mark_verses(blocks: list[Block], book_title: str) -> bool:
    """Whether the book is scripture. If so, its blocks now have "unit" and "reference" marks."""
    numbers = _stated_numbers(blocks) or list(_typed_numbers(blocks))
    verses = list(_with_books(numbers, blocks, book_title))
    if not _are_verses(verses):
        verses = numbers_under_chapters(blocks, book_title)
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


def _are_verses(verses: list[Verse]) -> bool:
    in_sequence = sum(after.follows(before) for before, after in pairwise(verses))
    return in_sequence >= max(_LEAST_VERSES, _SHARE_IN_SEQUENCE * len(verses))


def _end_of_verse(verse: Verse, following: Verse | None, blocks: list[Block]) -> int | None:
    """The first block after a verse that is not its text, unless the next verse starts there."""
    limit = following.place if following else len(blocks)
    goes_on = following and following.chapter == verse.chapter and following.follows(verse)
    for place in range(verse.place + 1, limit):
        # Between chapters stand titles and summaries, so only the lines of a poem go on there.
        is_poetry = blocks[place].kind in ("verse", "quote") or blocks[place].text[:1].islower()
        is_text = blocks[place].kind in TEXT_KINDS and not _GLOSS.match(blocks[place].text)
        if not (is_text and (goes_on or is_poetry)):
            return place
    return None


def _stated_numbers(blocks: list[Block]) -> list[Verse]:
    """`5:5` where the markup states it. It may state only `5:1`, and leave the rest to count on."""
    stated = [
        Verse(place, mark.position, mark.position, int(full[1]), int(full[2]))
        for place, block in enumerate(blocks)
        for mark in block.marks
        if mark.kind == "unit" and (full := CHAPTER_AND_VERSE.fullmatch(mark.label))
    ]
    if not stated or any(each.number > 1 for each in stated):
        return stated
    bare = [each for place, block in enumerate(blocks) for each in numbers_in(block, place)]
    verses: list[Verse] = []
    for verse in sorted(stated + bare, key=lambda each: (each.place, each.start)):
        if verse.chapter:
            verses.append(verse)
        elif verses and verse.number == verses[-1].number + 1:
            verses.append(verse._replace(chapter=verses[-1].chapter))
    return verses


def _typed_numbers(blocks: list[Block]) -> Iterator[Verse]:
    """`5:5` at the start of a block, or inside one if it is the next verse."""
    last = None
    for place, block in enumerate(blocks):
        text = block.text
        if ":" not in text or block.kind not in TEXT_KINDS:
            continue
        if last is None and not _COLON_IN_NUMBER.search(text, 0, _LONGEST_NAME_AND_NUMBER):
            continue
        named = _NAMED_VERSE.match(text)
        book = scripture_book(named[1]) if named else None
        for found in CHAPTER_AND_VERSE.finditer(text):
            chapter, number = int(found[1]), int(found[2])
            opens = found.start() == (named.end() if named and book else 0)
            start = 0 if opens else found.start()
            verse = Verse(place, start, found.end(), chapter, number, f"{chapter}:{number}", book)
            if opens or (last and verse.follows(last) and place - last.place < _TITLE_REACH):
                yield (last := verse)


def _with_books(verses: list[Verse], blocks: list[Block], title: str) -> Iterator[Verse]:
    """Look for the book's name wherever the count does not go on."""
    last, book = None, None
    for verse in verses:
        if last is None or not verse.follows(last):
            is_same_book = last is not None and verse.chapter >= last.chapter > 1
            named = _book_named(blocks[last.place + 1 if last else 0 : verse.place])
            book = named or (book if is_same_book else None if last else book_of_title(title))
        last = verse
        yield verse._replace(book=verse.book or book)


def _book_named(blocks: list[Block]) -> str | None:
    """A heading's word counts for more than a paragraph's, which may give the book another name."""
    near, far = blocks[-_TITLE_REACH:], blocks[:-_TITLE_REACH]
    headings = [section.title for block in near for section in block.sections]
    lines = [block.text for block in reversed(near) if len(block.text) < _LONGEST_TITLE]
    # An introduction may stand between a book's title and its first verse.
    outermost = [each.title for block in far for each in block.sections if each.depth == 1][-1:]
    return next(filter(None, map(scripture_book_in, [*headings, *lines, *outermost])), None)

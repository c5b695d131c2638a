"""Find the words that are not the author's, or may not be, and name who wrote them."""

import re
from collections.abc import Iterator
from functools import cache

from ...document import ALT_TEXT, Block, Caution, Metadata, Section
from ...language import words_of_any_language
from ...language.labels import label_of
from ...language.names import family_name, is_among, is_unnamed, looks_like_name
from ...language.titles import matter_of
from .bylines import DASHES, authors_of_pieces, name_in_byline
from .directions import is_only_direction
from .prefaces import is_about_author, writer_of
from .sections import Extent, extents_of

_PUBLISHERS_KINDS = ("blurb", "licence", "colophon", "epigraph")
_COMMENTING_ROLES = ("editor", "translator", "annotator", "commentator")
_LONGEST_EPIGRAPH = 800  # characters
_EPIGRAPH_REACH = 3  # blocks
_COMMENT_REACH = 12
_SHARE_IN_ANTHOLOGY = 1 / 3  # of a book's blocks, that are in pieces by other people
# The source of an epigraph stands on a line of its own, or straight after its last sentence.
_SOURCE = re.compile(
    rf"(?:^|(?<=[.!?”’\"]) ?)[{DASHES}]+ ?([^\n,:{DASHES}]+)[^\n]*\Z", re.MULTILINE
)


def mark_authorship(blocks: list[Block], metadata: Metadata) -> None:
    """Set `Section.author` where the book names one, and add the cautions about authorship."""
    extents = extents_of(blocks)
    editors = [each.name for each in metadata.contributors if each.role in _COMMENTING_ROLES]
    is_edited = bool(editors) and not any(is_among(name, metadata.authors) for name in editors)
    others = set(_marked_as_anothers(blocks, editors))
    doubtful = set(_notes_and_comments(blocks)) if is_edited else set()
    for index, extent in enumerate(extents):
        others.update(_typed_epigraph(blocks, extent.start + 1))
        if extent.section.kind in _PUBLISHERS_KINDS:
            others.update(extent.places)
        elif extent.section.kind in ("introduction", "notes"):
            writer = writer_of(extent, blocks, metadata)
            if writer.who == "another":
                others.update(range(extent.start, writer.end))
                _name_author(blocks, extent, writer.name)
                _end_section(blocks, extent, writer.end)
            elif writer.who == "unknown" and _may_be_editors(extent, blocks, metadata, is_edited):
                doubtful.update(extent.places)
            if is_edited and writer.who != "author":
                doubtful.update(_rest_of_introduction(extents, index))
        elif _is_life_of_author(extent, blocks, metadata) or (is_edited and _is_appended(extent)):
            doubtful.update(extent.places)
    pieces = authors_of_pieces(extents, blocks, metadata)
    for extent, name in pieces.items():
        _name_author(blocks, extent, name)
    doubtful.update(_unsigned_in_anthology(pieces, len(blocks), metadata))
    _add_caution(blocks, others, "not-the-author")
    if not all(map(is_unnamed, metadata.authors)):
        _add_caution(blocks, doubtful - others, "perhaps-not-the-author")


def _add_caution(blocks: list[Block], places: set[int], caution: Caution) -> None:
    for place in places:
        blocks[place].cautions |= {caution}


def _name_author(blocks: list[Block], extent: Extent, name: str | None) -> None:
    block = blocks[extent.start]
    named = (s._replace(author=name) if s == extent.section else s for s in block.sections)
    block.sections = tuple(named)


def _end_section(blocks: list[Block], extent: Extent, end: int) -> None:
    """What follows a signature with no heading of its own, such as a first poem, is not signed."""
    if end < extent.end:
        rest = Section("", extent.section.depth)
        blocks[end].sections = (rest, *blocks[end].sections)


def _marked_as_anothers(blocks: list[Block], editors: list[str]) -> Iterator[int]:
    """Epigraphs and pictures' descriptions by their markup, and notes that their editor signs."""
    for place, block in enumerate(blocks):
        if block.kind == "note":
            ending = block.text.rpartition("—")[2].strip(" .")
            if ending in editors or _signed_note().search(block.text):
                yield place
        elif not block.classes.isdisjoint(("epigraph", ALT_TEXT)) and block.kind != "heading":
            yield place


def _typed_epigraph(blocks: list[Block], start: int) -> range:
    """A short passage under a heading, and any byline, that ends with a source: `—Milton`."""
    start += start < len(blocks) and name_in_byline(blocks[start].text) is not None
    opening = blocks[start : start + _EPIGRAPH_REACH]
    if not opening or not _is_set_off(opening[0]):
        return range(0)
    size = 0
    for end, block in enumerate(opening, start + 1):
        size += len(block.text)
        if size > _LONGEST_EPIGRAPH or block.sections or block.speaker or block.kind == "note":
            break
        source = _SOURCE.search(block.text)
        is_spoken = block.text.endswith(("?", "!", "”"))
        if source and not is_spoken and looks_like_name(source[1].rstrip("."), least_words=1):
            return range(start, end)
    return range(0)


def _is_set_off(block: Block) -> bool:
    """In a novel, a dash opens a line of dialogue."""
    is_marked = block.kind in ("quote", "verse") or block.styles or block.text[:1] in '“"‘'
    return bool(is_marked) and not block.text.startswith(tuple(DASHES))


def _notes_and_comments(blocks: list[Block]) -> Iterator[int]:
    """Footnotes, and paragraphs in square brackets, which is how an editor breaks in."""
    for place, block in enumerate(blocks):
        if block.kind == "note":
            yield place
        elif block.text.startswith("[") and not is_only_direction(block):
            depth = 0
            for end, each in enumerate(blocks[place : place + _COMMENT_REACH], place + 1):
                depth += each.text.count("[") - each.text.count("]")
                if depth <= 0:
                    yield from range(place, end) if each.text.rstrip(".").endswith("]") else ()
                    break


def _may_be_editors(
    extent: Extent, blocks: list[Block], metadata: Metadata, is_edited: bool
) -> bool:
    """For an unsigned introduction or notes. A chapter's own introduction is its author's."""
    if extent.section.kind == "introduction" and any(label_of(s.title) for s in extent.parents):
        return False
    return is_edited or is_about_author(blocks[extent.start : extent.end], metadata)


def _rest_of_introduction(extents: list[Extent], index: int) -> range:
    """The sections between an introduction and chapter 1, which are often its own parts."""
    introduction, end = extents[index], None
    if introduction.section.kind != "introduction" or introduction.parents:
        return range(0)
    for extent in extents[index + 1 :]:
        if not extent.parents and (label := label_of(extent.section.title)):
            is_first = label.number == 1 and label.rank in ("chapter", "part")
            return range(introduction.end, (end or extent.start) if is_first else 0)
        if not extent.parents and matter_of(extent.section.title):
            end = end or extent.start
    return range(0)


def _is_appended(extent: Extent) -> bool:
    """An appendix, a glossary or a commentary."""
    matter = matter_of(extent.section.title)
    return matter is not None and matter.role == "back"


def _is_life_of_author(extent: Extent, blocks: list[Block], metadata: Metadata) -> bool:
    """A memoir or a eulogy, which has the author's name in its title and all through its text."""
    title_words = re.findall(r"\w{2,}", extent.section.title.upper())
    return (
        len(extent.places) < len(blocks) / 2
        and any(family_name(name).upper() in title_words for name in metadata.authors)
        and is_about_author(blocks[extent.start : extent.end], metadata)
    )


def _unsigned_in_anthology(pieces: dict[Extent, str], count: int, metadata: Metadata) -> set[int]:
    """An anthology's editors are often shelved as its authors, and some bylines are missed."""
    foreign = [each for each, name in pieces.items() if not is_among(name, metadata.authors)]
    if sum(len(each.places) for each in foreign) < _SHARE_IN_ANTHOLOGY * count:
        return set()
    return set(range(count)).difference(*(each.places for each in pieces))


@cache
def _signed_note() -> re.Pattern[str]:
    signature = f"(?:{'|'.join(words_of_any_language('note_signatures'))})"
    at_end = rf"(?:[—–(\[]|--|[.!?] -) ?{signature}\.?[)\]]?\.?\Z"
    return re.compile(rf"{at_end}|\A[(\[]?{signature}\.?(?:[:)\]—]|--)", re.IGNORECASE)

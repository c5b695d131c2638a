"""Find the words that are not the author's, and the authors of the pieces in an anthology."""

import re
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ...document import Block, Metadata, Section
from ...language import all_languages, words_of_any_language
from ...language.labels import label_of
from ...language.names import family_name, is_same_person, is_unnamed, looks_like_name
from ...language.titles import matter_of
from ..metadata.people import names_on_line
from .sections import Extent, extents_of

_PUBLISHERS_KINDS = ("blurb", "licence", "colophon", "epigraph")
_BYLINE_CLASSES = frozenset(["author", "byline"])
_LONGEST_NAME_LINE = 60  # characters
_LONGEST_EPIGRAPH = 800
_EPIGRAPH_REACH = 3  # blocks
_LEAST_MENTIONS = 3  # of the author by name, in a preface that somebody else wrote
_LEAST_BYLINES = 3
_DASHES = "—–―-"
_INITIALS = re.compile(r"(?:[^\W\d_]\. ?){1,3}[^\W\d_]\.?")
_STARTS_WITH_INITIAL = re.compile(r"(?:\w+ )?[^\W\d_]\. ?\w")
_DATE_LINE = re.compile(r"[^\n]{0,60}\b(?:1[5-9]|20)\d\d\.?")
_WORD = re.compile(r"[^\W\d_]+")


class _Hand(NamedTuple):
    """Who wrote a preface or notes."""

    is_anothers: bool
    name: str | None
    end: int  # the place after its last block


def mark_authorship(blocks: list[Block], metadata: Metadata) -> None:
    """Set `Section.author` where the book names one, and add the "not-the-author" caution."""
    authors = [name for name in metadata.authors if not is_unnamed(name)]
    extents = extents_of(blocks)
    others = {place for place, block in enumerate(blocks) if _is_anothers(block)}
    for extent in extents:
        section = extent.section
        has_byline = any(
            _byline_in(b.text, True) for b in blocks[extent.start + 1 : extent.start + 2]
        )
        others.update(_typed_epigraph(blocks, extent.start + 1 + has_byline))
        if section.kind in _PUBLISHERS_KINDS:
            others.update(range(extent.start, extent.end))
        elif section.kind in ("introduction", "notes"):
            is_anothers, name, end = _other_hand(extent, blocks, authors, metadata)
            if is_anothers:
                others.update(range(extent.start, end))
                _name_author(blocks, extent, name)
                _end_section(blocks, extent, end)
    for extent, name in _bylines(extents, blocks, authors, metadata):
        _name_author(blocks, extent, name)
    for place in others:
        blocks[place] = replace(blocks[place], cautions=blocks[place].cautions | {"not-the-author"})


def _name_author(blocks: list[Block], extent: Extent, name: str | None) -> None:
    block = blocks[extent.start]
    named = (s._replace(author=name) if s == extent.section else s for s in block.sections)
    blocks[extent.start] = replace(block, sections=tuple(named))


def _end_section(blocks: list[Block], extent: Extent, end: int) -> None:
    """What follows a signature with no heading of its own, such as a first poem, is not signed."""
    if end < extent.end:
        rest = Section("", extent.section.depth)
        blocks[end] = replace(blocks[end], sections=(rest, *blocks[end].sections))


def _is_anothers(block: Block) -> bool:
    """An epigraph or a picture's description by its markup, or a note that its editor signs."""
    if block.kind == "note":
        return bool(_signed_note().search(block.text))
    return block.kind != "heading" and not block.classes.isdisjoint(("epigraph", "alt-text"))


def _typed_epigraph(blocks: list[Block], start: int) -> range:
    """A short passage under a heading that ends with a line such as `—Milton`."""
    size = 0
    for end, block in enumerate(blocks[start : start + _EPIGRAPH_REACH], start + 1):
        size += len(block.text)
        if size > _LONGEST_EPIGRAPH or block.sections or block.speaker:
            break
        *passage, last = block.text.split("\n")
        source = last.lstrip(f"{_DASHES} ").partition(",")[0].rstrip(".")
        is_source = last.startswith(tuple(_DASHES)) and looks_like_name(source, least_words=1)
        first = blocks[start]
        # In a novel, a dash opens a line of dialogue too.
        is_set_off = first.kind in ("quote", "verse") or first.styles or first.text[:1] in '“"‘'
        is_spoken = first.text.startswith(tuple(_DASHES)) or last.endswith(("?", "!"))
        if is_source and is_set_off and not is_spoken and (passage or end > start + 1):
            return range(start, end)
    return range(0)


def _other_hand(
    extent: Extent, blocks: list[Block], authors: list[str], metadata: Metadata
) -> _Hand:
    title = extent.section.title
    title_words = set(_WORD.findall(title.lower()))
    if title_words & set(words_of_any_language("own_signatures")):
        return _Hand(False, None, extent.end)
    role = next(filter(None, map(_roles().get, sorted(title_words))), None)
    own = blocks[extent.start + 1 : extent.end]
    name, end = _byline_in(title) or (_byline_in(own[0].text, True) if own else None), extent.end
    is_about_author = False
    if extent.section.kind == "introduction" and role != "publisher":
        # A chapter may have an introduction too, in which a scholar cites her own work.
        is_about_author = not extent.parents and _is_about(own, authors)
        if signature := _signature(extent, blocks, metadata, is_about_author):
            name, end = name or signature[0], signature[1]
        credits = (each.role for each in metadata.contributors if not extent.parents)
        role = role or next((each for each in credits if each.split()[-1] in title_words), None)
    if name and authors:
        return _Hand(not any(_may_sign_as(author, name) for author in authors), name, end)
    credited = [each.name for each in metadata.contributors if each.role == role]
    name = name or (credited[0] if len(credited) == 1 else None)
    is_edited = name is not None and not authors and bool(metadata.contributors)
    return _Hand(role is not None or is_about_author or is_edited, name, end)


def _is_about(blocks: list[Block], authors: list[str]) -> bool:
    """Whether the text keeps naming the book's one author, other than in a citation."""
    if len(authors) != 1:
        return False
    mention = re.compile(
        rf"\b{re.escape(family_name(authors[0]))}(?:['’]s)? [a-zа-я]{{2}}(?! al\.)"
    )
    prose = (block.text for block in blocks if block.kind == "paragraph")
    return sum(len(mention.findall(text)) for text in prose) >= _LEAST_MENTIONS


def _signature(
    extent: Extent, blocks: list[Block], metadata: Metadata, is_about_author: bool
) -> tuple[str, int] | None:
    """The name that closes a preface, and the place after it and its date.

    The source of a quotation, a place and a title look like names too, so it needs some support.
    """
    known = [*metadata.authors, *(each.name for each in metadata.contributors)]
    for place in range(extent.start + 2, extent.end):
        line, _, below = blocks[place].text.partition("\n")
        if blocks[place - 1].kind not in ("paragraph", "verse") or not (name := _name_in(line)):
            continue
        rest = [b for b in blocks[place + 1 : extent.end] if b.kind not in ("note", "rule")]
        has_date_line = bool(rest) and bool(_DATE_LINE.fullmatch(rest[0].text))
        is_dated = has_date_line or bool(_DATE_LINE.fullmatch(below))
        is_last = not any(b.kind == "paragraph" and len(b.text) > _LONGEST_NAME_LINE for b in rest)
        is_supported = (
            is_dated
            or is_about_author
            or line[0] in _DASHES
            or _STARTS_WITH_INITIAL.match(name)
            or any(is_same_person(name, each) for each in known)
        )
        is_source = (
            blocks[place - 1].kind == "verse" and len(blocks[place - 1].text) > len(line) * 4
        )
        if is_supported and (is_dated or is_last) and not is_source:
            has_more = len(rest) > has_date_line
            return name, place + 1 + has_date_line if has_more else extent.end
    return None


def _name_in(line: str) -> str | None:
    line = line.strip(f"{_DASHES} ")
    if _INITIALS.fullmatch(line) and line.isupper():
        return line
    if len(line) > _LONGEST_NAME_LINE or label_of(line) or matter_of(line):
        return None
    names = names_on_line(line) if line else []
    return " and ".join(names) if names and all(map(looks_like_name, names)) else None


def _may_sign_as(author: str, signature: str) -> bool:
    if _INITIALS.fullmatch(signature):
        initials: list[str] = _WORD.findall(signature)
        return initials[0] == author[0] or initials[-1] == family_name(author)[:1]
    return any(is_same_person(author, name) for name in signature.split(" and "))


def _byline_in(line: str, at_start: bool = False) -> str | None:
    """The name in `By Ann Lee`, or in `Preface by Ann Lee`."""
    found = _byline().search(line) if len(line) < 2 * _LONGEST_NAME_LINE else None
    return _name_in(line[found.end() :]) if found and not (at_start and found.start()) else None


def _bylines(
    extents: list[Extent], blocks: list[Block], authors: list[str], metadata: Metadata
) -> list[tuple[Extent, str]]:
    """Names under the titles of pieces. One title may start with "By", so it takes several."""
    listed = {entry.title.lower() for block in blocks for entry in block.entries[:-1]}
    editors = [each.name for each in metadata.contributors if each.role == "editor"]
    is_edited = all(name in editors for name in authors)
    found = []
    for extent in extents:
        if extent.section.kind != "text" or extent.start + 1 >= len(blocks):
            continue
        below = blocks[extent.start + 1]
        if below.speaker or len(below.text) > _LONGEST_NAME_LINE:
            continue
        name = _byline_in(below.text, at_start=True)
        is_vouched = below.classes & _BYLINE_CLASSES or below.text.lower() in listed
        is_vouched = is_vouched or (is_edited and _is_signed_piece(blocks, extent.start + 1))
        if not name and is_vouched and below.kind == "paragraph" and below.text[-1:].isalpha():
            name = _name_in(below.text)
        found += [(extent, name)] if name else []
    is_varied = len({name for _, name in found}) > 1
    return found if is_varied and (is_edited or len(found) >= _LEAST_BYLINES) else []


def _is_signed_piece(blocks: list[Block], place: int) -> bool:
    """A name in capitals between a title in small letters and the text, where no subtitle is."""
    title, name, *text = blocks[place - 1 : place + 2]
    has_text = bool(text) and len(text[0].text) > _LONGEST_NAME_LINE
    return has_text and name.text.isupper() and not title.text.isupper()


@cache
def _roles() -> dict[str, str]:
    tables = (each.table("other_hands") for each in all_languages())
    return {word: role for table in tables for role in table for word in table[role].split()}


@cache
def _byline() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words_of_any_language('byline_words'))}) ", re.IGNORECASE)


@cache
def _signed_note() -> re.Pattern[str]:
    signature = f"(?:{'|'.join(words_of_any_language('note_signatures'))})"
    at_end = rf"(?:[—–(\[]|--|[.!?] -) ?{signature}\.?[)\]]?\.?\Z"
    return re.compile(rf"{at_end}|\A[(\[]?{signature}\.?[:)\]]", re.IGNORECASE)

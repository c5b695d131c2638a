"""Work out who wrote a preface, an introduction, an afterword or a section of notes."""

import re
from functools import cache
from typing import Literal, NamedTuple

from ...document import Block, Metadata
from ...language import all_languages, words_of_any_language
from ...language.names import family_name, is_same_person, is_unnamed
from .bylines import DASHES, INITIALS, LONGEST_NAME_LINE, name_in_byline, name_in_title, name_on
from .sections import Extent

_LEAST_MENTIONS = 3  # of the author by name, in a text that somebody else wrote
_MOST_BLOCKS_PER_MENTION = 20
_LONGEST_CLOSING = 100  # characters, of "Yours faithfully" and the like, set as lines
_STARTS_WITH_INITIAL = re.compile(r"(?:\w+ )?[^\W\d_]\. ?\w")
_DATE_LINE = re.compile(r"[^\n]{0,60}\b(?:1[5-9]|20)\d\d\.?")
_WORD = re.compile(r"[^\W\d_]+")


class Writer(NamedTuple):
    who: Literal["author", "another", "unknown"]
    name: str | None
    end: int  # the place after the last block that they wrote


def writer_of(extent: Extent, blocks: list[Block], metadata: Metadata) -> Writer:
    """By a byline or a signature, else by the title, else by how the text speaks of the author."""
    section, end = extent.section, extent.end
    title_words = set(_WORD.findall(section.title.lower()))
    if not title_words.isdisjoint(words_of_any_language("own_signatures")):
        return Writer("author", None, end)
    role = _role_in_title(title_words, extent, metadata)
    below = blocks[extent.start + 1 : end]
    name = name_in_title(section.title) or (name_in_byline(below[0].text) if below else None)
    may_be_signed = section.kind == "introduction" and role != "publisher"
    if may_be_signed and (signature := _signature(extent, blocks, metadata)):
        name, end = name or signature[0], signature[1]
    if name:
        return _signed_by(name, end, metadata)
    if role:
        credited = [each.name for each in metadata.contributors if each.role == role]
        return Writer("another", credited[0] if len(credited) == 1 else None, end)
    # A chapter may have an introduction too, in which a scholar cites her own work.
    if section.kind == "introduction" and not extent.parents and is_about_author(below, metadata):
        return Writer("another", None, end)
    return Writer("unknown", None, end)


def is_about_author(blocks: list[Block], metadata: Metadata, least: int = _LEAST_MENTIONS) -> bool:
    """Whether the text keeps naming the book's one author, other than in a citation."""
    if len(metadata.authors) != 1 or is_unnamed(metadata.authors[0]):
        return False
    name = re.escape(family_name(metadata.authors[0]))
    mention = re.compile(rf"\b{name}(?:['’]s | (?=[a-zа-я]{{2}})(?!et al\.))")
    prose = (block.text for block in blocks if block.kind == "paragraph")
    mentions = sum(len(mention.findall(text)) for text in prose)
    return mentions >= least and mentions * _MOST_BLOCKS_PER_MENTION >= len(blocks)


def _role_in_title(title_words: set[str], extent: Extent, metadata: Metadata) -> str | None:
    """As in `Translator's Preface`, or `Introduction` where the book credits its author."""
    named = [_roles()[word] for word in sorted(title_words) if word in _roles()]
    if extent.section.kind == "introduction" and not extent.parents:
        named += [c.role for c in metadata.contributors if c.role.split()[-1] in title_words]
    return named[0] if named else None


def _signed_by(name: str, end: int, metadata: Metadata) -> Writer:
    authors = [author for author in metadata.authors if not is_unnamed(author)]
    if not INITIALS.fullmatch(name):
        is_own = any(is_same_person(a, each) for a in authors for each in name.split(" and "))
    else:
        # An author may sign with a part of the name, but a contributor's very initials count more.
        letters = _WORD.findall(name)
        for each in metadata.contributors:
            if _initials(each.name) == letters and each.name not in authors:
                return Writer("another", each.name, end)
        is_own = any(letters[0] == a[0] or letters[-1] == family_name(a)[:1] for a in authors)
    is_anothers = not is_own and bool(authors or metadata.contributors)
    return Writer("another" if is_anothers else "author", name, end)


def _initials(name: str) -> list[str]:
    return [word[0] for word in _WORD.findall(name) if word[0].isupper()]


def _signature(extent: Extent, blocks: list[Block], metadata: Metadata) -> tuple[str, int] | None:
    """The name that closes a preface, and the place after it and its date.

    The source of a quotation, a place and a title look like names too, so it needs some support.
    """
    known = [*metadata.authors, *(each.name for each in metadata.contributors)]
    for place in range(extent.start + 2, extent.end):
        line, _, below = blocks[place].text.partition("\n")
        above = blocks[place - 1]
        is_closing = above.kind == "verse" and len(above.text) <= _LONGEST_CLOSING
        if not (above.kind == "paragraph" or is_closing) or not (name := name_on(line)):
            continue
        rest = [b for b in blocks[place + 1 : extent.end] if b.kind not in ("note", "rule")]
        has_date_line = bool(rest) and bool(_DATE_LINE.fullmatch(rest[0].text))
        is_dated = has_date_line or bool(_DATE_LINE.fullmatch(below))
        is_last = not any(b.kind == "paragraph" and len(b.text) > LONGEST_NAME_LINE for b in rest)
        is_supported = is_last and (
            line[0] in DASHES
            or _STARTS_WITH_INITIAL.match(name)
            or any(is_same_person(name, each) for each in known)
            or is_about_author(blocks[extent.start : place], metadata, least=1)
        )
        if is_dated or is_supported:
            has_more = len(rest) > has_date_line
            return name, place + 1 + has_date_line if has_more else extent.end
    return None


@cache
def _roles() -> dict[str, str]:
    tables = (each.table("other_hands") for each in all_languages())
    return {word: role for table in tables for role in table for word in table[role].split()}

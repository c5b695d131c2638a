"""Give each heading inside a chapter its section, and each section its kind."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from ...book import Chapter
from ...document import Block, Section, SectionKind
from ...language.labels import Label, joined_title, label_of
from ...language.titles import is_titled, matter_of, reads_as_prose
from ...text.fold import words
from ...text.markdown_writer import DEEPEST_HEADING
from ..chapters.boundaries import title_of

# The semantic types of EPUB and ARIA, and the class names that publishers use for the same.
_KIND_OF_CLASS: dict[str, SectionKind] = {
    "titlepage": "title-page", "halftitlepage": "title-page", "toc": "contents", "loi": "contents",
    "index": "index", "bibliography": "bibliography", "colophon": "colophon",
    "imprint": "licence", "copyright-page": "licence", "endnotes": "notes", "rearnotes": "notes",
    "introduction": "introduction", "preface": "introduction", "foreword": "introduction",
    "afterword": "introduction", "epigraph": "epigraph", "seriespage": "blurb",
}  # fmt: skip
# These hold no other section.
_CLOSED_KINDS = ("title-page", "contents", "epigraph", "licence", "colophon")
# A chapter may have a subheading such as "Index" or "License" that is about its own subject.
_KINDS_INSIDE_BODY = ("introduction", "notes", "bibliography", "contents")
_LONGEST_TITLE_PAGE = 600  # characters


class Extent(NamedTuple):
    """A section, the places of its blocks, and the sections that it is inside."""

    section: Section
    start: int
    end: int
    parents: tuple[Section, ...]

    @property
    def places(self) -> range:
        return range(self.start, self.end)


def extents_of(blocks: list[Block]) -> list[Extent]:
    """All the sections of a book, in order."""
    found: list[Extent] = []
    path: list[int] = []
    for place, block in enumerate(blocks):
        for section in block.sections:
            while path and found[path[-1]].section.depth >= section.depth:
                ended = path.pop()
                found[ended] = found[ended]._replace(end=place)
            parents = tuple(found[each].section for each in path)
            path.append(len(found))
            found.append(Extent(section, place, len(blocks), parents))
    return found


def mark_sections(chapter: Chapter) -> None:
    """The chapter's own section, and its parts', are there already, without their kinds."""
    blocks = chapter.blocks
    own = max((place for place, block in enumerate(blocks) if block.sections), default=-1)
    base, title = 0, ""
    if own >= 0:
        *parts, section = blocks[own].sections
        base, title = section.depth, section.title
        kind = "notes" if chapter.kind == "notes" else _kind(title, blocks[own], chapter)
        if chapter.kind == "body" and kind != "introduction":
            kind = "text"
        blocks[own].sections = (*parts, *_act_and_scene_apart(section._replace(kind=kind)))
    elif chapter.kind == "front" and blocks[0].kind != "heading":
        opening = Section("", 1, _kind("", blocks[0], chapter, _is_brief(blocks, 0)))
        blocks[0].sections = (opening,)
    for place, section in _subsections(chapter, own + 1, base, title):
        blocks[place].sections = (section,)


def scene_in(label: Label) -> int | None:
    """The number of the scene in `Scene 2`, or in `Act I. Scene 2`."""
    inner = label_of(label.rest) if label.unit == "act" else label
    return inner.number if inner and inner.unit == "scene" else None


def _act_and_scene_apart(section: Section) -> Iterator[Section]:
    """`ACT I. SCENE I.` starts an act and a scene, and the next scene is not inside that one."""
    label = label_of(section.title)
    if label and label.unit == "act" and scene_in(label):
        act, scene, _ = section.title.rpartition(label.rest)
        yield section._replace(title=act.rstrip(" ,:—–-"))
        yield Section(scene, section.depth + 1)
    else:
        yield section


def _subsections(
    chapter: Chapter, start: int, base: int, chapter_title: str
) -> Iterator[tuple[int, Section]]:
    blocks = chapter.blocks
    path: list[tuple[int, SectionKind]] = []  # the level and kind of each open section
    named = start if _continues_title(blocks, start, chapter_title) else None
    for place, block in enumerate(blocks[start:], start):
        if block.kind == "heading" and place != named:
            title = title_of(block)
            if _has_name_below(place, blocks):
                title, named = joined_title(title, title_of(blocks[place + 1])), place + 1
            is_first = place == 0 or (bool(path) and path[-1][1] == "title-page")
            kind = _kind(title, block, chapter, is_first and _is_brief(blocks, place))
            if chapter.kind == "body" and kind not in _KINDS_INSIDE_BODY:
                kind = "text"
            while path and (path[-1][0] >= block.level or path[-1][1] in _CLOSED_KINDS):
                path.pop()
            if any(kind == outer for _, outer in path):  # a class name reaches all that it holds
                kind = "text"
            path.append((block.level, kind))
            yield place, Section(title, base + len(path), kind)
        elif chapter.kind != "body" and block.role and block.entries and block.kind != "heading":
            title = block.entries[-1].title
            path = [(DEEPEST_HEADING, _kind(title, block, chapter))]
            yield place, Section(title, base + 1, path[0][1])
        elif path and path[-1][1] in ("contents", "title-page") and reads_as_prose(block.text):
            path[-1] = DEEPEST_HEADING, "text"
            yield place, Section("", base + len(path))
        elif block.kind == "verse" and place > 1 and _is_argument(blocks[place - 2 : place]):
            yield place, Section("", base + max(1, len(path)))


def _is_argument(blocks: list[Block]) -> bool:
    """A summary in prose, with its title. The poem that follows is not under that title."""
    title, summary = blocks
    is_summary = title.kind == "heading" and summary.kind == "paragraph"
    return is_summary and is_titled(title.text, "argument")


def _continues_title(blocks: list[Block], place: int, chapter_title: str) -> bool:
    """Whether a block is the second line of the chapter's title."""
    own = words(title_of(blocks[place])) if place < len(blocks) else []
    # Stanza I may stand straight under "Canto I".
    is_first_unit = own in (["i"], ["1"]) and words(blocks[place - 1].text)[-1:] == own
    return bool(own) and words(chapter_title)[-len(own) :] == own and not is_first_unit


def _has_name_below(place: int, blocks: list[Block]) -> bool:
    if place + 1 == len(blocks) or blocks[place + 1].kind != "heading":
        return False
    label = label_of(title_of(blocks[place]))
    return label is not None and not label.rest and not label_of(title_of(blocks[place + 1]))


def _kind(title: str, block: Block, chapter: Chapter, opens_book: bool = False) -> SectionKind:
    if chapter.kind != "body" and (stated := block.classes & _KIND_OF_CLASS.keys()):
        return _KIND_OF_CLASS[min(stated)]
    if matter := matter_of(title):
        return matter.kind
    if block.role == "contents":
        return "contents"
    return "title-page" if opens_book and chapter.kind == "front" else "text"


def _is_brief(blocks: list[Block], start: int) -> bool:
    """Whether only a few short lines lie between a block and the next heading."""
    lines = takewhile(lambda block: block.kind != "heading", islice(blocks, start + 1, None))
    sizes = [len(block.text) for block in (blocks[start], *lines) if block.kind != "figure"]
    return sum(sizes) < _LONGEST_TITLE_PAGE

"""Decide which boundaries are chapters, which are the parts above them, and which are sections."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from .boundaries import WORD, Boundary, Text
from .echoes import without_echoes, without_side_counts
from .nesting import LONGEST_PART_PAGE, main_series, nest
from .split_titles import with_whole_titles

SMALLEST_NUMBERED_CHAPTER = 300 * WORD

_LONG_CHAPTER = 15_000 * WORD
_LONGEST_CHAPTER = 30_000 * WORD
_DEEPEST = 20
# Shares of the book. A heading over more than these is the book's own title.
_LARGEST_CHAPTER = 0.7
_LARGEST_UNLABELLED_PART = 0.8
_LARGEST_LABELLED_PART = 0.97


@dataclass(eq=False)
class Division:
    """A chapter to be. It starts before its heading if its part's title page comes first."""

    start: int
    heading: Boundary
    parts: tuple[Boundary, ...] = ()


@dataclass
class _Node:
    heading: Boundary
    end: int
    children: list["_Node"] = field(default_factory=list)

    def descendants(self) -> Iterator[Boundary]:
        for child in self.children:
            yield child.heading
            yield from child.descendants()


def outline(boundaries: list[Boundary], text: Text, level: int | None = None) -> list[Division]:
    """`level` says how deep the chapters lie, from 1. Without it, labels and sizes decide."""
    boundaries = without_side_counts(without_echoes(boundaries, text), text)
    boundaries = with_whole_titles(boundaries, text)
    main = main_series(boundaries, text)
    nest(boundaries, main, text)
    outliner = _Outliner(text, main, level)
    return list(outliner.divide(outliner.tree(boundaries), ()))


def _parts_of_one_count(nodes: list[_Node]) -> Iterator[Boundary]:
    """Headings whose children are numbered on from a neighbour's, as only chapters in parts are."""
    for before, after in pairwise(node for node in nodes if node.children):
        last = [child.heading for child in before.children if child.heading.rank == "bare"][-1:]
        first = [child.heading for child in after.children if child.heading.rank == "bare"][:1]
        if last and first and first[0].follows(last[0]):
            yield from (before.heading, after.heading)


@dataclass
class _Outliner:
    text: Text
    main: str | None
    level: int | None

    def tree(self, boundaries: list[Boundary]) -> list[_Node]:
        roots: list[_Node] = []
        path: list[_Node] = []
        for heading in boundaries:
            while path and not self._can_hold(path, heading):
                path.pop().end = heading.start
            node = _Node(heading, self.text.end)
            (path[-1].children if path else roots).append(node)
            path.append(node)
        return roots

    def divide(self, nodes: list[_Node], parts: tuple[Boundary, ...]) -> Iterator[Division]:
        likely_parts = set() if self.main else {*_parts_of_one_count(nodes), *self._alike(nodes)}
        for node in nodes:
            heading = node.heading
            if self.level:
                is_divided = self._lies_above(node, self.level - len(parts))
            else:
                is_likely_part = heading in likely_parts and self._may_be_part(node)
                is_divided = is_likely_part or self._holds_chapters(node)
            if not is_divided:
                yield Division(heading.start, heading, parts)
                continue
            is_part = self._is_part(node)
            inner = list(self.divide(node.children, (*parts, heading) if is_part else parts))
            if is_part and self.text.size(heading.start, inner[0].start) < LONGEST_PART_PAGE:
                inner[0].start = heading.start
            else:
                yield Division(heading.start, heading, parts)
            yield from inner

    def _is_chapter(self, heading: Boundary) -> bool:
        return self.main is not None and heading.series == self.main

    def _can_hold(self, path: list[_Node], heading: Boundary) -> bool:
        parent = path[-1].heading
        if self._is_chapter(heading) and any(self._is_chapter(node.heading) for node in path):
            return False
        return parent.depth < heading.depth and parent.role != "contents" and len(path) < _DEEPEST

    def _size(self, node: _Node) -> int:
        return self.text.size(node.heading.start, node.end)

    def _share(self, node: _Node) -> float:
        return self._size(node) / max(1, self.text.total)

    def _lies_above(self, node: _Node, level: int) -> bool:
        """Whether a node is above the given level. The book's own title is above them all."""
        if not node.children or node.heading.role in ("front", "back", "notes"):
            return bool(node.children) and self._share(node) > _LARGEST_UNLABELLED_PART
        return level > 1 or not self._is_part(node)

    def _alike(self, nodes: list[_Node]) -> list[Boundary]:
        """Titles that all stand over long numbered sections are parts. Stories would differ."""
        large = [node for node in nodes if self._size(node) > LONGEST_PART_PAGE]
        large = [node for node in large if node.heading.role in (None, "body")]
        if all(len(node.children) > 2 and node.children[0].heading.is_numeral for node in large):
            return [node.heading for node in large if not node.heading.label]
        return []

    def _may_be_part(self, node: _Node) -> bool:
        """Numbered paragraphs and examples also run on through a book."""
        return (
            node.heading.series != "1"
            and node.heading.role != "front"
            and median(map(self._size, node.children)) > 2 * SMALLEST_NUMBERED_CHAPTER
        )

    def _is_part(self, node: _Node) -> bool:
        """The book's own title, or a preface, may stand over chapters without being their part."""
        if "part" in (node.heading.rank, node.heading.role):
            return self._share(node) < _LARGEST_LABELLED_PART
        is_plain = node.heading.role in (None, "body", "chapter")
        return is_plain and self._share(node) < _LARGEST_UNLABELLED_PART

    def _holds_chapters(self, node: _Node) -> bool:
        heading = node.heading
        if not node.children or self._is_chapter(heading) or heading.role == "notes":
            return False
        if any(map(self._is_chapter, node.descendants())):
            return heading.role != "back" or self._size(node) > self.text.total / 2
        is_apparatus = (child.heading.is_titled("argument", "notes") for child in node.children)
        if "chapter" in (heading.role, heading.rank) or all(is_apparatus):
            return False
        is_stated = any(each.role == "chapter" for each in node.descendants())
        return is_stated or self._is_sized_like_part(node)

    def _is_sized_like_part(self, node: _Node) -> bool:
        """With no word on what a chapter is, the sizes of a heading and its children must tell."""
        heading, size = node.heading, self._size(node)
        children = [child.heading for child in node.children]
        if self.text.size(heading.start, children[0].start) > size / 2:
            return False
        is_later_chapter = heading.rank == "bare" and heading.number != 1
        if self._share(node) > _LARGEST_CHAPTER and not is_later_chapter:
            return not self._are_stanzas(node.children) or size > _LONGEST_CHAPTER
        if heading.role == "back":
            return all(child.role in ("back", "notes") for child in children)
        if heading.role == "front" or self._are_stanzas(node.children):
            return False
        if "part" in (heading.rank, heading.role):
            return True
        if len(children) < 2 or heading.label:
            return False
        has_parts = sum(child.rank in ("part", "chapter") for child in children) > 1
        is_long = size > (_LONG_CHAPTER if size > self.text.total / 2 else _LONGEST_CHAPTER)
        return has_parts or (is_long and not children[-1].is_numeral)

    def _are_stanzas(self, nodes: list[_Node]) -> bool:
        """Short sections with only a number are not chapters."""
        are_nameless = sum(node.heading.is_numeral for node in nodes) > len(nodes) / 2
        return are_nameless and median(map(self._size, nodes)) < SMALLEST_NUMBERED_CHAPTER

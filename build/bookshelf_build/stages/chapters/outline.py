"""Decide which marks are chapters, which are the parts above them, and which are subsections."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from .marks import WORD, Mark, Text
from .nesting import LONGEST_PART_PAGE, main_series, nest
from .sifting import with_whole_titles, without_echoes, without_side_counts

_LONG_CHAPTER = 15_000 * WORD
_LONGEST_CHAPTER = 30_000 * WORD
SMALLEST_NUMBERED_CHAPTER = 300 * WORD
_DEEPEST = 20


@dataclass(eq=False)
class Division:
    """A chapter to be. It starts before its own mark if its part's title page comes first."""

    start: int
    mark: Mark
    parts: tuple[str, ...] = ()


@dataclass
class _Node:
    mark: Mark
    end: int
    children: list["_Node"] = field(default_factory=list)

    def descendants(self) -> Iterator[Mark]:
        for child in self.children:
            yield child.mark
            yield from child.descendants()


def outline(marks: list[Mark], text: Text) -> list[Division]:
    marks = with_whole_titles(without_side_counts(without_echoes(marks, text), text), text)
    main = main_series(marks, text)
    nest(marks, main, text)
    outliner = _Outliner(text, main)
    return list(outliner.divide(outliner.tree(marks), ()))


def _running_numbers(nodes: list[_Node]) -> Iterator[Mark]:
    """Marks whose children are numbered on from a neighbour's, as only chapters in parts are."""
    for before, after in pairwise(node for node in nodes if node.children):
        last = [child.mark for child in before.children if child.mark.rank == "bare"][-1:]
        first = [child.mark for child in after.children if child.mark.rank == "bare"][:1]
        if last and first and first[0].follows(last[0]):
            yield from (before.mark, after.mark)


@dataclass
class _Outliner:
    text: Text
    main: str | None

    def tree(self, marks: list[Mark]) -> list[_Node]:
        roots: list[_Node] = []
        path: list[_Node] = []
        for mark in marks:
            while path and not self._can_hold(path, mark):
                path.pop().end = mark.start
            node = _Node(mark, self.text.end)
            (path[-1].children if path else roots).append(node)
            path.append(node)
        return roots

    def divide(self, nodes: list[_Node], parts: tuple[str, ...]) -> Iterator[Division]:
        running = set(() if self.main else (*_running_numbers(nodes), *self._alike_parts(nodes)))
        for node in nodes:
            mark = node.mark
            if not (self._holds_chapters(node) or (mark in running and self._may_be_part(node))):
                yield Division(mark.start, mark, parts)
                continue
            is_part = self._is_part(node)
            inner = list(self.divide(node.children, (*parts, mark.title) if is_part else parts))
            if is_part and self.text.size(mark.start, inner[0].start) < LONGEST_PART_PAGE:
                inner[0].start = mark.start
            else:
                yield Division(mark.start, mark, parts)
            yield from inner

    def _is_chapter(self, mark: Mark) -> bool:
        return self.main is not None and mark.series == self.main

    def _can_hold(self, path: list[_Node], mark: Mark) -> bool:
        parent = path[-1].mark
        if self._is_chapter(mark) and any(self._is_chapter(node.mark) for node in path):
            return False
        return parent.depth < mark.depth and parent.role != "contents" and len(path) < _DEEPEST

    def _size(self, node: _Node) -> int:
        return self.text.size(node.mark.start, node.end)

    def _alike_parts(self, nodes: list[_Node]) -> list[Mark]:
        """Titles that all stand over long numbered sections are parts. Stories would differ."""
        large = [node for node in nodes if self._size(node) > LONGEST_PART_PAGE]
        large = [node for node in large if node.mark.role in (None, "body")]
        if all(len(node.children) > 2 and node.children[0].mark.is_numeral for node in large):
            return [node.mark for node in large if not node.mark.label]
        return []

    def _may_be_part(self, node: _Node) -> bool:
        """Numbered paragraphs and examples also run on through a book."""
        sizes = map(self._size, node.children)
        return (
            node.mark.series != "1"
            and node.mark.role != "front"
            and median(sizes) > 2 * SMALLEST_NUMBERED_CHAPTER
        )

    def _is_part(self, node: _Node) -> bool:
        """The book's own title, or a preface, may stand over chapters without being their part."""
        share = self._size(node) / max(1, self.text.total)
        if "part" in (node.mark.rank, node.mark.role):
            return share < 0.97
        return node.mark.role in (None, "body") and share < 0.8

    def _holds_chapters(self, node: _Node) -> bool:
        mark = node.mark
        if not node.children or self._is_chapter(mark) or mark.role == "notes":
            return False
        if any(map(self._is_chapter, node.descendants())):
            return mark.role != "back" or self._size(node) > self.text.total / 2
        if "chapter" in (mark.role, mark.rank):
            return False
        return any(each.role == "chapter" for each in node.descendants()) or self._is_shaped_so(
            node
        )

    def _is_shaped_so(self, node: _Node) -> bool:
        """With no word on what a chapter is, the sizes of a mark and its children must tell."""
        mark, children, size = node.mark, node.children, self._size(node)
        share = size / max(1, self.text.total)
        if self.text.size(mark.start, children[0].mark.start) > size / 2:
            return False
        if share > 0.7 and not (mark.rank == "bare" and mark.number != 1):
            return not self._are_stanzas(children) or size > _LONGEST_CHAPTER
        if mark.role == "back":
            return all(child.mark.role in ("back", "notes") for child in children)
        if mark.role == "front" or self._are_stanzas(children):
            return False
        if "part" in (mark.rank, mark.role):
            return True
        if len(children) < 2 or mark.label:
            return False
        has_parts = sum(child.mark.rank in ("part", "chapter") for child in children) > 1
        is_long = size > (_LONG_CHAPTER if share > 0.5 else _LONGEST_CHAPTER)
        return has_parts or (is_long and not children[-1].mark.is_numeral)

    def _are_stanzas(self, nodes: list[_Node]) -> bool:
        """Short sections with only a number are not chapters."""
        nameless = sum(node.mark.is_numeral for node in nodes) > len(nodes) / 2
        return nameless and median(map(self._size, nodes)) < SMALLEST_NUMBERED_CHAPTER

"""Decide which marks are chapters, which are the parts above them, and which are subsections."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from .marks import WORD, Mark, Text
from .sifting import main_series, nest_parts, with_whole_titles, without_echoes

_LONGEST_PART_PAGE = 1000 * WORD
_LONGEST_CHAPTER = 30_000 * WORD
_SMALLEST_NUMBERED_CHAPTER = 300 * WORD


@dataclass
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

    def descendants(self) -> Iterator["_Node"]:
        for child in self.children:
            yield child
            yield from child.descendants()


def outline(marks: list[Mark], text: Text) -> list[Division]:
    marks = with_whole_titles(without_echoes(marks, text), text)
    main = main_series(marks, text)
    nest_parts(marks, main, text)
    return list(_Outliner(text, main).divide(_tree(marks, main, text), ()))


def _in_series(mark: Mark, series: str | None) -> bool:
    return mark.label is not None and mark.label.series == series


def _tree(marks: list[Mark], main: str | None, text: Text) -> list[_Node]:
    roots: list[_Node] = []
    path: list[_Node] = []
    _lift_closing_matter(marks)
    for mark in marks:
        while path and not _can_hold(path, mark, main):
            path.pop().end = mark.start
        node = _Node(mark, text.end)
        (path[-1].children if path else roots).append(node)
        path.append(node)
    return roots


def _can_hold(path: list[_Node], mark: Mark, main: str | None) -> bool:
    parent = path[-1].mark
    if _in_series(mark, main) and any(_in_series(node.mark, main) for node in path):
        return False
    if parent.role == "contents" or len(path) > 20:
        return False
    return parent.depth < mark.depth


def _lift_closing_matter(marks: list[Mark]) -> None:
    """The only `Appendix` of a book is no subsection of its last chapter, however small its type."""
    last = next((mark for mark in reversed(marks) if mark.rank in ("chapter", "piece")), None)
    if last is None:
        return
    earlier = {mark.role for mark in marks if mark.start < last.start and mark.depth > last.depth}
    for mark in marks:
        if mark.start > last.start and mark.role in {"back", "notes"} - earlier:
            mark.depth = min(mark.depth, last.depth)


class _Outliner:
    def __init__(self, text: Text, main: str | None) -> None:
        self.text = text
        self.main = main

    def divide(self, nodes: list[_Node], parts: tuple[str, ...]) -> Iterator[Division]:
        for node in nodes:
            mark = node.mark
            if not self._is_container(node):
                yield Division(mark.start, mark, parts)
                continue
            named = self._is_part(node)
            inner = list(self.divide(node.children, (*parts, mark.title) if named else parts))
            if named and self.text.size(mark.start, inner[0].start) < _LONGEST_PART_PAGE:
                inner[0].start = mark.start
            else:
                yield Division(mark.start, mark, parts)
            yield from inner

    def _size(self, node: _Node) -> int:
        return self.text.size(node.mark.start, node.end)

    def _is_part(self, node: _Node) -> bool:
        """The book's own title, or a preface, may stand over chapters without being their part."""
        mark = node.mark
        if mark.rank == "part" or mark.role == "part":
            return True
        return mark.role in (None, "body") and self._size(node) < 0.8 * self.text.total

    def _is_container(self, node: _Node) -> bool:
        mark, children = node.mark, node.children
        if not children or _in_series(mark, self.main) or mark.role == "notes":
            return False
        size = self._size(node)
        if any(_in_series(each.mark, self.main) for each in node.descendants()):
            return mark.role != "back" or size > self.text.total / 2
        if mark.role == "chapter" or mark.rank == "chapter":
            return False
        if any(each.mark.role == "chapter" for each in node.descendants()):
            return True
        if self.text.size(mark.start, children[0].mark.start) > size / 2:
            return False
        if size > 0.7 * self.text.total and (len(children) > 1 or children[0].children):
            return not self._are_stanzas(children) or size > _LONGEST_CHAPTER
        if mark.role in ("front", "back") or self._are_stanzas(children):
            return False
        if mark.rank == "part" or mark.role == "part":
            return len(children) > 1 or self._size(children[0]) > size / 2
        has_parts = sum(child.mark.rank in ("part", "chapter") for child in children) > 1
        return mark.label is None and (has_parts or size > _LONGEST_CHAPTER) and len(children) > 1

    def _are_stanzas(self, nodes: list[_Node]) -> bool:
        """Short sections with only a number are not chapters."""
        labels = [node.mark.label for node in nodes]
        nameless = sum(
            each is not None and each.rank in ("bare", "section") and not each.rest
            for each in labels
        )
        small = median(map(self._size, nodes)) < _SMALLEST_NUMBERED_CHAPTER
        return nameless > len(nodes) / 2 and small

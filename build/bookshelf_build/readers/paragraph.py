"""Gather the text of one paragraph, with the offsets of its styles and marks."""

import re

from ..document import Block, Mark, MarkKind, Style, StyleKind
from ..language.scripts import HAN_AND_KANA_TEXT

_HAN = HAN_AND_KANA_TEXT.pattern
_WRAP_IN_HAN_TEXT = re.compile(rf"\n(?<={_HAN}\n)\s*(?={_HAN})")


class ParagraphBuilder:
    """Collapses white space as a browser does. A style stays open from one paragraph to the next.

    Callers append the source's text to `pieces`, which is the hot path of a build.
    """

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.is_started = False  # whether it holds anything but `pieces`
        self._parts: list[str] = []
        self._length = 0
        self._gap = ""  # what will part the text so far from the next word
        self._line_breaks = 0  # since the last word
        self._line_start = 0
        self._line_starts: dict[Mark, int] = {}  # of the units that follow words of their line
        self._marks: list[Mark] = []
        self._open_styles: set[StyleKind] = set()
        # Each place where a style opens or closes: first among `pieces`, and then in the text.
        self._toggled_pieces: list[tuple[int, StyleKind | None]] = []
        self._toggles: list[tuple[int, StyleKind]] = []

    def last_character(self) -> str:
        """The character that the next one will follow. It is empty at the paragraph's start."""
        self._collapse_pieces()
        return (self._gap or self._parts[-1][-1]) if self._parts else ""

    def has_text(self) -> bool:
        return bool(self.last_character())

    def break_line(self, is_explicit: bool = True) -> int:
        """End the line, and say how many explicit breaks there have been since the last word."""
        self._collapse_pieces()
        self._gap = "\n"
        self._line_breaks += is_explicit
        return self._line_breaks

    def has_style(self, kind: StyleKind) -> bool:
        return kind in self._open_styles

    def toggle_style(self, kind: StyleKind) -> None:
        """Open a style, or close it if it is open."""
        self._open_styles ^= {kind}
        self._toggled_pieces.append((len(self.pieces), kind))
        self.is_started = True

    def mark(self, kind: MarkKind, label: str) -> None:
        self._collapse_pieces()
        self._marks.append(Mark(self._length, kind, label))
        self.is_started = True

    def mark_unit(self, label: str) -> None:
        """Mark a numbered verse or line. A number that ends a line is moved to its start."""
        before = self.last_character()
        self.mark("unit", label)
        if before not in ("", "\n"):
            self._line_starts[self._marks[-1]] = self._line_start
            self.pieces.append(" ")

    def drop_space(self) -> None:
        """Join the next text to the last word."""
        self._collapse_pieces()
        self._gap = self._gap.strip(" ")

    def take(self) -> Block | None:
        """The paragraph, if it holds anything. The builder then starts another."""
        if not self.is_started:
            text = collapsed("".join(self.pieces))
            self.pieces.clear()
            return Block(text) if text else None
        self._collapse_pieces()
        text = "".join(self._parts)
        block = Block(text, "verse" if "\n" in text else "paragraph")
        if self._toggles:
            block.styles = _styles(self._toggles, text)
        if self._marks:
            marks = (self._placed(mark, text) for mark in self._marks)
            block.marks = tuple(sorted(marks, key=lambda mark: mark.position))
        self._parts, self._marks = [], []
        self._length, self._line_start, self._line_starts = 0, 0, {}
        self._toggles = [(0, kind) for kind in self._open_styles]
        self.is_started = bool(self._toggles)
        return block if text or block.marks else None

    def _placed(self, mark: Mark, text: str) -> Mark:
        """A call clings to the word before it, and any other mark to the word after it."""
        if mark.kind == "call":
            return mark
        ends_line = text[mark.position : mark.position + 1] in ("", "\n")
        position = self._line_starts.get(mark, mark.position) if ends_line else mark.position
        return mark._replace(position=_past_gap(text, position))

    def _collapse_pieces(self) -> None:
        pieces, toggled = self.pieces, self._toggled_pieces
        if not (pieces or toggled):
            return
        parts, gap, length, start = self._parts, self._gap, self._length, 0
        toggled.append((len(pieces), None))
        for end, kind in toggled:
            source = pieces[start] if end == start + 1 else "".join(pieces[start:end])
            start = end
            if not gap and source[:1].isspace():
                gap = " "
            if source and (words := collapsed(source)):
                if gap == "\n":
                    self._line_start = length
                parts.append(gap + words if length else words)
                length += len(parts[-1])
                gap = " " if source[-1].isspace() else ""
            if kind:
                self._toggles.append((length, kind))
        if length > self._length:
            self._line_breaks, self.is_started = 0, True
        self._gap, self._length = gap, length
        pieces.clear()
        toggled.clear()


def collapsed(text: str) -> str:
    """The text on one line. Chinese and Japanese gain no space where their source is wrapped."""
    if "\n" in text and ("。" in text or "，" in text or "、" in text):
        text = _WRAP_IN_HAN_TEXT.sub("", text)
    text = text.strip().replace("\n", " ")
    # Only the plain space is printable, and these two tests are much faster than splitting.
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


def _styles(toggles: list[tuple[int, StyleKind]], text: str) -> tuple[Style, ...]:
    starts: dict[StyleKind, int] = {}
    styles = []
    for position, kind in toggles:
        if kind not in starts:
            starts[kind] = _past_gap(text, position)
        elif (start := starts.pop(kind)) < position:
            styles.append(Style(start, position, kind))
    styles += [Style(start, len(text), kind) for kind, start in starts.items() if start < len(text)]
    return tuple(sorted(styles))


def _past_gap(text: str, position: int) -> int:
    return position + text[position : position + 1].isspace()

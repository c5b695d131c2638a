"""Gather the text of one paragraph, with the offsets of its styles and marks."""

import re
from itertools import accumulate

from ..document import Block, Mark, MarkKind, Style, StyleKind
from ..language.scripts import HAN_AND_KANA_TEXT
from ..text.markup import one_line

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
        self._toggled_pieces: list[tuple[int, StyleKind]] = []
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

    def add_styled(self, text: str, kind: StyleKind) -> None:
        """Add text that has one style besides those that are open."""
        if kind not in self._open_styles:
            place = len(self.pieces)
            self._toggled_pieces += ((place, kind), (place + 1, kind))
            self.is_started = True
        self.pieces.append(text)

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
            self._marks, self._line_starts = [], {}
        self._parts, self._length, self._line_start = [], 0, 0
        self._toggles = [(0, kind) for kind in self._open_styles] if self._open_styles else []
        self.is_started = bool(self._toggles)
        return block if text or block.marks else None

    def _placed(self, mark: Mark, text: str) -> Mark:
        """A call clings to the word before it, and any other mark to the word after it."""
        if mark.kind == "call":
            return mark
        ends_line = text[mark.position : mark.position + 1] in ("", "\n")
        position = self._line_starts.get(mark, mark.position) if ends_line else mark.position
        return mark.at(_past_gap(text, position))

    def _collapse_pieces(self) -> None:
        pieces = self.pieces
        if self._toggled_pieces:
            self._collapse_styled_pieces()
        elif pieces:
            source = "".join(pieces)
            self._add(source, collapsed(source))
        pieces.clear()

    def _collapse_styled_pieces(self) -> None:
        pieces, toggled, toggles = self.pieces, self._toggled_pieces, self._toggles
        self._toggled_pieces = []
        source = "".join(pieces)
        words = collapsed(source)
        if len(words) != len(source.strip()):
            start = 0
            for end, kind in toggled:
                source, start = "".join(pieces[start:end]), end
                self._add(source, collapsed(source))
                toggles.append((self._length, kind))
            source = "".join(pieces[start:])
            self._add(source, collapsed(source))
            return
        # No space between the words was dropped, so each has kept its distance from the first.
        before, size = self._length, len(words)
        self._add(source, words)
        first_word = self._length - size
        offsets = list(accumulate(map(len, pieces), initial=len(source.lstrip()) - len(source)))
        for place, kind in toggled:
            offset = offsets[place] if offsets[place] < size else size
            position = first_word + offset - (words[offset - 1] == " ") if offset > 0 else before
            toggles.append((position, kind))

    def _add(self, source: str, words: str) -> None:
        """Add the collapsed `words` of some source text, and note the spaces at its ends."""
        gap = self._gap
        if not gap and source[:1].isspace():
            gap = " "
        if words:
            if gap == "\n":
                self._line_start = self._length
            part = gap + words if self._length else words
            self._parts.append(part)
            self._length += len(part)
            self._line_breaks, self.is_started = 0, True
            gap = " " if source[-1].isspace() else ""
        self._gap = gap


def collapsed(text: str) -> str:
    """The text on one line. Chinese and Japanese gain no space where their source is wrapped."""
    if "\n" in text:
        if "。" in text or "，" in text or "、" in text:
            text = _WRAP_IN_HAN_TEXT.sub("", text)
        text = text.replace("\n", " ")
    # Only the plain space is printable, and these steps are much faster than splitting into words.
    text = text.replace("\xa0", " ").strip()
    if not text.isprintable():
        return one_line(text)
    if "  " in text:
        return " ".join(filter(None, map(str.strip, text.split("  "))))
    return text


def _styles(toggles: list[tuple[int, StyleKind]], text: str) -> tuple[Style, ...]:
    starts: dict[StyleKind, int] = {}
    styles = []
    for position, kind in toggles:
        if kind not in starts:
            starts[kind] = _past_gap(text, position)
        elif (start := starts.pop(kind)) < position:
            styles.append(Style(start, position, kind))
    for kind, start in starts.items():
        if start < len(text):
            styles.append(Style(start, len(text), kind))
    styles.sort()
    return tuple(styles)


def _past_gap(text: str, position: int) -> int:
    return position + text[position : position + 1].isspace()

"""The lines of a text file, and how wrapped lines are joined again."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..document import Block, Mark
from ..language.hyphens import Dehyphenator
from ..language.scripts import HAN_AND_KANA_TEXT
from ..language.sentences import ends_sentence

# With the rest of a colour code, in a file that was saved from a terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f](?:(?<=\x1b)\[[\d;]*m)?")
_WIDEST_WRAP = 140  # columns
_NARROWEST_PROSE = 50  # columns
_FULL_LINE_PERCENTILE = 90
_LEAST_CAPITAL_SHARE = 0.85  # of a stanza's lines start with one
_LEAST_SPACED_SHARE = 0.95  # of the lines follow an empty one, in a double-spaced file
_LEAST_PARAGRAPH_SHARE = 0.02  # of its lines follow a wider gap
# A line was wrapped if it leaves less than this share of the width free:
_ROOM_BEFORE_LOWER_CASE = 0.4
_ROOM_IN_SENTENCE = 0.25
_ROOM_AFTER_SENTENCE = 0.1


class Line(NamedTuple):
    text: str
    indent: int
    width: int  # in columns, with the indent
    gap: int  # empty lines before it
    marks: tuple[Mark, ...] = ()  # at its start


def lines_of(text: str) -> list[Line]:
    """The lines that are not empty."""
    lines, gap = [], 0
    for raw in _CONTROL.sub("", text.replace("\r\r\n", "\n")).expandtabs().splitlines():
        line = raw.strip()
        if not line:
            gap += 1
            continue
        margin = raw[: len(raw) - len(raw.lstrip())]
        indent = len(margin) + margin.count("\u3000")
        wide = 0 if line.isascii() else len(HAN_AND_KANA_TEXT.findall(line))
        lines.append(Line(line, indent, indent + len(line) + wide, gap))
        gap = 0
    return lines


def is_finished(text: str) -> bool:
    """Whether a paragraph could end with this text."""
    return text.endswith(":") or ends_sentence(text.rstrip("_"))


def single_spaced(lines: list[Line]) -> list[Line]:
    """Some programs put an empty line after every line, even inside a paragraph."""
    if sum(line.gap > 0 for line in lines) <= _LEAST_SPACED_SHARE * len(lines):
        return lines
    is_wrapped = sum(not is_finished(line.text) for line in lines) > len(lines) / 2
    has_paragraphs = sum(line.gap > 1 for line in lines) > _LEAST_PARAGRAPH_SHARE * len(lines)
    if is_wrapped and has_paragraphs and _wrap_width(lines):
        return [line._replace(gap=line.gap // 2) for line in lines]
    return lines


class Unwrapper:
    """Joins the lines of one file that were broken only to fit its width."""

    def __init__(self, lines: list[Line]) -> None:
        self._wrap = _wrap_width(lines)
        self._margin = min((line.indent for line in lines), default=0)
        self._dehyphenator = Dehyphenator("\n".join(line.text for line in lines))

    def unwrap(self, group: list[Line]) -> Iterator[Block]:
        """A block for each line that the writer meant."""
        is_verse = self._is_verse(group)
        wrapped = group[:1]
        for line, following in pairwise(group):
            if is_verse or not self._runs_on(line, following):
                yield self._joined(wrapped)
                wrapped = []
            wrapped.append(following)
        yield self._joined(wrapped)

    def _is_verse(self, group: list[Line]) -> bool:
        capitals = sum(line.text.lstrip("\"'“‘’«„([_")[:1].isupper() for line in group)
        # A book of poems has no prose to show a wrap width, so its own lines look full.
        is_narrow = self._wrap is not None and self._wrap < _NARROWEST_PROSE
        is_inset = is_narrow and all(line.indent > self._margin for line in group)
        return is_inset or capitals > max(2, _LEAST_CAPITAL_SHARE * len(group))

    def _runs_on(self, line: Line, following: Line) -> bool:
        is_lower = following.text[0].islower()
        if self._wrap is None:
            return is_lower and line.width > _NARROWEST_PROSE and not is_finished(line.text)
        if following.indent > line.indent and not is_lower:
            return False
        is_wide = HAN_AND_KANA_TEXT.match(following.text)
        next_word = 2 if is_wide else len(following.text.partition(" ")[0])
        room = (self._wrap - line.width - next_word) / self._wrap
        if is_lower:
            return room < _ROOM_BEFORE_LOWER_CASE or line.text.endswith("-")
        return room < (_ROOM_AFTER_SENTENCE if is_finished(line.text) else _ROOM_IN_SENTENCE)

    def _joined(self, lines: list[Line]) -> Block:
        pieces, length, marks = [], 0, list(lines[0].marks)
        for line, following in pairwise(lines):
            pieces.append(self._with_ending(line.text, following.text))
            length += len(pieces[-1])
            marks += [mark._replace(position=length) for mark in following.marks]
        return Block("".join(pieces) + lines[-1].text, marks=tuple(marks))

    def _with_ending(self, above: str, below: str) -> str:
        """The upper line, as it must end for the lower one to follow it."""
        if above[-1] == "-":
            return "".join(self._dehyphenator.join(above, below))
        ends_in_dash = above[-1] == "—" and not above.endswith(" —")
        is_unspaced = HAN_AND_KANA_TEXT.match(above[-1]) and HAN_AND_KANA_TEXT.match(below)
        return above if ends_in_dash or is_unspaced else above + " "


def _wrap_width(lines: list[Line]) -> int | None:
    """The column at which lines were broken, or None if each line is a paragraph."""
    widths = sorted(line.width for line in lines)
    width = widths[len(widths) * _FULL_LINE_PERCENTILE // 100] if widths else 0
    return width if width <= _WIDEST_WRAP else None

"""A quotation as its author edited it: pieces of the source, with ellipses and brackets between."""

import re
from dataclasses import dataclass

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.markup import MARKER, blank

from .wording import Wording

MAX_BRACKET_WORDS = 5
MAX_ELLIPSIS_WORDS = 200
MAX_WORDS_LEFT_OUT = 20_000

_DOTS = r"(?:\.(?:[ \u00a0\u202f]?\.){2,}|[…⋯]+)"
_ELLIPSIS = rf"(?P<ellipsis>\\?[\[(]\s*{_DOTS}\s*\\?[\])]|{_DOTS})"
_LETTERS = rf"(?:(?!{UNSPACED.pattern})[^\W_]){{0,40}}"
_BRACKET = rf"(?P<head>{_LETTERS})\\?\[(?P<inside>[^\[\]]*?)\\?\](?P<tail>{_LETTERS})"
_REMARK = re.compile(
    r"[\[(](?:sic!?|(?:my |our )?(?:emphasis|italics)"
    r"(?: added| mine| ours| in(?: the)? original)?)[\])]"
    r"|</?(?:a|b|br|cite|em|i|mark|p|span|strong|sub|sup|u)(?: [\w-]+=\"[^\"]*\")* ?/?>|&nbsp;",
    re.IGNORECASE,
)
# Folding looks past a page marker, so words must not be able to hide in one.
_FALSE_PAGE_MARKER = re.compile(r"\[p\. (?!(?:\w?[-.]?\d+[-.\d]*\w?|[ivxlcIVXLC]+|\w|\?)\])")
_WIDE_BRACKETS = str.maketrans("【】〔〕［］", "[][][]")
# "[T]he" changes only the case of a word, but "[s]he" changes the word.
_RECASED = re.compile(r"(?<!\w)\[(?!s\]he\b)([^\W\d_])\](?=[^\W\d_])", re.IGNORECASE)


@dataclass(frozen=True)
class Edit:
    """An ellipsis, or a bracket with the parts of a word that it is attached to."""

    text: str
    start: int
    inside: Wording | None = None
    head: str = ""
    tail: str = ""

    @property
    def most_words(self) -> int:
        if self.inside is None:
            return MAX_ELLIPSIS_WORDS
        return 1 if self.head or self.tail else MAX_BRACKET_WORDS


Gap = list[Edit]


@dataclass(frozen=True, eq=False)
class Quotation:
    pieces: list[Wording]
    gaps: list[Gap]  # one before each piece, and one after the last

    @property
    def length(self) -> int:
        return sum(len(piece.words) for piece in self.pieces)

    @property
    def reach(self) -> int:
        """The most words that the source of this quotation could have."""
        edits = sum(edit.most_words for gap in self.gaps for edit in gap)
        return self.length * 4 // 3 + min(edits, MAX_WORDS_LEFT_OUT) + 20


def readings(quote: str) -> list[Quotation]:
    """With brackets read as editing and, since books have them too, as the book's own."""
    quote = _FALSE_PAGE_MARKER.sub("[p.\u00a0", quote)
    edited = blank(_REMARK, blank(MARKER, quote)).translate(_WIDE_BRACKETS)
    edited = _RECASED.sub(r"*\1*", edited)
    found = [_split(edited, f"{_ELLIPSIS}|{_BRACKET}" if "[" in edited else _ELLIPSIS)]
    if edited != quote or "[" in quote:
        found.append(_split(quote, _ELLIPSIS))
    return [quotation for quotation in found if quotation.pieces]


def _split(text: str, edits: str) -> Quotation:
    pieces: list[Wording] = []
    gaps: list[Gap] = [[]]

    def add_piece(start: int, end: int) -> None:
        if (piece := Wording(text[start:end], start)).words:
            pieces.append(piece)
            gaps.append([])

    position = 0
    for mark in re.finditer(edits, text):
        start, edit = _edit(mark)
        add_piece(position, start)
        gaps[-1].append(edit)
        position = mark.end()
    add_piece(position, len(text))
    # An ellipsis at either end stands for nothing that could be checked.
    for end in (0, -1):
        gaps[end] = [edit for edit in gaps[end] if edit.inside]
    return Quotation(pieces, gaps)


def _edit(mark: re.Match[str]) -> tuple[int, Edit]:
    if mark["ellipsis"]:
        return mark.start(), Edit(mark[0], mark.start())
    if mark["inside"].isdigit() and not mark["tail"] and not mark["head"][-1:].isdigit():
        start = mark.end("head")  # a note call, which is no part of the word that it follows
        return start, Edit(mark.string[start : mark.end()], start, Wording(mark["inside"]))
    edit = Edit(mark[0], mark.start(), Wording(mark["inside"]), mark["head"], mark["tail"])
    return mark.start(), edit

"""A quotation as its author edited it: pieces of the source, with ellipses and brackets between."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from bookshelf_build.language import words_of_any_language
from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.markup import MARKER, blank

from .wording import Wording

MIN_SIMILARITY = 0.75  # of a quotation to its place, or else it is not found there
SHORT_QUOTATION_WORDS = 8
MAX_BRACKET_WORDS = 5
MAX_ELLIPSIS_WORDS = 200
MAX_WORDS_LEFT_OUT = 20_000
MARGIN_WORDS = 20  # of the source, beyond what the quotation can cover

_DOTS = r"(?:\.(?:[ \u00a0\u202f]?\.){2,}|[…⋯]+)"
_ELLIPSIS = rf"(?P<ellipsis>\\?[\[(]\s*{_DOTS}\s*\\?[\])]|{_DOTS})"
_LETTERS = rf"(?:(?!{UNSPACED.pattern})[^\W_]){{0,40}}"
_BRACKET = (
    rf"(?P<head>{_LETTERS})\\?\[(?P<inside>[^\[\]]*?)\\?\](?P<tail>{_LETTERS})"
    r"(?P<possessive>['’]s\b)?"
)
_HTML = re.compile(
    r"</?(?:a|b|br|cite|em|i|mark|p|span|strong|sub|sup|u)(?: [\w-]+=\"[^\"]*\")* ?/?>|&nbsp;",
    re.IGNORECASE,
)
# Folding looks past a marker, so words must not be able to hide in one.
_FALSE_MARKER = re.compile(r"\[(p\.|§) (?!(?:\w?[-.]?\d+[-.:\d]*\w?|[ivxlcIVXLC]+|\w|\?)\])")
_WIDE_BRACKETS = str.maketrans("【】〔〕［］", "[][][]")
# A bracket around a word's first letter, as in "[T]he", only changes its case.
_RECASED = re.compile(r"(?<!\w)\[([^\W\d_])\](?=[^\W\d_])")


@dataclass(frozen=True)
class Edit:
    """An ellipsis, or a bracket with the parts of a word that it is attached to."""

    text: str
    start: int
    inside: str | None = None  # None for an ellipsis
    head: str = ""
    tail: str = ""
    possessive: str = ""
    follows_word: bool = False  # with no punctuation between

    @cached_property
    def written(self) -> Wording:
        """What it reads as, without the brackets."""
        return Wording(self.head + (self.inside or "") + self.tail + self.possessive)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_ellipsis(self) -> bool:
        return self.inside is None

    @property
    def is_in_word(self) -> bool:
        return bool(self.head or self.tail)

    @property
    def most_words(self) -> int:
        if self.is_ellipsis:
            return MAX_ELLIPSIS_WORDS
        return 1 if self.is_in_word else MAX_BRACKET_WORDS


Gap = list[Edit]


@dataclass(frozen=True, eq=False)
class Quotation:
    pieces: list[Wording]
    gaps: list[Gap]  # one before each piece, and one after the last
    # The words to look for in each piece's place. It is still the pieces that are judged.
    respelled: list[list[str]] | None = None

    @cached_property
    def words(self) -> list[str]:
        return [word for piece in self.piece_words for word in piece]

    @cached_property
    def piece_words(self) -> list[list[str]]:
        return self.respelled or [piece.words for piece in self.pieces]

    @cached_property
    def length(self) -> int:
        return sum(len(piece.words) for piece in self.pieces)

    @property
    def is_short(self) -> bool:
        return self.length < SHORT_QUOTATION_WORDS

    @property
    def most_differences(self) -> int:
        """How many of its words may be wrong at a place where it is still found."""
        return int(self.length * (1 - MIN_SIMILARITY))

    @property
    def extent(self) -> tuple[int, int]:
        """Where its first word or bracket starts, and its last one ends, in the quoted text."""
        first, last, opening, closing = self.pieces[0], self.pieces[-1], self.gaps[0], self.gaps[-1]
        start = opening[0].start if opening else first.offset + first.spans[0][0]
        return start, closing[-1].end if closing else last.offset + last.spans[-1][1]

    @cached_property
    def most_words(self) -> int:
        """The most words that the source of this quotation could have."""
        edits = sum(edit.most_words for gap in self.gaps for edit in gap)
        return int(self.length / MIN_SIMILARITY) + min(edits, MAX_WORDS_LEFT_OUT)

    @property
    def reach(self) -> int:
        """How many words to read on either side of a passage that has some of it."""
        return self.most_words + MARGIN_WORDS


def readings(quote: str) -> list[Quotation]:
    """With brackets read as editing and, since books have them too, as the book's own."""
    quote = _FALSE_MARKER.sub("[\\1\u00a0", quote)
    edited = blank(_HTML, blank(MARKER, quote)).translate(_WIDE_BRACKETS)
    if "[" in edited or "(" in edited:
        edited = blank(_editorial_remarks(), edited)
    edited = _RECASED.sub(r"*\1*", edited)
    found = [_split(edited, f"{_ELLIPSIS}|{_BRACKET}" if "[" in edited else _ELLIPSIS)]
    if edited != quote or "[" in quote:
        found.append(_split(quote, _ELLIPSIS))
    return [quotation for quotation in found if quotation.pieces]


@cache
def _editorial_remarks() -> re.Pattern[str]:
    """Remarks such as [sic] are in the quoter's language, which need not be the book's."""
    remarks = (re.escape(each) for each in words_of_any_language("editorial_remarks"))
    alternatives = "|".join(remarks).replace("’", "['’]")
    return re.compile(rf"[\[(](?:{alternatives})[.!]?[\])]", re.IGNORECASE)


def _split(text: str, edits: str) -> Quotation:
    pieces: list[Wording] = []
    gaps: list[Gap] = [[]]

    def add_piece(start: int, end: int) -> None:
        if (piece := Wording(text[start:end], start)).words:
            pieces.append(piece)
            gaps.append([])

    position = 0
    for mark in re.finditer(edits, text):
        edit = _edit(mark)
        add_piece(position, edit.start)
        gaps[-1].append(edit)
        position = mark.end()
    add_piece(position, len(text))
    # An ellipsis at either end stands for nothing that could be checked.
    for end in (0, -1):
        gaps[end] = [edit for edit in gaps[end] if not edit.is_ellipsis]
    return Quotation(pieces, gaps)


def _edit(mark: re.Match[str]) -> Edit:
    if mark["ellipsis"]:
        return Edit(mark[0], mark.start())
    if mark["inside"].isdigit() and not mark["tail"] and not mark["head"][-1:].isdigit():
        start = mark.end("head")  # a note call, which is no part of the word that it follows
        return Edit(mark.string[start : mark.end()], start, mark["inside"])
    parts = mark["inside"], mark["head"], mark["tail"], mark["possessive"] or ""
    follows_word = mark.string[: mark.start()].rstrip()[-1:].isalnum()
    return Edit(mark[0], mark.start(), *parts, follows_word)

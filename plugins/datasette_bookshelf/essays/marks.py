"""Pair the quotation marks in a text, without tripping on apostrophes."""

import re
from typing import NamedTuple

from bookshelf_build.language.scripts import RIGHT_TO_LEFT, UNSPACED

from .vocabulary import listed

# Each opening mark, with the marks that can close it.
_CLOSERS = {
    '"': '"”', "“": '”"“', "„": '“”"', "”": '”"“', "«": "»", "»": "«»",
    "「": "」", "『": "』", "｢": "｣", "〝": "〟〞", "＂": "＂",
    "'": "'’", "‘": "’'", "’": "’'", "‚": "‘’", "‹": "›", "›": "‹",
}  # fmt: skip
OPENING_MARKS = tuple(_CLOSERS)
_APOSTROPHE_LIKE = frozenset("'‘‚’")
_DOUBLE_MARKS = frozenset('"”')
_PLAIN_OPENERS = frozenset("“„«「『｢〝")
_MARK = re.compile(f"[{''.join([*_CLOSERS, *_CLOSERS.values()])}]")
_DOUBLED_APOSTROPHES = re.compile(
    r"(?:``|‘‘|(?<![^\s(\[:,—])(?:''|’’)(?=[^\s'’]))((?:(?!\n\s*\n|``).){1,2000}?)(?:''|’’)(?!['’])",
    re.DOTALL,
)
_CLIPPED_YEAR_OR_WORD = re.compile(r"(?P<year>\d\ds?)\b|\w+")
# As in "says'We", but not "O'Brien" or "d'Artagnan".
_SINGLE_MARK_WITHOUT_SPACE = re.compile(r"(?<=[a-z]{3})['‘](?=[A-Z][a-z ])|(?<=[,:])['‘](?=[A-Z])")
_MAX_NESTING = 8


class Pair(NamedTuple):
    opening: int
    closing: int | None  # None if the mark has no partner


def with_double_marks(text: str) -> str:
    """Put a quotation mark for each pair of apostrophes that stands for one. Positions are kept."""
    return _DOUBLED_APOSTROPHES.sub(r" “\1” ", text)


def outermost_pairs(text: str) -> list[Pair]:
    """Each pair of marks that is inside no other, and the first mark that has no partner."""
    pairs: list[Pair] = []
    waiting: list[int] = []
    for at in (mark.start() for mark in _MARK.finditer(text)):
        nearest = reversed(waiting[-_MAX_NESTING:])
        opening = next((each for each in nearest if _closes(text, each, at)), None)
        if opening is not None:
            while waiting and waiting[-1] >= opening:
                waiting.pop()
            while pairs and pairs[-1].opening > opening:
                pairs.pop()
            pairs.append(Pair(opening, at))
        elif _opens(text, at):
            waiting.append(at)
        elif pairs and _goes_on_past_possessive(text, pairs[-1], at):
            pairs[-1] = Pair(pairs[-1].opening, at)
    alone = [Pair(at, None) for at in waiting if _needs_partner(text, at)]
    return sorted(pairs + alone[:1], key=lambda pair: pair.opening)


def faces_backwards(text: str, at: int) -> bool:
    """Whether a mark stands as a closing one does: after a word, and before none."""
    before, after = text[at - 1 : at], text[at + 1 : at + 2]
    follows_word = bool(before.strip()) and before not in "([:—"
    return follows_word and not after.isalnum() and after not in tuple("[…*_‘'")


def starts_clipped_word(text: str, at: int) -> bool:
    """Whether a mark is the apostrophe of such as 'tis or '90s."""
    after = _CLIPPED_YEAR_OR_WORD.match(text, at + 1)
    return bool(
        after and (after["year"] or after[0].lower() in listed("words_after_an_apostrophe"))
    )


def _opens(text: str, at: int) -> bool:
    mark, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    if mark in _PLAIN_OPENERS or _SINGLE_MARK_WITHOUT_SPACE.match(text, at):
        return True
    if mark in _DOUBLE_MARKS:
        # One that closes nothing was typed the wrong way round, or without its space.
        is_inches = before.isdigit()
        is_in_hebrew_abbreviation = RIGHT_TO_LEFT.match(before) and RIGHT_TO_LEFT.match(after)
        return not (is_inches or is_in_hebrew_abbreviation)
    if mark not in _CLOSERS or not after or _is_letter(before):
        return False
    if mark in _APOSTROPHE_LIKE and before in tuple(".,!?)"):
        return False
    if mark == "’":
        return after.isupper() and not starts_clipped_word(text, at)
    return not after.isspace() or mark == "‹"


def _closes(text: str, opening: int, at: int) -> bool:
    opener, mark, before, after = text[opening], text[at], text[at - 1], text[at + 1 : at + 2]
    if mark not in _CLOSERS[opener]:
        return False
    if opener in _APOSTROPHE_LIKE:
        is_two_apostrophes = starts_clipped_word(text, opening) and _may_be_possessive(text, at)
        return not (before.isspace() or _is_letter(after) or is_two_apostrophes)
    if mark == "“" and opener != "„":
        return faces_backwards(text, at)
    begins_another = before.isspace() and _is_letter(after)
    return not (begins_another and mark in '"”»')


def _needs_partner(text: str, at: int) -> bool:
    """With no partner, a single mark is more likely an apostrophe, and » or › an arrow."""
    if text[at] not in _APOSTROPHE_LIKE:
        return text[at] not in "»‹›"
    is_introduced = text[max(0, at - 2) : at] in (", ", ": ")
    return (text[at] == "‘" or is_introduced) and not starts_clipped_word(text, at)


def _goes_on_past_possessive(text: str, pair: Pair, at: int) -> bool:
    """The first closing mark in 'the whales' tails moved' was an apostrophe after all."""
    return (
        pair.closing is not None
        and text[pair.opening] in _APOSTROPHE_LIKE
        and _may_be_possessive(text, pair.closing)
        and _closes(text, pair.opening, at)
        and not _may_be_possessive(text, at)
    )


def _may_be_possessive(text: str, at: int) -> bool:
    return text[at - 1] == "s" and text[at + 1 : at + 2] == " "


def _is_letter(character: str) -> bool:
    return character.isalnum() and not UNSPACED.match(character)

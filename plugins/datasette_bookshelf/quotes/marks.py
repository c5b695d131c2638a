"""Pair the quotation marks in a text, without tripping on apostrophes."""

import re
from typing import NamedTuple

from bookshelf_build.language.scripts import UNSPACED

# Each opening mark, with the marks that can close it.
_CLOSERS = {
    '"': '"”', "“": '”"', "„": '“”"', "”": "”", "«": "»", "»": "«»",
    "「": "」", "『": "』", "｢": "｣", "〝": "〟〞", "＂": "＂",
    "'": "'’", "‘": "’'", "‚": "‘’", "‹": "›", "›": "‹",
}  # fmt: skip
_APOSTROPHE_LIKE = frozenset("'‘‚")
# With no partner, one of these is more likely an apostrophe or a stray closer than an opener.
_DOUBTFUL_OPENERS = _APOSTROPHE_LIKE | frozenset("»”‹›")
_PLAIN_OPENERS = frozenset("“„«「『｢〝")
_MARK = re.compile(f"[{''.join([*_CLOSERS, *_CLOSERS.values()])}]")
_CLIPPED_WORD = re.compile(r"(?:\d\ds?|tis|twas|twere|twill|em|til|cause|n|bout)\b", re.IGNORECASE)
_MAX_NESTING = 8


class Pair(NamedTuple):
    opening: int
    closing: int | None  # None if the mark is never closed


def outermost_pairs(text: str) -> list[Pair]:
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
    unclosed = [Pair(at, None) for at in waiting if text[at] not in _DOUBTFUL_OPENERS]
    return sorted(pairs + unclosed[:1], key=lambda pair: pair.opening)


def _opens(text: str, at: int) -> bool:
    mark, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    if mark in _PLAIN_OPENERS:
        return True
    if mark not in _CLOSERS or not after or _is_letter(before):
        return False
    if mark in _APOSTROPHE_LIKE and before in tuple(".,!?)"):
        return False
    return not after.isspace() or mark == "‹" or (mark == '"' and not before.strip())


def _closes(text: str, opening: int, at: int) -> bool:
    opener, mark, before, after = text[opening], text[at], text[at - 1], text[at + 1 : at + 2]
    if mark not in _CLOSERS[opener]:
        return False
    if opener in _APOSTROPHE_LIKE:
        is_two_apostrophes = _CLIPPED_WORD.match(text, opening + 1) and _may_be_possessive(text, at)
        return not (before.isspace() or _is_letter(after) or is_two_apostrophes)
    begins_another = before.isspace() and _is_letter(after)
    return not (begins_another and mark in '"”»')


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

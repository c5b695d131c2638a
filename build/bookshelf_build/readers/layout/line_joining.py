"""Decide what stands between the end of one line and the start of the next."""

import re
from collections import Counter
from functools import cached_property

from ...language import words_of_any_language
from ...language.hyphens import PUNCTUATION, UNFINISHED_ADDRESS, Dehyphenator
from ...language.scripts import HAN_AND_KANA_TEXT, HANGUL, UNSPACED

_DASHES = "—–―"
_DROP_CAP = re.compile(r"(\W*)(\w)(\w*)")
_SYLLABLE_PAIR = re.compile(f"(?=({HANGUL.pattern})( ?)({HANGUL.pattern}))")


class LineJoiner:
    """Judges a break between lines by how the same book is spelt elsewhere."""

    def __init__(self, lines: list[str]) -> None:
        self._text = "\n".join(lines)
        self._hyphens = Dehyphenator(self._text)

    def join(self, above: str, below: str) -> tuple[str, str]:
        """The upper line as it should end, and the space, if any, that follows it."""
        last, first = above[-1], below[0]
        if last.isascii() and first.isascii() and last.isalnum():
            return above, " "
        if last == "-":
            return self._hyphens.join(above, below)
        if HANGUL.match(last) and HANGUL.match(first):
            return above, " " if self._is_korean_space(last, first) else ""
        is_closed_up = (
            UNSPACED.search(last + first)
            or HAN_AND_KANA_TEXT.search(last + first)
            or (last in _DASHES and above[-2:-1] != " ")
            or (first in _DASHES and below[1:2] != " ")
            or (last in "/._=?&#~:" and _continues_address(above, below))
        )
        return above, "" if is_closed_up else " "

    def space_after_drop_cap(self, text: str) -> int | None:
        """Where a line needs a space, if its drop cap is a word of its own."""
        found = _DROP_CAP.match(text)
        if not found or found[2].lower() not in words_of_any_language("one_letter_words"):
            return None
        words, rest = self._hyphens.words, found[3].lower()
        others_joined = words[found[2].lower() + rest] - 1
        return found.end(2) if words[rest] > others_joined else None

    def _is_korean_space(self, last: str, first: str) -> bool:
        """Korean has spaces between words, yet may break a line within one."""
        pairs = self._syllable_pairs
        spaced, solid = pairs[last, " ", first], pairs[last, "", first]
        if spaced != solid:
            return spaced > solid
        ends_words = (pairs[last, " ", ""] + 1) / (pairs[last, "", ""] + 1)
        starts_words = (pairs["", " ", first] + 1) / (pairs["", "", first] + 1)
        usual_odds = (pairs["", " ", ""] + 1) / (pairs["", "", ""] + 1)
        return ends_words * starts_words > usual_odds

    @cached_property
    def _syllable_pairs(self) -> Counter[tuple[str, str, str]]:
        """How often syllables meet with and without a space. An empty syllable stands for any."""
        return Counter(
            (left, space, right)
            for one, space, other in _SYLLABLE_PAIR.findall(self._text)
            for left in (one, "")
            for right in (other, "")
        )


def _continues_address(above: str, below: str) -> bool:
    rest = below.partition(" ")[0].rstrip(PUNCTUATION)
    return bool(UNFINISHED_ADDRESS.search(above.rpartition(" ")[2])) and not rest.isalpha()

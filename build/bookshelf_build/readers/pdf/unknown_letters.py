"""Work out what a font's unnamed characters are from the words that they stand in.

Fonts often fail to name a ligature or a second form of a letter.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from string import ascii_lowercase

from ...language.hyphens import PUNCTUATION, english_words
from ..layout.model import Line
from .symbol_fonts import UNKNOWN

_LIGATURES = "fi fl ff ffi ffl ft fj fr fy fb fh fk ti tt tti tf Th st ct".split()
_LEAST_WORDS = 3  # different ones must come out right
_LEAST_SHARE = 0.2  # of the words that the character stands in
_LEAST_LEAD = 3  # times as many as with the next best reading
_SHORTEST_WORD = 3


def name_unknown_letters(lines: list[Line], unknown: set[str]) -> dict[str, str]:
    """Replace these characters in the lines, and say which of them were found to be letters."""
    if not unknown:
        return {}
    characters = re.escape("".join(sorted(unknown)))
    pattern = re.compile(f"[{characters}]")
    affected = [line for line in lines if pattern.search(line.text)]
    text = "\n".join(line.text for line in affected)
    word = re.compile(rf"(?:[^\W\d_]|[{characters}])+")
    broken = defaultdict[str, set[str]](set)
    for found in set(word.findall(text)):
        inside = set(pattern.findall(found))
        if len(inside) == 1 and len(found) >= _SHORTEST_WORD:
            broken[inside.pop()].add(found)
    book = " ".join(line.text for line in lines).lower() if broken else ""
    known = {token.strip(PUNCTUATION) for token in set(book.split())}
    uses_of = cache(book.count)  # the same readings are tried for each character
    letters = {
        character: reading
        for character, words in broken.items()
        if (reading := _reading(character, words, known, uses_of))
    }
    readings = {each: letters.get(each) or _sign(each, text) for each in unknown}
    for line in affected:
        line.text = pattern.sub(lambda found: readings[found[0]], line.text)
    return letters


def _reading(
    character: str, words: set[str], known: set[str], uses_of: Callable[[str], int]
) -> str | None:
    if len(words) < _LEAST_WORDS or character == UNKNOWN:
        return None
    vocabularies = (known, english_words()) if "the" in known else (known,)
    matches = Counter(
        {
            reading: sum(
                any(word.replace(character, reading).lower() in each for each in vocabularies)
                for word in words
            )
            for reading in (*ascii_lowercase, *_LIGATURES)
        }
    )
    # A letter that is nearly always drawn with this sign leaves few words to compare with.
    uses = uses_of(character.lower())
    rare = Counter({each: n for each, n in matches.items() if not n or uses_of(each) < uses})
    return _clear_winner(matches, _LEAST_SHARE * len(words)) or _clear_winner(rare, 0)


def _clear_winner(matches: Counter[str], least: float) -> str | None:
    (best, count), (_, next_count) = [*matches.most_common(2), ("", 0), ("", 0)][:2]
    return best if count >= max(_LEAST_WORDS, least, _LEAST_LEAD * next_count) else None


def _sign(character: str, text: str) -> str:
    """A character that only ever starts lines, several times, is a bullet."""
    starts = len(re.findall(rf"(?m)^{re.escape(character)}(?: \D|$)", text))
    return "•" if 1 < starts == text.count(character) else UNKNOWN

"""Decide what stands between the end of one line and the start of the next."""

import gzip
import json
import re
from bisect import bisect_left
from collections import Counter
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise

from .characters import CJK
from .model import AFTER_INITIAL, BREAK_HYPHEN

_PUNCTUATION = "\"'“”‘’«»„‚()[]{}<>.,;:!?…*_¿¡"
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"([^\W\d_]+-)?([^\W\d_]*)$")
_FIRST_WORD = re.compile(r"([^\W\d_]*)(-[^\W\d_])?")
_BROKEN_WORD = re.compile(rf"[-{BREAK_HYPHEN}]\n")
_UNSPACED = re.compile(f"[{CJK}\u0e00-\u0eff\u1780-\u17ff]")
_HANGUL = re.compile("[\uac00-\ud7a3]{2}")
_ADDRESS = re.compile(r"(?:://|www\.)\S*[/._=?&#~]$|https?:$")
_DOMAIN_END = re.compile(r"\w+(?:\.[a-z]{2,}){2}")
_INITIAL = re.compile(rf"(\w){AFTER_INITIAL}(\w*)")
_CONJUNCTIONS = frozenset(["and", "or", "und", "oder", "bzw", "sowie", "en", "och", "og", "и"])
# English words that also build longer ones with no hyphen.
_PREFIXES = frozenset(
    "con counter dis for fore inter mis non out over per pre pro sub super under with".split()
)
_SUFFIXES = frozenset("able age ant ate ful fully hood ing less ness ship some ward wise".split())
_ONE_LETTER_WORDS = "AIOEYÀÉАВИКОСУЯ"
_DASHES = "—–―"
_STEM = 3  # letters past the break that must agree with a known word


class Joints:
    """Judges a broken word by how the same book spells it elsewhere."""

    def __init__(self, lines: list[str]) -> None:
        # Both halves of a broken word become one token, which is then left out.
        tokens = _BROKEN_WORD.sub(BREAK_HYPHEN, "\n".join(lines)).split()
        self._words = Counter[str]()
        self._broken = []
        for token, count in Counter(tokens).items():
            word = token.strip(_PUNCTUATION).lower()
            if word.isalpha():
                self._words[word] += count
            elif BREAK_HYPHEN in word:
                self._broken.append(word.replace(BREAK_HYPHEN, ""))
            elif AFTER_INITIAL not in word:
                for each in _WORD.findall(word):
                    self._words[each] += count

    def join(self, above: str, below: str) -> tuple[str, str]:
        """The upper line as it should end, and the space, if any, that follows it."""
        last, first = above[-1], below[0]
        if last.isalnum() and last < "\u0e00" and first.isalnum() and first < "\u0e00":
            return above, " "
        if last in ("-", BREAK_HYPHEN):
            return self._at_hyphen(above[:-1], below)
        if _HANGUL.fullmatch(last + first):
            head, tail = _last_word(above)[1], _first_word(below)[0]
            return above, "" if self._is_broken_korean(head, tail) else " "
        is_closed_up = (
            _UNSPACED.match(last)
            or _UNSPACED.match(first)
            or (last in _DASHES and above[-2:-1] != " ")
            or (first in _DASHES and below[1:2] != " ")
            or (last in "/._=?&#~:" and _continues_address(above, below))
        )
        return above, "" if is_closed_up else " "

    def with_initial(self, text: str) -> str:
        """Join a drop cap to its word, unless it is a word itself."""

        def joined(found: re.Match[str]) -> str:
            cap, rest = found[1], found[2]
            is_apart = self._words[rest.lower()] > self._words[(cap + rest).lower()]
            return f"{cap} {rest}" if cap in _ONE_LETTER_WORDS and is_apart else cap + rest

        return _INITIAL.sub(joined, text).replace(AFTER_INITIAL, "")

    def _at_hyphen(self, above: str, below: str) -> tuple[str, str]:
        (earlier, head), (tail, later) = _last_word(above), _first_word(below)
        if not above or above[-1] == " " or (above[-1] == "-" and above[-2:-1] == " "):
            return above + "-", " "
        if not head or not tail or _ADDRESS.search(above.rpartition(" ")[2][: -len(head)]):
            return above + "-", ""
        if _DOMAIN_END.match(below):
            return above + "-" * ((head + tail).lower() not in self._words), ""
        if tail in _CONJUNCTIONS and not later and (head + tail).lower() not in self._words:
            return above + "-", " "  # as in "pre- and post-war"
        is_compound = self._is_compound(head, tail, in_chain=bool(earlier or later))
        return above + "-" if is_compound else above, ""

    def _is_compound(self, head: str, tail: str, in_chain: bool) -> bool:
        starts_anew = tail[0].isupper() and not (head + tail).isupper()
        ends_acronym = len(head) > 1 and head.isupper() and tail.islower()
        is_capitalised = head.istitle()
        head, tail = head.lower(), tail.lower()
        solid, hyphenated = self._words[head + tail], self._pairs[head, tail]
        if solid or hyphenated:
            return hyphenated > solid
        if starts_anew or ends_acronym or len(head) == 1 or not self._breaks_words:
            return True
        if self._starts_a_word(head + tail[: max(_STEM, len(tail) - _STEM)]):
            return False
        if in_chain and head in self._words and tail in self._words:
            return True
        if is_capitalised and head not in self._words:  # a name
            return False
        return self._is_english and self._is_english_compound(head, tail)

    def _is_english_compound(self, head: str, tail: str) -> bool:
        """English hyphenates a pair of words that has not become a word of its own."""
        if head in _PREFIXES or tail in _SUFFIXES or min(len(head), len(tail)) < 3:
            return False
        if min(len(head), len(tail)) < 4 and not (head in self._words or tail in self._words):
            return False
        known = _english_words()
        return head in known and tail in known and head + tail not in known

    def _is_broken_korean(self, head: str, tail: str) -> bool:
        """Korean has spaces between words, yet may break a line within one."""
        if head + tail in self._words:
            return True
        if head in self._words and tail in self._words:
            return False
        return self._starts_a_word(head + tail[0]) or not (
            len(head) > 1 and self._starts_a_word(tail)
        )

    def _starts_a_word(self, letters: str) -> bool:
        place = bisect_left(self._sorted_words, letters)
        return place < len(self._sorted_words) and self._sorted_words[place].startswith(letters)

    @cached_property
    def _sorted_words(self) -> list[str]:
        return sorted(self._words)

    @cached_property
    def _pairs(self) -> Counter[tuple[str, str]]:
        pairs = Counter[tuple[str, str]]()
        for word, count in self._words.items():
            if "-" in word:
                parts = word.split("-")
                pairs.update(dict.fromkeys(pairwise(parts), count))
        return pairs

    @cached_property
    def _is_english(self) -> bool:
        return self._words["the"] > self._words.total() / 50

    @cached_property
    def _breaks_words(self) -> bool:
        """Word processors break a line only at a hyphen that is there already."""
        mended = sum(word in self._words for word in self._broken)
        return mended >= 0.2 * len(self._broken) or len(self._words) < 1000


@cache
def _english_words() -> frozenset[str]:
    """pyspellchecker's list, read directly because a `SpellChecker` takes far longer to make."""
    packed = files("spellchecker").joinpath("resources/en.json.gz").read_bytes()
    return frozenset(json.loads(gzip.decompress(packed)))


def _last_word(text: str) -> tuple[str, str]:
    found = _LAST_WORD.search(text.rpartition(" ")[2][-60:])
    return (found[1] or "", found[2]) if found else ("", "")


def _first_word(text: str) -> tuple[str, str]:
    found = _FIRST_WORD.match(text)
    return (found[1], found[2] or "") if found else ("", "")


def _continues_address(above: str, below: str) -> bool:
    rest = below.partition(" ")[0].rstrip(_PUNCTUATION)
    return bool(_ADDRESS.search(above.rpartition(" ")[2])) and not rest.isalpha()

"""Decide whether a hyphen at the end of a line belongs to its word."""

import gzip
import json
import re
from bisect import bisect_left
from collections import Counter
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise

from . import language, words_of_any_language

PUNCTUATION = "\"'“”‘’«»„‚()[]{}<>.,;:!?…*_¿¡"
UNFINISHED_ADDRESS = re.compile(r"(?:://|www\.)\S*[/._=?&#~]$|https?:$")

_LETTER = r"[^\W\d_⁰¹²³⁴-⁹]"
_WORD = re.compile(rf"{_LETTER}+(?:-{_LETTER}+)*")
_LAST_WORD = re.compile(rf"({_LETTER}+-)?({_LETTER}*)$")
_FIRST_WORD = re.compile(rf"({_LETTER}*)(-{_LETTER})?")
_BROKEN_WORD = re.compile(rf"-\n\s*({_LETTER}*)")
_DOMAIN_END = re.compile(r"\w+(?:\.[a-z]{2,}){2}")

# In letters:
_LONGEST_WORD = 60
_STEM = 3  # so many past the break must agree with a word of the book
_SHORTEST_HALF = 3  # of an English compound
_SHORTEST_UNSEEN_HALF = 4  # if the book uses neither half as a word

_SHARE_OF_THE = 0.02  # of the words of any English text
_LEAST_MENDED_SHARE = 0.2  # of the broken words are found whole, in a book that breaks words
_LEAST_VOCABULARY = 1000  # different words; a shorter text cannot show that it breaks none


class Dehyphenator:
    """Tells `enter-/tainment` from `well-/known` by how the same book spells its words."""

    def __init__(self, text: str) -> None:
        """`text` is the whole book, with a line feed after each printed line."""
        self._text = text

    def join(self, above: str, below: str) -> tuple[str, str]:
        """For a line that ends in a hyphen: how it should end, and the space, if any, after it."""
        stem = above[:-1]
        if stem in ("", "-") or stem.endswith((" ", " -")):
            return above, " "  # it is a dash
        last_token = stem.rpartition(" ")[2][-_LONGEST_WORD:]
        earlier, head = _groups(_LAST_WORD.search(last_token))
        tail, later = _groups(_FIRST_WORD.match(below))
        if not head or not tail or UNFINISHED_ADDRESS.search(last_token[: -len(head)]):
            return above, ""
        is_known = (head + tail).lower() in self.words
        if _DOMAIN_END.match(below):
            return stem if is_known else above, ""
        if not (later or is_known) and tail in words_of_any_language("after_suspended_hyphen"):
            return above, " "
        is_compound = self._is_compound(head, tail, is_in_chain=bool(earlier or later))
        return above if is_compound else stem, ""

    @cached_property
    def words(self) -> Counter[str]:
        """How often the book has each word, in lower case. Halves of broken words do not count."""
        words = Counter[str]()
        for token, count in Counter(self._text.lower().split()).items():
            word = token.strip(PUNCTUATION)
            for each in (word,) if word.isalpha() else _WORD.findall(word):
                words[each] += count
        words.subtract(half for halves in self._broken_words for half in halves)
        return +words

    def _is_compound(self, head: str, tail: str, is_in_chain: bool) -> bool:
        starts_anew = tail[0].isupper() and not (head + tail).isupper()
        ends_acronym = len(head) > 1 and head.isupper() and tail.islower()
        is_capitalised = head.istitle()
        head, tail = head.lower(), tail.lower()
        solid, hyphenated = self.words[head + tail], self._hyphenated_pairs[head, tail]
        if solid or hyphenated:
            return hyphenated > solid
        if starts_anew or ends_acronym or len(head) == 1 or not self._breaks_words:
            return True
        if self._starts_a_word(head + tail[: max(_STEM, len(tail) - _STEM)]):
            return False
        if is_in_chain and head in self.words and tail in self.words:
            return True
        if is_capitalised and head not in self.words:  # a name
            return False
        return self._is_english and self._is_english_compound(head, tail)

    def _is_english_compound(self, head: str, tail: str) -> bool:
        """English hyphenates a pair of words that has not become a word of its own."""
        english = language("en")
        if head in english.words("solid_prefixes") or tail in english.words("solid_suffixes"):
            return False
        is_seen = head in self.words or tail in self.words
        if min(len(head), len(tail)) < (_SHORTEST_HALF if is_seen else _SHORTEST_UNSEEN_HALF):
            return False
        known = english_words()
        return head in known and tail in known and head + tail not in known

    def _starts_a_word(self, letters: str) -> bool:
        place = bisect_left(self._sorted_words, letters)
        return place < len(self._sorted_words) and self._sorted_words[place].startswith(letters)

    @cached_property
    def _broken_words(self) -> list[tuple[str, str]]:
        halves = []
        for found in _BROKEN_WORD.finditer(self._text):
            before = self._text[max(found.start() - _LONGEST_WORD, 0) : found.start()]
            _, head = _groups(_LAST_WORD.search(before.rpartition(" ")[2]))
            if head and found[1]:
                halves.append((head.lower(), found[1].lower()))
        return halves

    @cached_property
    def _sorted_words(self) -> list[str]:
        return sorted(self.words)

    @cached_property
    def _hyphenated_pairs(self) -> Counter[tuple[str, str]]:
        pairs = Counter[tuple[str, str]]()
        for word, count in self.words.items():
            if "-" in word:
                pairs.update(dict.fromkeys(pairwise(word.split("-")), count))
        return pairs

    @cached_property
    def _is_english(self) -> bool:
        return self.words["the"] > _SHARE_OF_THE * self.words.total()

    @cached_property
    def _breaks_words(self) -> bool:
        """Word processors break a line only at a hyphen that is there already."""
        mended = sum(head + tail in self.words for head, tail in self._broken_words)
        is_short = len(self.words) < _LEAST_VOCABULARY
        return is_short or mended >= _LEAST_MENDED_SHARE * len(self._broken_words)


def _groups(found: re.Match[str] | None) -> tuple[str, str]:
    return (found[1] or "", found[2] or "") if found else ("", "")


@cache
def english_words() -> frozenset[str]:
    """pyspellchecker's list, read directly because a `SpellChecker` takes far longer to make."""
    packed = files("spellchecker").joinpath("resources/en.json.gz").read_bytes()
    return frozenset(json.loads(gzip.decompress(packed)))

"""When two spellings are the same words: accents, national spellings, elisions and typos."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bookshelf_build.language.roman import from_roman
from bookshelf_build.language.spellings import other_spellings, without_elisions
from bookshelf_build.once import once
from bookshelf_build.text.fold import words

from .grammar import Grammar
from .wording import APOSTROPHES, HYPHENS, Range, Wording

MIN_TYPO_LETTERS = 3
MIN_LETTERS_TO_LOSE_ONE = 8
MAX_ACRONYM_LETTERS = 4
DIGITS_IN_A_GROUP = 3

_NOT_ACCENTS = str.maketrans("ё", "е", "\ufe0e\ufe0f\u0640")
_OUTER_APOSTROPHE = re.compile(r"(?<!\w)'|'(?!\w)")


def accents(spelled: str) -> list[str]:
    """The marks on a word's letters, each with its letter."""
    letters = unicodedata.normalize("NFKD", spelled.casefold().translate(_NOT_ACCENTS))
    return [
        letters[index - 1 : index + 1]
        for index, letter in enumerate(letters)
        if unicodedata.combining(letter) or letter in "øłđ"
    ]


def slips(word: str) -> set[str]:
    """The word with two neighbouring letters swapped, or with one doubled or undoubled."""
    found = set()
    for index, letter in enumerate(word):
        head, following, rest = word[:index], word[index + 1 : index + 2], word[index + 2 :]
        found.add(head + letter + word[index:])
        found.add(head + letter + rest if letter == following else head + following + letter + rest)
    return found - {word}


@dataclass(frozen=True)
class Speller:
    grammar: Grammar
    in_library: Callable[[str], bool]

    def same_word(self, quoted: str, source: str) -> bool:
        """Whether two words, as they are printed, differ in nothing but their spelling."""
        one, other = ("".join(words(word)) for word in (quoted, source))
        if self._are_variants(one, other) or self._spelled_out(quoted) == self._spelled_out(source):
            return True
        is_acronym = source.isupper() and len(source) <= MAX_ACRONYM_LETTERS
        return not is_acronym and self._is_typo(one, other)

    def differ_only_in_accents(self, quoted: str, source: str, whole_quotation: str) -> bool:
        """Swedish å is not a with an accent, unless the quoter types no such letters at all."""
        distinct = set(self.grammar.language.words("distinct_letters"))
        one, other = (
            [each for each in word.lower() if each in distinct] for word in (quoted, source)
        )
        return one == other or distinct.isdisjoint(whole_quotation.lower())

    def is_elision(self, quoted: str, source: str) -> bool:
        """Whether two lines of words are the same once their elisions are written out."""
        may_be_elided = "'" in quoted + source or quoted.count(" ") != source.count(" ")
        if not may_be_elided or _split(quoted) == _split(source):
            return False
        code = self.grammar.language.code
        ones, others = (
            list(map(_split, without_elisions(each, code))) for each in (quoted, source)
        )
        return any(
            len(one) == len(other) and all(map(self._are_variants, one, other))
            for one in ones
            for other in others
        )

    def joins_into(self, wording: Wording, parts: Range, whole: str) -> bool:
        """To-day is today. But "not able" is not notable, nor we're were, nor 1.5 15."""
        folded = wording.words[slice(*parts)]
        joints = [wording.joint(index) for index in range(parts[0] + 1, parts[1])]
        if not self._are_variants("".join(folded), whole):
            return False
        if not whole.isalpha():
            grouped = all(len(word) == DIGITS_IN_A_GROUP and word.isdigit() for word in folded[1:])
            return grouped and {joint.strip() for joint in joints} <= {",", ""}
        if APOSTROPHES.intersection(joints):
            return self._is_no_word(whole)
        apart = len(wording.negations(*parts, self.grammar))
        together = len(Wording(whole).negations(0, 1, self.grammar))
        if all(joint.strip() in HYPHENS for joint in joints):
            return apart <= together
        is_spaced = not any(joint.strip() for joint in joints)
        is_reversed = self.grammar.are_opposites(whole, "".join(folded[1:]))
        return is_spaced and apart == together and not is_reversed

    def _are_variants(self, one: str, other: str) -> bool:
        return one == other or other in other_spellings(one, self.grammar.language.code)

    def _spelled_out(self, word: str) -> str:
        """A word as it is typed without its language's own letters: "muede" for "müde"."""
        letters = self.grammar.language.table("letter_spellings")
        return word.casefold().translate(str.maketrans(letters))

    def _is_typo(self, quoted: str, source: str) -> bool:
        if len(source) < MIN_TYPO_LETTERS or not source.isalpha():
            return False
        is_slip = quoted in slips(source)
        if not is_slip and not _lacks_an_inner_letter(quoted, source):
            return False
        if from_roman(source) and from_roman(quoted):
            return False
        # Word lists lack most forms of a much inflected word, and another form is another word.
        if not self.grammar.listed("inflections") and self.grammar.share_stem(quoted, source):
            return False
        return self._is_no_word(quoted) and (is_slip or self._words_like(quoted) == [source])

    def _words_like(self, folded: str) -> list[str]:
        """The language's words that are within one letter of this."""
        listed = _word_list(self.grammar.code)
        near = process.extract_iter(folded, listed, scorer=OSA.distance, score_cutoff=1)
        return [word for word, _, _ in near]

    def _is_no_word(self, folded: str) -> bool:
        """Without a word list for the language, that cannot be known."""
        if self.in_library(folded):
            return False
        listed = _word_list(self.grammar.code)
        return bool(listed) and folded not in listed


def _lacks_an_inner_letter(quoted: str, source: str) -> bool:
    shortened = (source[:at] + source[at + 1 :] for at in range(1, len(source) - 1))
    return len(source) >= MIN_LETTERS_TO_LOSE_ONE and quoted in shortened


def _split(line: str) -> list[str]:
    return _OUTER_APOSTROPHE.sub("", line).split()


@once
def _word_list(code: str | None) -> frozenset[str]:
    from spellchecker import SpellChecker

    if not code or code not in SpellChecker.languages():
        return frozenset()
    return frozenset(words(" ".join(SpellChecker(code).word_frequency.dictionary)))

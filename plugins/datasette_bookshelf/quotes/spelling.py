"""When two spellings are one word: regular variants and typos."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

from bookshelf_build.once import once
from bookshelf_build.text.fold import words
from bookshelf_build.text.stems import stems

from .meaning import are_opposites

MIN_TYPO_LETTERS = 5

# Stems are listed because the bare rules would also pair four with for, and filled with filed.
_OUR = """arb ard arm behavi cand clam col demean endeav fav ferv flav harb hon hum lab neighb od
    parl ranc rig rum savi sav splend succ tum val vap vig"""
_RE = "calib cent fib lit lust meag met mit och sab scept sepulch somb spect theat"
_LL = """cancel channel counsel dial duel equal fuel jewel label level marvel model pencil quarrel
    revel rival shovel signal total travel tunnel wool"""
_OTHERS = """defence/defense offence/offense pretence/pretense licence/license practis/practic
    catalogue/catalog dialogue/dialog programme/program grey/gray mould/mold moult/molt
    smoulder/smolder plough/plow sceptic/skeptic judgement/judgment acknowledgement/acknowledgment
    ageing/aging skilful/skillful wilful/willful fulfil/fulfill enrolment/enrollment
    instalment/installment jewellery/jewelry moustache/mustache pyjamas/pajamas sulphur/sulfur
    aluminium/aluminum manoeuvre/maneuver mediaeval/medieval encyclopaedi/encyclopedi
    anaemi/anemi anaesthe/anesthe aesthetic/esthetic archaeolog/archeolog foetus/fetus
    centred/centered connexion/connection reflexion/reflection enquir/inquir despatch/dispatch
    shew/show gaol/jail cosy/cozy worshipp/worship"""
_PAIRS = [
    *((f"{stem}our", f"{stem}or") for stem in _OUR.split()),
    *((f"{stem}re", f"{stem}er") for stem in _RE.split()),
    *((f"{stem}l{vowel}", stem + vowel) for stem in _LL.split() for vowel in "eio"),
    *(tuple(pair.split("/")) for pair in _OTHERS.split()),
]
_SWAPS = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_SWAPPABLE = re.compile(f"^(dis|en|mis|re|un|centi|kilo|milli)?({'|'.join(sorted(_SWAPS)[::-1])})")
_ISE = re.compile(r"(?<=...[iy])[sz](?=(?:e[sd]?|ers?|ing|ations?|abl[ey])$)")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NOT_ACCENTS = str.maketrans("ё", "е", "\ufe0e\ufe0f\u0640")
_ROMAN_NUMERAL = re.compile("[mdclxvi]+")


@lru_cache(maxsize=2**14)
def variants(word: str) -> frozenset[str]:
    """Other English spellings of a folded word. Not all of them exist."""
    found = {word, _SWAPPABLE.sub(lambda start: (start[1] or "") + _SWAPS[start[2]], word)}
    found |= {_ISE.sub(lambda letter: "z" if letter[0] == "s" else "s", each) for each in found}
    return frozenset(found - {word})


def accents(spelled: str) -> list[str]:
    """The marks on a word's letters, each with its letter."""
    letters = unicodedata.normalize("NFKD", spelled.casefold().translate(_NOT_ACCENTS))
    return [
        letters[index - 1 : index + 1]
        for index, letter in enumerate(letters)
        if unicodedata.combining(letter) or letter in "øłđ"
    ]


@dataclass(frozen=True)
class Speller:
    language: str | None
    in_library: Callable[[str], bool]

    def same_word(self, quoted: str, source: str) -> bool:
        """Whether two words, as they are spelled, differ in nothing but their spelling."""
        one, other = ("".join(words(word)) for word in (quoted, source))
        if one == other or (self.language in ("en", None) and other in variants(one)):
            return True
        if self.language == "de" and _without_umlauts(quoted) == _without_umlauts(source):
            return True
        return self._is_typo(one, other)

    def is_unknown(self, folded: str) -> bool:
        """With no word list, nothing is known to be unknown."""
        if self.in_library(folded):
            return False
        listed = _word_list(self.language)
        return bool(listed) and folded not in listed

    def _is_typo(self, quoted: str, source: str) -> bool:
        if len(source) < MIN_TYPO_LETTERS or not (quoted + source).isalpha():
            return False
        if OSA.distance(quoted, source) != 1 or _ROMAN_NUMERAL.fullmatch(source):
            return False
        if are_opposites(quoted, source):
            return False
        # Word lists lack most forms of inflected words, and another form is another word.
        inflected = self.language not in ("en", None)
        if inflected and len(set(stems([quoted, source], self.language or ""))) == 1:
            return False
        return self.is_unknown(quoted)


def _without_umlauts(word: str) -> str:
    return word.casefold().translate(_UMLAUTS)


@once
def _word_list(language: str | None) -> frozenset[str]:
    from spellchecker import SpellChecker

    if not language or language not in SpellChecker.languages():
        return frozenset()
    return frozenset(words(" ".join(SpellChecker(language).word_frequency.dictionary)))

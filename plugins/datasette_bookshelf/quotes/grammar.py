"""What a verdict needs to know of a language: its negations, numbers, pronouns and endings."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property

from rapidfuzz.distance import Prefix

from bookshelf_build.language import all_languages, language
from bookshelf_build.language.numerals import HAN_NUMERALS
from bookshelf_build.language.scripts import HAN, UNSPACED
from bookshelf_build.text.fold import words
from bookshelf_build.text.stems import stems

MIN_NEGATED_ROOT_LETTERS = 4
MIN_INFLECTED_ROOT_LETTERS = 2
# A sentence is in another language than its book if it has this many of that language's commonest
# words, and this many times as many as of the book's.
MIN_FOREIGN_WORDS = 2
FOREIGN_WORD_RATIO = 2


class Grammar:
    """One language's lists, folded. Get one from `grammar_of`."""

    def __init__(self, code: str | None) -> None:
        self.code = code
        # English serves as a best effort for a book of no known language, but proves nothing.
        self.language = language(code or "en")
        self.lists_negations = bool(code) and any(
            map(self.language.has, ("negations", "negation_pattern"))
        )

    @cache  # noqa: B019 (grammars live as long as the program)
    def listed(self, key: str) -> frozenset[str]:
        """The folded entries of one of the language's lists."""
        return frozenset(joined(words(entry)) for entry in self.language.words(key))

    @cached_property
    def negation(self) -> re.Pattern[str]:
        """Finds negations in `Wording.line`. A match of the group `lookalike` is not one."""
        lookalikes = self.listed("negation_lookalikes")
        phrases = [rf"\b{each}\b" for each in lookalikes if " " in each]
        unspaced = sorted(filter(UNSPACED.match, lookalikes), key=len, reverse=True)
        whole_words = "|".join(self.listed("negations")) or "(?!)"
        return re.compile(
            f"(?P<lookalike>{'|'.join(phrases + unspaced) or '(?!)'})"
            f"|{self.language.text('negation_pattern') or '(?!)'}"
            f"|(?<![^ '])(?:{whole_words})(?![^ '])"
        )

    def only_looks_negative(self, spelled: str) -> bool:
        """True of French "né", which folds to the negation "ne"."""
        return spelled.lower() in self.language.words("negation_lookalikes")

    def are_opposites(self, one: str, other: str) -> bool:
        """Whether an affix makes one word the other's negation, as in unable and careless."""
        return self._reverses(one, other) or self._reverses(other, one)

    def _reverses(self, word: str, root: str) -> bool:
        if word in self.listed("negated_words"):
            return word[1:] == root
        bare = [word.removesuffix(suffix) for suffix in self.listed("negating_suffixes")]
        if any(each != word and each and root.startswith(each) for each in bare):
            return word != root
        prefix = word.removesuffix(root)
        return prefix in self.listed("negating_prefixes") and len(root) >= MIN_NEGATED_ROOT_LETTERS

    def differ_in_ending(self, one: str, other: str) -> bool:
        """Whether two folded words are forms of one word, as walks and walked are."""
        if self.are_opposites(one, other):
            return False
        if not (endings := self.listed("inflections")):
            return self.share_stem(one, other)
        shared = Prefix.similarity(one, other)
        return any(
            all(
                word[root:] in {"", *endings}
                or word[root:] in {word[root - 1] + e for e in endings}
                for word in (one, other)
            )
            for root in range(MIN_INFLECTED_ROOT_LETTERS, shared + 1)
        )

    def share_stem(self, one: str, other: str) -> bool:
        return len(set(stems([one, other], self.language.code))) == 1

    def is_number(self, word: str) -> bool:
        return word in self._numbers or any(map(str.isdigit, word)) or word in HAN_NUMERALS

    @cached_property
    def _numbers(self) -> frozenset[str]:
        roots = words(" ".join(self.language.words("number_words")))
        endings = ["", *self.listed("number_endings")]
        return self.listed("multiplying_numbers").union(
            root + ending for root in roots for ending in endings
        )


@cache
def grammar_of(code: str | None) -> Grammar:
    return Grammar(code)


def foreign_grammar(sentence: Sequence[str], own: Grammar) -> Grammar | None:
    """The language of a sentence that is plainly not in its book's, such as French in Tolstoy."""
    if own.code not in ("zh", "ja") and (signs := list(filter(UNSPACED.match, sentence))):
        return grammar_of("zh" if all(map(HAN.match, signs)) else "ja")
    counts = Counter(code for word in sentence for code in _commonest_words().get(word, ()))
    needed = max(MIN_FOREIGN_WORDS, counts[own.code or ""] * FOREIGN_WORD_RATIO + 1)
    return next(
        (grammar_of(code) for code, count in counts.most_common(1) if count >= needed), None
    )


def joined(folded: Sequence[str]) -> str:
    """Folded words with spaces between them, unless their script has none."""
    return ("" if all(map(UNSPACED.match, folded)) else " ").join(folded)


@cache
def _commonest_words() -> dict[str, list[str]]:
    """Each language's commonest words, with the languages that have them."""
    languages: dict[str, list[str]] = {}
    for each in all_languages():
        for word in grammar_of(each.code).listed("commonest_words"):
            languages.setdefault(word, []).append(each.code)
    return languages

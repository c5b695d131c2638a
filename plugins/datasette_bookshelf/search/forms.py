"""The other forms in which the library has a typed word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from bookshelf_build.language import language, lexicon
from bookshelf_build.language.scripts import HAN, UNSPACED
from bookshelf_build.language.spellings import other_spellings, without_elisions
from bookshelf_build.text.fold import words
from bookshelf_build.text.stems import stems, stems_by_accents

from ..library.shelf import Row, Shelf
from .small_words import small_words
from .syntax import Term
from .vocabulary import characters_in_library

if TYPE_CHECKING:
    from opencc import OpenCC

MOST_FORMS = 40
MOST_EXPANDED_TERMS = 32  # of one search
LONGEST_WORD = 40
LEAST_PART_LETTERS = 3  # of each half of a compound, and of a word without its prefix
LEAST_SYLLABLES_BEFORE_PARTICLE = 2
LONGEST_ENDING = 4
# A form that other languages' books hold more often than this is searched in its own only.
MOST_FOREIGN_SHARE = 0.1
_CHINESE_CONVERSIONS = ("t2s", "s2t", "s2tw")


class Form(NamedTuple):
    words: tuple[str, ...]  # folded
    not_in: tuple[str, ...] = ()  # the languages in which it is another word
    only_in: tuple[str, ...] = ()  # the rest of those that have it, if their books are the fewer


class FormFinder:
    """Looks each term up once. It lives for one search."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self._found: dict[Term, list[Form]] = {}
        self._entries: dict[str, list[Row]] = {}

    def forms(self, term: Term) -> list[Form]:
        """Those besides the one typed, the commonest first. Phrases and prefixes have none."""
        if term not in self._found:
            is_expanded = term.is_loose and len(self._found) < MOST_EXPANDED_TERMS
            found = dict.fromkeys(self._look_up(term) if is_expanded else [])
            self._found[term] = [form for form in found if form.words != term.words][:MOST_FORMS]
        return self._found[term]

    def is_known(self, term: Term) -> bool:
        """Whether the library has a one-word term in any form."""
        whole_words = [form for form in self.forms(term) if len(form.words) == 1]
        return bool(self.entries(term.words) or whole_words)

    def entries(self, wanted: Iterable[str]) -> list[Row]:
        """The rows of the table `words` for these words."""
        wanted = sorted(set(wanted))
        if missing := [word for word in wanted if word not in self._entries]:
            self._entries |= {word: [] for word in missing}
            for row in self.shelf.rows("word_entries", words=missing):
                self._entries[row["word"]].append(row)
        return [row for word in wanted for row in self._entries[word]]

    @cached_property
    def languages(self) -> list[str]:
        return [row["language"] for row in self.shelf.rows("word_languages")]

    def _look_up(self, term: Term) -> Iterator[Form]:
        if HAN.search(term.typed):
            for name in _CHINESE_CONVERSIONS:
                yield Form(tuple(words(_converter(name).convert(term.typed))))
        elif len(term.words) > 1:
            for spelled in self._written_as_one(term):
                yield from self._word_forms(words(spelled)[0], spelled)
        elif not UNSPACED.match(word := term.words[0]) and len(word) <= LONGEST_WORD:
            spelled = "".join(filter(str.isalpha, term.typed.lower())) if word.isalpha() else word
            yield from self._word_forms(word, spelled)

    def _written_as_one(self, term: Term) -> list[str]:
        """Tomorrow for to-morrow, and loved for lov'd."""
        typed = term.typed.lower().replace("’", "'").strip(".,;:!?")
        readings = {typed.replace("-", "")}
        if "'" in typed:
            readings.update(*(without_elisions(typed, code) for code in self.languages))
        return sorted(each for each in readings if each.isalpha() and len(words(each)) == 1)

    def _word_forms(self, word: str, spelled: str) -> Iterator[Form]:
        stored = {row["language"]: row["stem"] for row in self.entries([word])}
        # Many languages share the Latin alphabet. A word belongs to those whose books have it.
        codes = list(stored) if stored and word.isascii() else self.languages
        roots = {code: self._stems(word, spelled, code, stored.get(code)) for code in codes}
        candidates: dict[str, set[str]] = {code: {word} for code in codes}
        for row in self.shelf.rows("word_forms", stems=roots):
            candidates[row["language"]].add(row["word"])
        for code, found in candidates.items():
            found.update(*(lexicon.irregular_forms(each, code) for each in found))
            found.update(lexicon.lemmas(word, code), _with_particles(word, code))
            if word not in small_words(code):
                found -= small_words(code)
        splits = {pair for code in codes for pair in _split_spellings(word, candidates[code], code)}
        self.entries(set[str]().union(*candidates.values(), *splits))
        yield from self._in_library(candidates)
        yield from (Form(pair) for pair in sorted(splits) if all(map(self._entries.get, pair)))

    def _stems(self, word: str, spelled: str, code: str, stored: str | None) -> list[str]:
        bases = [spelled, *lexicon.lemmas(word, code), *other_spellings(word, code)]
        if stored is not None:
            return sorted({stored, *stems(bases[spelled.isascii() :], code)})
        found = set(stems(bases, code))
        if stems_by_accents(code) and spelled.isascii() and len(word) > LONGEST_ENDING:
            # Typed without its accents, a word has the stem that its fellows have without theirs.
            start = word[: max(LEAST_PART_LETTERS, len(word) - LONGEST_ENDING)]
            rows = self.shelf.rows("words_starting", start=start, language=code)
            own, *bare = stems([word, *(row["word"] for row in rows)], code)
            found |= {row["stem"] for row, stem in zip(rows, bare, strict=True) if stem == own}
        return sorted(found)

    def _in_library(self, candidates: dict[str, set[str]]) -> Iterator[Form]:
        own: Counter[str] = Counter()
        foreign: Counter[str] = Counter()
        own_codes: dict[str, list[str]] = defaultdict(list)
        foreign_codes: dict[str, list[str]] = defaultdict(list)
        for row in self.entries(set[str]().union(*candidates.values())):
            is_own = row["word"] in candidates.get(row["language"], ())
            (own if is_own else foreign)[row["word"]] += row["passages"]
            (own_codes if is_own else foreign_codes)[row["word"]].append(row["language"])
        for word, passages in own.most_common():
            if foreign[word] > MOST_FOREIGN_SHARE * passages:
                wanted, unwanted = tuple(own_codes[word]), tuple(foreign_codes[word])
                is_minority = self._characters_in(wanted) < self._characters_in(unwanted)
                yield Form((word,), unwanted, wanted if is_minority else ())
            else:
                yield Form((word,))

    def _characters_in(self, codes: Iterable[str]) -> int:
        return sum(characters_in_library(self.shelf).get(code or None, 0) for code in codes)


def _with_particles(word: str, code: str) -> Iterator[str]:
    """The word with each particle that a language writes as part of it, and with none."""
    if suffixes := language(code).words("attached_suffixes"):
        bare = {word.removesuffix(suffix) for suffix in suffixes}
        bases = {word, *(base for base in bare if len(base) >= LEAST_SYLLABLES_BEFORE_PARTICLE)}
        yield from (base + suffix for base in bases for suffix in ("", *suffixes))
    if prefixes := language(code).words("attached_prefixes"):
        bare = {word.removeprefix(prefix) for prefix in prefixes}
        bases = {word, *(base for base in bare if len(base) >= LEAST_PART_LETTERS)}
        yield from (prefix + base for base in bases for prefix in ("", *prefixes))


def _split_spellings(word: str, forms: set[str], code: str) -> Iterator[tuple[str, str]]:
    """The index holds sea-side, to-morrow and lov'd as two words each."""
    if not language(code).has("elided_endings"):
        return
    small = small_words(code)

    def is_part(part: str) -> bool:
        return len(part) >= LEAST_PART_LETTERS and part not in small

    for cut in range(1, len(word)):
        first, second = word[:cut], word[cut:]
        may_lead = is_part(first) or first in language(code).words("hyphenated_small_words")
        if may_lead and is_part(second) and stems([word], code) != stems([first], code):
            yield first, second
    for ending, left in language(code).table("elided_endings").items():
        for form in forms:
            if form.endswith(ending) and is_part(form.removesuffix(ending)):
                yield form.removesuffix(ending), left


@cache
def _converter(name: str) -> "OpenCC":
    from opencc import OpenCC

    return OpenCC(name)

"""People's names: splitting one into its parts, and telling whether two mean the same person."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from . import all_languages, word_set
from .scripts import UNSPACED

MOST_WORDS_IN_NAME = 6

_REMEMBERED_NAMES = 2**15
_IN_BRACKETS = re.compile(r"\s*\(([^()]*)\)")
_WORD = re.compile(r"[^\s.]+\.?")
_RUN_TOGETHER_INITIALS = re.compile(r"[A-Z]{2,3}")


class Name(NamedTuple):
    """A name's parts. An organisation, or a person with one name, has only `family`."""

    family: str  # with its particles, as in "van der Meer"
    given: str = ""
    suffix: str = ""


class _Keys(NamedTuple):
    """A name's words, spelled so that they can be compared. An initial ends in a full stop."""

    family: tuple[str, ...]
    given: tuple[str, ...]
    generation: str

    @property
    def words(self) -> tuple[str, ...]:
        return self.given + self.family


@lru_cache(maxsize=_REMEMBERED_NAMES)
def split_name(name: str) -> Name:
    """Split "Ann B. Lee, Jr.", "Lee, Ann B." or "Lee A. B.". Ranks and brackets are left out."""
    if is_organisation(name):
        return Name(name)
    parts = [part.split() for part in _IN_BRACKETS.sub("", name).split(",") if part.strip()]
    if not parts:
        return Name(name)
    suffix = ""
    while sum(map(len, parts)) > 1 and is_name_suffix(parts[-1][-1]):
        suffix = f"{parts[-1].pop()} {suffix}".strip()
        parts = [part for part in parts if part]
    if len(parts) > 1:
        return Name(" ".join(parts[0]), " ".join(_without_honorifics(parts[1])), suffix)
    words = [*_without_honorifics(parts[0][:-1]), parts[0][-1]]
    if UNSPACED.search(name.partition("(")[0]):
        return Name(" ".join(words))
    if words[1:] and not _is_initials(words[0]) and all(map(_is_dotted_initials, words[1:])):
        return Name(words[0], " ".join(words[1:]), suffix)
    start = _start_of_family_name(words)
    return Name(" ".join(words[start:]), " ".join(words[:start]), suffix)


def family_name(name: str) -> str:
    return split_name(name).family


def split_off_particle(family: str) -> tuple[str, str]:
    """Part "van der" from "Meer". A particle with a capital, as in "Le Guin", stays."""
    words = family.split()
    length = len(list(takewhile(str.islower, words[:-1])))
    return " ".join(words[:length]), " ".join(words[length:])


def spoken_order(name: str) -> str:
    """Turn a catalogue's "Lee, A. B. (Ann Bell), Jr." into "A. B. Lee, Jr."."""
    parts = split_name(name)
    rest = [part for part in name.split(", ")[1:] if not is_name_suffix(part)]
    is_inverted = len(rest) == 1 or (len(rest) == 2 and _is_listed(rest[1], "honorifics"))
    if not is_inverted or not parts.given or _has_word(name, "name_conjunctions") or "&" in name:
        return name
    return ", ".join(filter(None, [f"{parts.given} {parts.family}", parts.suffix]))


def is_same_person(a: str, b: str) -> bool:
    """Whether the family names agree, in any script, and nothing else in the names disagrees.

    "Shelley" and "M. W. Shelley" are both "Mary Shelley". "P. B. Shelley" and "Mary" are not.
    """
    if UNSPACED.match(a) and UNSPACED.match(b):
        # Romanising would make one person of two whose names only sound alike.
        return "".join(family_name(a).split()) == "".join(family_name(b).split())
    return any(_agree(one, other) for one in _forms(a) for other in _forms(b))


def is_among(claimed: str, authors: Sequence[str]) -> bool | None:
    """Whether a person is one of a work's authors. None if the work's record cannot tell."""
    if any(is_same_person(claimed, author) for author in authors):
        return True
    return False if authors and not any(map(is_unnamed, authors)) else None


def name_keys(name: str) -> set[str]:
    """Keys to index a name by. Two names of one person always have a key in common."""
    return {key for form in _forms(name) for key in (*form.words, "".join(form.words))}


def has_first_name(name: str, first_name: str) -> bool:
    return any(form.given[:1] == _word_keys(first_name) for form in _forms(name) if form.given)


def looks_like_name(text: str, least_words: int = 2) -> bool:
    """Whether a line is a few capitalised words, as a name or a pair of names is."""
    joiners = ("&", *word_set("name_conjunctions"))
    parts = [
        part
        for part in text.split()
        if part not in joiners and not (part.islower() and is_name_particle(part))
    ]
    excluded = word_set("not_in_names")
    return least_words <= len(parts) <= MOST_WORDS_IN_NAME and all(
        part[0].isalpha()
        and not part[0].islower()
        and part.lower().rstrip(",:") not in excluded
        and not any(map(str.isdigit, part))
        for part in parts
    )


def is_unnamed(name: str) -> bool:
    """Whether this is "Anonymous", "Various" or the like."""
    return _is_listed(name, "unnamed_authors")


def is_organisation(name: str) -> bool:
    return _has_word(name, "organisation_words")


def is_name_particle(word: str) -> bool:
    return _is_listed(word, "name_particles") or word in word_set("family_name_joiners")


def is_name_suffix(word: str) -> bool:
    return _is_listed(word, "generation_suffixes") or _is_listed(word, "degree_suffixes")


def _start_of_family_name(words: list[str]) -> int:
    for position, word in enumerate(words[:-1]):
        if position and word in word_set("family_name_joiners"):
            return position - 1
        # At the start, "Van" or "Della" may be a given name, unless just one word follows.
        if _is_listed(word, "name_particles") and (position or word.islower() or len(words) == 2):
            return position
    return len(words) - 1


def _without_honorifics(words: list[str]) -> list[str]:
    while words and _is_listed(words[0], "honorifics"):
        words = words[1:]
    return words


def _is_initials(word: str) -> bool:
    return all(len(letter.rstrip(".")) == 1 and letter.isupper() for letter in _WORD.findall(word))


def _is_dotted_initials(word: str) -> bool:
    return "." in word and _is_initials(word)


@lru_cache(maxsize=_REMEMBERED_NAMES)
def _forms(name: str) -> tuple[_Keys, ...]:
    """The name, and the other name that it may give in brackets at its end."""
    others = _IN_BRACKETS.findall(name)[-1:] if name.endswith(")") else []
    forms = (_keys(each) for each in (name, *others))
    return tuple(form for form in forms if form.family)


def _keys(written: str) -> _Keys:
    if is_organisation(written):
        words = [word for word in written.split() if not _is_listed(word, "articles")]
        return _Keys(family=("".join(_word_keys(" ".join(words))),), given=(), generation="")
    name = split_name(written)
    given = name.given.replace("-", " ").split()
    if not name.family.isupper():
        given = [".".join(w) if _RUN_TOGETHER_INITIALS.fullmatch(w) else w for w in given]
    family = [word for word in name.family.split() if not is_name_particle(word)]
    generation = [word for word in name.suffix.split() if _is_listed(word, "generation_suffixes")]
    return _Keys(
        family=_word_keys(" ".join(family) or name.family),
        given=_word_keys(" ".join(word for word in given if not is_name_particle(word))),
        generation="".join(_word_keys(" ".join(generation))),
    )


def _word_keys(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_word_key, _WORD.findall(text.replace("-", " ")))))


@lru_cache(maxsize=_REMEMBERED_NAMES)
def _word_key(word: str) -> str:
    key = re.sub("[^a-z0-9]", "", _in_ascii(word).lower())
    if key and len(word.rstrip(".")) == 1 and not UNSPACED.match(word):
        return f"{key[0]}."
    for pattern, spelling in _spellings():
        key = pattern.sub(spelling, key)
    return key


def _in_ascii(word: str) -> str:
    if word.isascii():  # most names are, and the import slows every command
        return word
    from anyascii import anyascii

    return anyascii(word)


def _agree(a: _Keys, b: _Keys) -> bool:
    if a.generation and b.generation and a.generation != b.generation:
        return False
    # Chinese, Japanese and Hungarian names are written in either order, and apart or together.
    if "".join(a.words) == "".join(b.words) or sorted(a.words) == sorted(b.words):
        return True
    shorter, longer = sorted((a.family, b.family), key=len)
    if a.family[-1] != b.family[-1] and shorter != longer[: len(shorter)]:
        return False
    fewer, more = sorted((a.given, b.given), key=len)
    # Someone may go by a middle name, as Conan Doyle does, but an initial is no evidence of that.
    if fewer and not _is_same_given_name(fewer[0], more[0]):
        return not fewer[0].endswith(".") and fewer == more[-len(fewer) :]
    remaining = iter(more)
    return all(any(_is_same_given_name(word, other) for other in remaining) for word in fewer)


def _is_same_given_name(a: str, b: str) -> bool:
    if a.endswith(".") or b.endswith("."):
        return a[0] == b[0]
    forms = _given_name_forms()
    return forms.get(a, a) == forms.get(b, b)


def _has_word(name: str, key: str) -> bool:
    return any(_is_listed(word, key) for word in name.split())


def _is_listed(word: str, key: str) -> bool:
    return word.replace(".", "").strip(" ,").lower() in word_set(key)


@cache
def _spellings() -> list[tuple[re.Pattern[str], str]]:
    tables = (each.table("name_spellings") for each in all_languages())
    return [(re.compile(old), new) for table in tables for old, new in table.items()]


@cache
def _given_name_forms() -> dict[str, str]:
    tables = (each.table("given_name_forms") for each in all_languages())
    return {_word_key(form): _word_key(name) for table in tables for form, name in table.items()}

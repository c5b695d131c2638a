"""The names of a library's authors, indexed in the ways that people give them."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import combinations, starmap
from typing import TYPE_CHECKING

from bookshelf_build.language.names import (
    family_name,
    has_first_name,
    is_same_person,
    name_keys,
    split_name,
)
from bookshelf_build.text.fold import words

from .memory import remembered

if TYPE_CHECKING:
    from .shelf import Shelf


class Authors:
    def __init__(self, names: list[str]) -> None:
        self.names = names

    def forms_of(self, person: str) -> list[str]:
        """The forms in which the library holds a person's name."""
        candidates = sorted(self._sharing_a_key(person))
        if same := [name for name in candidates if is_same_person(person, name)]:
            return same
        # Dante and Galileo go by their first names. That tells only if no other author shares it.
        called = [name for name in candidates if has_first_name(name, person)]
        return called if all(is_same_person(called[0], name) for name in called) else []

    def with_words(self, wanted: str) -> list[str]:
        """The names that pass `has_words`."""
        having = [self._by_word.get(word, set()) for word in words(wanted)]
        return sorted(set.intersection(*having)) if having else []

    @cached_property
    def shortest_forms(self) -> dict[str, str]:
        """For each author who is held under several names, the longer ones with the shortest."""
        forms = {}
        for name in self.names:
            namesakes = self._sharing_a_key(family_name(name)) - {name}
            if others := [each for each in namesakes if is_same_person(name, each)]:
                shortest = min(name, *others, key=lambda n: (not split_name(n).given, len(n), n))
                # "Shelley" may be either of two people, and is counted as neither.
                is_one_person = all(starmap(is_same_person, combinations(others, 2)))
                if shortest != name and is_one_person:
                    forms[name] = shortest
        return forms

    def _sharing_a_key(self, name: str) -> set[str]:
        return {each for key in name_keys(name) for each in self._by_key.get(key, ())}

    @cached_property
    def _by_key(self) -> dict[str, set[str]]:
        return self._indexed(name_keys)

    @cached_property
    def _by_word(self) -> dict[str, set[str]]:
        return self._indexed(_words_and_initials)

    def _indexed(self, keys_of: Callable[[str], Iterable[str]]) -> dict[str, set[str]]:
        index = defaultdict(set)
        for name in self.names:
            for key in keys_of(name):
                index[key].add(name)
        return dict(index)


@remembered
def authors_of(shelf: "Shelf") -> Authors:
    return _authors_in(shelf.rows("author_names")[0]["names"])


def has_words(text: str, wanted: str) -> bool:
    """Whether a text has all the wanted words, in any order. A lone letter is an initial."""
    needed = set(words(wanted))
    return bool(needed) and needed.issubset(_words_and_initials(text))


def _words_and_initials(text: str) -> list[str]:
    held = words(text)
    return [*held, *(word[0] for word in held)]


@lru_cache(maxsize=2)
def _authors_in(names_as_json: str) -> Authors:
    """The indexes are slow to make, so connections share them for as long as the names stay."""
    return Authors(json.loads(names_as_json))

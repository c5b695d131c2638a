"""Turn the ways in which files list people into names, one person each, in spoken order."""

import re
import string
from collections.abc import Iterable

from ...document import Contributor
from ...language import words_of_any_language
from ...language.names import (
    is_name_particle,
    is_name_suffix,
    is_organisation,
    looks_like_name,
    spoken_order,
)
from ...text.fold import words
from .vocabulary import any_role_word, any_word, caseless, roles_by_word

_PROGRAM_DEFAULT = r"(?:microsoft|windows|office|registered|valued)[\w ]* (?:user|customer)"
_PROGRAM_NAME = "python-docx|calibre"
_SEPARATOR = re.compile(r"\s*;\s*|、")
_LIFE_DATES = re.compile(r",? \(?(?:[bd]\. )?\d{3,4}\??(?: BCE?)?-(?:\d{1,4}\??(?: BCE?)?)?\)?\.?$")
_FLOURISHED = re.compile(r",? ?\b(?:active|fl\.) \d+\w\w century(?: B\.C\.)?")
_EMAIL_ADDRESS = re.compile(r"\s*[<(]\S+@\S+[>)]")


def people_in(entries: Iterable[str], one_in_each: bool = False) -> list[str]:
    """Each distinct person, without dates, addresses or placeholders such as "Unknown"."""
    people: dict[tuple[str, ...], str] = {}
    for entry in entries:
        entry = _LIFE_DATES.sub("", _FLOURISHED.sub("", _EMAIL_ADDRESS.sub("", entry)))
        for name in [entry] if one_in_each else _split(entry):
            name = _without_rank(spoken_order(_LIFE_DATES.sub("", name).strip(" ,")))
            if not _is_placeholder(name):
                people.setdefault(tuple(sorted(words(name))), name)
    return list(people.values())


def labelled_contributor(entry: str) -> Contributor | None:
    """Read "Ann Lee (Translator)" or "Ann Lee, ed.", which catalogues list among the authors."""
    roles, label = roles_by_word("role_labels"), any_role_word("role_labels")
    found = caseless(rf"(.+?)(?: ?[(\[]|, | [-–] )({label})\.?[)\]]?").fullmatch(entry)
    is_given_name = found and entry.endswith(f", {found[2].title()}") and " " not in found[1]
    return Contributor(found[1], roles[found[2].lower()]) if found and not is_given_name else None


def names_on_line(line: str) -> list[str]:
    """The people that a line of a title page names, without their degrees and posts."""
    line = re.sub(r"(?<=\w\w)\.$", "", line.strip(" ,"))
    line = caseless(rf" {any_word('name_conjunctions')} ").sub(" & ", line)
    first, *rest = line.split(", ")
    for part in rest:
        is_degree = re.match(r"(?:\w{1,4}\. ?)+\w?$", part) and not is_name_suffix(part)
        if is_degree or not (looks_like_name(part) or part in ("Jr", "Jr.")):
            break
        first += f", {part}"
    names = [" ".join(map(_in_mixed_case, name.split())) for name in _split(first)]
    least_words = 2 if ";" in first else 1  # single words so parted are keywords
    return names if all(looks_like_name(name, least_words) for name in names) else []


def capitalised(text: str) -> str:
    return re.sub(r"(?<=[.-])\w", lambda letter: letter[0].upper(), string.capwords(text))


def _in_mixed_case(word: str) -> str:
    if not word.isupper():
        return word
    return re.sub(r"^(O['’]|Mc)(\w)", lambda start: start[1] + start[2].upper(), capitalised(word))


def _is_placeholder(name: str) -> bool:
    listed = f"{any_word('unknown_values')}|{any_word('placeholder_authors')}"
    pattern = rf"(?:{listed})\d*|{_PROGRAM_DEFAULT}|{_PROGRAM_NAME}|[\W\d_]*"
    return bool(caseless(pattern).fullmatch(name))


def _without_rank(name: str) -> str:
    """Library catalogues add a rank in lower case, which is no part of the name."""
    first, _, rest = name.partition(" ")
    return rest if rest and first in words_of_any_language("honorifics") else name


def _split(entry: str) -> list[str]:
    return [name for part in _SEPARATOR.split(entry) for name in _split_full_names(part)]


def _split_full_names(entry: str) -> list[str]:
    """Split "Ann Lee, Bo Ray and Cy Day", but not "Lee, Ann" or "Marks and Spencer"."""
    parts = re.split(rf",? (?:&|{any_word('name_conjunctions')}),? ", entry)
    if is_organisation(entry):
        return [entry]
    if len(parts) == 2 and " " not in parts[0] and parts[1].count(" ") == 1 and "," not in entry:
        # "Louise and Aylmer Maude" share a family name.
        return [f"{parts[0]} {parts[1].split()[-1]}", parts[1]]
    if not all(" " in part for part in parts):
        return [entry]
    names = [name for part in parts for name in part.split(", ")]
    return names if all(map(_is_full_name, names)) else parts


def _is_full_name(text: str) -> bool:
    return " " in text and not is_name_particle(text.split()[0]) and not text.endswith(".")

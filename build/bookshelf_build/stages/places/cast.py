"""Give each speaker one name: in ordinary capitals, and in full where the book abbreviates it."""

import re
from collections import Counter
from collections.abc import Iterable

from ...language import word_set
from ...language.numerals import word_value
from ...language.roman import from_roman
from .cues import Cue
from .dialogues import LEAST_SPEECHES

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_SPEECHES_BEYOND_DOUBT = 8
_HIGHEST_REGNAL = 23
_LEAST_ABBREVIATED = 2  # regular speakers, in a book that abbreviates


def speakers_names(cues: list[Cue], cast: str, directions: str, text: str) -> dict[str, str]:
    """Names by their cues' keys. The directions, the cast or the whole text give them in full."""
    first_printed = {cue.key: cue.name for cue in reversed(cues)}
    names = {key: _in_mixed_case(name) for key, name in first_printed.items()}
    counts = Counter(cue.key for cue in cues if cue.form.closer == ".")
    regular = [key for key, count in counts.items() if count >= LEAST_SPEECHES]
    known = _capitalised_words(f"{cast} {directions}")
    if all(_is_whole(names[key], known) for key in regular):
        return names
    inside = Counter(_INSIDE_SENTENCE.findall(text))
    often = {word for word, count in inside.items() if count >= LEAST_SPEECHES}
    full = {key: _in_full(names[key], known, often) for key in counts}
    if sum(full[key] != names[key] for key in regular) >= _LEAST_ABBREVIATED:
        names |= {key: _with_family_name(name, cast) for key, name in full.items()}
    return names


def doubtful_speakers(cues: Iterable[Cue], named: str) -> set[str]:
    """The keys of rare cues in plain letters that may be sentences, such as `Come.`

    `named` is the text of the cast and the directions, which would name a real speaker.
    """
    counts = Counter(c.key for c in cues if c.form.letters == "plain" and c.form.closer in ". ")
    least = _SPEECHES_BEYOND_DOUBT if named.strip() else LEAST_SPEECHES
    words = {word.lower() for word in _capitalised_words(named)}

    def is_named(key: str) -> bool:
        *others, last = key.split()
        are_known = all(word in words or word_value(word) or word[-1] == "." for word in others)
        return are_known and any(word.startswith(last) for word in words)

    return {key for key, count in counts.items() if count < least and not is_named(key)}


def _in_mixed_case(name: str) -> str:
    joiners = word_set("speaker_joiners")

    def recased(word: re.Match[str]) -> str:
        is_small = word.start() > 0 and (
            word[0].lower() in joiners or name[word.start() - 1] != " "
        )
        is_regnal_number = word.start() > 0 and 0 < (from_roman(word[0]) or 0) <= _HIGHEST_REGNAL
        if not word[0].isupper() or is_regnal_number:
            return word[0]
        return word[0].lower() if is_small else re.sub(r"['’]S\b", "’s", word[0].title())

    return _WORD.sub(recased, name)


def _capitalised_words(text: str) -> set[str]:
    return {_in_mixed_case(word) for word in set(_WORD.findall(text)) if word[0].isupper()}


def _is_whole(name: str, known: set[str]) -> bool:
    """A Clown is not short for the Clowns who enter, nor All for Allan."""
    last = name.rpartition(" ")[2]
    is_collective = last.lower() in word_set("collective_speakers")
    return is_collective or not known.isdisjoint([last, f"{last}s", f"{last}es"])


def _in_full(name: str, known: set[str], often_named: set[str]) -> str:
    """Complete the last word, if just one name in the book starts so. A cast names actors too."""
    *others, last = name.split(" ")
    fitting = [word for word in known | often_named if word.startswith(last)]
    fitting = [word for word in fitting if not word.endswith(("’s", "'s"))]
    return name if len(fitting) != 1 or _is_whole(name, known) else " ".join([*others, *fitting])


def _with_family_name(name: str, cast: str) -> str:
    """`Lady` is short for Lady Wishfort in a play that has no other lady."""
    if name.lower() not in word_set("honorifics"):
        return name
    titled = re.findall(rf"(?i:\b{re.escape(name)})\.? ({_WORD.pattern})", cast)
    others = {_in_mixed_case(word) for word in titled if word[0].isupper()}
    return f"{name} {others.pop()}" if len(others) == 1 else name

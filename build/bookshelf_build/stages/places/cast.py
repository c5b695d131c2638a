"""Give each speaker one name: in ordinary capitals, and in full where the book abbreviates it."""

import re
from collections import Counter
from collections.abc import Iterable

from ...language import words_of_any_language
from .cues import Cue
from .dialogues import LEAST_SPEECHES

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_SPEECHES_BEYOND_DOUBT = 8
_LEAST_ABBREVIATED = 2  # regular speakers, in a book that abbreviates


def speakers_names(cues: Iterable[Cue], cast: str, directions: str, text: str) -> dict[str, str]:
    """Names by their cues' keys. The cast, the directions or the whole text give them in full."""
    listed = list(cues)
    names = {cue.key: _in_mixed_case(cue.name) for cue in reversed(listed)}
    counts = Counter(cue.key for cue in listed if cue.form.closer == ".")
    regular = [key for key, count in counts.items() if count >= LEAST_SPEECHES]
    sources = [_capitalised_words(cast), _capitalised_words(directions)]
    if regular and not (sources[0] | sources[1]).issuperset(map(names.get, regular)):
        inside = Counter(_INSIDE_SENTENCE.findall(text))
        often = (word for word, count in inside.items() if count >= LEAST_SPEECHES)
        sources.append(_capitalised_words(" ".join(often)))
    full = {key: _in_full(names[key], sources) for key in counts}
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
    return {
        key
        for key, count in counts.items()
        if count < least and not any(word.startswith(key.split()[-1]) for word in words)
    }


def _in_mixed_case(name: str) -> str:
    joiners = words_of_any_language("speaker_joiners")

    def recased(word: re.Match[str]) -> str:
        is_small = word.start() > 0 and (
            word[0].lower() in joiners or name[word.start() - 1] != " "
        )
        if not word[0].isupper() or word[0] in ("II", "III", "IV", "VI", "VII", "VIII"):
            return word[0]
        return word[0].lower() if is_small else re.sub(r"['’]S\b", "’s", word[0].title())

    return _WORD.sub(recased, name)


def _capitalised_words(text: str) -> set[str]:
    return {_in_mixed_case(word) for word in _WORD.findall(text) if word[0].isupper()}


def _in_full(name: str, sources: list[set[str]]) -> str:
    """Complete the last word, if exactly one name in the first source that has any starts so."""
    *others, last = name.split(" ")
    is_whole = last.lower() in words_of_any_language("collective_speakers")
    for words in () if is_whole else sources:
        fitting = [word for word in words if word.startswith(last) and not word.endswith("’s")]
        if fitting:
            return " ".join([*others, *fitting]) if len(fitting) == 1 else name
    return name


def _with_family_name(name: str, cast: str) -> str:
    """`Lady` is short for Lady Wishfort in a play that has no other lady."""
    if name.lower() not in words_of_any_language("honorifics"):
        return name
    titled = re.findall(rf"(?i:\b{re.escape(name)})\.? ({_WORD.pattern})", cast)
    others = {_in_mixed_case(word) for word in titled if word[0].isupper()}
    return f"{name} {others.pop()}" if len(others) == 1 else name

"""Read the label in a title such as `Chapter IV. The Storm`, `Zweiter Teil` or `第三回`."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from .numbers import HAN_NUMERALS, numeral_value, word_value

Rank = Literal["part", "chapter", "piece", "section", "bare"]


class Label(NamedTuple):
    rank: Rank
    series: str  # labels of one series count up together
    number: int
    rest: str  # the title after the label


_RANKS: dict[Rank, str] = {
    "part": "part book volume vol phase period partie livre tome teil theil buch band abteilung "
    "parte libro livro tomo volumen liber deel boek del część księga tom díl kniha osa часть "
    "частина книга том μέρος βιβλίο kısım الجزء الباب חלק भाग phần 部 卷 巻 篇 編 编 부",
    "chapter": "chapter chap ch chapitre kapitel capitel capítulo capitulo capitolo capitolul "
    "capítol cap caput hoofdstuk kapittel rozdział kapitola fejezet luku poglavlje глава розділ "
    "κεφάλαιο κεφαλαιο bölüm الفصل فصل פרק अध्याय chương bab stave 章 回 話 话 장",
    # These are chapters in a book that has no others.
    "piece": "canto chant gesang песнь песня letter lettre brief carta lettera письмо lecture "
    "lesson leçon vorlesung лекция act acte akt aufzug acto atto действие акт adventure story "
    "tale essay sermon discourse meditation night day fit tratado jornada abschnitt episode 幕",
    "section": "section sect scene scène szene auftritt escena scena сцена явление раздел 節 节",
}
_RANK_OF = {word: rank for rank, words in _RANKS.items() for word in words.split()}
_HAN_LABEL = re.compile(
    rf"(?:正文\s*)?(?:[第제]\s*([\d{HAN_NUMERALS}]+)\s*([章回話话部卷巻篇編编幕節节장부])分?"
    rf"|([卷巻])[之第]?([\d{HAN_NUMERALS}]+))"
)
_TOKEN = re.compile(r"[\s.#№]*([^\W_]+(?:-[^\W\d_]+)*)")
_LEAD = re.compile(r"[\W_]*(?:(?:the|la|le|el|der|das|die|il) )?", re.IGNORECASE)
_BARE = re.compile(
    rf"[\[(（—–\- ]*(\d{{1,3}}|[IVXLCХІ]+|[ivxl]+(?=\.|$)|[{HAN_NUMERALS}]+)"
    r"(?:[\])）—–\- .]*$|[.):、．—–](?!\d)|\s+(?=[^\sa-z]))"
)
_CLOSING_LABEL = re.compile(r"(?<=[\W_])(?:CHAPTER|Chapter) [\dIVXLC]+\.?$")
_SEPARATORS = " .:,;—–-)]：、．\u3000"


@lru_cache(maxsize=4096)
def label_of(title: str) -> Label | None:
    return _han_label(title) or _worded_label(title) or _bare_label(title)


def closing_label(title: str) -> str | None:
    """The label in a heading that starts with the caption of its picture."""
    found = _CLOSING_LABEL.search(title)
    return found[0] if found and not label_of(title) else None


def _han_label(title: str) -> Label | None:
    found = _HAN_LABEL.match(title)
    if not found:
        return None
    word, number = found[2] or found[3], numeral_value(found[1] or found[4])
    return None if number is None else _label(word, number, title[found.end() :])


def _worded_label(title: str) -> Label | None:
    lead = _LEAD.match(title)
    start = lead.end() if lead else 0
    first = _TOKEN.match(title, start)
    if not first:
        return None
    if first[1].lower() in _RANK_OF:
        number, end = _number_at(title, first.end())
        return None if number is None else _label(first[1].lower(), number, title[end:])
    number, end = _number_at(title, start)
    word = _TOKEN.match(title, end)
    if (
        number is None
        or not word
        or _RANK_OF.get(word[1].lower()) not in ("part", "chapter", "piece")
    ):
        return None
    # "First Part" and "2. Kapitel" are labels, but "2. Book Lovers" is not.
    rest = title[word.end() :]
    spelled = word_value(first[1]) is not None and _RANK_OF[word[1].lower()] != "piece"
    if rest[:1] in ("", ".", ":") or spelled or _RANK_OF[word[1].lower()] == "chapter":
        return _label(word[1].lower(), number, rest)
    return None


def _number_at(title: str, position: int) -> tuple[int | None, int]:
    token = _TOKEN.match(title, position)
    if token and token[1].lower() == "the":
        token = _TOKEN.match(title, token.end())
    if not token:
        return None, position
    digits = re.match(r"\d+(?:st|nd|rd|th|er|re|e|-я)?|[^-]+", token[1])
    numeral = numeral_value(re.sub(r"(?<=\d)\D+", "", digits[0])) if digits else None
    if digits and numeral is not None and word_value(token[1]) is None:
        return numeral, token.start(1) + digits.end()
    total, end = word_value(token[1]), token.end()
    while total and (token := _TOKEN.match(title, end)) and title[end] == " ":
        if token[1].lower() in ("and", "et", "y"):
            token = _TOKEN.match(title, token.end())
        value = word_value(token[1]) if token else None
        if not token or not value or not (value == 100 or (total % 10 == 0 and value < total)):
            break
        total, end = total * value if value == 100 else total + value, token.end()
    return total, end


def _bare_label(title: str) -> Label | None:
    if found := _BARE.match(title):
        number = numeral_value(found[1])
        series = "1" if found[1].isdecimal() else "I"
        rest = title[found.end() :].strip(_SEPARATORS)
        return None if number is None else Label("bare", series, number, rest)
    number = word_value(title.rstrip(".").replace(" ", "-")) if len(title) < 20 else None
    return Label("bare", "one", number, "") if number else None


def _label(word: str, number: int, rest: str) -> Label:
    rank = _RANK_OF[word]
    return Label(rank, "chapter" if rank == "chapter" else word, number, rest.strip(_SEPARATORS))

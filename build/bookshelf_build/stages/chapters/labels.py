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
    rf"(?:正文\s*)?(?:(?:[第제]|(?=\d+장\b))\s*([\d{HAN_NUMERALS}]+)\s*([章回話话部卷巻篇編编幕節节장부])分?"
    rf"|([卷巻])[之第]?([\d{HAN_NUMERALS}]+))"
)
_HAN_CHAPTER_AFTER_NAME = re.compile(r"\S{1,20}\s+(第.+)")
_HAN_NUMBER_LAST = re.compile(rf"([\u3400-\u9fff]{{1,8}})第([{HAN_NUMERALS}]+)")  # 學而第一
_HAN_THIRD = re.compile(r"([上中下])(?:[巻卷篇編编部](?=\s|$)|(?=\s))\s*([^。，、]{0,20})")
_TOKEN = re.compile(r"[\s.#№]*([^\W_]+(?:-[^\W\d_]+)*)")
_LEAD = re.compile(r"[\W_]{0,6}(?:(?:the|la|le|el|der|das|die|il) )?", re.IGNORECASE)
_BARE = re.compile(
    rf"[\[(（—–\- ]*(\d{{1,3}}|[IVXLCХІ]+|[ivxl]+(?=\.|$)|[{HAN_NUMERALS}]+)"
    r"(?:[\])）—–\- .]*$|[.):、．—–](?!\d)|\s+(?=[^\sa-z]))"
)
_CAPTIONED = re.compile(r"[.!?”\"] ?((?:CHAPTER|Chapter) ?[\dIVXLC]+\.?)$")
_NAMED = re.compile(r"[^:—]{1,40}[:—] ?(\w+ [\dIVXLC]+\.?)")  # Inferno: Canto I
_FIRST_WORD = re.compile(r"[^\w\"“‘'«]{0,6}(?:(?:the|la|le|el|der|das|die|il) )?([^\W_]+)", re.I)
_NUMERAL_START = re.compile(rf"[\d第卷巻제正{HAN_NUMERALS}]|[IVXLCХІ]+$|[ivxl]+$")
_LONGEST_HAN_NAME = 30
_ABBREVIATIONS = ("vol", "ch", "chap", "cap", "sect")
_ARTICLES = ("one", "un", "une", "ein", "uno", "una", "een")
_SEPARATORS = " .:,;—–-)]：、．\u3000"


@lru_cache(maxsize=4096)
def label_of(title: str) -> Label | None:
    label = _han_label(title) or _old_han_label(title) or _worded_label(title) or _bare_label(title)
    if label is None:
        named = _NAMED.fullmatch(title)
        inner = _worded_label(named[1]) if named else None
        return inner if inner and inner.rank in ("chapter", "piece") and not inner.rest else None
    # In `Book I. Chapter 2` it is the chapter that begins.
    if label.rank != "part":
        return label
    named = _HAN_CHAPTER_AFTER_NAME.fullmatch(label.rest)
    inner = _han_label(label.rest) or _worded_label(label.rest) or (named and _han_label(named[1]))
    return inner if inner and inner.rank == "chapter" else label


def may_be_labelled(text: str) -> bool:
    """A quick look at the first word of some Markdown, which spares most of it a closer one."""
    first = _FIRST_WORD.match(text)
    if not first:
        return False
    word = first[1].lower()
    if not word.isascii() and _old_han_label(text):
        return True
    return word in _RANK_OF or word_value(word) is not None or bool(_NUMERAL_START.match(first[1]))


def without_caption(title: str) -> str:
    """An illustrated heading may start with the caption of its picture."""
    found = _CAPTIONED.search(title) if "CHAPTER" in title or "Chapter" in title else None
    return found[1] if found and not label_of(title[: found.start()]) else title


def _han_label(title: str) -> Label | None:
    found = _HAN_LABEL.match(title)
    if not found:
        return None
    word, number = found[2] or found[3], numeral_value(found[1] or found[4])
    rest = title[found.end() :]
    # 第一回合 is "the first round", and starts a sentence.
    stops = "。”」" if word == "章" and "，" not in rest else "。！？”」"
    is_sentence = rest[:1].isalpha() and (len(rest) > _LONGEST_HAN_NAME or rest[-1] in stops)
    return None if number is None or is_sentence else _label(word, number, rest)


def _old_han_label(title: str) -> Label | None:
    """The classics put a number after the name, and call their parts upper, middle and lower."""
    if found := _HAN_NUMBER_LAST.fullmatch(title):
        return Label("bare", "第", numeral_value(found[2]) or 0, found[1])
    found = _HAN_THIRD.fullmatch(title)
    return Label("part", "上", "上中下".index(found[1]) + 1, found[2]) if found else None


def _worded_label(title: str) -> Label | None:

    lead = _LEAD.match(title)
    first = _TOKEN.match(title, lead.end() if lead else 0)
    if not first:
        return None
    if first[1].lower() not in _RANK_OF:
        return _number_first(title, first)
    number, end = _number_at(title, first.end())
    # The I of "The Night I Left", and the 2 of "Chapter 2.1", number nothing.
    rank = _RANK_OF[first[1].lower()]
    is_phrase = rank == "piece" and title[end : end + 1] == " " and lead and lead[0].strip()
    if number is None or is_phrase or re.match(r"\.\d|['’]\w", title[end:]):
        return None
    return _label(first[1].lower(), number, title[end:])


def _number_first(title: str, first: re.Match[str]) -> Label | None:
    """`First Part` and `2. Kapitel` are labels, but `2. Book Lovers` and `One Night` are not."""
    number, end = _number_at(title, first.start())
    following = _TOKEN.match(title, end)
    word = following[1].lower() if following else ""
    rank = _RANK_OF.get(word)
    if number is None or not following or rank in (None, "section"):
        return None
    if word in _ABBREVIATIONS or first[1].lower() in _ARTICLES:
        return None
    rest = title[following.end() :]
    spelled = word_value(first[1]) is not None
    alone = rest[:1] in ("", ".", ":") and (spelled or first[1].isdecimal())
    is_label = (
        alone or (spelled and rank != "piece") or (rank == "chapter" and not label_of(title[end:]))
    )
    return _label(word, number, rest) if is_label else None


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

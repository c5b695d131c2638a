"""Read the label in a title such as `Chapter IV. The Storm`, `Zweiter Teil` or `第三回`."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from . import all_languages, language, word_set, words_of_any_language
from .numerals import HAN_NUMERALS, numeral_value, word_value
from .scripts import HAN, HAN_AND_KANA_TEXT, HANGUL

# A piece, such as a canto or a letter, is a chapter in a book that has no others. A bare label is
# a number with no word.
Rank = Literal["part", "chapter", "piece", "section", "bare"]

_RANK_OF_UNIT: dict[str, Rank] = {
    "part": "part", "book": "part", "chapter": "chapter", "canto": "piece", "act": "piece",
    "article": "piece", "psalm": "piece", "piece": "piece", "scene": "section",
    "section": "section", "number": "bare",
}  # fmt: skip
_HAN_CHAPTER_AFTER_NAME = re.compile(r"\S{1,20}\s+(第.+)")
_HAN_NUMBER_LAST = re.compile(rf"(\S{{1,8}})第([{HAN_NUMERALS}]+)")  # 學而第一
_UPPER_MIDDLE_LOWER = re.compile(r"([上中下])(?:[巻卷篇編编部](?=\s|$)|(?=\s))\s*([^。，、]{0,20})")
_TOKEN = re.compile(r"[\s.#№]*([^\W_]+(?:-[^\W\d_]+)*)")
_BARE = re.compile(
    rf"[\[(（—–\- ]*(\d{{1,3}}|[IVXLCХІ]+|[ivxl]+(?=\.|$)|[{HAN_NUMERALS}]+)"
    r"(?:[\])）—–\- .]*$|[.):、．—–](?!\d)|\s+(?=[^\sa-z]))"
)
_AFTER_NAME_OF_WORK = re.compile(r"[^:—]{1,40}[:—] ?(\w+ [\dIVXLC]+\.?)")  # Inferno: Canto I
_NUMERAL_START = re.compile(rf"[\d第卷巻제正{HAN_NUMERALS}]|[IVXLCХІ]+$|[ivxl]+$")
_NUMBER_GOES_ON = re.compile(r"\.\d|['’]\w")  # "Chapter 2.1", "The Day I'd Gone"
_LONGEST_HAN_NAME = 30
_LONGEST_NUMBER_IN_WORDS = 20
_SEPARATORS = " .:,;—–-)]：、．\u3000"


class Label(NamedTuple):
    unit: str  # a key of the languages' `division_words`, or "number"
    series: str  # labels of one series count up together
    number: int
    rest: str  # the title after the label

    @property
    def rank(self) -> Rank:
        return _RANK_OF_UNIT[self.unit]


@lru_cache(maxsize=2**14)
def label_of(title: str) -> Label | None:
    """The innermost numbered division that a title names: the chapter of `Book I. Chapter 2`."""
    label = _han_label(title) or _old_han_label(title) or _worded_label(title) or _bare_label(title)
    if label is None:
        named = _AFTER_NAME_OF_WORK.fullmatch(title)
        inner = _worded_label(named[1]) if named else None
        return inner if inner and inner.rank in ("chapter", "piece") and not inner.rest else None
    if label.rank != "part":
        return label
    named = _HAN_CHAPTER_AFTER_NAME.fullmatch(label.rest)
    inner = _han_label(label.rest) or _worded_label(label.rest) or (named and _han_label(named[1]))
    return inner if inner and inner.rank == "chapter" else label


@lru_cache(maxsize=2**14)  # several stages ask this of each of a book's lines
def may_be_labelled(text: str) -> bool:
    """A quick look at the first word of a text, which spares most texts a closer one."""
    first = _patterns().first_word.match(text)
    if not first:
        return False
    word = first[1]
    return _may_start_label(word) or (not word.isascii() and _old_han_label(text) is not None)


def unit_of(word: str) -> str | None:
    """What a word such as `Kapitel` or `chap.` names, as a key of `division_words`."""
    return _units().get(word.lower().rstrip("."))


def name_of_division(book_title: str) -> str:
    """What goes before a bare number in this book: `Sonnet` in `The Sonnets`, else `Chapter`."""
    names = language("en").table("numbered_pieces")
    named = {names[word] for word in re.findall(r"\w+", book_title.lower()) if word in names}
    if len(named) > 1:  # as in "Odes and Sonnets"
        return "No."
    return named.pop() if named else "Chapter"


def joined_title(label: str, name: str) -> str:
    """`Chapter 1` and `Ebb` give `Chapter 1: Ebb`."""
    last = label[-1]
    takes_colon = last.isalnum() and not (HAN_AND_KANA_TEXT.match(last) or HANGUL.match(last))
    return f"{label}: {name}" if takes_colon else f"{label} {name}"


class _Patterns(NamedTuple):
    lead: re.Pattern[str]  # punctuation and an article before a label
    first_word: re.Pattern[str]
    numeral: re.Pattern[str]  # at the start of a token, without any ordinal suffix
    han_label: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    articles = "|".join(words_of_any_language("label_articles"))
    suffixes = "|".join(words_of_any_language("ordinal_suffixes"))
    units = "".join(word for word in _units() if len(word) == 1)
    number = rf"([\d{HAN_NUMERALS}]+)"
    return _Patterns(
        re.compile(rf"[\W_]{{0,6}}(?:(?:{articles}) )?", re.IGNORECASE),
        re.compile(rf"[^\w\"“‘'«]{{0,6}}(?:(?:{articles}) )?([^\W_]++)(?!:\d)", re.IGNORECASE),
        re.compile(rf"(\d+)(?:{suffixes})?|([^-]+)"),
        re.compile(
            rf"(?:正文\s*)?(?:(?:[第제]|(?=\d+장\b))\s*{number}\s*([{units}])分?"
            rf"|([卷巻])[之第]?{number})"
        ),
    )


@cache
def _division_words() -> dict[str, str]:
    return {
        word: unit
        for each in all_languages()
        for unit, words in each.table("division_words").items()
        for word in words.split()
    }


@cache
def _units() -> dict[str, str]:
    return {word.rstrip("."): unit for word, unit in _division_words().items()}


@lru_cache(maxsize=2**14)
def _may_start_label(word: str) -> bool:
    return bool(unit_of(word) or word_value(word) is not None or _NUMERAL_START.match(word))


def _han_label(title: str) -> Label | None:
    found = _patterns().han_label.match(title)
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
    if (found := _HAN_NUMBER_LAST.fullmatch(title)) and all(map(HAN.match, found[1])):
        return Label("number", "第", numeral_value(found[2]) or 0, found[1])
    found = _UPPER_MIDDLE_LOWER.fullmatch(title)
    return Label("part", "上", "上中下".index(found[1]) + 1, found[2]) if found else None


def _worded_label(title: str) -> Label | None:
    lead = _patterns().lead.match(title)
    first = _TOKEN.match(title, lead.end()) if lead else None
    if not lead or not first:
        return None
    unit = unit_of(first[1])
    if unit is None:
        return _label_with_number_first(title, first) if _may_start_label(first[1]) else None
    number, end = _number_at(title, first.end())
    # The I of "The Night I Left" numbers nothing.
    is_phrase = _RANK_OF_UNIT[unit] == "piece" and title[end : end + 1] == " " and lead[0].strip()
    if number is None or is_phrase or _NUMBER_GOES_ON.match(title, end):
        return None
    return _label(first[1], number, title[end:])


def _label_with_number_first(title: str, first: re.Match[str]) -> Label | None:
    """`First Part` and `2. Kapitel` are labels, but `2. Book Lovers` and `One Night` are not."""
    number, end = _number_at(title, first.start())
    word = _TOKEN.match(title, end)
    unit = unit_of(word[1]) if word else None
    if number is None or not word or unit in (None, "section"):
        return None
    is_abbreviated = f"{word[1].lower()}." in _division_words()
    if is_abbreviated or first[1].lower() in word_set("ambiguous_number_words"):
        return None
    label, rest = _label(word[1], number, title[word.end() :]), title[word.end() :]
    is_spelled = word_value(first[1]) is not None
    stands_alone = rest[:1] in ("", ".", ":") and (is_spelled or first[1].isdecimal())
    is_label = (
        stands_alone
        or (is_spelled and label.rank in ("part", "chapter"))
        or (label.rank == "chapter" and not label_of(title[end:]))
    )
    return label if is_label else None


def _number_at(title: str, position: int) -> tuple[int | None, int]:
    """The number that starts at a position, and where it ends."""
    token = _token_after(title, position, "label_articles")
    if not token:
        return None, position
    total, end = word_value(token[1]), token.end()
    if total is None and (numeral := _patterns().numeral.match(token[1])):
        return numeral_value(numeral[1] or numeral[2]), token.start(1) + numeral.end()
    while total and title[end : end + 1] == " ":
        token = _token_after(title, end, "number_joiners")
        value = word_value(token[1]) if token else None
        if not token or not value or not (value == 100 or (total % 10 == 0 and value < total)):
            break
        total, end = total * value if value == 100 else total + value, token.end()
    return total, end


def _token_after(title: str, position: int, skipped_words: str) -> re.Match[str] | None:
    """The next token, or the one after it if it is in the list that `skipped_words` names."""
    token = _TOKEN.match(title, position)
    if token and token[1].lower() in word_set(skipped_words):
        return _TOKEN.match(title, token.end())
    return token


def _bare_label(title: str) -> Label | None:
    if found := _BARE.match(title):
        number = numeral_value(found[1])
        series = "1" if found[1].isdecimal() else "I"
        rest = title[found.end() :].strip(_SEPARATORS)
        return None if number is None else Label("number", series, number, rest)
    is_short = len(title) < _LONGEST_NUMBER_IN_WORDS
    number = word_value(title.rstrip(".").replace(" ", "-")) if is_short else None
    return Label("number", "one", number, "") if number else None


def _label(word: str, number: int, rest: str) -> Label:
    unit = _units()[word.lower()]
    series = word.lower() if unit in ("part", "piece") else unit
    return Label(unit, series, number, rest.strip(_SEPARATORS))

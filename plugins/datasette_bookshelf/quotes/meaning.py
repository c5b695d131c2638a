"""The words that editing may not hide or add: negations and numbers."""

import re
from collections.abc import Sequence

from bookshelf_build.text.fold import words

_NEGATIONS = {
    "en": """not no never nor neither none nothing cannot without hardly scarcely seldom unless
        nobody nowhere barely rarely nought naught""",
    "de": """nicht nichts nie niemals niemand niemandem niemanden nirgends nirgendwo nimmer kein
        keine keinem keinen keiner keines keins keineswegs keinesfalls weder
        ohne kaum selten nein""",
    "fr": "ne pas non jamais rien ni sans aucun aucune nul nulle nullement guère point personne",
    "es": "no nunca jamás nada nadie ni ningún ninguno ninguna sin tampoco apenas",
    "it": "non no mai niente nulla nessuno nessuna nessun senza neanche nemmeno neppure",
    "nl": "niet niets nooit niemand nergens geen zonder noch nauwelijks",
    "pt": "não nunca jamais nada ninguém nem nenhum nenhuma sem tampouco",
    "ru": """не ни нет без безо никогда ничего ничто ничем никто никого никому никак никакой нигде
        никуда нельзя некогда нечего едва вряд""",
}
_BY_LANGUAGE = {code: frozenset(words(listed)) for code, listed in _NEGATIONS.items()}
_BY_LANGUAGE["en"] |= {"'t"}
_BY_LANGUAGE["fr"] |= {"n'"}
_IN_ANY_LANGUAGE = frozenset().union(*_BY_LANGUAGE.values())
_CHINESE_AND_JAPANESE = re.compile(
    "[不没沒无無非未勿莫别別否弗毋]|ない|なかっ|なけれ|なく|なし|ません|[ずぬ]|ざる|まい"
)

NEGATING_AFFIXES = frozenset(words("a anti dis il im in ir less mis non un не без бес"))

_NUMBERS = frozenset(
    words(
        """zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
        hundred hundreds thousand thousands million millions billion billions dozen dozens twice
        zwei drei vier fünf sechs sieben acht neun zehn zwanzig hundert tausend
        deux trois quatre cinq sept huit dix vingt trente cent mille
        dos tres cuatro cinco seis siete ocho nueve diez veinte cien mil
        два две три четыре пять шесть семь восемь девять десять двадцать сто тысяча
        二两兩三四五六七八九十百千万萬亿億"""
    )
)


def count_negations(folded: Sequence[str], language: str | None) -> int:
    """English counts in every book, as editors write their brackets in it."""
    listed = _BY_LANGUAGE.get(language or "", _IN_ANY_LANGUAGE)
    spaced = sum(word in listed or word in _BY_LANGUAGE["en"] for word in folded)
    return spaced + len(_CHINESE_AND_JAPANESE.findall("".join(folded)))


def is_number(word: str) -> bool:
    return word == "one" or states_number(word)


def states_number(word: str) -> bool:
    """ "One" is left out, as it is so often a pronoun."""
    return word in _NUMBERS or any(map(str.isdigit, word))

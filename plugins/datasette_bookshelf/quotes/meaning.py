"""The words that editing may not hide or add: negations and numbers."""

import re
from collections.abc import Sequence

from bookshelf_build.text.fold import words

_NEGATIONS = {
    "en": """not no never nor neither none nothing cannot without hardly scarcely seldom unless
        nobody nowhere barely rarely nought naught nevermore""",
    "de": """nicht nichts nie niemals niemand niemandem niemanden nirgends nirgendwo nimmer kein
        keine keinem keinen keiner keines keins keinerlei keineswegs keinesfalls weder ohne kaum
        selten nein""",
    "fr": "ne pas non jamais rien ni sans aucun aucune aucunement nul nulle nullement guère",
    "es": """no nunca jamás nada nadie ni ningún ninguno ninguna ningunos ningunas sin tampoco
        apenas""",
    "it": "non no mai niente nulla nessuno nessuna nessun senza neanche nemmeno neppure",
    "nl": "niet niets nooit niemand nergens geen zonder noch nauwelijks",
    "pt": "não nunca jamais nada ninguém nem nenhum nenhuma sem tampouco",
    "ru": """не ни нет без безо никогда ничего ничто ничем ничему никто никого никому никем никак
        никакой никакая никакое никакие никаких никакого никаким нигде никуда нельзя некогда нечего
        ничуть нисколько отнюдь едва вряд""",
}
_BY_LANGUAGE = {code: frozenset(words(listed)) for code, listed in _NEGATIONS.items()}
_BY_LANGUAGE["en"] |= {"'t", "ne'"}
_BY_LANGUAGE["fr"] |= {"n'"}
_IN_ANY_LANGUAGE = frozenset().union(*_BY_LANGUAGE.values())
_CHINESE_AND_JAPANESE = re.compile(
    "[不没沒無无非未勿莫别別否弗毋甭]|ない|なかっ|なけれ|なく|なし|ません|[ずぬ]|ざる|まい"
)
_ONLY_SEEMS_NEGATIVE = re.compile(
    "非常|未[来來]|[特分告区區][别別]|[别別]人|[必ま]ず|ずっと|ずつ|[少危]な[いくか]"
)
_AFFIRMING_IDIOMS = re.compile(r"\b(?:no doubt|not only|not merely|none other|nothing but)\b")

# Cutting one of these from a hyphenated word reverses it.
HYPHENED_NEGATIONS = frozenset(["non", "un", "anti"])
_NEGATING_PREFIXES = HYPHENED_NEGATIONS | frozenset(words("dis il im in ir mis не без бес"))
_NEGATED_BY_A = ("moral", "politic", "sexual", "symmetr", "theis", "typical")
_MIN_ROOT_LETTERS = 4

_NUMBERS = frozenset(
    words(
        """zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
        hundred hundreds thousand thousands million millions billion billions dozen dozens twice
        half third fourth fifth sixth seventh eighth ninth tenth twelfth twentieth
        zwei drei vier fünf sechs sieben acht neun zehn zwölf zwanzig dreißig vierzig fünfzig
        hundert tausend deux trois quatre cinq sept huit dix onze douze vingt trente quarante
        cinquante cent mille dos tres cuatro cinco seis siete ocho nueve diez doce veinte treinta
        cien ciento mil два две три четыре пять шесть семь восемь девять десять двадцать тридцать
        сорок пятьдесят сто двести триста пятьсот тысяча тысяч миллион
        二两兩三四五六七八九十百千万萬亿億"""
    )
)
_ROMAN_NUMBER = re.compile("(?=..)x{0,3}(?:ix|iv|v?i{0,3})")


def count_negations(folded: Sequence[str], language: str | None) -> int:
    """English counts in every book, as editors write their brackets in it."""
    listed = _BY_LANGUAGE.get(language or "", _IN_ANY_LANGUAGE)
    spaced = sum(word in listed or word in _BY_LANGUAGE["en"] for word in folded)
    unspaced = _CHINESE_AND_JAPANESE.findall(_ONLY_SEEMS_NEGATIVE.sub(" ", "".join(folded)))
    return spaced + len(unspaced)


def count_affirming_idioms(folded: Sequence[str]) -> int:
    return len(_AFFIRMING_IDIOMS.findall(" ".join(folded)))


def are_opposites(one: str, other: str) -> bool:
    """Whether an affix makes one word the other's negation, as in unable and careless."""
    return _negates(one, other) or _negates(other, one)


def _negates(word: str, root: str) -> bool:
    if word.endswith("less") and word[:-4] == root.removesuffix("ful"):
        return True
    prefix = word.removesuffix(root)
    if prefix == "a":
        return root.startswith(_NEGATED_BY_A)
    return prefix != word and prefix in _NEGATING_PREFIXES and len(root) >= _MIN_ROOT_LETTERS


def is_number(word: str) -> bool:
    return word in ("one", "一") or states_number(word)


def states_number(word: str) -> bool:
    """The word "one" is left out, as it is so often a pronoun."""
    return word in _NUMBERS or any(map(str.isdigit, word)) or bool(_ROMAN_NUMBER.fullmatch(word))

"""Numbers as headings spell them: in digits, Roman or Chinese numerals, or words."""

import re

LAST = 0  # "the last chapter" has a place, but no value

_VALUES = (*range(1, 21), *range(30, 101, 10))
# For each language: the endings that its words may take, then the stems for each of _VALUES.
_STEMS = (
    (
        "th",
        "one/first two/second three/third four five/fifth six seven eight/eighth nine/ninth ten "
        "eleven twelve/twelfth thirteen fourteen fifteen sixteen seventeen eighteen nineteen "
        "twenty/twentie thirty/thirtie forty/fortie fifty/fiftie sixty/sixtie seventy/seventie "
        "eighty/eightie ninety/ninetie hundred",
    ),
    (
        "e ième ieme",
        "un/premier/première deux/second trois quatr cinq/cinqu six sept huit neuf/neuv dix onz "
        "douz treiz quatorz quinz seiz - - - vingt trent quarant cinquant soixant - - - cent",
    ),
    (
        "e es er te tes ter ste stes ster",
        "ein/eins/erst zwei drei/dritt vier fünf sechs sieben/sieb acht neun zehn elf/eilf zwölf "
        "dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig/dreissig "
        "vierzig fünfzig sechzig siebzig achtzig neunzig hundert",
    ),
    (
        "o a",
        "uno/primer/primeir/prim dos/due/dois/segund tres/três/tre/tercer/terceir/terz "
        "cuatro/quattro/quatro/cuart/quart cinco/cinque/quint seis/sei/sext/sest "
        "siete/sette/sete/séptim/sétim/settim ocho/otto/oito/octav/oitav/ottav "
        "nueve/nove/noven/non diez/dieci/dez/décim/decim once/undici/undécim/undicesim "
        "doce/dodici/duodécim/dodicesim trece/tredici/tredicesim catorce/quattordicesim "
        "quince/quindicesim dieciséis/sedicesim diecisiete/diciassettesim "
        "dieciocho/diciottesim diecinueve/diciannovesim veinte/vigésim/ventesim "
        "treinta/trigésim/trentesim cuarenta cincuenta",
    ),
    (
        "ь ая ый ой ое ий ья ье ия",
        "перв/один втор/два трет/три четверт/четвёрт/четыре пят шест седьм/сем восьм/осьм/восем "
        "девят десят одиннадцат двенадцат тринадцат четырнадцат пятнадцат шестнадцат семнадцат "
        "восемнадцат девятнадцат двадцат тридцат сорок/сороков пятьдесят/пятидесят",
    ),
    (
        "de",
        "een/eerste twee drie/derde vier vijf zes zeven acht/achtste negen tien elf twaalf",
    ),
    (
        "y a",
        "pierwsz drug/drugi trzeci czwart piąt szóst siódm ósm dziewiąt dziesiąt jedenast dwunast",
    ),
    (
        "ة",
        "الأول/الاول الثاني الثالث الرابع الخامس السادس السابع الثامن التاسع عشر/العاشر",
    ),
)
_WORDS = {
    stem + ending: value
    for endings, stems in reversed(_STEMS)
    for value, spellings in zip(_VALUES, stems.split(), strict=False)
    for stem in spellings.split("/")
    for ending in ("", *endings.split())
    if stem != "-"
} | dict.fromkeys(["last", "dernier", "letztes", "último", "ultimo", "последняя"], LAST)

_ROMAN = re.compile(r"m{0,3}(?:cm|cd|d?c{0,4})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4})")
_ROMAN_VALUES = dict(zip("ivxlcdm", (1, 5, 10, 50, 100, 500, 1000), strict=True))
_CYRILLIC_LOOKALIKES = str.maketrans("хіс", "xic")
_HAN_DIGITS = dict(zip("〇一二三四五六七八九零○两兩", (*range(10), 0, 0, 2, 2), strict=True))
_HAN_UNITS = {"十": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}
HAN_NUMERALS = "".join([*_HAN_DIGITS, *_HAN_UNITS])


def numeral_value(text: str) -> int | None:
    """The value of digits, or of a Roman or Chinese numeral."""
    if text.isdecimal():
        return int(text) if len(text) < 6 else None
    roman = text.lower().translate(_CYRILLIC_LOOKALIKES)
    if roman and _ROMAN.fullmatch(roman):
        values = [_ROMAN_VALUES[letter] for letter in roman]
        return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
    return _han_value(text) if text and not text.strip(HAN_NUMERALS) else None


def word_value(word: str) -> int | None:
    """The value of one word, such as `third`, `twenty-one` or `einundzwanzigstes`."""
    word = word.lower()
    if word in _WORDS or not ("-" in word or "und" in word):
        return _WORDS.get(word)
    values = [_WORDS.get(part) for part in re.split(r"-et-|-|(?<!h)und", word)]
    return sum(filter(None, values)) if all(values) else None


def _han_value(text: str) -> int:
    total = digits = 0
    for character in text:
        if character in _HAN_UNITS:
            total, digits = total + (digits or 1) * _HAN_UNITS[character], 0
        else:
            digits = digits * 10 + _HAN_DIGITS[character]
    return total + digits

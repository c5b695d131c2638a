"""Roman numerals."""

from functools import lru_cache

PATTERN = "[IVXLCDM]+"  # a candidate; `from_roman` says whether it is a numeral
LARGEST = 3999
_DIGITS = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10,
    "IX": 9, "V": 5, "IV": 4, "I": 1,
}  # fmt: skip


def to_roman(value: int) -> str:
    written = ""
    for letters, worth in _DIGITS.items():
        times, value = divmod(value, worth)
        written += letters * times
    return written


@lru_cache(maxsize=4096)
def from_roman(word: str) -> int | None:
    """The value of a well-formed numeral, in either case. Old books write IIII for IV."""
    word = word.upper().replace("VIIII", "IX").replace("IIII", "IV")
    word = word.replace("LXXXX", "XC").replace("XXXX", "XL")
    rest, value = word, 0
    for letters, worth in _DIGITS.items():
        while rest.startswith(letters):
            rest, value = rest[len(letters) :], value + worth
    return value if 0 < value <= LARGEST and to_roman(value) == word else None

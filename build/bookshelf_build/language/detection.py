"""A book's language as a short ISO 639 code: from what is stated, checked against the text."""

import re
from collections import Counter
from collections.abc import Sequence

from . import all_languages, language
from .scripts import HAN, HANGUL

SAMPLE_BLOCKS = 200
SAMPLE_PIECES = 40
PIECE_CHARACTERS = 150
LEAST_CHARACTERS_TO_OVERRULE = 300
LEAST_COMMON_WORD_SHARE = 0.08
LEAST_WORDS = 30  # a shorter text is counted as this long, so that a word or two decide nothing
# A stated language stands unless another's common words are this many times as frequent.
OVERRULING_RATIO = 3
PLAINLY_LATIN_ASCII_SHARE = 0.9
LEAST_SCRIPT_SHARE = 0.25
LEAST_KANA_PER_HAN_IN_JAPANESE = 0.2

_NO_LANGUAGE = frozenset(["und", "mul", "zxx", "mis", "unk", "xx"])
_WORD = re.compile(r"[^\W\d_]+")
_SCRIPT_LETTERS = {
    "latin": "[a-zà-ɏ]",
    "cyrillic": "[\u0400-\u04ff]",
    "arabic": "[\u0620-\u06d3]",
    "han": HAN.pattern,
    "kana": "[\u3041-\u30ff]",
    "hangul": HANGUL.pattern,
    "greek": "[\u0370-\u03ff\u1f00-\u1fff]",
    "hebrew": "[\u05d0-\u05ea]",
    "devanagari": "[\u0900-\u097f]",
    "bengali": "[\u0980-\u09ff]",
    "tamil": "[\u0b80-\u0bff]",
    "thai": "[\u0e00-\u0e7f]",
    "georgian": "[\u10a0-\u10ff]",
    "armenian": "[\u0530-\u058f]",
}
_LETTERS_PER_SIGN = {"han": 3, "kana": 3, "hangul": 2}
# The guess for a script that several languages share, when no common words decide.
_LIKELIEST_LANGUAGE = {"cyrillic": "ru", "arabic": "ar"}


def short_code(stated: str | None) -> str | None:
    """`en` for eng, en-US or English. A language with no two-letter code keeps its three."""
    code = re.split(r"[-_,;\s]", (stated or "").strip().lower())[0]
    if code in _NO_LANGUAGE or not re.fullmatch("[a-z]{2,}", code):
        return None
    if len(code) == 2 and language(code).has("script"):
        return code
    if len(code) > 3:
        named = (each.code for each in all_languages() if each.text("english_name").lower() == code)
        return next(named, None)
    import langcodes

    standard = langcodes.Language.get(code).prefer_macrolanguage().language or code
    return standard if len(standard) <= len(code) else code


def detect_language(stated: str | None, texts: Sequence[str]) -> str | None:
    """The stated language, unless there is none or the text is plainly in another."""
    sample = _sample(texts)
    can_be_checked = language(stated).has("script") and len(sample) >= LEAST_CHARACTERS_TO_OVERRULE
    if stated and not can_be_checked:
        return stated
    script = _main_script(sample)
    if not script or script in language(stated).words("other_scripts"):
        return stated
    shares = _common_word_shares(sample, script)
    best = max(shares, key=shares.__getitem__)
    if shares[best] < LEAST_COMMON_WORD_SHARE:
        is_undecided = script == "latin" or stated in shares
        return stated if is_undecided else _LIKELIEST_LANGUAGE.get(script, best)
    is_plausible = stated in shares and shares[stated] * OVERRULING_RATIO >= shares[best]
    return stated if is_plausible else best


def _sample(texts: Sequence[str]) -> str:
    """Sample evenly by length, not by block: a manual's many short lines are names and commands."""
    text = " ".join(texts[:: max(1, len(texts) // SAMPLE_BLOCKS)])
    starts = range(0, len(text), max(PIECE_CHARACTERS, len(text) // SAMPLE_PIECES))
    return "".join(text[start : start + PIECE_CHARACTERS] for start in starts).lower()


def _main_script(sample: str) -> str | None:
    if len(sample.encode("ascii", "ignore")) > PLAINLY_LATIN_ASCII_SHARE * len(sample):
        return "latin"
    sizes = {
        script: len("".join(re.findall(f"{letter}+", sample))) * _LETTERS_PER_SIGN.get(script, 1)
        for script, letter in _SCRIPT_LETTERS.items()
    }
    if sizes["kana"] > sizes["han"] * LEAST_KANA_PER_HAN_IN_JAPANESE:
        sizes["kana"] += sizes["han"]
    script = max(sizes, key=sizes.__getitem__)
    return script if sizes[script] > len(sample) * LEAST_SCRIPT_SHARE else None


def _common_word_shares(sample: str, script: str) -> dict[str, float]:
    counts = Counter(_WORD.findall(sample))
    total = max(counts.total(), LEAST_WORDS)
    return {
        each.code: sum(counts[word] for word in each.words("commonest_words")) / total
        for each in all_languages()
        if each.text("script") == script
    }

"""A book's language as a short ISO 639 code: from what is stated, checked against the text."""

import re
from collections import Counter
from typing import NamedTuple

from ...legacy import Block

SAMPLE_BLOCKS = 200
SAMPLE_STRETCHES = 40
SAMPLE_CHARACTERS = 150
LEAST_COMMON_SHARE = 0.08
LEAST_WORDS = 30  # so that a word or two in a tiny text decide nothing
LEAST_TO_OVERRULE = 300  # characters


class Language(NamedTuple):
    script: str
    aliases: str  # ISO 639-2 codes and the English name
    common: str = ""  # frequent words, where the script alone does not tell


# The first language of each script is the guess when no words decide.
_LANGUAGES = {
    "en": Language(
        "latin", "eng english", "the and a of to that was is with it he you for his not"
    ),
    "fr": Language("latin", "fra fre french", "le la les de des et est que une dans il pas qui je"),
    "de": Language(
        "latin", "deu ger german", "der die das und ist nicht ein zu den sie ich mit er"
    ),
    "es": Language("latin", "spa spanish", "el la los las de que y en por con una del se su no"),
    "it": Language("latin", "ita italian", "il la di che e non per un una del della è si con gli"),
    "pt": Language("latin", "por portuguese", "o os de que e não do da em um uma com para se ao"),
    "nl": Language("latin", "nld dut dutch", "de het een en van dat niet ik hij zijn op te met"),
    "sv": Language("latin", "swe swedish", "och att det som en på är av för inte jag han till"),
    "da": Language("latin", "dan danish", "og at det som en på er af ikke jeg han til havde sig"),
    "no": Language("latin", "nor norwegian", "og å det som en på er av ikke jeg han til hadde seg"),
    "fi": Language("latin", "fin finnish", "ja on ei että hän oli se mutta niin kuin kun minä"),
    "pl": Language("latin", "pol polish", "i w nie się na z że do to jest jak ale po co"),
    "cs": Language("latin", "ces cze czech", "a se na v že je to s z do ale jsem jako byl"),
    "hu": Language("latin", "hun hungarian", "a az és hogy nem is egy volt meg de csak már"),
    "ro": Language("latin", "ron rum romanian", "și şi de în la cu nu să că pe un din o mai"),
    "tr": Language("latin", "tur turkish", "bir ve bu da de için ile ne gibi çok daha ama"),
    "ca": Language("latin", "cat catalan", "el la els de que i en amb per una va és les"),
    "la": Language("latin", "lat latin", "et in est non ad cum ut quod sed qui quae ex esse"),
    "eo": Language("latin", "epo esperanto", "la kaj de en mi ne al estas li ke estis kiu"),
    "id": Language("latin", "ind indonesian", "yang dan di itu dengan tidak ini untuk dari"),
    "vi": Language("latin", "vie vietnamese", "và của là không có một người những được"),
    "ru": Language("cyrillic", "rus russian", "и в не на что он с я как это но его она был до"),
    "uk": Language("cyrillic", "ukr ukrainian", "і в не на що він з я як це але його та до"),
    "bg": Language("cyrillic", "bul bulgarian", "и в не на да се е от че за си това като"),
    "sr": Language("cyrillic", "srp serbian", "и у не на да се је од што за су као али"),
    "ar": Language("arabic", "ara arabic", "في من على أن إلى عن التي لا ما هذا"),
    "fa": Language("arabic", "fas per persian", "و در به از که را این است با"),
    "ur": Language("arabic", "urd urdu", "کے میں کی ہے اور سے کا کو نے"),
    "zh": Language("han", "zho chi cmn chinese"),
    "ja": Language("kana", "jpn japanese"),
    "ko": Language("hangul", "kor korean"),
    "el": Language("greek", "ell gre greek"),
    "he": Language("hebrew", "heb iw hebrew"),
    "hi": Language("devanagari", "hin hindi"),
    "bn": Language("bengali", "ben bengali"),
    "ta": Language("tamil", "tam tamil"),
    "th": Language("thai", "tha thai"),
    "ka": Language("georgian", "kat geo georgian"),
    "hy": Language("armenian", "hye arm armenian"),
}
_OTHER_CODES = (
    "afr:af alb:sq sqi:sq amh:am aze:az baq:eu eus:eu bel:be bod:bo tib:bo bos:bs bre:br bur:my "
    "mya:my cym:cy wel:cy est:et fao:fo fry:fy gla:gd gle:ga glg:gl guj:gu hrv:hr ice:is isl:is "
    "kan:kn kaz:kk khm:km kir:ky kur:ku lao:lo lav:lv lit:lt ltz:lb mac:mk mkd:mk mal:ml mao:mi "
    "mri:mi mar:mr may:ms msa:ms mlt:mt mon:mn nep:ne nno:nn nob:nb oci:oc pan:pa pus:ps san:sa "
    "sin:si slk:sk slo:sk slv:sl som:so swa:sw tat:tt tel:te tgk:tg tgl:tl uzb:uz yid:yi zul:zu"
)
_SHORT_CODES = {
    **{pair[:3]: pair[4:] for pair in _OTHER_CODES.split()},
    **{alias: code for code, each in _LANGUAGES.items() for alias in each.aliases.split()},
}
_NO_LANGUAGE = frozenset(["und", "mul", "zxx", "mis", "unk", "xx"])
_SCRIPTS = {
    "latin": "a-zà-ɏ",
    "cyrillic": "\u0400-\u04ff",
    "arabic": "\u0620-\u06d3",
    "han": "\u4e00-\u9fff",
    "kana": "\u3041-\u30ff",
    "hangul": "\uac00-\ud7a3",
    "greek": "\u0370-\u03ff\u1f00-\u1fff",
    "hebrew": "\u05d0-\u05ea",
    "devanagari": "\u0900-\u097f",
    "bengali": "\u0980-\u09ff",
    "tamil": "\u0b80-\u0bff",
    "thai": "\u0e00-\u0e7f",
    "georgian": "\u10a0-\u10ff",
    "armenian": "\u0530-\u058f",
}
_LETTERS_PER_SIGN = {"han": 3, "kana": 3, "hangul": 2}
_WORD = re.compile(r"[^\W\d_]+")


def short_code(stated: str | None) -> str | None:
    """`en` for eng, en-US or English. A language with no two-letter code keeps its three."""
    first = re.split(r"[-_,;\s]", (stated or "").strip().lower())[0]
    code = _SHORT_CODES.get(first, first)
    return code if re.fullmatch("[a-z]{2,3}", code) and code not in _NO_LANGUAGE else None


def settle_language(stated: str | None, blocks: list[Block]) -> str | None:
    """The stated language, unless there is none or the text is plainly in another."""
    sample = _sample(blocks)
    if stated and (stated not in _LANGUAGES or len(sample) < LEAST_TO_OVERRULE):
        return stated
    script = _main_script(sample)
    if not script:
        return stated
    shares = _common_word_shares(sample, script)
    best = max(shares, key=shares.__getitem__)
    if shares[best] < LEAST_COMMON_SHARE:
        if script == "latin" or stated in shares:
            return stated
        best = next(iter(shares))
    elif stated in shares and shares[stated] >= shares[best] / 3:
        return stated
    return stated if (stated, script) in (("sr", "latin"), ("ja", "han")) else best


def _sample(blocks: list[Block]) -> str:
    """Evenly by length, not by block: a manual's many short lines are names and commands."""
    chosen = blocks[:: max(1, len(blocks) // SAMPLE_BLOCKS)]
    text = " ".join([block.text for block in chosen if block.kind != "code"])
    starts = range(0, len(text), max(SAMPLE_CHARACTERS, len(text) // SAMPLE_STRETCHES))
    return "".join(text[start : start + SAMPLE_CHARACTERS] for start in starts).lower()


def _main_script(sample: str) -> str | None:
    if len(sample.encode("ascii", "ignore")) > 0.9 * len(sample):
        return "latin"
    sizes = {
        script: len("".join(re.findall(f"[{letters}]+", sample))) * _LETTERS_PER_SIGN.get(script, 1)
        for script, letters in _SCRIPTS.items()
    }
    if sizes["kana"] > sizes["han"] / 5:
        sizes["kana"] += sizes["han"]
    script = max(sizes, key=sizes.__getitem__)
    return script if sizes[script] > len(sample) / 4 else None


def _common_word_shares(sample: str, script: str) -> dict[str, float]:
    counts = Counter(_WORD.findall(sample))
    total = max(counts.total(), LEAST_WORDS)
    return {
        code: sum(counts[word] for word in language.common.split()) / total
        for code, language in _LANGUAGES.items()
        if language.script == script
    }

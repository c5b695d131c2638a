"""Dehyphenation: were the words that the printer broke at line ends joined again?"""

import re
from functools import cache

from ...language import Language, words_of_any_language
from .finding import Fault, Finding
from .vocabulary import hyphenated_words

_BROKEN = "Words are still broken by line-end hyphens, as in “{example}”, so searches miss them."
LEFT_HYPHENS = Fault("left-hyphens", 1, 20, _BROKEN, signs_on_page=4)
INNER_HYPHENS = Fault("inner-hyphens", 1.5, 40, _BROKEN)

_HYPHENS = "-‐¬\u00ad"
_SMALL = "a-zß-öø-ÿа-яёά-ώąćčęěłńřśšůźżž"
# Plain text often has hyphens for dashes: "Ven -dijo el cura- y mira".
_OPEN_ASIDE = re.compile(r"\s-[^\W\d][^-\n]*\Z")
_LONGEST_ASIDE = 200


def dehyphenation(finding: Finding) -> None:
    prose = finding.prose
    broken = [
        sign
        for hyphen in filter(prose.text.__contains__, _HYPHENS)
        for sign in prose.matches(_broken_word(hyphen, prose.language))
        if not _OPEN_ASIDE.search(prose.text, max(0, sign.position - _LONGEST_ASIDE), sign.position)
    ]
    finding.count(LEFT_HYPHENS, broken)
    finding.count(INNER_HYPHENS, hyphenated_words(prose))


@cache
def _broken_word(hyphen: str, language: Language) -> re.Pattern[str]:
    """One pattern for each hyphen: one that begins with a fixed character is found far faster."""
    keys = ("after_suspended_hyphen", "perhaps_after_suspended_hyphen")
    conjunctions = "|".join(word for key in keys for word in words_of_any_language(key))
    breaks = [rf"\s+(?!(?:{conjunctions})\b)[{_SMALL}]{{2}}"]
    breaks += [rf"{ending}\b" for ending in language.words("endings_that_are_no_word")]
    return re.compile(rf"{hyphen}(?<=[{_SMALL}]{{2}}{hyphen})(?:{'|'.join(breaks)})")

"""Dehyphenation: were the words that the printer broke at line ends joined again?"""

import re

from .finding import Fault, Finding
from .vocabulary import Vocabulary

_BROKEN = (
    "Words are still broken by line-end hyphens, such as “{example}”, so searches and quotations "
    "will miss them. Build from an EPUB of the book if you have one."
)
LEFT_HYPHENS = Fault("left-hyphens", 1, 20, _BROKEN)
INNER_HYPHENS = Fault("inner-hyphens", 1.5, 40, _BROKEN)

_SMALL = "a-zß-öø-ÿа-яёά-ώąćčęěłńřśšůźżž"
# "Pre- and post-war" and "Ein- und Ausgang" are meant so.
_CONJUNCTION = (
    "and|or|nor|to|but|und|oder|bis|als|wie|sowie|bzw|noch|en|of|og|och|eller|ja|tai|és|et|ou|и|или"
)
_ENDING = "[ts]ions?|ings?|ments?|ness|ly|ed|ous|tures?|ity|[ae]nces?|ung|lich|keit|ción|ться"
_BREAK = rf"(?:\s+(?:\[p\. \w+\] )?(?!(?:{_CONJUNCTION})\b)[{_SMALL}]{{2}}|(?:{_ENDING})\b)"
# A pattern that begins with a fixed character is searched for far faster.
_BROKEN_WORDS = {
    hyphen: re.compile(rf"{hyphen}(?<=[{_SMALL}]{{2}}{hyphen}){_BREAK}") for hyphen in "-‐¬\u00ad"
}
# Plain text often has hyphens for dashes: "Ven -dijo el cura- y mira".
_OPEN_ASIDE = re.compile(r"\s-[^\W\d][^-\n]*\Z")


def dehyphenation(prose: str, sample: str, vocabulary: Vocabulary) -> Finding:
    broken = [
        " ".join(prose[max(0, found.start() - 20) : found.end() + 20].split()[1:-1])
        for hyphen, pattern in _BROKEN_WORDS.items()
        if hyphen in prose
        for found in pattern.finditer(prose)
        if not _OPEN_ASIDE.search(prose, max(0, found.start() - 200), found.start())
    ]
    finding = Finding()
    finding.count(LEFT_HYPHENS, broken, len(prose))
    finding.count(INNER_HYPHENS, vocabulary.hyphenated(), len(sample))
    return finding

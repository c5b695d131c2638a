"""What a page needs to know of a text's language: its name, and which way it runs."""

import unicodedata
from collections import Counter

_SAMPLE_CHARACTERS = 300
_NAMES = dict(
    entry.split(":")
    for entry in """
    af:Afrikaans ar:Arabic be:Belarusian bg:Bulgarian bn:Bengali ca:Catalan cs:Czech cy:Welsh
    da:Danish de:German el:Greek en:English eo:Esperanto es:Spanish et:Estonian eu:Basque
    fa:Persian fi:Finnish fr:French ga:Irish gl:Galician he:Hebrew hi:Hindi hr:Croatian
    hu:Hungarian hy:Armenian id:Indonesian is:Icelandic it:Italian ja:Japanese ka:Georgian
    ko:Korean la:Latin lt:Lithuanian lv:Latvian ms:Malay nb:Norwegian ne:Nepali nl:Dutch
    no:Norwegian pl:Polish pt:Portuguese ro:Romanian ru:Russian sa:Sanskrit sk:Slovak
    sl:Slovenian sq:Albanian sr:Serbian sv:Swedish sw:Swahili ta:Tamil te:Telugu th:Thai
    tl:Tagalog tr:Turkish uk:Ukrainian ur:Urdu vi:Vietnamese yi:Yiddish zh:Chinese
    """.split()
)


def language_name(code: str) -> str:
    return _NAMES.get(code, code)


def direction(text: str) -> str | None:
    """That of most letters. `dir="auto"` goes by the first, which may start a foreign name."""
    sample = text[:: len(text) // _SAMPLE_CHARACTERS + 1]
    kinds = Counter(map(unicodedata.bidirectional, sample))
    leftward = kinds["R"] + kinds["AL"]
    return "rtl" if leftward > kinds["L"] else "ltr" if kinds["L"] > 1 else None

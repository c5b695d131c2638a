"""Garbage: is there anything among the words that a reader would not call text?"""

import re

from .finding import Fault, Finding
from .vocabulary import Vocabulary

_BETTER_COPY = "Build from another copy or format of the book."
_READ_AGAIN = "If it is a scan, read it again with `ocrmypdf --force-ocr`; else use another copy."

LEAKED_MARKUP = Fault(
    "leaked-markup", 0.5, 50, "Markup such as “{example}” is mixed into the text. " + _BETTER_COPY
)
OCR_JUNK = Fault("ocr-junk", 2, 150, "Many words are misread, such as “{example}”. " + _READ_AGAIN)
SPACED_LETTERS = Fault(
    "spaced-letters", 2, 100, "Words have fallen apart, as in “{example}”. " + _READ_AGAIN
)
JOINED_WORDS = Fault(
    "joined-words", 2, 80, "Words have run together, as in “{example}”. " + _READ_AGAIN
)
NOT_WORDS = Fault(
    "not-words",
    2,
    50,
    "Much of the text is not words, as in “{example}”: a font may hide its letters. " + _READ_AGAIN,
)
LOST_LIGATURES = Fault(
    "lost-ligatures",
    1.5,
    50,
    "Words have lost their fi, fl or ff, as in “{example}”. " + _READ_AGAIN,
)

_TAGS = "p|div|span|a|i|b|em|strong|h[1-6]|li|td|tr|font|body|html|section|emphasis|w:[a-z]+"
_MARKUP = {
    "<": re.compile(rf"<(?:/(?:{_TAGS})>|(?:{_TAGS}) [a-z:]+=|p>|br ?/?>|img src)"),
    "&": re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|\w(?:acute|uml)|#x?\w+);"),
    "{": re.compile(r"\{(?:\\+[a-z]{2,}\d|\s*(?:margin|font|text|color|padding)[a-z-]*:)"),
    "\\": re.compile(r"\\(?:pard?\b|'[0-9a-f]{2})"),
}
_MISREAD = re.compile(
    r" (?:[A-Za-z]?[a-z]+(?:[0158]|[~^{}$%¬■•»«]|\\\|)+[a-z]+"
    r"|[а-я]+[0136][а-я]+"
    r"|[01][a-z]{3,}|tbe|tlie|tiie|aud|wbich|whicli|witli|tbat|tliat|liave"
    r"|[~^■•¬;:,'!]{3,})(?=[ ,.])"
)
_SPACED = re.compile(r" (?:[a-zà-öø-ÿа-я] {1,3}){6}| (?:[A-ZА-Я] ){30}")
_JOINED = re.compile(
    r" (?:(?:of|in|to|and|on|at|for|with|from|that|by)(?:the|his)|itwas|hewas|hehad|tobe|ofa)\b"
)
_ENDLESS = re.compile(r"[\s,.;’][A-Za-zа-я][a-zа-я]{29}")
_UNSPEAKABLE = re.compile(
    r" (?:[b-df-hj-np-tv-xz]{3,} (?:\S+ ){0,3}[b-df-hj-np-tv-xz]{4,}(?= )"
    r"|[ךםןףץة]\w{2,})"  # letters that only end a word, in Hebrew or Arabic stored backwards
)
_WITHOUT_LIGATURE = re.compile(
    r" (?:rst|nally|nished|gures?|ngers?|fty|fteen|xed|owers?|di ?eren\w+|di ?cult\w*"
    r"|e ?ects?|e ?orts?|su ?cient\w*|aairs?|o ?ered|satis ?ed|bene ?t|dened|reect\w*)\b"
)
_GLYPH_NUMBER = re.compile(r"\(cid:\d+\)")


def garbage(prose: str, sample: str, vocabulary: Vocabulary) -> Finding:
    markup = [
        found
        for sign, pattern in _MARKUP.items()
        if sign in prose
        for found in pattern.findall(prose)
    ]
    misread = _MISREAD.findall(sample) + _GLYPH_NUMBER.findall(sample)
    joined = _JOINED.findall(sample) + _ENDLESS.findall(sample) + vocabulary.fused()
    finding = Finding()
    finding.count(LEAKED_MARKUP, markup, len(prose))
    finding.count(OCR_JUNK, misread, len(sample))
    finding.count(SPACED_LETTERS, _SPACED.findall(sample) + vocabulary.split(), len(sample))
    finding.count(JOINED_WORDS, joined, len(sample))
    finding.count(NOT_WORDS, _UNSPEAKABLE.findall(sample), len(sample))
    finding.count(LOST_LIGATURES, _WITHOUT_LIGATURE.findall(sample), len(sample))
    return finding

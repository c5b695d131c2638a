"""Garbage: is there anything among the words that a reader would not call text?"""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

from ...language import Language
from .advice import PRINTED_FORMATS
from .finding import Fault, Finding
from .prose import Prose, Sign
from .vocabulary import fused_words, split_words

LEAKED_MARKUP = Fault("leaked-markup", 0.5, 50, "Markup is mixed into the text: “{example}”.")
OCR_JUNK = Fault("ocr-junk", 2, 150, "Words are misread, such as “{example}”.")
SPACED_LETTERS = Fault("spaced-letters", 2, 100, "Words have fallen apart, as in “{example}”.")
JOINED_WORDS = Fault("joined-words", 2, 80, "Words have run together, as in “{example}”.")
NOT_WORDS = Fault(
    "not-words", 2, 50, "Some text is not words, as in “{example}”: a font may hide its letters."
)
LOST_LIGATURES = Fault(
    "lost-ligatures",
    1.5,
    50,
    "Words have lost their fi, fl or ff, as in “{example}”.",
    signs_on_page=3,
)
SCRAMBLED_WORDS = Fault(
    "scrambled-words",
    0.5,
    20,
    "Words are out of order, as in “{example}”: columns or notes may be mixed together.",
    signs_on_page=2,
)
LINE_NUMBERS = Fault(
    "leaked-line-numbers", 1, 150, "The numbers of lines stand among the words: “{example}”."
)

LONGEST_WORD = 29
MOST_ODD_NAMES = 2
LEAST_NUMBERED_LINES = 5
LINE_NUMBER_STEPS = (1, 5, 10)
LINE_CHARACTERS = range(25, 130)

_TAGS = "p|div|span|a|i|b|em|strong|h[1-6]|li|td|tr|font|body|html|section|emphasis|w:[a-z]+"
_MARKUP = {
    "<": re.compile(rf"<(?:/(?:{_TAGS})>|(?:{_TAGS}) [a-z:]+=|p>|br ?/?>|img src)"),
    "&": re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|\w(?:acute|uml)|#x?\w+);"),
    "{": re.compile(r"\{(?:\\+[a-z]{2,}\d|\s*(?:margin|font|text|color|padding)[a-z-]*:)"),
    "\\": re.compile(r"\\(?:pard?\b|'[0-9a-f]{2})"),
}
_MISREAD = re.compile(
    r"[A-Za-z]?[a-z]+(?:[0158]|[~^{}$%¬■•»«|])+[a-z]+|[а-я]+[0136][а-я]+|[01][a-z]{3,}"
    r"|[~^■•¬;:,'!]{3,}|.*cid:\d+.*"
)
_POWER = re.compile(r"[a-z]\^[a-z]")
_SPACED = re.compile(r" [a-zà-öø-ÿа-яA-ZА-Я] (?:(?: {0,2}[a-zà-öø-ÿа-я] ){5}|(?:[A-ZА-Я] ){29})")
_ENDLESS = re.compile(rf"(?:^|[,.;’])[A-Za-zа-я][a-zа-я]{{{LONGEST_WORD}}}")
_VOWELLESS = r"[^aeiouy\n]++"
_CONSONANTS = re.compile("[b-df-hj-np-tv-xz]{3,}")
_NEARBY_CHARACTERS = 40
# Letters that only end a word, at the start of one: Hebrew or Arabic that is stored backwards.
_FINAL_LETTERS = tuple("ךםןףץة")
_SHORTEST_BACKWARD_WORD = 3
# With every digit made a 0, the pattern has one first character, and is found much faster.
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
_LONE_NUMBER = re.compile(rb"0(?<= 0)0{0,3}(?= )")
_WORD_BEFORE_NUMBER = 5  # characters
_NUMBER_IN_SENTENCE = re.compile(r"[a-z,;] \d{1,4} [a-z]")


def garbage(finding: Finding) -> None:
    prose = finding.prose
    markup = (prose.matches(pattern) for start, pattern in _MARKUP.items() if start in prose.text)
    finding.count(LEAKED_MARKUP, [sign for signs in markup for sign in signs])
    finding.count(OCR_JUNK, _misread(prose))
    finding.count(SPACED_LETTERS, prose.matches(_SPACED) + split_words(prose))
    finding.count(JOINED_WORDS, _joined(prose))
    finding.count(NOT_WORDS, _unspeakable(prose))
    lacking = prose.tokens_among(prose.language.words("without_ligatures"))
    finding.count(LOST_LIGATURES, prose.signs_of(lacking))
    # Only where the order of the lines had to be worked out can it be wrong.
    pairs = _impossible_pairs(prose.language) if finding.format in PRINTED_FORMATS else []
    finding.count(SCRAMBLED_WORDS, [sign for pair in pairs for sign in prose.matches(pair)])
    finding.count(LINE_NUMBERS, _line_numbers(prose))


def _misread(prose: Prose) -> list[Sign]:
    odd = {
        token: word or token
        for token, word in prose.punctuated.items()
        if not word.isalpha() and _MISREAD.fullmatch(word or token) and not _POWER.fullmatch(word)
    }
    signs = prose.signs_of(odd)
    uses = Counter(odd[sign.example] for sign in signs)
    # OCR misreads many different words. One or two that recur are names, such as "a5paper".
    if len(uses) <= MOST_ODD_NAMES:
        names = {word for word in uses if uses[word] > 1 and word.isalnum()}
        signs = [sign for sign in signs if odd[sign.example] not in names]
    return signs + prose.signs_of(prose.tokens_among(prose.language.words("common_misreadings")))


def _joined(prose: Prose) -> list[Sign]:
    """A token that holds a whole line counts for as many words as it has lost."""
    endless = filter(_ENDLESS.search, prose.tokens_like(f".{{{LONGEST_WORD + 1},}}"))
    known = prose.tokens_among(prose.language.words("commonly_joined"))
    return [
        sign
        for sign in prose.signs_of([*endless, *known, *fused_words(prose)])
        for _ in range(max(1, len(sign.example) // LONGEST_WORD))
    ]


def _unspeakable(prose: Prose) -> list[Sign]:
    """One word with no vowel is an abbreviation, but two close together are not."""
    odd = list(filter(str.isalpha, prose.tokens_like(_VOWELLESS)))
    consonants = prose.signs_of(list(filter(_CONSONANTS.fullmatch, odd)))
    crowded = [
        prose.sign(one.position, other.position)
        for one, other in pairwise(consonants)
        if other.position - one.position < _NEARBY_CHARACTERS and one.example != other.example
    ]
    backward = [
        token
        for token in odd
        if token.startswith(_FINAL_LETTERS) and len(token) >= _SHORTEST_BACKWARD_WORD
    ]
    return crowded + prose.signs_of(backward)


@cache
def _impossible_pairs(language: Language) -> list[re.Pattern[str]]:
    """Such as "the of", which is what the joint of two unrelated lines often gives."""
    following = "|".join(language.words("words_that_start_no_noun"))
    return [
        re.compile(f" {word} (?:{following}) ") for word in language.words("words_that_need_a_noun")
    ]


def _line_numbers(prose: Prose) -> list[Sign]:
    """Numbers that count up evenly, a line's length apart for each step, and break sentences."""
    runs: dict[tuple[int, int], list[Sign]] = {}  # by their step and the number that comes next
    found: list[list[Sign]] = []
    zeroed = prose.spaced.encode("ascii", "replace").translate(_DIGITS_TO_ZERO)
    for number in _LONE_NUMBER.finditer(zeroed):
        sign = Sign(number.start() - 1, prose.spaced[number.start() : number.end()])
        for step in LINE_NUMBER_STEPS:
            run = runs.pop((step, int(sign.example)), [])
            if run and (sign.position - run[-1].position) // step not in LINE_CHARACTERS:
                run = []
            run.append(sign)
            runs[step, int(sign.example) + step] = run
            if len(run) == LEAST_NUMBERED_LINES:
                found.append(run)

    def breaks_sentence(sign: Sign) -> bool:
        return bool(_NUMBER_IN_SENTENCE.match(prose.text, max(0, sign.position - 2)))

    return [
        prose.sign(sign.position, sign.position)
        for run in found
        if 2 * sum(map(breaks_sentence, run)) > len(run) and _follow_different_words(prose, run)
        for sign in run
    ]


def _follow_different_words(prose: Prose, numbers: list[Sign]) -> bool:
    """The numbers in "figure 1 shows … figure 2 shows" count up too."""
    before = {prose.text[max(0, at - _WORD_BEFORE_NUMBER) : at] for at, _ in numbers}
    return 2 * len(before) > len(numbers)

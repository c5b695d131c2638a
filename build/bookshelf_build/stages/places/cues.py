"""Read what may be a speaker's name at the start of a speech, in the ways that printers set it.

`HAMLET.`, `Ham.`, `NORA (smiling):`, `HARPAGON, à part.`, a name in bold, or one on its own line.
"""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from ...document import Block, Style
from ...language import word_set, words_of_any_language
from ...language.labels import label_of, may_be_labelled, unit_of
from ...language.numerals import word_value
from ...language.scripts import HAN

_END_OF_CASED_SCRIPTS = 0x530  # Latin, Greek and Cyrillic
_CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(_END_OF_CASED_SCRIPTS))))}]"
_MOST_WORDS = 5
_LONGEST_NAME = 40  # characters
_LONGEST_DIRECTION = 400
_QUOTATION_MARKS = tuple('“"«„「')
_EMPHASIS = ("bold", "italic")
_SENTENCE_START = re.compile(rf" (?<=\w{{4}} ){_CAPITAL}[\w'’]*,? ")
_ROMAN = re.compile(r"[IVXL]+")
_AFTER_NAME = re.compile(
    rf"(?P<stop>\.?)"
    rf"(?P<direction>,? ?[(\[（][^()\[\]（）]{{1,{_LONGEST_DIRECTION}}}[)\]）]"
    rf"|, (?!{_CAPITAL})[^.:!?\n]{{1,{_LONGEST_DIRECTION}}}(?=[.:\n]|\Z))?"
    r"(?P<close> ?[:：]|\.)?(?P<dash> ?(?:[—–]|--?))?(?P<space>\s*)"
)


class Form(NamedTuple):
    """How a name is set. A book keeps to one or two forms."""

    letters: Literal["capitals", "emphasised", "plain", "stated"]
    closer: str  # ".", ":" or "—"; a line feed or a space where there is no punctuation


class Cue(NamedTuple):
    name: str  # as it is printed
    key: str  # the name in lower case
    form: Form
    styles: tuple[Style, ...]  # of the name, and of any direction that goes with it
    is_alone: bool  # the speech starts in the next block


def cue_of(block: Block, is_bare: bool = False) -> Cue | None:
    """The cue that opens a block, which its markup states or its text suggests."""
    for start, end, kind in block.styles:
        if kind == "speaker":
            name = block.speaker or block.text[start:end].strip(" .:")
            is_alone = not block.text[end:].strip(" .:")
            return Cue(name, name.lower(), Form("stated", ""), (), is_alone)
    return cue_at(block, 0, is_bare)


def cue_at(block: Block, start: int, is_bare: bool = False) -> Cue | None:
    """`is_bare` says that only a space parts the names from the speeches in this book."""
    text = block.text
    if not text[start : start + 1].isalnum():
        return None
    if is_bare:
        return _bare_cue(text, start)
    emphasis_end = _end_of_emphasis(block, start) if block.styles else None
    name = _name_pattern().match(text, start, emphasis_end) if emphasis_end else None
    if not name or name["capitals"]:
        name = _name_pattern().match(text, start)
    return _cue_with_name(block, name, emphasis_end) if name else None


def _end_of_emphasis(block: Block, start: int) -> int | None:
    for first, end, kind in block.styles:
        if first == start and kind in _EMPHASIS:
            return end
    return None


def _cue_with_name(block: Block, name: re.Match[str], emphasis_end: int | None) -> Cue | None:
    after = _AFTER_NAME.match(block.text, name.end(), _limit(block, name.end()))
    if not after:
        return None
    stop, direction, close, dash, space = after.groups("")
    end = after.end()
    speech = block.text[end : end + 2].lstrip()[:1]
    closer = (close or stop).strip()
    if not closer:
        closer = "—" if dash else "\n" if not speech or "\n" in space else " "
    is_emphasised = emphasis_end is not None and emphasis_end <= end
    form = Form(
        "capitals" if name["capitals"] else "emphasised" if is_emphasised else "plain", closer
    )
    is_parted = not speech or space or direction or dash or closer == "："
    # "Nor, credulous as they were." is a sentence.
    is_sentence = form.letters == "plain" and speech and direction.startswith(",")
    if is_sentence or not (is_parted and _can_open_speech(form, speech) and _can_be_name(name[0])):
        return None
    end = after.start() + len(after[0].rstrip())
    styles = [Style(name.start(), after.start("direction") if direction else end, "speaker")]
    if direction:
        styles.append(Style(after.start("direction"), end, "direction"))
    return Cue(name[0], name[0].lower(), form, tuple(styles), not speech)


def _limit(block: Block, name_end: int) -> int:
    """Where a cue must end, as a direction after a comma may have no stop before the speech."""
    text = block.text
    if not text.startswith(", ", name_end):
        return len(text)
    for start, end, kind in block.styles:
        if kind == "italic" and name_end <= start <= name_end + len(", "):
            return end + text.startswith((".", ":"), end)
    sentence = _SENTENCE_START.search(text, name_end, name_end + _LONGEST_DIRECTION)
    return sentence.start() if sentence else len(text)


def _bare_cue(text: str, start: int) -> Cue | None:
    """`Bernardo Who’s there?`, as a play that was set in a table reads once that is converted."""
    found = _bare_name_pattern().match(text, start)
    if not found:
        return None
    first = found[1].lower()
    is_title = first in word_set("honorifics") or word_value(first) is not None
    name = found[0] if is_title else found[1]
    style = Style(start, start + len(name), "speaker")
    cue = Cue(name, name.lower(), Form("plain", " "), (style,), style.end == len(text))
    return cue if _can_be_name(name) else None


def _can_open_speech(form: Form, first_letter: str) -> bool:
    """`NORA goes out` is a direction, and `He said: “No”` is a novel's."""
    if form.letters == "plain":
        return form.closer not in (" ", "—") and not first_letter.startswith(_QUOTATION_MARKS)
    return form.closer not in (" ", "—") or not first_letter.islower()


@lru_cache(maxsize=4096)
def _can_be_name(name: str) -> bool:
    if not 1 < len(name) <= _LONGEST_NAME or _ROMAN.fullmatch(name):
        return False
    key = name.lower()
    words = key.split()
    label = label_of(name) if may_be_labelled(name) else None
    is_label = (label and label.rank != "bare") or unit_of(words[0]) not in (None, "piece")
    is_direction = words[0] in word_set("direction_words")
    is_other_word = words[-1] in word_set("not_speakers") and len(words) <= 2
    is_honorific = key in word_set("honorifics") and key in word_set("speaker_prefixes")
    return not (is_label or is_direction or is_other_word or is_honorific)


@cache
def _bare_name_pattern() -> re.Pattern[str]:
    word = rf"{_CAPITAL}[^\W\d]+(?=\s[’'‘“(\[]*{_CAPITAL}|\Z)"
    return re.compile(rf"({word})(?: {word})?")


@cache
def _name_pattern() -> re.Pattern[str]:
    prefixes = "|".join(words_of_any_language("speaker_prefixes"))
    joiners = "|".join(words_of_any_language("speaker_joiners"))
    # "Mrs. ", "K. ", "1. ", "2nd " and "A " come before a name's first full word.
    prefix = rf"(?:(?:(?i:{prefixes})\.? |{_CAPITAL}\.? |\d(?i:st|nd|rd|th|d)?\.? ))?"
    in_capitals = rf"(?:Ma?c|{_CAPITAL}['’])?{_CAPITAL}{{2,}}(?:[-'’]{_CAPITAL}+)*(?!\w)"
    capitalised = rf"{_CAPITAL}[\w'’-]*"
    more = f"{{0,{_MOST_WORDS - 1}}}"
    return re.compile(
        r"(?![A-Z][a-z]*+ [a-z]++ [a-z])(?:"  # most lines are ruled out at a glance
        rf"(?P<capitals>{prefix}{in_capitals}"
        rf"(?:(?:/|,? )(?:(?:{joiners}) )?(?:{prefix}{in_capitals}|\d(?!\w))){more})"
        rf"|(?:{prefix}{capitalised}(?: (?:(?:{joiners}) )?{capitalised}){more}(?: [^\W\d_]+)??"
        rf"|{HAN.pattern}{{1,6}})(?=[.:：(\[（\n]| [(\[:]|, |\Z))"
    )

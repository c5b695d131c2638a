"""Tell titles and scare quotes from quotations. What is in doubt is looked up all the same."""

import re
from typing import NamedTuple

from .finder import Quoted
from .vocabulary import any_of, ends_with, has_any, has_saying_verb, is_title_case

MAX_WORDS_OF_TITLE = 20
MAX_WORDS_IN_SCARE_QUOTES = 5
CHARACTERS_LOOKED_BACK = 40

TITLE = "it seems to be a title"
SCARE_QUOTES = "it seems to be in scare quotes"


class Exemption(NamedTuple):
    reason: str
    is_sure: bool  # otherwise it holds only if nothing like the words is in the library


def exemption_of(quoted: Quoted, is_cited_by_place: bool) -> Exemption | None:
    length = len(quoted.text.split())
    if quoted.skipped or quoted.is_block or quoted.parts or length > MAX_WORDS_OF_TITLE:
        return None
    before = _words_just_before(quoted)
    if is_introduced_as_speech(quoted):
        return None
    is_in_entry = quoted.paragraph.kind == "entry" and before.endswith((".", ",", ")"))
    if is_in_entry or ends_with(before, "title_markers"):
        return Exemption(TITLE, True)
    if is_cited_by_place and quoted.is_short:
        return None
    starts_with_capital = quoted.text.lstrip("*_")[:1].isupper()
    is_named = length > 1 or ends_with(before, "title_introducers")
    if starts_with_capital and is_named and is_title_case(quoted.text):
        return Exemption(TITLE, not is_cited_by_place and not quoted.is_short)
    if is_cited_by_place:
        return None
    follows_author = quoted.paragraph.note and re.search(r"[A-Z][\w.]*,$", before)
    if starts_with_capital and (follows_author or ends_with(before, "title_nouns")):
        return Exemption(TITLE, False)
    if length <= MAX_WORDS_IN_SCARE_QUOTES and ends_with(before, "scare_markers"):
        return Exemption(SCARE_QUOTES, False)
    return None


def is_introduced_as_speech(quoted: Quoted) -> bool:
    before = _words_just_before(quoted)
    is_said = has_saying_verb(before) or has_any(before, "announcing_phrases")
    return is_said and before.endswith((":", ","))


def _words_just_before(quoted: Quoted) -> str:
    return quoted.text_before[-CHARACTERS_LOOKED_BACK:].rstrip(" *_\n")


def may_be_coined(quoted: Quoted, lead_in: str) -> bool:
    """Whether a short phrase is used as a name for something: the "pit of success"."""
    is_phrase = len(quoted.text.split()) <= MAX_WORDS_IN_SCARE_QUOTES and quoted.text[0].islower()
    if not is_phrase or quoted.is_block or has_any(lead_in, "source_words"):
        return False
    follows_determiner = re.search(rf"{any_of('naming_determiners')}(?: [a-z-]+)? $", lead_in)
    return has_any(lead_in, "naming_verbs") or bool(
        follows_determiner and not has_saying_verb(follows_determiner[0])
    )

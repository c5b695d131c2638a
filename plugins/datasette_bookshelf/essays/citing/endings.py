"""Tell the citation at the end of a block quotation, or of a pasted one, from its words."""

import re
from typing import NamedTuple

from bookshelf_build.text.fold import words

from ..vocabulary import CAPITAL, listed
from .formal import read_citation

MAX_ENDING_CHARACTERS = 250

_DASH = r"(?:[—–―]+|--?-?|~)"
_AFTER_STOP = r"(?<=[.!?”\"’»*_)])"
# The forms of an ending, in the order in which to try them: a dash on a line of its own, a dash
# after a sentence, brackets, a name and a place ("Matthew 5:5"), names alone, and any other dash.
_ENDINGS = {
    "line": re.compile(rf"(?:\A|\n)\s*[*_]?{_DASH}(?P<cited>[^\n]+)\Z"),
    "dash": re.compile(rf"{_AFTER_STOP} *(?:[—–―]+|--| - )(?P<cited>(?:[^\n—―]|\n(?!\n))+)\Z"),
    "brackets": re.compile(r"(?P<cited>\((?:[^()]|\([^()]*\))+\)|\[[^\[\]]*[@\d][^\[\]]*\])\.?\Z"),
    "bare": re.compile(
        rf"(?:\A|\n|{_AFTER_STOP} )\s*(?P<cited>[*_]?(?:\d )?{CAPITAL}[^\n.!?]*?\.? ?\d[\d.:,–\- ]*"
        r"(?:\(?[A-Z]{2,5}\)?)?)[*_]?\Z"
    ),
    "names": re.compile(rf"(?:\n|{_AFTER_STOP} )\s*(?P<cited>[*_]?{CAPITAL}[^\n.!?]+)\Z"),
    "loose dash": re.compile(r"(?:[—–―]+|--| - )(?P<cited>[^\n—―]+)\Z"),
}
_LABELLED_LINE = re.compile(
    r"(?:\A|\n)[\s*_]*(?P<label>[^\W\d_]+)[*_]*:[*_]* (?P<cited>[^\n]+)\Z"  # Source: Emma
)
_RAISED_NUMBER = re.compile(r"(?<=[.,;:!?”\"’»)]) ?[⁰¹²³⁴-⁹]+\Z")


class Ending(NamedTuple):
    start: int  # where the quotation's own words stop
    citation: str
    loose_words: list[str]
    is_certain: bool  # by its form alone; otherwise the library must know its names
    has_own_line: bool = False


def ending_of(text: str) -> Ending | None:
    """What may be a citation at the end of a text."""
    text = text.rstrip()
    tail = max(0, len(text) - MAX_ENDING_CHARACTERS)
    labelled = _LABELLED_LINE.search(text, tail)
    if labelled and labelled["label"].lower() in listed("source_labels"):
        loose_words = read_citation(labelled["cited"]).loose_words
        return Ending(labelled.start(), labelled["cited"], loose_words, not loose_words, True)
    if raised := _RAISED_NUMBER.search(text, tail):
        return ending_of(text[: raised.start()]) or Ending(raised.start(), "", [], True)
    found = (_ending(form, text) for form in _ENDINGS)
    endings = [ending for ending in found if ending]
    # "— Mill (1859)" is one citation, but in "done.—Then go (1.3)" the dash is the book's.
    tight = [ending for ending in endings if not ending.loose_words or ending.has_own_line]
    return next(iter(tight or endings), None)


def _ending(form: str, text: str) -> Ending | None:
    found = _ENDINGS[form].search(text, max(0, len(text) - MAX_ENDING_CHARACTERS))
    if not found or not words(found["cited"]):  # a row of dashes is a rule
        return None
    cited = found["cited"].strip()
    citation, loose = read_citation(cited)
    has_numbers = citation.has_details or citation.is_ibid
    if form == "brackets":
        is_certain = has_numbers or not citation.names
    elif form == "bare":
        if loose or not any(place.unit != "number" for place in citation.places):
            return None
        is_certain = bool(citation.names)
    elif form == "names":
        if loose or not citation.names:
            return None
        is_certain = False
    else:
        # Some languages open each speech with a dash, as English opens an attribution.
        opens_with_dash = found.start() > 0 and text.lstrip().startswith(("—", "–"))
        if cited.endswith(("!", "?", "。")) or opens_with_dash:
            return None
        is_certain = form == "line" or (form == "dash" and has_numbers)
    if loose and not citation.names:
        return None
    start = len(text[: found.start()].rstrip())
    return Ending(start, cited, loose, is_certain and not loose, form == "line")

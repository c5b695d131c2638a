"""Tie the numbered paragraphs under a heading such as "Notes" to their calls."""

import re
from bisect import bisect
from collections import defaultdict

from ...language.titles import role_of_title
from .footnotes import RAISED_NUMBER, is_exponent, mark_call, sign_of
from .model import Line, Paragraph

_LABEL = re.compile(rf"({RAISED_NUMBER})[.)]? ?(?=.)|(\d{{1,4}})[.)]? (?=.)")
_CALL = re.compile(RAISED_NUMBER)
_LONGEST_HEADING = 40  # characters


def tie_endnotes(paragraphs: list[Paragraph], last_number: int) -> None:
    """Notes keep the order of their calls, which tells apart the note 1 of each chapter."""
    callers: list[Line] = []
    places = defaultdict[str, list[int]](list)  # in `callers`, by label
    reached, in_notes, previous = -1, False, 0
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        in_notes = in_notes or (bool(callers) and _announces_notes(paragraph))
        label = _LABEL.match(first.text) if in_notes and paragraph.kind != "heading" else None
        if label and int(sign := sign_of(label)) in (1, previous + 1):
            previous, waiting = int(sign), places[sign]
            if (index := bisect(waiting, reached)) < len(waiting):
                reached, last_number = waiting[index], last_number + 1
                mark_call([callers[reached]], sign, last_number)
                first.remove(0, label.end())
                paragraph.kind, paragraph.note = "note", last_number
                in_notes = reached < len(callers) - 1
                continue
        for line in (line for line in paragraph.lines if not line.text.isascii()):
            for call in _CALL.finditer(line.text):
                if not is_exponent(call):
                    places[sign_of(call)].append(len(callers))
                    callers.append(line)


def _announces_notes(paragraph: Paragraph) -> bool:
    text = paragraph.lines[0].text
    is_short = len(paragraph.lines) == 1 and len(text) < _LONGEST_HEADING
    return is_short and role_of_title(text) == "notes"

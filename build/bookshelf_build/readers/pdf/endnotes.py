"""Tie the numbered paragraphs under a heading such as "Notes" to their calls."""

import re
from bisect import bisect
from collections import defaultdict

from .model import LOWER, RAISE, Line
from .notes import is_exponent, with_call
from .paragraphs import Paragraph

_HEADING = re.compile(
    r"(?i)(?:end|foot)?notes?\b.{0,30}|anmerkungen|(?:end|fuß)noten|notas|noten|примечания|[注註][釈释]?"
)
_LABEL = re.compile(rf"{RAISE}?(\d{{1,4}})(?:{LOWER}[.)]? ?|[.)]? )(?=.)")
_CALL = re.compile(rf" ?{RAISE}(\d+){LOWER}")


def tie_endnotes(paragraphs: list[Paragraph], last_number: int) -> None:
    """Notes keep the order of their calls, which tells apart the note 1 of each chapter."""
    callers: list[Line] = []
    places = defaultdict[str, list[int]](list)  # in `callers`, by label
    reached, in_notes, previous = -1, False, 0
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        in_notes = in_notes or bool(len(paragraph.lines) == 1 and _HEADING.fullmatch(first.text))
        label = _LABEL.match(first.text) if in_notes and paragraph.kind != "heading" else None
        if label and int(label[1]) in (1, previous + 1):
            previous, waiting = int(label[1]), places[label[1]]
            if (index := bisect(waiting, reached)) < len(waiting):
                reached, last_number = waiting[index], last_number + 1
                _number_call(callers[reached], label[1], last_number)
                first.text, paragraph.note = first.text[label.end() :], last_number
                in_notes = reached < len(callers) - 1
                continue
        for line in paragraph.lines:
            for call in _calls(line):
                places[call[1]].append(len(callers))
                callers.append(line)


def _calls(line: Line) -> list[re.Match[str]]:
    if RAISE not in line.text:
        return []
    return [call for call in _CALL.finditer(line.text) if not is_exponent(call)]


def _number_call(line: Line, label: str, number: int) -> None:
    if call := next((call for call in _calls(line) if call[1] == label), None):
        line.text = with_call(call, number)

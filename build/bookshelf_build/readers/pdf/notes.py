"""Lift footnotes off their pages, and tie each to its call."""

import re
from dataclasses import dataclass

from .model import CALL, END_CALL, LOWER, RAISE, RAISED, SENTENCE_END, Body, Line, Page

_SIGN = r"\d{1,4}|[*†‡§¶]{1,3}"
_LABEL = re.compile(rf"\[?{RAISE}({_SIGN}){LOWER}[.)\]]? ?|({_SIGN})(?:[.)]? |(?=\D))")
_SURE_LABEL = re.compile(
    rf"{RAISE}(\d{{1,3}}){LOWER} ?(?=.)|(\d{{1,3}})(?=[A-ZÀ-ÞА-Я][a-zß-ÿа-я ]|[\u3041-\ud7a3])"
)
# Where a call N may stand if it is not raised, the surest first.
_LEVEL_CALLS = (
    r"^N$",
    r"(?:(?<=[^\W\d]{2})|(?<=\D[.,;!?)”’»。]))N(?=[.,;:)。，：]?(?: |$))",
    r"(?<=\D[.!?]) N$",
)
_AFTER_WORD = re.compile(r"(?:[^\W\d]{3}|[^\x00-\u2e7f]|[.,;:!?”’\"»])[^\w=+(]*$")
_SMALL = 0.96  # of the body's size


@dataclass(eq=False)
class Note:
    number: int  # unique in the book
    lines: list[Line]


def lift_footnotes(pages: list[Page], body: Body) -> list[Note]:
    notes: list[Note] = []
    unfinished: Note | None = None
    for page in pages:
        lifted: set[Line] = set()
        carried, unfinished = unfinished, None
        for foot in _feet(page, body):
            note = carried if _carries_on(carried, foot[0]) else None
            text = [line for line in page.lines if line not in foot]
            callers = list(filter(_may_call, text))
            for line in foot:
                if _answers_a_call(line, callers, len(notes) + 1) or (
                    (note or line is foot[0]) and _answers_a_digit(line, text, len(notes) + 1, body)
                ):
                    note = Note(len(notes) + 1, [])
                    notes.append(note)
                if note:
                    note.lines.append(line)
                    lifted.add(line)
            carried = unfinished = note
        if lifted:
            page.lines = [line for line in page.lines if line not in lifted]
    return notes


def _feet(page: Page, body: Body) -> list[list[Line]]:
    """The small print, or the lines under a raised label, at the foot of each column."""
    feet = []
    lines = page.lines
    ends = [n for n in range(1, len(lines)) if lines[n].margin != lines[n - 1].margin]
    for start, end in zip([0, *ends], [*ends, len(lines)], strict=True):
        first = end
        while first > start and lines[first - 1].size < _SMALL * body.size:
            first -= 1
        if first == end:
            labelled = (
                n for n in range(start + 1, end) if _starts_notes(lines[n - 1], lines[n], body)
            )
            first = next(labelled, end)
        if 0 < first < end:
            feet.append(lines[first:end])
    return feet


def _starts_notes(above: Line, line: Line, body: Body) -> bool:
    return (
        line.text[0] == RAISE
        and line.text[1] != "*"
        and line.y - above.y > 1.3 * body.leading * body.size
    )


def _may_call(line: Line) -> bool:
    return any(sign in line.text for sign in f"{RAISE}*†‡§¶")


def _carries_on(note: Note | None, line: Line) -> bool:
    """Whether small print with no label is the rest of the note from the page before."""
    if not note or abs(note.lines[-1].size - line.size) > 0.2 or line.mono:
        return False
    return not SENTENCE_END.search(note.lines[-1].text) or line.text[0].islower()


def _answers_a_call(line: Line, callers: list[Line], number: int) -> bool:
    """If the line starts a note that the page calls, number the call and drop the label."""
    label = _LABEL.match(line.text)
    if not label:
        return False
    sign = re.escape(label[1] or label[2])
    call = rf" ?(?:\[{RAISE}{sign}{LOWER}\]|{RAISE}{sign}{LOWER})"
    if not sign.isdecimal():
        call += rf"|(?<=[^\s{RAISE}*]){sign}"  # a dagger may stand on the line
    found = [(caller, match) for caller in callers for match in re.finditer(call, caller.text)]
    if found:
        caller, match = min(found, key=lambda each: is_exponent(each[1]))
        caller.text = with_call(match, number)
        line.text = line.text[label.end() :]
    return bool(found)


def _answers_a_digit(line: Line, text: list[Line], number: int, body: Body) -> bool:
    """Some books set a call on the line. It counts if no other number on the page could be it."""
    label = _SURE_LABEL.match(line.text)
    if not label or line.mono:
        return False
    sign = label[1] or label[2]
    prose = [each for each in text if not each.mono and each.size < 1.1 * body.size]
    for call in _LEVEL_CALLS:
        pattern = re.compile(call.replace("N", sign))
        if found := [(each, match) for each in prose for match in pattern.finditer(each.text)]:
            if len(found) == 1:
                caller, match = found[0]
                caller.text, line.text = with_call(match, number), line.text[label.end() :]
            return len(found) == 1
    return False


def with_call(sign: re.Match[str], number: int) -> str:
    return f"{sign.string[: sign.start()]}{CALL}{number}{END_CALL}{sign.string[sign.end() :]}"


def is_exponent(sign: re.Match[str]) -> bool:
    return not _AFTER_WORD.search(RAISED.sub("", sign.string[: sign.start()]))

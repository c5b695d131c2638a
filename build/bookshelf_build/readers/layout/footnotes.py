"""Lift footnotes off their pages, and tie each to its call."""

import re

from ...document import Mark
from .model import (
    LARGE_TYPE,
    RAISED_DIGITS,
    SMALL_TYPE,
    THICKEST_RULE,
    TO_LEVEL_DIGITS,
    BodyType,
    Line,
    Page,
    Paragraph,
)

RAISED_NUMBER = rf"[{RAISED_DIGITS}]+"
_SIGNS = "*∗†‡§¶"
# A raised number that starts a word numbers a verse.
_CALL = re.compile(
    rf" ?(?:[\[(]({RAISED_NUMBER})[\])]|({RAISED_NUMBER})(?![{RAISED_DIGITS}A-Za-z]))"
    rf"|(?<=\S)([{_SIGNS}]+)"
)
_LABEL = re.compile(
    rf"[\[(]? ?({RAISED_NUMBER}) ?[.)\]]? ?|(\d{{1,4}}|[{_SIGNS}]{{1,3}})(?:[.)]? |(?=\D)|$)"
)
_SURE_LABEL = re.compile(
    rf"({RAISED_NUMBER}) ?(?=.)|(\d{{1,3}})(?=[A-ZÀ-ÞА-Я][a-zß-ÿа-я ]|[\u3041-\ud7a3])"
)
# Where a call N may stand if it is not raised, the surest first.
_LEVEL_CALLS = (
    r"^N$",
    r"(?:(?<=[^\W\d]{2})|(?<=\D[.,;!?)”’»。]))N(?=[.,;:)。，：]?(?: |$))",
    r"(?<=\D[.!?]) N$",
)
_AFTER_WORD = re.compile(r"(?:[^\W\d]{3}|[^\x00-\u2e7f]|[.,;:!?”’\"»])[^\w=+(]*$")
_TYPED_RULE = re.compile(r"[-—–_]{3,}")
_GAP_ABOVE_NOTES = 1.3  # in the book's usual leading
_SIZE_TOLERANCE = 0.3  # points
_SHORTEST_RULE, _LONGEST_RULE = 0.1, 0.55  # of the width of a column

_Calls = dict[str, list[Line]]  # the lines that have each raised number or sign


def lift_footnotes(pages: list[Page], body: BodyType) -> list[Paragraph]:
    notes: list[Paragraph] = []
    last_note: Paragraph | None = None
    for page in pages:
        lifted: set[Line] = set()
        carried, last_note = last_note, None
        in_floats = [
            line for each in page.floats for part in each.paragraphs for line in part.lines
        ]
        _lift_side_notes(page, notes)
        for foot in _feet(page, body):
            text = [line for line in page.lines if line not in foot] + in_floats
            calls = _calls_in(text)
            if is_ruled_off := bool(_TYPED_RULE.fullmatch(foot[0].text)):
                lifted.add(foot.pop(0))
            note = (
                carried if carried and foot and _carries_on(carried, foot, is_ruled_off) else None
            )
            for line in foot:
                number = len(notes) + 1
                if _answers_a_call(line, calls, number) or (
                    (note or line is foot[0]) and _answers_a_digit(line, text, number, body)
                ):
                    notes.append(note := Paragraph("note", [], note=number))
                if note:
                    note.lines.append(line)
                    lifted.add(line)
            carried = last_note = note or last_note
        page.lines = _without_emptied([line for line in page.lines if line not in lifted])
    return notes


def _without_emptied(lines: list[Line]) -> list[Line]:
    """A call that stood on a line of its own goes to the end of the line before."""
    kept: list[Line] = []
    for line in lines:
        if line.text:
            kept.append(line)
        elif kept:
            kept[-1].marks += tuple(m._replace(position=len(kept[-1].text)) for m in line.marks)
    return kept


def _lift_side_notes(page: Page, notes: list[Paragraph]) -> None:
    """A note in the margin that the text calls is a note like any other."""
    in_margin = [each for each in page.floats if each.is_in_margin]
    calls = _calls_in(page.lines) if in_margin else {}
    for each in in_margin:
        lines = each.paragraphs[0].lines
        if _answers_a_call(lines[0], calls, len(notes) + 1):
            notes.append(Paragraph("note", lines, note=len(notes) + 1))
            page.floats.remove(each)


def _calls_in(lines: list[Line]) -> _Calls:
    calls: _Calls = {}
    for line in lines:
        if not line.text.isascii() or "*" in line.text:
            for call in _CALL.finditer(line.text):
                calls.setdefault(sign_of(call), []).append(line)
    return calls


def sign_of(found: re.Match[str]) -> str:
    """The number or sign of a call or a label, as it would stand on the line."""
    return found[found.lastindex or 0].translate(TO_LEVEL_DIGITS).replace("∗", "*")


def _answers_a_call(line: Line, calls: _Calls, number: int) -> bool:
    """If the line starts a note that is called, mark the call and drop the label."""
    label = _LABEL.match(line.text)
    if not label or not mark_call(calls.get(sign_of(label), []), sign_of(label), number):
        return False
    line.remove(0, label.end())
    return True


def mark_call(lines: list[Line], sign: str, number: int) -> bool:
    """Put a mark for the likeliest of these lines' calls with this sign, if they have one."""
    found = [
        (line, call)
        for line in lines
        for call in _CALL.finditer(line.text)
        if sign_of(call) == sign
    ]
    if found:
        line, call = min(found, key=lambda each: is_exponent(each[1]))
        line.remove(*call.span(), Mark(call.start(), "call", str(number)))
    return bool(found)


def is_exponent(raised: re.Match[str]) -> bool:
    return not _AFTER_WORD.search(raised.string[: raised.start()].rstrip(f"{RAISED_DIGITS}, "))


def _feet(page: Page, body: BodyType) -> list[list[Line]]:
    """The small print, or the lines under a raised label, at the foot of each column."""
    feet = []
    lines = page.lines
    ends = [n for n in range(1, len(lines)) if lines[n].margin != lines[n - 1].margin]
    for start, end in zip([0, *ends], [*ends, len(lines)], strict=True):
        first = end
        while first > start and lines[first - 1].size < SMALL_TYPE * body.size:
            first -= 1
        if first == end:
            starts = (n for n in range(start + 1, end) if _starts_notes(page, n, body))
            first = next(starts, end)
        if first < end and (first > 0 or _TYPED_RULE.fullmatch(lines[0].text)):
            feet.append(lines[first:end])
    return feet


def _starts_notes(page: Page, index: int, body: BodyType) -> bool:
    """Notes in the size of the text stand apart from it, under a short rule or a raised label."""
    above, line = page.lines[index - 1], page.lines[index]
    if line.y - above.y < _GAP_ABOVE_NOTES * body.leading * body.size:
        return False
    return line.text[0] in RAISED_DIGITS or _is_under_short_rule(line, page)


def _is_under_short_rule(line: Line, page: Page) -> bool:
    width = line.edge - line.margin
    return any(
        shape.height < THICKEST_RULE
        and abs(shape.left - line.margin) < THICKEST_RULE
        and _SHORTEST_RULE * width < shape.width < _LONGEST_RULE * width
        for shape in page.shapes
        if line.size / 2 < line.y - shape.top < 2 * line.size
    )


def _carries_on(note: Paragraph, foot: list[Line], is_ruled_off: bool) -> bool:
    """Whether small print with no label is the rest of the note from the page before."""
    last, first = note.lines[-1], foot[0]
    if abs(last.size - first.size) > _SIZE_TOLERANCE or (first.mono and not last.mono):
        return False
    return is_ruled_off or not last.is_finished or first.text[0].islower()


def _answers_a_digit(line: Line, text: list[Line], number: int, body: BodyType) -> bool:
    """Some books set a call on the line. It counts if no other number on the page could be it."""
    label = _SURE_LABEL.match(line.text)
    if not label or line.mono or body.is_size_of(line):
        return False
    prose = [each for each in text if not each.mono and each.size < LARGE_TYPE * body.size]
    for template in _LEVEL_CALLS:
        pattern = re.compile(template.replace("N", sign_of(label)))
        if found := [(each, call) for each in prose for call in pattern.finditer(each.text)]:
            if len(found) == 1:
                caller, call = found[0]
                caller.remove(*call.span(), Mark(call.start(), "call", str(number)))
                line.remove(0, label.end())
            return len(found) == 1
    return False
